"""The C++ of the manual compiles as a program that uses the libraries does."""

import json
import shlex
import subprocess

import pytest
from pages import WRITTEN_PAGES, Page
from reader import BUILD


@pytest.mark.long
def test_each_block_compiles():
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    entry = next(each for each in entries if each["file"].endswith("consumer/in_process.cc"))
    words = shlex.split(entry["command"])
    compiler = [*words[: words.index("-o")], "-fsyntax-only"]
    blocks = [b for path in WRITTEN_PAGES for b in Page(path).blocks() if b.language == "cpp"]
    assert blocks
    for block in blocks:
        subprocess.run([*compiler, "-xc++", "-"], input=block.text, text=True, check=True)
