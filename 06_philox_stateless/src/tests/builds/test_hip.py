"""The headers under HIP. No AMD card runs these kernels, so we read their machine code instead."""

import os
import re
import unittest

from building import Builds
from headers import FOR_KERNELS, including

CARD = "gfx90a"
DRAWS = including(*FOR_KERNELS, "draws.hpp")
OPERATIONS = """
#include <gpurand/math.hpp>
#define KERNEL(name, T, value) extern "C" __global__ void name(T* x) { x[0] = value; }
KERNEL(root_f32, float, gpurand::math::sqrt(x[0]))
KERNEL(root_f64, double, gpurand::math::sqrt(x[0]))
KERNEL(quotient_f32, float, gpurand::math::divide(x[0], x[1]))
KERNEL(quotient_f64, double, gpurand::math::divide(x[0], x[1]))
"""
# The card only estimates a root or a reciprocal. These instructions belong to the corrections.
CORRECTIONS = {"root": "v_fma", "quotient": "v_div_fmas"}


class Hip(Builds):
    def assembly(self, source, *flags):
        """The card's, from a build that goes on to an object file."""
        (self.folder / "x.hip").write_text(source)
        self.compile("hipcc", f"--offload-arch={CARD}", *flags, "--save-temps", "-c", "x.hip")
        (file,) = self.folder.glob(f"*{CARD}.s")
        return file.read_text()

    def estimates(self, *flags):
        """The kernels of OPERATIONS that make no correction."""
        pattern = r"(?ms)^(root|quotient)_(f\d\d):(.*?)s_endpgm"
        kernels = re.findall(pattern, self.assembly(OPERATIONS, *flags))
        self.assertEqual(len(kernels), 4)
        return [f"{name}_{kind}" for name, kind, code in kernels if CORRECTIONS[name] not in code]

    def test_every_draw_compiles_with_subnormals_and_no_fused_product(self):
        usual = self.assembly(DRAWS)
        self.assertIn("digest_item:", usual)
        self.assertEqual(set(re.findall(r"float_denorm_mode_\w+ (\d)", usual)), {"3"})  # 0 flushes
        unfused = self.assembly(DRAWS, "-ffp-contract=off")
        self.assertTrue(usual == unfused, "HIP has fused a product with a sum")

    def test_roots_and_quotients_are_corrected_unless_a_flag_says_otherwise(self):
        self.assertEqual(self.estimates(), [])
        self.assertIn("quotient_f32", self.estimates("-ffast-math"))


if __name__ == "__main__":
    os.environ.update(HIP_PLATFORM="amd", HCC_AMDGPU_TARGET=CARD)  # or hipcc would look around
    unittest.main()
