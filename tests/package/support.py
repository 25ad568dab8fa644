"""What the package tests share."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KINEMA_BUILD_DIR", SOURCE / "build/release"))
HAS_VIEWER = os.environ.get("KINEMA_HAS_VIEWER", "1") == "1"
ENVIRONMENT = {name: text for name, text in os.environ.items() if not name.startswith("KINEMA_")}


def attempt(*command, env=None, **options):
    return subprocess.run(
        command, capture_output=True, text=True, env=ENVIRONMENT | (env or {}), **options
    )


def run(*command, **options):
    result = attempt(*command, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def deb(name):
    packages = (BUILD / "tests/package/packages").glob(f"{name}_*.deb")
    return max(packages, key=lambda path: path.stat().st_mtime)


@contextlib.contextmanager
def server(program, *flags):
    """Yields the addresses that it prints, by their first words."""
    command = [program, "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--stop-on-eof", *flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, env=ENVIRONMENT, **pipes) as process:
        addresses = {}
        while "grpc" not in addresses:
            word, address = process.stdout.readline().split()
            addresses[word] = address
        yield addresses


class FolderTest(unittest.TestCase):
    """Has a folder outside the checkout."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="kinema-")))

    @classmethod
    def configure_consumer(cls, name, *options):
        source = cls.folder / "consumer"
        shutil.copytree(Path(__file__).with_name("consumer"), source, dirs_exist_ok=True)
        run("cmake", "-GNinja", "-S", source, "-B", cls.folder / name, *options)
        return cls.folder / name

    def assert_runs_like_kinema(self, program, programs, scene):
        """`programs` is the folder of kinema and kinema-server."""
        frame = json.loads(run(programs / "kinema", "run", scene, "--steps", "30", "--json"))
        printed = run(program, scene, env={"PATH": str(programs)}, cwd=self.folder).splitlines()
        self.assertEqual(printed[0], frame["hash"])
        heights = dict(line.rsplit(" ", 1) for line in printed[1:])
        self.assertEqual(heights.keys(), frame["nodes"].keys())
        for name, node in frame["nodes"].items():
            self.assertAlmostEqual(float(heights[name]), node["position"][1], places=3)
