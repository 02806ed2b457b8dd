"""Fits the polynomials of the portable normal, and prints include/gpurand/detail/polynomials.hpp.

Needs mpmath. The coefficients are part of the stream format: other ones give other normals.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import mpmath as mp  # type: ignore


class Fit(NamedTuple):
    name: str
    meaning: str
    function: Callable[[Any], Any]
    interval: tuple[Any, Any]
    terms: dict[str, int]  # the fewest that meet the error bound, by C++ type


def fits() -> list[Fit]:
    return [
        Fit(
            "log_ratio",
            "-2 log(1 + x) / x, for 1 + x from sqrt(1/2) to sqrt(2)",
            lambda x: -2 * mp.log1p(x) / x,
            (mp.sqrt(0.5) - 1, mp.sqrt(2) - 1),
            {"float": 8, "double": 18},
        ),
        Fit(
            "sine_ratio",
            "sin(pi t) / t, for x = t^2 up to 1/4",
            lambda x: mp.sinpi(mp.sqrt(x)) / mp.sqrt(x),
            (0, 0.25),
            {"float": 5, "double": 8},
        ),
        Fit(
            "cosine",
            "cos(pi t), for x = t^2 up to 1/4",
            lambda x: mp.cospi(mp.sqrt(x)),
            (0, 0.25),
            {"float": 5, "double": 8},
        ),
    ]


def literal(value: float, cpp_type: str) -> str:
    """The nearest value of the type, in hexadecimal so that no compiler rounds it again."""
    if cpp_type == "double":
        return value.hex()
    (single,) = struct.unpack("f", struct.pack("f", value))
    digits, exponent = float(single).hex().split("p")
    return f"{digits[:-7]}p{exponent}f"


def definition(fit: Fit, cpp_type: str) -> str:
    coefficients = mp.chebyfit(fit.function, fit.interval, fit.terms[cpp_type])
    arguments = ", ".join(literal(float(c), cpp_type) for c in reversed(coefficients))
    return (
        f"GPURAND_INLINE {cpp_type} {fit.name}({cpp_type} x) {{\n"
        f"  return polynomial(x, {arguments});\n}}"
    )


def main() -> None:
    mp.mp.dps = 60
    print("// Chebyshev fits, from tools/fit_polynomials.py through clang-format.")
    print('#pragma once\n\n#include "ieee.hpp"\n\nnamespace gpurand::detail {\n')
    for fit in fits():
        print(f"// {fit.meaning}.")
        print(*(definition(fit, cpp_type) for cpp_type in fit.terms), sep="\n", end="\n\n")
    print("}  // namespace gpurand::detail")


if __name__ == "__main__":
    main()
