"""Makes a whole scene of each YAML block of a page, by the rules in docs/architecture.md."""

import re
import textwrap

import yaml

NAMED = re.compile(r"# (\S+\.yaml)\n")
SCENE_ONLY_FIELDS = {"cuts", "gravity", "rate", "rigid_solver", "seed", "soft_solver"}


def parse(text):
    # Scalars stay text, which is how Kinema takes them.
    return yaml.load(text, yaml.BaseLoader)


class Scenes:
    def __init__(self):
        self.file = "scene.yaml"
        self._above = "nodes:\n"

    def take(self, block):
        """The text of the scene, which belongs in `file`."""
        value = parse(block.text) or {}
        if isinstance(value, list):
            self._above += textwrap.indent(textwrap.dedent(block.text), "  ")
        elif "nodes" in value:
            named = NAMED.match(block.text)
            self.file = named[1] if named else "scene.yaml"
            self._above = block.text
        else:
            scene = parse(self._above)
            scene["nodes"] = scene["nodes"] or []
            (scene if value.keys() <= SCENE_ONLY_FIELDS else scene["nodes"][-1]).update(value)
            return yaml.safe_dump(scene)
        return self._above
