"""Fits the polynomials of the normals and of math.hpp, and prints detail/polynomials.hpp.

Needs mpmath. The coefficients are part of the stream format: other ones give other values.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import mpmath as mp  # type: ignore

BITS = {"float": 24, "double": 53}
# A double whose low 32 bits are zero fits inside a GPU instruction. Any other costs two more.
SHORT_BITS = 21


class Fit(NamedTuple):
    name: str
    meaning: str
    function: Callable[[Any], Any]
    interval: tuple[Any, Any]
    terms: dict[str, int]  # the fewest that meet the error bound, by C++ type
    short_terms: int  # how many of a double's highest can be short


def quantile_ratio(x: Any) -> Any:
    y = mp.sqrt(-mp.expm1(4 - (x + 3.5) ** 2))
    return mp.sqrt(2) * mp.erfinv(y) / y


def fits() -> list[Fit]:
    return [
        Fit(
            "log_ratio",
            "-2 log(1 + x) / x, for 1 + x from sqrt(1/2) to sqrt(2)",
            lambda x: -2 * mp.log1p(x) / x,
            (0.7071 - 1, 1.4143 - 1),
            {"float": 8, "double": 17},
            7,
        ),
        Fit(
            "sine_ratio",
            "sin(pi t) / t, for x = t^2 up to 1/4",
            lambda x: mp.sinpi(mp.sqrt(x)) / mp.sqrt(x),
            (0, 0.25),
            {"float": 5, "double": 8},
            2,
        ),
        Fit(
            "cosine",
            "cos(pi t), for x = t^2 up to 1/4",
            lambda x: mp.cospi(mp.sqrt(x)),
            (0, 0.25),
            {"float": 5, "double": 8},
            2,
        ),
        Fit(
            "log_remainder",
            "(log(1 + x) - x) / x^2, for 1 + x from sqrt(1/2) to sqrt(2)",
            lambda x: (mp.log1p(x) - x) / x**2,
            (0.7071 - 1, 1.4143 - 1),
            {"float": 9, "double": 21},
            7,
        ),
        Fit(
            "exp_remainder",
            "(exp(x) - 1 - x) / x^2, for x within log(2) / 2 of 0",
            lambda x: mp.hyp1f1(1, 3, x) / 2,  # the same function, without 0 / 0 in the middle
            (-0.3467, 0.3467),
            {"float": 5, "double": 11},
            3,
        ),
        Fit(
            "quantile_ratio",
            "sqrt(2) erfinv(y) / y, for x = sqrt(4 - log(1 - y^2)) - 3.5 and y up to 1 - 2^-32",
            quantile_ratio,
            (-1.5, 1.5486),
            {"float": 17, "double": 39},
            12,
        ),
    ]


def fit_of(function: Callable[[Any], Any], fit: Fit, terms: int) -> list[Any]:
    return list(reversed(mp.chebyfit(function, fit.interval, terms)))


def coefficients(fit: Fit, cpp_type: str) -> list[float]:
    """Lowest first. Each is rounded in turn from the highest, and those below make up for it."""
    terms = fit.terms[cpp_type]
    values = fit_of(fit.function, fit, terms)
    for power in reversed(range(1, terms)):
        short = cpp_type == "double" and power >= terms - fit.short_terms
        with mp.workprec(SHORT_BITS if short else BITS[cpp_type]):
            rounded = +values[power]
        lost, values[power] = values[power] - rounded, rounded
        for lower, share in enumerate(fit_of(partial(pow, exp=power), fit, power)):
            values[lower] += lost * share
    with mp.workprec(BITS[cpp_type]):
        return [float(+value) for value in values]


def literal(value: float, cpp_type: str) -> str:
    """In hexadecimal, so that no compiler rounds it again."""
    digits, exponent = value.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'f' if cpp_type == 'float' else ''}"


def definition(fit: Fit, cpp_type: str) -> str:
    arguments = ", ".join(literal(c, cpp_type) for c in coefficients(fit, cpp_type))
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
