"""Does what a page tells its reader to, in a scratch folder and with a server of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from pages import SOURCE
from scenes import Scenes

HERE = Path(__file__).parent
BUILD = Path(os.environ.get("KINEMA_BUILD_DIR", SOURCE / "build/release"))
USUAL_ADDRESS = re.compile(r"(127\.0\.0\.1|localhost):50051")
CALLS_KINEMA = re.compile(
    r"(^|\| )(\$ )?(kinema(-server|-import)?|grpcurl|call|scripts/contact-sheet)( |$)", re.M
)
LEAVES_THE_FOLDER = re.compile(
    r"\b(docker|kubectl|sudo) |--(listen|store|web) |--server (?!127\.0\.0\.1:50051)|--data /"
)
# What differs between runs or processors: sockets, hashes and numbers.
VARIES = re.compile(r"unix:\S+|\b[0-9a-f]{16,}\b|-?\d[\d.]*(e[-+]?\d+)?")
SECONDS = 600


def is_commands(block):
    return block.language in {"", "sh", "console"} and bool(CALLS_KINEMA.search(block.text))


def is_example(block):
    runs = block.language in {"yaml", "python"} or is_commands(block)
    return runs and not block.mark.startswith("needs ")


def wording(text):
    return "".join(VARIES.sub("#", text).split())


class Reader:
    def __init__(self, page, folder):
        self._folder = folder
        self._page = page
        self._scenes = Scenes()
        self._demo_is_current = False
        self._functions = ""
        for name in ("examples", "examples/assets", "scripts"):
            (folder / Path(name).name).symlink_to(SOURCE / name)
        shutil.copytree(HERE / "files", folder, dirs_exist_ok=True)
        paths = [BUILD / "bin", os.environ["PATH"], SOURCE / "build/tools/bin"]
        self._environment = {
            "HOME": str(folder),
            "KINEMA_BUILD_DIR": str(BUILD),
            "KINEMA_LISTEN": "127.0.0.1:0",
            "KINEMA_WEB": "127.0.0.1:0",
            "LANG": "C.UTF-8",
            "PATH": os.pathsep.join(map(str, paths)),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONPATH": str(SOURCE / "client/python/src"),
        }
        for block in page.blocks():
            if variable := re.fullmatch(r"with (\w+)=(.*)", block.mark):
                self._environment[variable[1]] = variable[2]

    def __enter__(self):
        self._server = subprocess.Popen(
            ["kinema-server", "--stop-on-eof", "--log-level=warn"],
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        lines = (line for line in self._server.stdout if line.startswith("grpc "))
        self._address = self._environment["KINEMA_SERVER"] = next(lines).split()[1]
        return self

    def __exit__(self, *_):
        self._server.communicate()

    def has(self, program):
        return shutil.which(program, path=self._environment["PATH"]) is not None

    def follow(self, blocks):
        program = [block for block in blocks if block.language == "python"]
        for block in blocks:
            try:
                if block.language == "yaml":
                    self._load(block)
                elif block.language != "python":
                    self._type(block)
                elif block is program[-1]:
                    self._run_python("\n".join(each.text for each in program))
            except AssertionError as error:
                raise AssertionError(f"{self._page.path}:{block.line}: {error}") from None

    def _load(self, block):
        text = self._scenes.take(block)
        (self._folder / self._scenes.file).write_text(text)
        printed = self._run("kinema", "run", self._scenes.file, "--steps", "2")
        assert "warning" not in printed, printed
        self._demo_is_current = False

    def _type(self, block):
        if re.search(r"\bdemo\b", block.text):
            self._provide_demo()
        if block.language != "console":
            self._run_shell(block.text)
            return
        for turn in re.split(r"^\$ ", block.text, flags=re.M)[1:]:
            command, *shown = turn.splitlines()
            printed = self._run_shell(command)
            rest = wording(printed)
            for line in shown:
                assert wording(line) in rest, f"{command} did not print\n{line}\nbut\n{printed}"
                rest = rest.partition(wording(line))[2] if wording(line) else rest

    def _provide_demo(self):
        """On a page that does not start that session itself, it is the latest scene."""
        if self._demo_is_current or re.search(r'name"?:? "?demo', self._page.path.read_text()):
            return
        scene = self._folder / self._scenes.file
        if not scene.exists():
            scene.write_text("nodes: []")
        if '"demo"' in self._run("kinema", "list", "--json"):
            self._run("kinema", "delete", "demo")
        self._run("kinema", "create", scene, "--name", "demo")
        self._demo_is_current = True

    def _run_shell(self, text):
        assert not LEAVES_THE_FOLDER.search(text), "it lacks a <!-- needs ... --> mark"
        text = USUAL_ADDRESS.sub(self._address, text)
        text = re.sub(r"^(.*?) +# fails\b.*", r"if \1; then exit 1; fi", text, flags=re.M)
        self._functions += "".join(re.findall(r"^\w+\(\) \{.*\}\n", text, re.M))
        script = f'source "{HERE}/shell.sh"\n{self._functions}{text}\nawait_job'
        return self._run("bash", "-c", script)

    def _run_python(self, code):
        """A comment after a `print` is its output."""
        shown = re.findall(r"^ *print\(.*\) +# (.*)$", code, re.M)
        printed = self._run(sys.executable, "-c", USUAL_ADDRESS.sub(self._address, code))
        assert shown, "it shows no output"
        assert printed.splitlines() == shown, f"it printed\n{printed}"

    def _run(self, *command):
        said = " ".join(map(str, command))
        with subprocess.Popen(
            command,
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        ) as process:
            try:
                printed = process.communicate(timeout=SECONDS)[0]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise AssertionError(f"{said}\nnever ended") from None
        assert process.returncode == 0, f"{said}\ngave {process.returncode}:\n{printed}"
        return printed
