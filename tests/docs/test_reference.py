"""docs/reference, against the protos and against what a server does."""

import re
import subprocess
import sys

import pytest
from pages import REFERENCE, SOURCE, Page
from reader import BUILD

import kinema

NUMBER = re.compile(r"-?\d[\d,]*(\.\d+)?(e-?\d+)?")


def texts_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def fields():
    """The cells of each field's row, by its message and its name."""
    rows = (row for path in REFERENCE.iterdir() for row in Page(path).rows())
    return {(message, cells["Field"]): cells for message, cells in rows if "Field" in cells}


def test_it_is_current(tmp_path):
    subprocess.run([sys.executable, SOURCE / "scripts/reference", tmp_path], check=True)
    made, kept = texts_in(tmp_path), texts_in(REFERENCE)
    stale = [name for name in made | kept if made.get(name) != kept.get(name)]
    assert stale == [], "run scripts/reference"


def test_it_has_every_field(fields):
    types = [getattr(each, "DESCRIPTOR", None) for each in vars(kinema.v1).values()]
    declared = {(each.name, field.name) for each in types for field in getattr(each, "fields", [])}
    assert fields.keys() == declared


def stated_number(default):
    """Nothing, if the default is given in words."""
    if NUMBER.fullmatch(default):
        return float(default.replace(",", ""))
    return {"false": 0, "true": 1}.get(default)


def field_left_out(node, path):
    """The message and the field that a property's path names, if the scene does not give it."""
    *way, last = re.findall(r"\w+", path)
    message = node
    for word in way:
        if word.isdigit() and hasattr(message, "add") and int(word) < len(message):
            message = message[int(word)]
        elif word in getattr(getattr(message, "DESCRIPTOR", None), "fields_by_name", {}):
            message = getattr(message, word)
        else:
            return None
    if not hasattr(message, "ListFields") or last in {f.name for f, _ in message.ListFields()}:
        return None
    return message.DESCRIPTOR.name, last


def defaults_taken(session):
    """Yields each field that the scene leaves out and no track drives, with its value."""
    values = session.properties()
    for node in session.scene().nodes:
        tracked = tuple(track.property.partition(".")[0] for track in node.tracks)
        for address, value in values.items():
            name, _, path = address.partition(".")
            if name == node.name and not path.startswith(tracked):
                yield field_left_out(node, path), value


@pytest.mark.filterwarnings("ignore::kinema.SceneWarning")
@pytest.mark.parametrize(
    "folder", ["tests/stored/scenes", pytest.param("examples", marks=pytest.mark.long)]
)
def test_its_defaults_are_those_that_a_server_takes(folder, fields):
    checked, wrong = set(), set()
    with kinema.Client("", program=BUILD / "bin/kinema-server") as client:
        for path in (SOURCE / folder).glob("*.yaml"):
            with client.create(path) as session:
                for field, value in defaults_taken(session):
                    stated = stated_number(fields[field]["Default"]) if field in fields else None
                    if stated is None:
                        continue
                    checked.add(field)
                    if list(value) != pytest.approx([stated] * len(value), rel=1e-6):
                        wrong.add((field, stated, *value))
    assert wrong == set()
    assert len(checked) > 150
