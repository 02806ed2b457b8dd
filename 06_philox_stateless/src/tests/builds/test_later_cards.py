"""PTX for Hopper also runs on later cards, so it may rely on nothing that only Hopper promises."""

import os
import re
import unittest

from building import Builds
from headers import INCLUDE

NVCC = os.environ["COURSE_NVCC"]
KERNEL = """
#include <gpurand/distributions.hpp>
__global__ void kernel(float* x) { x[threadIdx.x] = VALUE; }
"""
# What ieee.hpp's square_root writes out, in the assembler's words.
NEWTON_STEP = [
    r"MUFU.RSQ (?P<reciprocal>R\d+), (?P<x>R\d+)",
    r"FMUL.FTZ (?P<root>R\d+), (?P=x), (?P=reciprocal)",
    r"FMUL.FTZ (?P<half>R\d+), (?P=reciprocal), 0.5",
    r"FFMA (?P<rest>R\d+), -(?P=root), (?P=root), (?P=x)",
    r"FFMA R\d+, (?P=rest), (?P=half), (?P=root)",
]


class LaterCards(Builds):
    def ptx(self, value, *flags):
        (self.folder / "x.cu").write_text(KERNEL.replace("VALUE", value))
        includes = ["-std=c++17", f"-I{INCLUDE}"]
        self.output_of(NVCC, *includes, "-arch=compute_90", *flags, "-ptx", "x.cu")
        return (self.folder / "x.ptx").read_text()

    def test_a_normal_has_no_approximate_logarithm_unless_the_build_asks(self):
        normal = "gpurand::value_at({1, 2, threadIdx.x}, gpurand::normal<float>())"
        self.assertNotIn("lg2.approx", self.ptx(normal))
        self.assertIn("lg2.approx", self.ptx(normal, "-DGPURAND_NO_HOPPER_PTX"))

    def test_each_cards_exact_root_is_our_newton_step(self):
        self.ptx("__fsqrt_rn(x[threadIdx.x])")
        known = re.findall(r"sm_(\d+)", self.output_of(NVCC, "--list-gpu-code"))
        for card in (number for number in known if int(number) >= 90):
            self.output_of(NVCC, f"-arch=sm_{card}", "-cubin", "x.ptx")
            code = self.output_of("nvdisasm", "x.cubin").replace(".reuse", "")
            arithmetic = re.findall(r"(?:MUFU|FMUL|FFMA)[^;]*[^; ]", code)
            self.assertRegex("\n".join(arithmetic), "\n".join(NEWTON_STEP), f"sm_{card}")


if __name__ == "__main__":
    unittest.main()
