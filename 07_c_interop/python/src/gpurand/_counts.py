"""Keeps the parameters of integers and counts within what the result's type can hold.

A parameter on the host is refused if it is too large. One on a GPU can't be read without waiting,
so there the framework works out which elements are too large, and those are marked after the fill.
"""

from __future__ import annotations

from typing import cast

import numpy as np

from ._arrays import Array, GpuKind, Shape
from ._kinds.detect import kind_of
from ._parameters import NUMBERS, Sorted, is_on_gpu, whole

COUNTS = frozenset(("integers", "binomial", "poisson"))
LARGEST_INT32_MEAN = 2e9  # over 3,000 standard deviations below 2^31
LIMITS = {"bool": (0, 1)} | {
    name: (int(np.iinfo(name).min), int(np.iinfo(name).max))
    for name in (f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
}


def gpu_kind(array: Array) -> GpuKind:
    return cast(GpuKind, kind_of(array))


def require_fit(value: Sorted, dtype: str) -> None:
    """Refuses integers that the type can't hold, which would otherwise wrap around."""
    least, most = LIMITS[dtype]
    if type(value) in NUMBERS or value.size > 0:
        for end in (value,) if type(value) in NUMBERS else (value.min(), value.max()):
            if not least <= int(end) <= most:
                raise ValueError(f"{end} is out of bounds for {dtype}")


def always_fits(array: Array, dtype: str) -> bool:
    (least, most), (lowest, highest) = LIMITS[dtype], LIMITS[kind_of(array).dtype(array)]
    return least <= lowest and highest <= most


class Fitted:
    """A law's parameters as the library takes them. Where a `misfit` is true, mark the result."""

    def __init__(self, law: str, values: list[Sorted], dtype: str, shape: Shape):
        self.dtype = dtype
        self.misfits: list[Array] = []
        if law == "integers":
            self.values = self.interval(whole(values[0]), whole(values[1]), values[2], shape)
        elif law == "binomial":
            self.values = [self.integer(whole(values[0])), values[1]]
        else:
            self.values = [self.int32_mean(values[0])] if dtype == "int32" else values

    def interval(self, low: Sorted, high: Sorted, endpoint: bool, shape: Shape) -> list[Sorted]:
        if 0 in shape:  # NumPy then takes any bounds
            return [0, 0, True]
        if endpoint or (is_on_gpu(high) and always_fits(high, self.dtype)):
            return [self.integer(low), self.integer(high), endpoint]
        # An excluded bound need not fit the type, as 256 doesn't fit uint8. The last value must.
        return [self.integer(low), self.integer(high, minus=1), True]

    def integer(self, value: Sorted, minus: int = 0) -> Sorted:
        if is_on_gpu(value):
            return value if always_fits(value, self.dtype) else self.on_gpu(value, minus)
        result = value - minus if minus else value
        if minus and type(value) not in NUMBERS and np.any(result > value):  # it has wrapped around
            result = value.astype(object) - minus
        require_fit(result, self.dtype)
        return result

    def on_gpu(self, value: Array, minus: int) -> Array:
        kind, (least, most) = gpu_kind(value), LIMITS[self.dtype]
        with kind.beside(value):
            wide = kind.cast(value, "int64")
            result = wide - minus if minus else wide
            if kind.dtype(value) == "uint64":  # from 2^63 on, it has become negative
                self.misfits.append((result < 0) & (wide != 0) if least < 0 else result < 0)
            else:
                self.misfits.append(wide < least + minus)
            if most < 2**63 - 1:
                self.misfits[-1] |= result > most
        return result

    def int32_mean(self, value: Sorted) -> Sorted:
        if is_on_gpu(value):
            kind = gpu_kind(value)
            with kind.beside(value):
                value = kind.cast(value, "float64")
                self.misfits.append(value > LARGEST_INT32_MEAN)
        elif np.any(np.asarray(value, float) > LARGEST_INT32_MEAN):
            raise ValueError(f"counts of type int32 need lam of at most {LARGEST_INT32_MEAN:g}")
        return value

    def mark(self, result: Array) -> None:
        for is_bad in self.misfits:
            gpu_kind(result).mark(result, is_bad)
