"""The rows of Intel's oneMKL: its Philox on one core, called through ctypes.

Its uniform double has 32 random bits, and so takes half the Philox work of the library's 53.
"""

from __future__ import annotations

import ctypes
import itertools
from functools import partial
from pathlib import Path
from typing import Any, Iterator

import numpy
from files import BadInput

from rivals.workloads import CACHED, MEDIUM, SEED, Call, Trial, checked, require

# From mkl_vsl_defines.h.
PHILOX = 16 << 20
METHODS = {"Uniform": (0,), "Gaussian": (1, 2)}  # for normals, Box-Muller in pairs and inversion

ALIGNMENT = 256  # bytes, as the benchmark's own arrays have


def aligned_array(n: int, real: Any) -> Any:
    """NumPy promises only 16 bytes, and then each wide store straddles two cache lines."""
    room = numpy.full(n + ALIGNMENT, numpy.nan, real)
    first = -room.ctypes.data % ALIGNMENT // room.itemsize
    return room[first : first + n]


class OneMkl:
    def __init__(self, path: Path) -> None:
        self.stream = ctypes.c_void_p()
        try:
            self.library = ctypes.CDLL(str(path.resolve()))
            self.library.MKL_Set_Num_Threads(1)
        except (OSError, AttributeError) as error:
            raise BadInput(f"--mkl takes oneMKL's libmkl_rt: {error}") from error
        status = self.library.vslNewStream(ctypes.byref(self.stream), PHILOX, SEED)
        require(status == 0, f"oneMKL's vslNewStream gave status {status}")

    def versions(self) -> str:
        numbers = (ctypes.c_int * 64)()  # an MKLVersion, which starts with major, minor and update
        self.library.MKL_Get_Version(numbers)
        return f"oneMKL {numbers[0]}.{numbers[2]}"

    def form(self, workload: str, n: int, name: str, method: int) -> Call:
        single = workload.endswith("_f32")
        real: Any = ctypes.c_float if single else ctypes.c_double
        out = aligned_array(n, real)
        function = getattr(self.library, f"v{'s' if single else 'd'}Rng{name}")
        arguments = method, self.stream, n, ctypes.c_void_p(out.ctypes.data), real(0), real(1)

        def call() -> Any:
            function(*arguments)
            return out

        return checked(workload, n, call)

    def trials(self) -> Iterator[Trial]:
        shapes = ("uniform", "Uniform"), ("normal", "Gaussian")
        for (shape, name), bits, n in itertools.product(shapes, (32, 64), (CACHED, MEDIUM)):
            workload = f"{shape}_f{bits}"
            forms = [partial(self.form, workload, n, name, method) for method in METHODS[name]]
            yield Trial(workload, "cpu_onemkl", n, forms)
