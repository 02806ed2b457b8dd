"""Builds the libraries from a copy that holds nothing else of the course."""

import os
import re
import shutil
import unittest
from pathlib import Path

from scratch import FIRST_NORMALS, PINNED_WORDS, ROOT, Scratch

CXX_LIBRARY = ["06_philox_stateless/include", "06_philox_stateless/src"]
C_LIBRARY = ["07_c_interop/include", "07_c_interop/src"]
ASKS_FOR_A_GPU = """#include <gpurand/gpurand.h>
int main(void) {
  const gpurand_position at = {0, 0, 0};
  uint32_t word = 7;
  return gpurand_bits_u32(at, &word, 1, gpurand_gpu(0)) != GPURAND_NO_GPU || word != 7;
}
"""
# Lines for the end of fetch_project, which is in C alone.
IN_C = """
add_executable(words_static ../words.c)
target_link_libraries(words_static gpurand::c_static)
"""
STAND_IN = """
add_executable(host ../curand_project/host.c)
target_link_libraries(host gpurand::curand)
"""
IN_CXX = """
enable_language(CXX)
add_executable(headers ../headers.cpp)
target_link_libraries(headers gpurand::philox)
add_executable(fills ../fills.cpp)
target_link_libraries(fills gpurand::fill)
"""
IN_FORTRAN = """
add_executable(noise ../fortran_project/noise.f90)
target_link_libraries(noise gpurand::fortran)
"""
IN_CUDA = """
enable_language(CUDA)
add_executable(noise ../cuda_project/noise.cu)
target_link_libraries(noise gpurand::fill)
"""


class Copy(Scratch):
    def copy(self, *folders):
        self.source = self.folder / "gpurand"
        for name in folders:
            shutil.copytree(ROOT / name, self.source / name)
        shutil.copy(ROOT / "CMakeLists.txt", self.source)

    def hide_the_toolkit(self):
        """From PATH, from the compiler and from CMake's own search."""
        folders = [*os.get_exec_path(), "/usr/local/bin", "/usr/local/cuda/bin"]
        folders.append(os.path.dirname(os.environ["COURSE_NVCC"]))
        with_nvcc = [folder for folder in folders if Path(folder, "nvcc").exists()]
        for name in list(self.environment):
            if name in ("CC", "CXX") or name.endswith("PATH") or name.startswith("CUDA"):
                del self.environment[name]
        path = os.pathsep.join(folder for folder in folders if folder not in with_nvcc)
        self.environment["PATH"] = path
        if not shutil.which("cmake", path=path) or not shutil.which("g++", path=path):
            self.skipTest("the toolkit shares its folder with CMake or g++")
        self.run_here("g++", "-E", "-include", "cuda_runtime.h", "words.c", succeeds=False)
        hidden = self.folder / "hidden.cmake"
        hidden.write_text(
            f'set(CMAKE_IGNORE_PATH "{";".join(with_nvcc)}")\n'
            "set(CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit ON)\n"
        )
        self.environment["CMAKE_TOOLCHAIN_FILE"] = str(hidden)

    def assert_no_cuda_in(self, log):
        self.assertIn("absent.cpp", log)
        self.assertNotRegex(log, r"/nvcc |cudart|/cuda[-/]")

    def commit(self, message):
        git = ["git", "-C", self.source, "-c", "user.name=test", "-c", "user.email=t@example.org"]
        self.run_here(*git, "init", "--initial-branch=main")
        self.run_here(*git, "add", ".")
        self.run_here(*git, "commit", "--no-gpg-sign", f"--message={message}")

    def fetch(self):
        """Builds fetch_project, as a project in C alone."""
        self.copy(*CXX_LIBRARY, *C_LIBRARY)
        self.commit("Copy")
        log = self.build_with(IN_C)
        self.assert_first_words("build/words", "build/words_static")
        fetched = [path.name for path in self.examples.glob("build/_deps/*-src")]
        self.assertEqual(fetched, ["gpurand-src"])
        return log

    def build_with(self, lines):
        with open(self.examples / "fetch_project/CMakeLists.txt", "a") as project:
            project.write(lines)
        return self.build_project("fetch_project", f"-DGPURAND_URL={self.source.as_uri()}")


