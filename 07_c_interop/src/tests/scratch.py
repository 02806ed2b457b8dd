"""A folder outside the checkout, in which a test builds the examples as a user would."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FIRST_WORDS = "6627e8d5 e169c58d bc57ac4c 9b00dbd8"  # Random123's answer for seed 0
FIRST_NORMALS = "0.623131 -1.061968  0.564729"  # what noise.f90 prints
PINNED_WORDS = "286b013b d4d95d86"  # of the stand-in for cuRAND, for seed 1
# C++ programs that print those words, with the headers alone and with the compiled library.
CXX_PROGRAMS = {
    "headers.cpp": """#include <cstdio>
#include <gpurand/distributions.hpp>
int main() {
  for (unsigned i = 0; i < 4; ++i) printf("%08x ", gpurand::value_at({0, 0, i}, gpurand::bits32()));
}
""",
    "fills.cpp": """#include <cstdio>
#include <gpurand/fill.hpp>
int main() {
  std::uint32_t words[4];
  gpurand::fill({0, 0, 0}, gpurand::bits32(), words, 4, gpurand::cpu());
  for (const unsigned word : words) printf("%08x ", word);
}
""",
}


class Scratch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.examples = shutil.copytree(ROOT / "07_c_interop/examples", self.folder / "examples")
        for name, text in CXX_PROGRAMS.items():
            (self.examples / name).write_text(text)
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

    def assert_first_words(self, *programs):
        for program in programs:
            self.assertIn(FIRST_WORDS, self.run_here(program))

    def the_installed_libraries_work(self):
        """Through CMake and through pkg-config, as the documentation shows."""
        self.build_project("c_project", f"-DCMAKE_PREFIX_PATH={self.prefix}", build="c")
        self.run_here("sh", "link_with_pkg_config.sh")
        self.assert_first_words("c/words", "c/words_static", "./words")
        printed = self.run_with_pkg_config(["g++", "-std=c++17"], "fills.cpp", "gpurand-fill")
        self.assertIn(FIRST_WORDS, printed)
        if shutil.which("gfortran"):
            self.build_project("fortran_project", f"-DCMAKE_PREFIX_PATH={self.prefix}", build="f")
            self.run_here("sh", "fortran_project/link_with_pkg_config.sh")
            for program in ("f/noise", "fortran_project/noise"):
                self.assertIn(FIRST_NORMALS, self.run_here(program))
        shutil.rmtree(self.prefix)
        self.assert_first_words("./words_static")
