"""Prints src/sobol/joe_kuo.inc, from the copy of Joe and Kuo's numbers that comes with SciPy."""

from __future__ import annotations

from importlib.resources import files

import numpy as np

DIMENSIONS = 1024
DEGREE_BITS = 4
HEX_DIGITS_PER_LINE = 96


def bits_of(polynomial: int, initial: list[int]) -> str:
    """The degree, the inner coefficients, and each odd m_k < 2^k without its last bit."""
    degree = polynomial.bit_length() - 1
    fields = [f"{polynomial:b}"[1:-1], *(f"{initial[k]:0{k + 1}b}"[:-1] for k in range(degree))]
    return f"{degree:0{DEGREE_BITS}b}" + "".join(fields)


def main() -> None:
    data = np.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    rows = zip(data["poly"][1:DIMENSIONS].tolist(), data["vinit"][1:DIMENSIONS].tolist())
    bits = "".join(bits_of(*row) for row in rows)
    digits = "".join(f"{int(bits[i : i + 4].ljust(4, '0'), 2):x}" for i in range(0, len(bits), 4))
    maker = "tools/pack_direction_numbers.py"
    print(f"// Dimensions 2 to {DIMENSIONS} of new-joe-kuo-6.21201, by {maker}.")
    print("// Copyright (c) 2008, Frances Y. Kuo and Stephen Joe. See LICENSE-joe-kuo.")
    for start in range(0, len(digits), HEX_DIGITS_PER_LINE):
        print(f'"{digits[start : start + HEX_DIGITS_PER_LINE]}"')


if __name__ == "__main__":
    main()
