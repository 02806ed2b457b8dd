"""Builds programs that were written for cuRAND against the installed stand-in."""

import os
import shlex
import unittest
from pathlib import Path

from scratch import FIRST_WORDS, PINNED_WORDS, Scratch

BUILD = Path(os.environ["COURSE_BUILD"])
NVCC = Path(os.environ["COURSE_NVCC"])
NVIDIAS_HEADER = f'#include "{os.environ["COURSE_CUDA_HOME"]}/include/curand.h"\n'
OUR_HEADER = "#include <curand.h>\n"
PROOF = "#ifndef GPURAND_CURAND\n#error This file got the header of NVIDIA.\n#endif\n"

# What an older project may have: the toolkit's folder named first, an old standard, and the shared
# runtime. `beside` also links a library that was built for the real cuRAND.
OLD_HABITS = """
find_package(CUDAToolkit REQUIRED)
target_include_directories(host BEFORE PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_include_directories(device BEFORE PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
set_target_properties(device PROPERTIES CUDA_STANDARD 14)
target_link_libraries(host PRIVATE CUDA::cudart)
target_link_libraries(device PRIVATE CUDA::cudart)

add_library(real STATIC real.c)
target_link_libraries(real PRIVATE CUDA::curand)
add_executable(beside beside.c)
target_link_libraries(beside PRIVATE gpurand::curand real)
"""
# The first word of seed 0, from whichever library its header names.
FIRST_WORD = """#include <curand.h>
static unsigned first_word(void) {
  curandGenerator_t generator;
  unsigned word = 0;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerate(generator, &word, 1);
  curandDestroyGenerator(generator);
  return word;
}
"""
REAL = FIRST_WORD + "unsigned real_word(void) { return first_word(); }\n"
BESIDE = f"""{FIRST_WORD}{PROOF}#include <stdio.h>
unsigned real_word(void);
int main(void) {{ printf("%08x %08x", real_word(), first_word()); }}
"""
NAMES = """#include <curand.h>
#include <stdio.h>
#define TEXT(name) #name
#define EXPANDED_TEXT(name) TEXT(name)
int main(void) {
  curandStatus_t (*call)(int*) = &curandGetVersion;
  int version = 0;
  printf("%s", EXPANDED_TEXT(curandGetVersion));
  return call(&version) != CURAND_STATUS_SUCCESS || version != CURAND_VERSION;
}
"""


class StandIn(Scratch):
    def setUp(self):
        super().setUp()
        self.install(BUILD / "06_philox_stateless/src")
        self.examples /= "curand_project"
        self.environment["PATH"] += f"{os.pathsep}{NVCC.parent}"
        for source in ("host.c", "device.cu"):
            self.append(source, PROOF)

    def append(self, name, text):
        with open(self.examples / name, "a") as file:
            file.write(text)

    def flags(self, *which):
        return shlex.split(self.run_here("pkg-config", *which, "gpurand-curand"))

    def assert_programs_work(self, folder):
        self.assertIn(PINNED_WORDS, self.run_here(f"{folder}/host"))
        if os.environ.get("COURSE_REQUIRE_GPU") == "1":
            self.assertIn(FIRST_WORDS.split()[0], self.run_here(f"{folder}/device"))
        symbols = self.run_here("nm", f"{folder}/host", f"{folder}/device")
        self.assertRegex(symbols, r" T gpurand_curand_generate\n")
        self.assertNotRegex(symbols, r"\w curand[A-Z]")

    def test_a_cmake_project_gets_our_headers_and_may_link_the_real_curand_too(self):
        self.append("CMakeLists.txt", OLD_HABITS)
        self.append("real.c", REAL)
        self.append("beside.c", BESIDE)
        self.append("device.cu", "static_assert(__cplusplus >= 201703);\n")
        self.build_project(".", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assert_programs_work("build")
        real, ours = self.run_here("build/beside").split()
        self.assertEqual(real, FIRST_WORDS.split()[0])
        self.assertNotIn(ours, [real, "00000000"])

    def test_the_flags_of_pkg_config_suit_gcc_and_nvcc(self):
        self.run_here("sh", "build_with_pkg_config.sh")
        self.assert_programs_work(".")

    def test_a_call_keeps_its_name_in_the_oldest_c_and_cxx(self):
        self.append("names.c", NAMES)
        # CUDA's own headers are not pedantic about these standards.
        toolkit = ["-isystem", self.flags("--variable=cudaincludedir")[0]]
        strict = ["-pedantic", "-Wall", "-Wextra", "-Werror", *toolkit]
        for compiler in (["gcc", "-std=c89"], ["g++", "-std=c++98"]):
            self.run_here(*compiler, *strict, "names.c", *self.flags("--cflags", "--libs"))
            self.assertEqual(self.run_here("./a.out"), "curandGetVersion")

    def test_nvidias_header_may_come_after_ours_and_is_named_if_it_came_before(self):
        self.append("after.c", OUR_HEADER + NVIDIAS_HEADER + PROOF)
        self.append("before.c", NVIDIAS_HEADER + OUR_HEADER)
        check = ["gcc", "-fsyntax-only", *self.flags("--cflags")]
        self.run_here(*check, "after.c")
        errors = self.run_here(*check, "before.c", succeeds=False)
        self.assertEqual(errors.count("error:"), 1)
        self.assertIn("came after NVIDIA's", errors)


if __name__ == "__main__":
    unittest.main()
