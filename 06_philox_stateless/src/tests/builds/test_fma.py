"""The fused multiply-add that fma.hpp writes by hand, for x86 programs built without -mfma."""

import os
import platform
import re
import unittest

from building import Builds
from headers import HERE

CXX = os.environ["COURSE_CXX"]
PLAIN = "-DGPURAND_FMA_AT_RUN_TIME=0"
WITHOUT_FMA, WITH_FMA = "SandyBridge", "Haswell"
LOOP = "for (unsigned i = 0; i < 1024; ++i) out[i] = engine(1, 2, i).draw(normal<float>());"
LOOPS = f"""
#include <gpurand/engine.hpp>
#include <gpurand/vectorised.hpp>
using namespace gpurand;
void in_a_lambda(float* out) {{ run_vectorised([=] {{ {LOOP} }}); }}
[[gnu::target("avx2,fma")]] void with_an_attribute(float* out) {{ {LOOP} }}
"""


@unittest.skipUnless(platform.machine() == "x86_64", "only x86 may lack the instruction")
class Fma(Builds):
    def build(self, compiler, *flags):
        # Linked without the flags, since -ffast-math would set the CPU's mode.
        self.compile(compiler, *flags, "-c", HERE / "print_fused.cpp", "-o", "x.o")
        return self.program(CXX, "-no-pie", "x.o", "-Wl,--wrap=fma,--wrap=fmaf")

    def run_on(self, cpu, program):
        """Whether it called the C library, and its different digests."""
        calls, *digests = self.output_of("qemu-x86_64", "-cpu", cpu, program).split()
        return int(calls) > 0, set(digests)

    def test_the_bits_stay_and_only_a_cpu_without_it_calls_the_library(self):
        called, expected = self.run_on(WITH_FMA, self.build(CXX, "-O2", PLAIN))
        self.assertEqual((called, len(expected)), (True, 1))
        for line in (
            [CXX, "-O2"],
            [CXX, "-O3", "-ffast-math", "-masm=intel"],
            ["clang++", "-O2", "-masm=intel"],
            ["clang++-22", "-O2", "-ffast-math"],
        ):
            with self.subTest(line):
                program = self.build(*line)
                self.assertEqual(self.run_on(WITH_FMA, program), (False, expected))
                self.assertEqual(self.run_on(WITHOUT_FMA, program), (True, expected))

    def vector_fmas(self, compiler, *flags):
        (self.folder / "x.cpp").write_text(LOOPS)
        assembly = self.compile(compiler, "-O3", "-fno-math-errno", *flags, "-S", "x.cpp", "-o-")
        return len(re.findall(r"vfn?m(?:add|sub)\d+ps", assembly))

    def test_loops_with_a_target_attribute_are_vectorised_all_the_same(self):
        for compiler in (CXX, "clang++", "clang++-22"):
            with self.subTest(compiler):
                expected = self.vector_fmas(compiler, PLAIN)
                self.assertGreater(expected, 0)
                self.assertEqual(self.vector_fmas(compiler), expected)


if __name__ == "__main__":
    unittest.main()