class NoToolkit(Copy):
    def setUp(self):
        super().setUp()
        self.hide_the_toolkit()

    def test_fetch_content_and_add_subdirectory(self):
        self.assert_no_cuda_in(self.fetch())
        self.build_with(IN_CXX)
        self.assert_first_words("build/headers", "build/fills")

        # The folders stay the same, so that the library need not be compiled again.
        project = self.examples / "fetch_project/CMakeLists.txt"
        own = [line for line in project.read_text().splitlines() if "FetchContent" not in line]
        own.insert(2, "add_subdirectory(../build/_deps/gpurand-src _deps/gpurand-build)")
        project.write_text("\n".join(own))
        for name in ("words", "headers", "fills"):
            (self.examples / "build" / name).unlink()
        self.build_with("")
        self.assert_first_words("build/words", "build/headers", "build/fills")

        if shutil.which("gfortran"):
            project.write_text(project.read_text().replace("LANGUAGES C", "LANGUAGES C Fortran"))
            self.build_with(IN_FORTRAN)
            self.assertIn(FIRST_NORMALS, self.run_here("build/noise"))

        self.run_here("cmake", "--install", "build", "--prefix", self.folder / "parent")
        self.assertFalse((self.folder / "parent").exists(), "a parent's install is its own")

    def test_a_pinned_release_stays_when_main_moves_on(self):
        self.copy(*CXX_LIBRARY, *C_LIBRARY)
        self.commit("Release 1.2")
        (self.source / "CMakeLists.txt").write_text('message(FATAL_ERROR "a later commit")')
        self.commit("Go on")
        configure = ["cmake", "-S", "fetch_project", f"-DGPURAND_URL={self.source.as_uri()}"]
        self.assertIn("a later commit", self.run_here(*configure, "-B", "main", succeeds=False))

        page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
        command, pin = re.findall(r"(?m)^git log .*|^FetchContent_Declare.*HASH.*", page)
        release = self.run_here("sh", "-c", f'cd "$0" && {command}', self.source).strip()
        project = self.examples / "fetch_project/CMakeLists.txt"
        pin = pin.replace("HASH", release)
        project.write_text(re.sub("FetchContent_Declare.*", pin, project.read_text()))
        self.run_here(*configure, "-B", "pinned")

    def test_the_cxx_library_installs_alone_and_with_the_c_library(self):
        self.copy(*CXX_LIBRARY, *C_LIBRARY)
        self.assert_no_cuda_in(self.build_project(self.source / "07_c_interop/src", build="lib"))
        self.run_here("cmake", "--install", "lib/cxx", "--prefix", self.folder / "alone")
        self.install("lib")
        shutil.rmtree(self.source)

        (self.examples / "fetch_project/CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(user C)\n"
            f"find_package(gpurand 1.0 REQUIRED PATHS {self.folder / 'alone'})"
        )
        self.build_with(IN_CXX)
        self.assert_first_words("build/headers", "build/fills")
        (self.examples / "gpu.c").write_text(ASKS_FOR_A_GPU)
        self.run_with_pkg_config(["gcc"], "gpu.c", "gpurand")
        self.the_installed_libraries_work()

    def test_cuda_on_is_refused(self):
        self.copy(*CXX_LIBRARY, *C_LIBRARY)
        command = ["cmake", "-S", self.source, "-B", "build", "-DGPURAND_CUDA=ON"]
        self.assertIn("There is no nvcc", self.run_here(*command, succeeds=False))


class CudaParent(Copy):
    def test_a_parent_in_c_may_enable_cxx_and_then_cuda_after_adding_us(self):
        self.assertIn("/nvcc ", self.fetch())
        self.build_with(STAND_IN)
        self.assertIn(PINNED_WORDS, self.run_here("build/host"))
        self.build_with(IN_CXX)
        self.assert_first_words("build/headers", "build/fills")
        log = self.build_with(IN_CUDA)
        self.assertIn("CPU: -0.195270866", self.run_here("build/noise"))
        self.assertNotRegex(log, "nvcc .*gpu/fill.cu", "the library's architectures changed")
        # The same where CMake meets all three languages in its first run.
        self.run_here("cmake", "-S", "fetch_project", "-B", "new", f"-DGPURAND_URL={self.source}")


class Settings(Copy):
    def setUp(self):
        super().setUp()
        self.copy(*CXX_LIBRARY)
        self.environment.pop("CUDAARCHS", None)

    def configure(self, *options, succeeds=True, **environment):
        self.environment.update(environment)
        command = ["cmake", "-S", self.source / "06_philox_stateless/src", "-B", "build"]
        command += ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options]
        log = self.run_here(*command, succeeds=succeeds)
        return (self.examples / "build/compile_commands.json").read_text() if succeeds else log

    def test_the_build_follows_each_change_of_architectures(self):
        # nvcc knows 120f from CUDA 12.9, and CMake 3.25 does not.
        knows = "sm_120f" in self.run_here(self.environment["CUDACXX"], "--help")
        newest = "120f" if knows else "89"
        self.assertIn(f"code=[compute_{newest},sm_{newest}]", self.configure(CUDAARCHS=newest))
        commands = self.configure(CUDAARCHS="sm_80, 8.6-real")
        self.assertIn("code=[compute_80,sm_80]", commands)
        self.assertIn("code=[sm_86]", commands)
        self.assertNotIn("code=[compute_80,sm_80]", self.configure(CUDAARCHS=""))
        self.assertIn("code=[sm_87]", self.configure("-DCMAKE_CUDA_ARCHITECTURES=87-real"))
        self.assertIn("code=[sm_87]", self.configure())

    def test_hoppers_shortcut_goes_into_no_ptx(self):
        self.assertIn("GPURAND_NO_HOPPER_PTX", self.configure(CUDAARCHS="80;90-real"))
        for with_ptx in ("90", "90-real;90-virtual", "all-major"):
            self.assertNotIn("GPURAND_NO_HOPPER_PTX", self.configure(CUDAARCHS=with_ptx))

    def test_cuda_off_leaves_the_toolkit_out_and_the_library_can_be_installed(self):
        self.assert_no_cuda_in(self.configure("-DGPURAND_CUDA=OFF"))
        self.assertIn("gpurand-fill.pc", (self.examples / "build/cmake_install.cmake").read_text())

    def test_a_parents_fast_math_is_undone_for_the_librarys_own_files(self):
        commands = self.configure("-DGPURAND_CUDA=OFF", "-DCMAKE_CXX_FLAGS=-ffast-math")
        self.assertRegex(commands, " -ffast-math .* -fno-fast-math .*alias_table.cpp")

    def test_a_bad_setting_is_named(self):
        for text in ("12", "80f", "hopper", "80-fake", "all;80", ";"):
            self.assertIn("CUDAARCHS", self.configure(CUDAARCHS=text, succeeds=False))
        self.assertIn("AUTO, ON or OFF", self.configure("-DGPURAND_CUDA=maybe", succeeds=False))


if __name__ == "__main__":
    unittest.main()
