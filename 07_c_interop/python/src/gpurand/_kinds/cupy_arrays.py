"""CuPy's arrays. A fill is queued in the current CUDA stream of the array's device.

CuPy's pool hands freed memory only to the CUDA stream that it was taken for. So a copy that is made
here outlives the kernel that reads it.
"""

from __future__ import annotations

import cupy

from .._arrays import Array, Memory, Shape
from .numpy_arrays import dtype, shape, written
from .overlap import require_apart

__all__ = ["dtype", "shape", "written"]


def device(array: Array) -> int:
    number: int = array.device.id
    return number


def memory(out: Array) -> Memory | None:
    if not out.flags.c_contiguous:
        require_apart(out.shape, out.strides, out.itemsize)
        return None
    where = device(out)
    return out.data.ptr, out.size, where, cupy.cuda.get_current_stream(where).ptr


def lend(array: Array, like: Array) -> int | None:
    is_ready = type(array) is cupy.ndarray and array.flags.c_contiguous
    return array.data.ptr if is_ready and device(array) == device(like) else None


def empty(shape: Shape, dtype: str, like: Array) -> Array:
    with like.device:
        return cupy.empty(shape, dtype)


def assign(out: Array, values: Array) -> None:
    with out.device:
        out[...] = values


def take(array: Array, places: Array, axis: int) -> Array:
    with array.device:
        return array.take(places, axis)


def smallest(keys: Array, count: int) -> Array:
    with keys.device:
        return cupy.sort(keys)[..., :count]


def sort(keys: Array) -> tuple[Array, Array]:
    with keys.device:
        places = cupy.argsort(keys)  # which is stable
        return cupy.take_along_axis(keys, places, -1), places


def arange(count: int, like: Array) -> Array:
    with like.device:
        return cupy.arange(count)


def adopt(array: Array, like: Array) -> Array:
    with like.device:
        return cupy.asarray(array)


def spread(array: Array, shape: Shape, dtype: str, like: Array) -> tuple[Array, int]:
    with like.device:
        dense = cupy.ascontiguousarray(cupy.broadcast_to(cupy.asarray(array), shape), dtype)
    return dense, dense.data.ptr


def to_numpy(array: Array) -> Array:
    return array.get()


def beside(array: Array) -> Array:
    return array.device


def cast(array: Array, dtype: str) -> Array:
    return array.astype(dtype, copy=False)


def mark(out: Array, is_bad: Array) -> None:
    with out.device:
        cupy.copyto(out, cupy.nan if out.dtype.kind in "fc" else ~out.dtype.type(0), where=is_bad)
