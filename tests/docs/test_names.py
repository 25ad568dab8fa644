"""The files, flags and fields that the prose names still exist."""

import re
import subprocess

import pytest
from pages import SOURCE, WRITTEN_PAGES, Page, name_of
from reader import BUILD

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*(?![\w-])")
SNAKE_CASE = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b")
# Commands, XML, paths and files.
NO_FIELD = re.compile(r"--|<|/|\.(cc|h|py)$|_test$")
SOURCE_PATH = re.compile(
    r"(?<![\w/.])(?:client|core|docker|docs|examples|packaging|scripts|server|tests)/[\w./-]*\w"
)


def help_of(program, *words):
    command = [BUILD / "bin" / program, *words, "--help"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def spans():
    return [(name_of(path), span) for path in WRITTEN_PAGES for span in Page(path).code_spans()]


@pytest.fixture(scope="module")
def words_of_the_source():
    texts = [
        path.read_text(errors="replace")
        for folder in ("client", "core", "docker", "proto", "scripts", "server")
        for part in (SOURCE / folder).iterdir()
        for path in ([part] if part.is_file() else files_under(part))
    ]
    return set(re.findall(r"--[a-z-]+|\w+", "\n".join(texts)))


def files_under(folder):
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif path.name not in {"generated", "node_modules", "__pycache__"}:
            yield from files_under(path)


def test_each_path_exists(spans):
    named = [(page, path) for page, span in spans for path in SOURCE_PATH.findall(span)]
    assert named
    assert [(page, path) for page, path in named if not (SOURCE / path).exists()] == []


def test_each_flag_exists(spans, words_of_the_source):
    # A span that starts with another program has that one's flags.
    ours = [(page, span) for page, span in spans if span.startswith(("--", "kinema", "scripts/"))]
    named = [(page, flag) for page, span in ours for flag in FLAG.findall(span)]
    assert named
    assert [(page, flag) for page, flag in named if flag not in words_of_the_source] == []


def test_each_field_exists(spans, words_of_the_source):
    # An enum's value, or a signal, may be only the end of a word there.
    words = " ".join(words_of_the_source).lower()
    fields = [(page, span) for page, span in spans if not NO_FIELD.search(span)]
    named = [(page, name) for page, span in fields for name in SNAKE_CASE.findall(span)]
    assert named
    assert [(page, name) for page, name in named if name not in words] == []


def test_the_manual_has_every_flag_of_the_server(spans):
    described = {flag for _, span in spans for flag in FLAG.findall(span)}
    assert set(FLAG.findall(help_of("kinema-server"))) - described == set()


def test_the_manual_has_every_command():
    commands = re.findall(r"^  ([a-z]+)  ", help_of("kinema"), re.M)
    rows = Page(SOURCE / "docs/cli.md").rows()
    listed = " ".join(cells["Command"] for _, cells in rows if "What it does" in cells)
    assert commands
    assert set(commands) - set(re.findall(r"[a-z]+", listed)) == set()
