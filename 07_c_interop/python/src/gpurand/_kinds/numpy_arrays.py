"""NumPy's arrays."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from .._arrays import CPU, Array, Memory, Shape
from .._core import address_of
from .overlap import require_apart

# A swapped byte order shows in this name, and so matches no fill.
name_of = lru_cache(maxsize=64)(str)


def is_masked_array(array: object) -> bool:
    return hasattr(array, "mask") and isinstance(array, np.ma.MaskedArray)  # np.ma loads late


def dtype(array: Array) -> str:
    return name_of(array.dtype)


def shape(array: Array) -> Shape:
    return tuple(array.shape)


def device(array: Array) -> int:
    return CPU


def memory(out: Array) -> Memory | None:
    flags = out.flags
    is_in_a_row = flags.c_contiguous and flags.aligned
    if not is_in_a_row:
        require_apart(out.shape, out.strides, out.itemsize)
    if not flags.writeable:
        raise ValueError("out is read-only")
    return (address_of(out), out.size, CPU, 0) if is_in_a_row else None


def written(out: Array) -> None:
    pass


def lend(array: Array, like: Array) -> None:
    pass


def empty(shape: Shape, dtype: str, like: Array) -> Array:
    return np.empty(shape, dtype)


def assign(out: Array, values: Array) -> None:
    """A masked `out` keeps its mask, unless the values bring their own."""
    np.asarray(out)[...] = values
    if is_masked_array(values) and is_masked_array(out):
        out.mask = False  # which makes a mask where there is none, and leaves a hard one alone
        np.ma.getmaskarray(out)[...] = np.ma.getmaskarray(values)


def take(array: Array, places: Array, axis: int) -> Array:
    return np.take(array, places, axis)


def smallest(keys: Array, count: int) -> Array:
    return np.sort(np.partition(keys, count - 1)[..., :count])


def sort(keys: Array) -> tuple[Array, Array]:
    places = np.argsort(keys, kind="stable")
    return np.take_along_axis(keys, places, -1), places


def arange(count: int, like: Array) -> Array:
    return np.arange(count)


def adopt(array: Array, like: Array) -> Array:
    return array


def spread(array: Array, shape: Shape, dtype: str, like: Array) -> tuple[Array, int]:
    dense = np.asarray(array)
    flags = dense.flags
    if not (dense.shape == shape and dense.dtype == dtype and flags.c_contiguous and flags.aligned):
        with np.errstate(over="ignore"):  # it gives an infinity, which the library judges
            dense = np.require(np.broadcast_to(dense, shape), dtype, ["C", "ALIGNED"])
    return dense, address_of(dense)


def to_numpy(array: Array) -> Array:
    if is_masked_array(array) and np.ma.is_masked(array):
        raise ValueError("an argument has masked elements, and the result can't; call its filled()")
    return np.asarray(array)
