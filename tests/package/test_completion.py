"""Completion, by pressing Tab in each shell."""

import os
import pty
import re
import select
import subprocess

from support import BUILD, ENVIRONMENT, SOURCE, FolderTest, run, server

SHARE = BUILD / "share"
BASH_SETUP = (
    "source /usr/share/bash-completion/bash_completion; "
    f"for f in '{SHARE}'/bash-completion/completions/*; do source \"$f\"; done"
)
ZSH_SETUP = f"bindkey -e; fpath=('{SHARE}/zsh/vendor-completions' $fpath); autoload compinit"
FISH_SETUP = f"for f in '{SHARE}'/fish/vendor_completions.d/*; source $f; end"

# What is typed, and what Tab makes of its last word.
CASES = [
    ("kinema ren", "render"),
    ("kinema --retry 1 ren", "render"),
    ("kinema render --qua", "--quality"),
    ("kinema render --quality dr", "draft"),
    ("kinema render --quality=dr", "--quality=draft"),
    ("kinema render -o sc", "scene.yaml"),
    ("kinema run --json --time 1 sc", "scene.yaml"),
    ("kinema run --token-f", "--token-file"),
    ("kinema query demo ov", "overlap"),
    ("kinema step de", "demo"),
    ("kinema step --retry 1 de", "demo"),
    ("kinema view de", "demo"),
    ("kinema view sc", "scene.yaml"),
    ("kinema-import --qu", "--quiet"),
    ("kinema-import sc", "scene.yaml"),
    ("kinema-server --peer-ca sc", "scene.yaml"),
    ("kinema-server --log-f", "--log-format"),
    ("kinema-server --log-format j", "json"),
    ("kinema-server --data s", "stored/"),
]


class CompletionTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.work = cls.folder / "work"
        (cls.work / "stored").mkdir(parents=True)
        (cls.work / "scene.yaml").touch()
        cls.address = cls.enterClassContext(server(BUILD / "bin/kinema-server"))["grpc"]
        cls.env = {
            "PATH": f"{BUILD}/bin:{ENVIRONMENT['PATH']}",
            "KINEMA_SERVER": cls.address,
            "HOME": str(cls.folder),
            "TERM": "vt100",
        }
        run("kinema", "create", SOURCE / "examples/tracks.yaml", "--name", "demo", env=cls.env)

    def cases(self):
        return [*CASES, (f"kinema step --server {self.address} de", "demo")]

    def press_tab(self, shell, setup):
        """The last word of each case, which a function that is put before it prints."""
        terminal, its_end = pty.openpty()
        ends = {"stdin": its_end, "stdout": its_end, "stderr": its_end}
        process = subprocess.Popen(
            ["setsid", "--wait", "--ctty", *shell], env=self.env, cwd=self.work, **ends
        )
        self.addCleanup(process.wait)
        self.addCleanup(os.close, terminal)
        os.close(its_end)

        def answer_to(keys):
            os.write(terminal, keys.encode())
            shown = ""
            while not (found := re.search(r"<<([^%]*)>>.*ready>", shown, re.DOTALL)):
                self.assertTrue(select.select([terminal], [], [], 60)[0], shown)
                shown += os.read(terminal, 4096).decode()
            return found[1]

        last = """last() { printf '<<%s>>\\n' "${@: -1}"; }"""
        answer_to(f"{setup}; PS1=rea'dy>'; {last}; last begun\n")
        # Control-A goes to the start of the line.
        return [answer_to(f"{typed}\t\x01last \n") for typed, _ in self.cases()]

    def fish(self, lines):
        """The candidates for each line."""
        script = "; ".join([FISH_SETUP, *(f"complete -C '{line}'; echo '#'" for line in lines)])
        printed = run("fish", "--no-config", "-c", script, env=self.env, cwd=self.work)
        return [re.findall(r"(?m)^[^\t\n]+", part) for part in printed.split("#\n")[:-1]]

    def assert_completed(self, words):
        self.assertEqual(
            [word.rstrip("/") for word in words], [word.rstrip("/") for _, word in self.cases()]
        )

    def test_bash(self):
        self.assert_completed(self.press_tab(["bash", "--norc", "-i"], BASH_SETUP))

    def test_zsh(self):
        self.assert_completed(self.press_tab(["zsh", "-f", "-i"], ZSH_SETUP + "; compinit -Du"))

    def test_fish(self):
        self.assert_completed([words[0] for words in self.fish([case[0] for case in self.cases()])])

    def test_every_flag_in_the_help_is_offered(self):
        listing = run("kinema", "--help", env=self.env).split("Commands:\n")[1].split("\n\n")[0]
        calls = ["kinema-import", "kinema-server", "kinema"]
        calls += [f"kinema {name}" for name in re.findall(r"(?m)^  (\S+)", listing)]
        self.assertGreater(len(calls), 20)
        for call, offered in zip(calls, self.fish([f"{call} --" for call in calls]), strict=True):
            with self.subTest(call):
                shown = run(*call.split(), "--help", env=self.env)
                flags = set(re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+)", shown))
                self.assertIn("--help", flags)
                self.assertLessEqual(flags, set(offered))
