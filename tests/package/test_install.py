"""cmake --install, into a prefix other than the one that was configured."""

import json
import os
import re

from support import BUILD, SOURCE, FolderTest, attempt, run


class InstallTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.first = cls.folder / "a prefix"
        run("cmake", "--install", BUILD, "--prefix", cls.first)
        cls.prefix = cls.first.rename(cls.folder / "moved")

    def find(self, name, arguments, *options):
        project = self.folder / name
        project.mkdir()
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(finder CXX)\n"
            f"find_package(Kinema {arguments})\n"
        )
        prefix = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        return attempt("cmake", "-GNinja", "-S", project, "-B", project / "build", prefix, *options)

    def test_the_programs_run_after_a_move(self):
        scene = self.prefix / "share/kinema/examples/assets/humanoid.glb"
        frame = json.loads(run(self.prefix / "bin/kinema", "run", scene, "--steps", "3", "--json"))
        self.assertEqual(frame["step"], 3)

    def test_the_unit_names_the_prefix(self):
        unit = (self.prefix / "lib/systemd/system/kinema-server.service").read_text()
        self.assertIn(f'ExecStart="{self.first}/bin/kinema-server"', unit)

    def test_only_the_promised_headers_stand_outside_detail(self):
        self.assertEqual(os.listdir(self.prefix / "include"), ["kinema"])
        self.assertCountEqual(
            os.listdir(self.prefix / "include/kinema"), ["core.h", "detail", "sdk.h", "v1"]
        )

    def test_nothing_leads_back_to_the_checkout(self):
        checkout = re.compile("|".join(re.escape(f"{path}/") for path in (SOURCE, BUILD)))
        for path in self.prefix.rglob("*"):
            self.assertTrue(path.resolve(strict=True).is_relative_to(self.prefix.resolve()), path)
            if path.suffix in {".cmake", ".h"}:
                self.assertNotRegex(path.read_text(), checkout)

    def test_the_sdk_is_found_without_the_libraries_of_the_core(self):
        found = self.find("sdk", "REQUIRED COMPONENTS sdk", "-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON")
        self.assertEqual(found.returncode, 0, found.stderr)

    def test_an_unknown_component_is_named(self):
        found = self.find("unknown", "REQUIRED COMPONENTS renderer")
        self.assertNotEqual(found.returncode, 0)
        self.assertIn("no component renderer", found.stderr)
