"""Installs outside the checkout, on the system's grpcio and NumPy, with no package index."""

import shutil
import sys
import zipfile

import pytest
from support import EXAMPLES, PACKAGE, cli_run, run

import kinema

OFFLINE = ["--isolated", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
OFFLINE += ["--no-cache-dir"]
PROGRAM = """
import sys, kinema
with kinema.Client() as client, client.create(sys.argv[1]) as session:
    print(kinema.__file__, session.step(30, hash=True).hash, sep="\\n")
"""


@pytest.fixture
def checkout(tmp_path):
    """A copy, so that pip's leftovers stay out of the real one and uncommitted work counts."""
    leftovers = shutil.ignore_patterns("__pycache__", "build", "dist", "*.egg-info")
    shutil.copytree(PACKAGE, tmp_path / "checkout/client/python", ignore=leftovers)
    return tmp_path / "checkout"


def assert_installs_and_runs(requirement, folder):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    run(python, "-m", "pip", "install", *OFFLINE, requirement)
    shutil.rmtree(folder / "checkout")
    scene = shutil.copy(EXAMPLES / "dominoes.yaml", folder)
    module, state = run(python, "-I", "-c", PROGRAM, scene, cwd=folder).splitlines()
    assert module.startswith(str(folder / "venv"))
    assert state == cli_run(scene, 30)["hash"]


def test_the_wheel_runs_a_scene(checkout, tmp_path):
    source = checkout / "client/python"
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", "-w", tmp_path, source)
    wheel = tmp_path / f"kinema-{kinema.__version__}-py3-none-any.whl"
    with zipfile.ZipFile(wheel) as archive:
        assert {"kinema/py.typed", "kinema/v1/scene_pb2.pyi"} <= set(archive.namelist())
    assert_installs_and_runs(wheel, tmp_path)


def test_a_git_url_runs_a_scene(checkout, tmp_path):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=checkout)
    assert_installs_and_runs(f"git+{checkout.as_uri()}#subdirectory=client/python", tmp_path)
