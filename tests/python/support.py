"""What the tests of the Python client share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PACKAGE = SOURCE / "client/python"
EXAMPLES = SOURCE / "examples"
PROGRAMS = Path(os.environ.get("KINEMA_PROGRAMS", SOURCE / "build/release/bin"))
GRAVITY = 9.81

GROUND = {"name": "ground", "shape": {"plane": {}}, "collider": {}}
BALL = {
    "name": "ball",
    "position": [0, 10, 0],
    "shape": {"sphere": {"radius": 0.5}},
    "rigid": {"mass": 2, "can_sleep": False},
}
FALLING = {"nodes": [BALL]}
WEIGHTLESS = {"gravity": [0, 0, 0], "nodes": [BALL]}
# Its place is not a number from step 31 on.
DOOMED = {"name": "doomed", "tracks": [{"property": "position.x", "formula": "sqrt(0.51 - t)"}]}


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}:\n{result.stdout}{result.stderr}"
    return result.stdout


def with_package():
    return os.environ | {"PYTHONPATH": str(PACKAGE / "src"), "PYTHONDONTWRITEBYTECODE": "1"}


def run_python(*arguments, **options):
    return run(sys.executable, *arguments, env=with_package(), **options)


def cli_frames(*arguments):
    return [json.loads(line) for line in run("kinema", *arguments, "--json").splitlines()]


def cli_run(scene, steps, *options):
    return cli_frames("run", scene, "--steps", steps, *options)[-1]


def wait_until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)


class Server:
    """A kinema-server on loopback, which keeps its port when it is started again."""

    def __init__(self, folder, *flags):
        self.address = "127.0.0.1:0"
        self._folder = folder
        self._flags = flags
        self.start()

    def start(self):
        flags = [f"--listen={self.address}", "--web=off", "--threads=1", "--stop-on-eof"]
        self._process = subprocess.Popen(
            ["kinema-server", *flags, *self._flags],
            cwd=self._folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        lines = (line for line in self._process.stdout if line.startswith("grpc "))
        self.address = next(lines).split()[1]

    def kill(self):
        with self._process:
            self._process.kill()
