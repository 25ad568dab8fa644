import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts" / "checks"))
import layers


def faults_of(name, header):
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, name)
        path.parent.mkdir(parents=True)
        path.write_text(f"// A file.\n#include {header}\n")
        return list(layers.find_faults(Path(root)))


class LayersTest(unittest.TestCase):
    def test_includes_along_the_arrows_pass(self):
        for name, header in [
            ("core/particles/a.cc", '"core/world/model.h"'),
            ("core/base/a.h", "<vector>"),
            ("server/formats/gltf/a.cc", '"server/formats/reading.h"'),
            ("client/sdk/a.cc", '"grpcpp/grpcpp.h"'),
        ]:
            self.assertEqual(faults_of(name, header), [])

    def test_includes_against_the_arrows_are_named_with_their_line(self):
        for name, header in [
            ("core/particles/a.cc", '"core/animation/character.h"'),
            ("core/world/a.cc", '"server/scene/loader.h"'),
            ("core/world/a.cc", '"kinema/v1/scene.pb.h"'),
            ("core/base/a.h", "<chrono>"),
            ("client/cli/a.cc", '"core/base/math.h"'),
            ("client/cli/a.cc", '"../../core/base/math.h"'),
            ("server/scene/a.cc", '"grpcpp/grpcpp.h"'),
        ]:
            [fault] = faults_of(name, header)
            self.assertTrue(fault.startswith(f"{name}:2: "), fault)

    def test_a_new_folder_must_be_given_a_place(self):
        [fault] = faults_of("core/novel/a.cc", "<vector>")
        self.assertIn("core/novel has no place", fault)


if __name__ == "__main__":
    unittest.main()
