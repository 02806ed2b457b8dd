"""Uses the installed package as the documentation says to, from outside the checkout."""

import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["COURSE_BUILD"])
FIRST_WORDS = "6627e8d5 e169c58d bc57ac4c 9b00dbd8"  # Random123's answer for seed 0
FILL_IN_CPP = """#include <cstdio>
#include <gpurand/fill.hpp>
int main() {
  std::uint32_t word;
  gpurand::fill({}, gpurand::bits32(), &word, 1, gpurand::cpu());
  std::printf("%08x", word);
}
"""


class Scratch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.examples = shutil.copytree(ROOT / "07_c_interop/examples", self.folder / "examples")
        self.environment = {**os.environ, "CUDACXX": os.environ["COURSE_NVCC"]}

    def run_here(self, *command):
        result = subprocess.run(
            command,
            cwd=self.examples,
            env=self.environment,
            text=True,
            check=False,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def build_project(self, name, *settings):
        self.run_here("cmake", "-S", name, "-B", "build", *settings)
        self.run_here("cmake", "--build", "build", "--parallel", "2")


class Installed(Scratch):
    def setUp(self):
        super().setUp()
        self.run_here("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")

    def test_gcc_links_through_pkg_config(self):
        (description,) = self.prefix.rglob("gpurand.pc")
        self.environment["PKG_CONFIG_PATH"] = str(description.parent)
        self.run_here("sh", "link_with_pkg_config.sh")
        self.assertIn(FIRST_WORDS, self.run_here("./words"))
        shutil.rmtree(self.prefix)
        self.assertIn(FIRST_WORDS, self.run_here("./words_static"))

    def test_a_project_in_c_alone_finds_the_package(self):
        self.build_project("c_project", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn(FIRST_WORDS, self.run_here("build/words"))
        self.assertIn(FIRST_WORDS, self.run_here("build/words_static"))

    def test_a_cuda_project_finds_the_package(self):
        self.build_project("cuda_project", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        printed = self.run_here("build/noise")
        self.assertIn("CPU: -0.195270866", printed)
        if os.environ.get("COURSE_REQUIRE_GPU") == "1":
            self.assertIn("GPU: -0.195270866", printed)

    def test_the_programs_run_and_nothing_points_into_the_checkout(self):
        lessons = sorted(self.prefix.glob("bin/0*"))
        self.assertEqual(len(lessons), 7)
        for program in lessons:
            self.assertIn(" 0 failed", self.run_here(program, "--cpu", "--n", "1000"))
        bench = [self.prefix / "bin/gpurand_bench", "--quick", "--benchmark_filter=cpu_philox/10/"]
        self.assertIn("cpu_philox", self.run_here(*bench))
        pointers = [
            path.read_text() for kind in ["*.cmake", "*.pc"] for path in self.prefix.rglob(kind)
        ]
        for binary in [*self.prefix.glob("bin/*"), *self.prefix.rglob("*.so")]:
            pointers.append(self.run_here("readelf", "-d", binary))
        for place in [ROOT, BUILD]:
            self.assertNotIn(f"{place}/", "".join(pointers))

    def test_the_archive_holds_the_same_files(self):
        self.run_here("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "pack")
        (archive,) = self.folder.glob("pack/*.tar.gz")
        with tarfile.open(archive) as packed:
            names = {Path(*Path(entry.name).parts[1:]) for entry in packed if not entry.isdir()}
        files = {path.relative_to(self.prefix) for path in self.prefix.rglob("*") if path.is_file()}
        self.assertEqual(names, files)


class Fetched(Scratch):
    def test_fetch_content_needs_none_of_the_courses_packages(self):
        repository = self.folder / "repository"
        for name in ["common/cmake", "06_philox_stateless", "07_c_interop"]:
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.run_here(*git, "init", "--initial-branch=main")
        self.run_here(*git, "add", ".")
        self.run_here(*git, "commit", "--no-gpg-sign", "--message=Copy")
        absent = ["CLI11", "doctest", "benchmark", "Python3"]
        self.build_project(
            "fetch_project",
            f"-DGPURAND_URL={repository.as_uri()}",
            *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in absent),
        )
        self.assertIn(FIRST_WORDS, self.run_here("build/words"))
        # The same as a C++ project, which has not enabled CUDA either.
        project = self.examples / "fetch_project/CMakeLists.txt"
        (project.parent / "fill.cpp").write_text(FILL_IN_CPP)
        project.write_text(
            project.read_text().replace("LANGUAGES C", "LANGUAGES C CXX")
            + "add_executable(fill fill.cpp)\ntarget_link_libraries(fill gpurand::fill)\n"
        )
        self.build_project("fetch_project")
        self.assertIn(self.run_here("build/fill"), FIRST_WORDS.split())
        fetched = [path.name for path in self.examples.glob("build/_deps/*-src")]
        self.assertEqual(fetched, ["gpurand-src"])


if __name__ == "__main__":
    unittest.main()
