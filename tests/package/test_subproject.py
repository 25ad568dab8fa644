"""Kinema within another project, through FetchContent. This compiles the core again."""

import json
import os
import shutil

from support import BUILD, SOURCE, FolderTest, run


class SubprojectTest(FolderTest):
    @classmethod
    def configure(cls, name, *more):
        options = [f"-DKINEMA_CHECKOUT={SOURCE}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *more]
        if shutil.which("ccache"):
            launcher = f"env;CCACHE_BASEDIR={cls.folder};ccache"
            options.append(f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}")
        return cls.configure_consumer(name, *options)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.build = cls.configure("build")

    def planned(self, target):
        return run("ninja", "-C", self.build, "-t", "commands", target)

    def test_each_library_runs_an_example(self):
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
        run("cmake", "--build", self.build, "--parallel", jobs)
        for program in ("in_process", "on_server"):
            with self.subTest(program):
                scene = SOURCE / "examples/ragdoll.yaml"
                self.assert_runs_like_kinema(self.build / program, BUILD / "bin", scene)

    def test_only_what_is_linked_is_built(self):
        self.assertIn("libkinema_engine.a", self.planned("in_process"))
        self.assertNotIn("libkinema_engine.a", self.planned("on_server"))
        self.assertIn("libkinema_stubs.a", self.planned("on_server"))
        self.assertNotIn("libkinema_stubs.a", self.planned("in_process"))
        linked = self.planned("in_process") + self.planned("on_server")
        self.assertEqual(set(self.planned("all").splitlines()), set(linked.splitlines()))

    def test_the_tools_of_the_programs_are_not_looked_for(self):
        cache = (self.build / "CMakeCache.txt").read_text()
        for name in ("KINEMA_NPM", "embree_DIR", "GTest_DIR", "CLI11_DIR", "\nCPACK_", "_Python3"):
            self.assertNotIn(name, cache)

    def test_the_project_gets_no_flag_but_the_standard_and_no_folder_of_the_source(self):
        entries = json.loads((self.build / "compile_commands.json").read_text())
        own = [entry for entry in entries if entry["file"].startswith(f"{self.folder}/consumer/")]
        self.assertEqual(len(own), 2)
        for entry in own:
            self.assertNotRegex(entry["command"], r" -[DfmOW]")
            self.assertNotIn(str(SOURCE), entry["command"])

    def test_the_sdk_alone_needs_none_of_the_libraries_of_the_core(self):
        project = self.folder / "alone"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(alone CXX)\n"
            "set(KINEMA_CORE OFF)\nset(CMAKE_POSITION_INDEPENDENT_CODE ON)\n"
            f'add_subdirectory("{SOURCE}" kinema)\n'
            f'add_library(plugin MODULE "{self.folder}/consumer/on_server.cc")\n'
            "target_link_libraries(plugin PRIVATE Kinema::sdk)\n"
        )
        run("cmake", "-GNinja", "-S", project, "-B", project / "build")
        self.assertNotIn("TBB_DIR", (project / "build/CMakeCache.txt").read_text())
        planned = run("ninja", "-C", project / "build", "-t", "commands", "plugin").splitlines()
        compilations = [line for line in planned if " -c " in line]
        self.assertGreater(len(compilations), 1)
        for line in compilations:
            self.assertIn(" -fPIC ", line)

    def test_nothing_is_added_to_its_installation(self):
        run("cmake", "--install", self.build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())
