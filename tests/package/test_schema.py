"""The JSON Schema of scenes, held to the verdicts of the reader itself."""

import json
import re

import jsonschema
import yaml
from support import BUILD, SOURCE, FolderTest, attempt, server

SCHEMA = json.loads((BUILD / "share/kinema/scene.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def node(fields):
    return f"nodes: [{{name: a, {fields}}}]"


def key(value, target="position.y"):
    keys = f"[{{time: 0, value: {value}}}]"
    return node(f"shape: {{box: {{size: 1}}}}, tracks: [{{property: {target}, keys: {keys}}}]")


READ = [
    "nodes: {name: 7}",
    "rate: '1_20'\nseed: '18446744073709551615'\ngravity: null",
    '{"$schema": "scene.schema.json", "softSolver": {}}',
    "x-ball: &ball {shape: {sphere: {radius: 1}}}\n" + node("<<: *ball"),
    node("position: [1, 2, 3], scale: 2, visible: 'No'"),
    node("position: {y: 2}, scale: [1, 2, 3], visible: 0"),
    node("rotation: [0, 0, 0, 1]"),
    *(
        node(f"rotation: {{euler_degrees: [1, 2, 3], order: {order}}}")
        for order in ("zyx", "ZYX", "AXIS_ORDER_ZYX", "axis-order-zyx", "6")
    ),
    *(
        node(f"shape: {{box: {{size: 1}}}}, material: {{color: {color}}}")
        for color in ("[1, 0, 0]", "[1, 0, 0, 0.5]", "'#ff0000'", "'#FF000080'", "{r: 1}")
    ),
    node("shape: {sphere: null, box: {size: 1}}"),
    "nodes:\n- name: a\n  shape:\n    plane:\n  collider:\n",
    node("controls: {lift: 1, gone: null}"),
    key("1"),
    key("[1, 2, 3]", "position"),
    key("true", "visible"),
    key("'#ff0000'", "material.color"),
]

REFUSED = [
    "node: []",
    "rate: fast",
    "seed: -1",
    "seed: 1.5",
    "nodes: [null]",
    node("x-note: 1"),
    node("postion: [1, 2, 3]"),
    node("position: [1, 2]"),
    node("position: [1, 2, 3, 4]"),
    node("position: 1"),
    node("position: [1, 2, three]"),
    node("position: {w: 1}"),
    node("rotation: [0, 90, 0]"),
    node("rotation: {euler_degrees: [1, 2, 3], order: zzz}"),
    node("rotation: {euler_degrees: [1, 2, 3], order: 13}"),
    node("visible: maybe"),
    node("shape: sphere"),
    node("shape: {sphere: {raduis: 1}}"),
    node("shape: {sphere: {radius: 1}, box: {size: 1}}"),
    node("shape: {hull: {points: [1, 2, 3]}}"),
    node("shape: {box: {size: 1}}, material: {color: red}"),
    node("shape: {box: {size: 1}}, material: {color: '#ff00'}"),
    node("controls: [1]"),
    node("controls: {lift: high}"),
    key("high"),
]


def faults(text):
    return [error.message for error in VALIDATOR.iter_errors(yaml.load(text, yaml.CSafeLoader))]


class SchemaTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.address = cls.enterClassContext(server(BUILD / "bin/kinema-server"))["grpc"]

    def check(self, text):
        return attempt(BUILD / "bin/kinema", "check", "-", "--server", self.address, input=text)

    def test_it_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_every_example_is_valid(self):
        examples = sorted(SOURCE.glob("examples/*.yaml"))
        self.assertGreater(len(examples), 50)
        for example in examples:
            with self.subTest(example.name):
                self.assertEqual(faults(example.read_text()), [])

    def test_a_typo_in_any_example_is_found(self):
        for example in sorted(SOURCE.glob("examples/*.yaml")):
            with self.subTest(example.name):
                before, _, after = example.read_text().rpartition("name:")
                self.assertNotEqual(faults(f"{before}nmae:{after}"), [])

    def test_it_takes_what_the_reader_takes(self):
        for text in READ:
            with self.subTest(text):
                verdict = self.check(text)
                self.assertEqual(verdict.returncode, 0, verdict.stderr)
                self.assertEqual(faults(text), [])

    def test_it_refuses_what_the_reader_refuses(self):
        for text in REFUSED:
            with self.subTest(text):
                verdict = self.check(text)
                self.assertEqual(verdict.returncode, 1)
                self.assertRegex(verdict.stderr, r"stdin:\d")
                self.assertNotEqual(faults(text), [])

    def test_every_field_and_value_has_its_comment(self):
        self.assertEqual(SCHEMA["properties"]["seed"]["description"][:20], "Chooses every random")
        order = SCHEMA["definitions"]["kinema.v1.AxisOrder"]["anyOf"]
        self.assertIn({"const": "zyx", "description": "Z, then Y, then X."}, order)
        for name, definition in SCHEMA["definitions"].items():
            for field, schema in definition.get("properties", {}).items():
                self.assertTrue(re.match(r"\S", schema["description"]), f"{name}.{field}")
