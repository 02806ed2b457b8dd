"""The headers under the other two compilers for NVIDIA's cards: clang and gcc's OpenMP offload."""

import os
import sys
import unittest

from building import Builds, load_driver
from headers import HERE

SOURCE = HERE / "print_digests.cpp"


class Digests(Builds):
    def require_the_bits_of_the_cpu(self, printed, place):
        plain = self.program(os.environ["COURSE_CXX"], "-O1", "-DGPURAND_FMA_AT_RUN_TIME=0", SOURCE)
        _, *expected = self.output_of(plain).splitlines()
        self.assertEqual(len(set(expected)), 1024)
        self.assertEqual(printed.splitlines(), [place, *expected])


class ClangCuda(Digests):
    def build(self, architecture):
        toolkit = os.environ["COURSE_CUDA_HOME"]
        cuda = ["-xcuda", f"--cuda-path={toolkit}", f"--offload-arch={architecture}"]
        runtime = [f"-L{toolkit}/lib64", f"-L{toolkit}/lib", "-lcudart_static", "-pthread"]
        flags = ["-O2", "-Wno-unknown-cuda-version", "--no-offload-new-driver", *cuda]
        return self.program("clang++-22", *flags, SOURCE, *runtime, "-ldl", "-lrt")

    def test_compiles(self):
        self.build("sm_90")  # which has the most code of its own

    def test_on_a_card(self):
        self.require_the_bits_of_the_cpu(self.output_of(self.build("native")), "card")


class Offload(Digests):
    def build(self):
        if not os.path.isabs(self.output_of("g++", "-print-prog-name=accel/nvptx-none/mkoffload")):
            self.skipTest("g++ has no offload compiler for NVIDIA's cards")
        offload = ["-fopenmp", "-foffload=nvptx-none", "-foffload-options=-lm -misa=sm_75"]
        return self.program("g++", "-O2", "-no-pie", *offload, SOURCE)

    def test_on_the_cpu(self):
        printed = self.output_of(self.build(), OMP_TARGET_OFFLOAD="disabled")
        self.require_the_bits_of_the_cpu(printed, "cpu")

    def test_on_a_card(self):
        self.require_the_bits_of_the_cpu(self.output_of(self.build()), "card")


if __name__ == "__main__":
    if sys.argv[-1].endswith("on_a_card"):
        load_driver()
    unittest.main()
