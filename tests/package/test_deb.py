"""The Debian packages, unpacked outside the checkout."""

import gzip
import json
import re
import urllib.request

from support import BUILD, HAS_VIEWER, SOURCE, FolderTest, attempt, deb, run, server


class DebTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.root = cls.folder / "root"
        for name in ("kinema", "libkinema-dev"):
            run("dpkg-deb", "--extract", deb(name), cls.root)
        cls.usr = cls.root / "usr"
        cls.data = cls.usr / "share/kinema"

    def test_kinema_runs_a_scene(self):
        scene = self.folder / "fall.yaml"
        scene.write_text("nodes: [{name: ball, shape: {sphere: {radius: 1}}, rigid: {}}]")
        frame = json.loads(run(self.usr / "bin/kinema", "run", scene, "--time", "1", "--json"))
        self.assertAlmostEqual(frame["nodes"]["ball"]["position"][1], -9.81 / 2, delta=0.1)

    def test_kinema_finds_the_importer_beside_it(self):
        model = self.folder / "triangle.ply"
        model.write_text(
            "ply\nformat ascii 1.0\nelement vertex 3\n"
            "property float x\nproperty float y\nproperty float z\n"
            "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
            "0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n"
        )
        call = [self.usr / "bin/kinema", "run", model, "--steps", "0", "--json"]
        frame = json.loads(run(*call, env={"PATH": ""}))
        self.assertCountEqual(
            frame["nodes"]["triangle"]["points"], [[0, 0, 0], [2, 0, 0], [0, 3, 0]]
        )

    def test_another_project_runs_an_example_with_each_library(self):
        build = self.configure_consumer(
            "build", f"-DCMAKE_PREFIX_PATH={self.usr}", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
        )
        run("cmake", "--build", build)
        for program in ("in_process", "on_server"):
            with self.subTest(program):
                scene = self.data / "examples/ragdoll.yaml"
                self.assert_runs_like_kinema(build / program, self.usr / "bin", scene)
        self.assertNotIn("grpc", run("readelf", "--dynamic", build / "in_process"))

    def test_the_server_finds_its_viewer_and_examples(self):
        if not HAS_VIEWER:
            self.skipTest("built without the viewer")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with server(self.usr / "bin/kinema-server") as addresses:
            for name, original in [
                ("", BUILD / "share/kinema/viewer/index.html"),
                ("viewer.js", BUILD / "share/kinema/viewer/viewer.js"),
                ("examples/flag.yaml", SOURCE / "examples/flag.yaml"),
            ]:
                with opener.open(addresses["web"] + name) as response:
                    self.assertEqual(response.read(), original.read_bytes())

    def test_the_protos_compile_and_name_their_packages(self):
        protos = sorted((self.data / "proto/kinema/v1").iterdir())
        self.assertEqual(len(protos), len(list(SOURCE.glob("proto/kinema/v1/*.proto"))))
        run("protoc", f"-I{self.data}/proto", f"--java_out={self.folder}", *protos)
        for proto in protos:
            self.assertIn('option go_package = "kinema/v1;kinemav1";', proto.read_text())
            outer = f"com/kinema/v1/{proto.stem.title().replace('_', '')}Proto.java"
            self.assertTrue((self.folder / outer).exists(), outer)

    def test_the_schema_and_completions_are_those_of_the_build(self):
        for name in [
            "kinema/scene.schema.json",
            "bash-completion/completions/kinema",
            "bash-completion/completions/kinema-server",
            "zsh/vendor-completions/_kinema",
            "fish/vendor_completions.d/kinema.fish",
        ]:
            packed, built = self.usr / "share" / name, BUILD / "share" / name
            self.assertEqual(packed.read_bytes(), built.read_bytes())

    def test_the_manual_pages_have_every_flag(self):
        for program in ("kinema", "kinema-import", "kinema-server"):
            page = gzip.decompress((self.usr / f"share/man/man1/{program}.1.gz").read_bytes())
            for flag in re.findall(r"--[a-z-]+", run(self.usr / "bin" / program, "--help")):
                self.assertIn(flag, page.decode().replace("\\-", "-"))

    def test_systemd_accepts_the_unit_and_finds_it_confined(self):
        text = (self.usr / "lib/systemd/system/kinema-server.service").read_text()
        self.assertIn('ExecStart="/usr/bin/kinema-server"', text)
        unit = self.folder / "kinema-server.service"
        unit.write_text(text.replace("/usr/bin/", f"{self.usr}/bin/"))
        verdict = attempt("systemd-analyze", "verify", "--man=no", unit)
        self.assertEqual(verdict.returncode, 0, verdict.stderr)
        self.assertNotIn(unit.name, verdict.stderr)
        run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)

    def test_libraries_are_depended_on_and_helpers_recommended(self):
        depends = run("dpkg-deb", "--field", deb("kinema"), "Depends")
        for library in ("libassimp", "libembree", "libgrpc++", "libpq", "libtbb"):
            self.assertIn(library, depends)
        for helper in ("ffmpeg", "espeak-ng"):
            self.assertNotIn(helper, depends)
            self.assertIn(helper, run("dpkg-deb", "--field", deb("kinema"), "Recommends"))
