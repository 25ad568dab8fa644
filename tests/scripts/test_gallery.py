"""The gallery and the examples that it shows."""

import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class GalleryTest(unittest.TestCase):
    def test_shows_every_example_in_under_5_mb(self):
        examples = {path.stem for path in (ROOT / "examples").glob("*.yaml")}
        pictures = list((ROOT / "docs/gallery").glob("*.jpg"))
        self.assertEqual({path.stem for path in pictures}, examples)
        page = (ROOT / "docs/gallery.md").read_text()
        self.assertEqual([name for name in examples if f"gallery/{name}.jpg" not in page], [])
        sizes = [path.stat().st_size for path in [*pictures, ROOT / "docs/harbour.jpg"]]
        self.assertLess(sum(sizes), 5_000_000)

    def test_the_splash_is_in_the_same_harbour(self):
        calm = (ROOT / "examples/harbour.yaml").read_text()
        nodes = calm[calm.index("seed:") : calm.index("  - name: view")]
        self.assertIn(nodes, (ROOT / "examples/harbour-splash.yaml").read_text())
