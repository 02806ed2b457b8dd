"""Holds the Sobol points of the shared library, given as an argument, against SciPy's."""

import ctypes as c
import sys
import unittest

import numpy as np
from scipy import special
from scipy.stats import qmc

PLAIN, SCRAMBLED, NORMAL = 0, 1, 2
DIMENSIONS = 21_201


class Position(c.Structure):
    _fields_ = tuple((name, c.c_uint64) for name in ("seed", "stream", "index"))


class Target(c.Structure):
    _fields_ = (("kind", c.c_int), ("cuda_stream", c.c_void_p), ("device_copy", c.c_void_p))


library = c.CDLL(sys.argv.pop(1))
library.gpurand_cpu.restype = Target


def ours(index, n, dimensions, options=PLAIN, dtype="float64"):
    table, out = np.empty((dimensions, 32), "uint32"), np.empty((n, dimensions), dtype)
    assert library.gpurand_sobol_table(dimensions, table.ctypes) == 0
    fill = library.gpurand_sobol_f64 if dtype == "float64" else library.gpurand_sobol_f32
    arguments = table.ctypes, dimensions, options, out.ctypes, c.c_size_t(n), library.gpurand_cpu()
    assert fill(Position(1, 2, index), *arguments) == 0
    return out


class Sobol(unittest.TestCase):
    def test_the_first_points_are_equal_in_every_dimension(self):
        expected = qmc.Sobol(DIMENSIONS, scramble=False).random(256)
        for dtype in ["float64", "float32"]:
            np.testing.assert_array_equal(ours(0, 256, DIMENSIONS, dtype=dtype), expected)

    def test_points_far_into_the_sequence_are_equal(self):
        expected = qmc.Sobol(5, scramble=False).fast_forward(3_000_001).random(1000)
        np.testing.assert_array_equal(ours(3_000_001, 1000, 5), expected)

    def test_every_direction_number_is_equal(self):
        # Point 2^(k + 1) - 1 is direction k alone. SciPy would take hours to step that far.
        directions = qmc.Sobol(DIMENSIONS, scramble=False, bits=32)._sv
        for k in range(32):
            point = ours(2 ** (k + 1) - 1, 1, DIMENSIONS)[0]
            np.testing.assert_array_equal(point * 2**32, directions[:, k])

    def test_normals_are_the_quantiles_of_the_uniforms(self):
        expected = special.ndtri(ours(0, 65_536, 8, SCRAMBLED))
        for dtype, tolerance in [("float64", 2e-15), ("float32", 1e-6)]:
            seen = ours(0, 65_536, 8, SCRAMBLED | NORMAL, dtype)
            np.testing.assert_allclose(seen, expected, rtol=tolerance)


if __name__ == "__main__":
    unittest.main()
