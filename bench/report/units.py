"""Figures as people read them: three digits and a unit."""

from __future__ import annotations

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def digits(value: float) -> str:
    decimals = 0 if value >= 99.95 else 1 if value >= 9.995 else 2
    return f"{value:,.{decimals}f}" if value >= 0.1 else f"{value:.2g}"


def scaled(value: float, *units: str) -> str:
    """In the first of the units, each 1000 times the last, that needs no fourth digit."""
    for unit in units[:-1]:
        if value < 999.5:
            return f"{digits(value)} {unit}"
        value /= 1000
    return f"{digits(value)} {units[-1]}"


def duration(seconds: float) -> str:
    return scaled(seconds * 1e9, "ns", "µs", "ms", "s")


def rate(items_per_second: float) -> str:
    return scaled(items_per_second, "/s", "k/s", "M/s", "G/s")


def memory(byte_count: float) -> str:
    return f"{byte_count:.0f} B" if byte_count < 1000 else scaled(byte_count, "B", "kB", "MB", "GB")


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def multiple(ratio: float) -> str:
    return f"{digits(ratio)}×"


def count(n: int) -> str:
    """A large power of ten or two as that power."""
    for base, exponent in ((10, len(str(n)) - 1), (2, n.bit_length() - 1)):
        if n >= 10_000 and base**exponent == n:
            return f"{base}{str(exponent).translate(SUPERSCRIPTS)}"
    return f"{n:,}"
