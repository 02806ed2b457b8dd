"""The headers beside other people's macros, generators and compiler flags."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from headers import ALL, FOR_KERNELS, HERE, INCLUDE, including

CXX = [os.environ["COURSE_CXX"], "-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Werror"]
DRAWS = including("draws.hpp")
# As <windows.h> and many C programs define them.
MIN_AND_MAX = """
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
"""
USES_MIN_AND_MAX = "static_assert(min(1, 2) == 1 && max(1, 2) == 2);\n"
# Another library's header, and a call of it. .ci/run installs those that a machine may lack.
GENERATORS = {
    "random": "std::mt19937()()",
    "Random123/philox.h": "philox4x32(philox4x32_ctr_t{}, philox4x32_key_t{})",
    "pcg_random.hpp": "pcg32()()",
    "curand_kernel.h": "curandState state{}; curand_uniform(&state)",
}


class Neighbours(unittest.TestCase):
    def run_compiler(self, source, command):
        toolkit = Path(os.environ["COURSE_CUDA_HOME"], "include")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "x.cpp").write_text(source)
            folders = [f"-I{INCLUDE}", f"-I{HERE}", "-isystem", toolkit]
            return subprocess.run(
                [*command, *folders, "x.cpp"], cwd=folder, capture_output=True, text=True
            )

    def compiles(self, source, command=CXX):
        result = self.run_compiler(source, command)
        self.assertEqual(result.returncode, 0, result.stderr[:3000])

    def is_installed(self, header):
        source = f"#if !__has_include(<{header}>)\n#error\n#endif\n"
        return self.run_compiler(source, CXX).returncode == 0

    def test_min_and_max_macros_neither_break_the_headers_nor_are_lost(self):
        self.compiles(MIN_AND_MAX + including(*ALL) + DRAWS + USES_MIN_AND_MAX)

    def test_the_headers_for_kernels_need_no_exceptions(self):
        self.compiles(including(*FOR_KERNELS) + DRAWS, [*CXX, "-fno-exceptions", "-fno-rtti"])

    def test_nvcc_takes_them_without_exceptions_and_beside_the_macros(self):
        nvcc = [os.environ["COURSE_NVCC"], "-ccbin", os.environ["COURSE_CXX"], "-std=c++17"]
        nvcc += ["-x", "cu", "--cuda", "-Xcompiler=-fno-exceptions", "-Wno-deprecated-gpu-targets"]
        self.compiles(MIN_AND_MAX + including(*FOR_KERNELS) + DRAWS + USES_MIN_AND_MAX, nvcc)

    def test_strict_warnings_find_nothing(self):
        strict = ["-Wpedantic", "-Wshadow", "-Wconversion", "-Wno-sign-conversion", "-Wundef"]
        self.compiles(including(*ALL) + DRAWS, [*CXX, *strict, "-std=c++20"])

    def test_other_generators_may_come_before_or_after(self):
        for theirs in filter(self.is_installed, GENERATORS):  # Random123 and cuRAND clash
            with self.subTest(theirs):
                use = f"void use() {{ {GENERATORS[theirs]}; }}"
                self.compiles(including(theirs, *ALL) + DRAWS + use)
                self.compiles(including(*ALL, theirs) + DRAWS + use)


if __name__ == "__main__":
    unittest.main()
