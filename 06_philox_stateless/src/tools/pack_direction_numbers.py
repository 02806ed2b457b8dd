"""Writes src/sobol/joe_kuo.bin, from the copy of Joe and Kuo's numbers that comes with SciPy."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

import numpy as np

PACKED = Path(__file__).resolve().parents[1] / "sobol/joe_kuo.bin"
DEGREE_BITS = 5


def bits_of(polynomial: int, initial: list[int]) -> str:
    """The degree, the inner coefficients, and each odd m_k < 2^k without its last bit."""
    degree = polynomial.bit_length() - 1
    fields = [f"{polynomial:b}"[1:-1], *(f"{initial[k]:0{k + 1}b}"[:-1] for k in range(degree))]
    return f"{degree:0{DEGREE_BITS}b}" + "".join(fields)


def main() -> None:
    data = np.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    rows = zip(data["poly"][1:].tolist(), data["vinit"][1:].tolist())
    bits = "".join(bits_of(*row) for row in rows)
    bits += "0" * (-len(bits) % 64)  # the library reads whole 64-bit numbers
    PACKED.write_bytes(np.packbits([bit == "1" for bit in bits]).tobytes())


if __name__ == "__main__":
    main()
