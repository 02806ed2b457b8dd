"""A folder outside the checkout, in which a test builds the examples as a user would."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRST_WORDS = "6627e8d5 e169c58d bc57ac4c 9b00dbd8"  # Random123's answer for seed 0
UNCHANGED = "as in release 1.0\n"


class Scratch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.examples = shutil.copytree(ROOT / "07_c_interop/examples", self.folder / "examples")
        shutil.copytree(ROOT / "07_c_interop/tests/release_1_0", self.examples / "release_1_0")
        self.environment = {**os.environ, "CUDACXX": os.environ["COURSE_NVCC"]}

    def run_here(self, *command, succeeds=True):
        result = subprocess.run(
            command,
            cwd=self.examples,
            env=self.environment,
            text=True,
            check=False,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        return result.stdout

    def build_project(self, name, *settings, build="build"):
        """Returns what CMake printed, with every command of the build."""
        jobs = self.environment.get("CMAKE_BUILD_PARALLEL_LEVEL", "2")
        log = self.run_here("cmake", "-S", name, "-B", build, *settings)
        return log + self.run_here("cmake", "--build", build, "--parallel", jobs, "--verbose")

    def install(self, build):
        """Moves the tree after installing it, since that must do no harm."""
        self.run_here("cmake", "--install", build, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        (folder,) = self.prefix.rglob("pkgconfig")
        self.environment["PKG_CONFIG_PATH"] = str(folder)

    def run_with_pkg_config(self, compiler, source, package):
        flags = shlex.split(self.run_here("pkg-config", "--cflags", "--libs", package))
        libraries = self.run_here("pkg-config", "--variable=libdir", package).strip()
        self.run_here(*compiler, source, "-o", "program", *flags, f"-Wl,-rpath,{libraries}")
        return self.run_here("./program")

    def release_1_0_works_through_cmake(self):
        self.build_project("release_1_0", f"-DCMAKE_PREFIX_PATH={self.prefix}", build="old")
        for target in ("c", "c_static", "philox", "fill"):
            self.assertEqual(self.run_here(f"old/with_{target}"), UNCHANGED)

    def release_1_0_works_through_pkg_config(self):
        for compiler, source, package in [
            (["gcc", "-std=c99"], "release_1_0/c_interface.c", "gpurand"),
            (["g++", "-std=c++17"], "release_1_0/fills.cpp", "gpurand-fill"),
        ]:
            self.assertEqual(self.run_with_pkg_config(compiler, source, package), UNCHANGED)
