"""The array that a call fills: its kind, device, shape and type."""

from __future__ import annotations

import math
import operator
from functools import lru_cache
from typing import Any, Callable, Collection, Iterable

import numpy as np

from ._arrays import CPU, Array, ArrayParameter, DType, Memory, Shape, Size, describe_device
from ._kinds import numpy_arrays
from ._kinds.detect import kind_of
from ._parameters import framework_of, is_on_gpu, is_single, shape_of, to_numpy

INTEGER_TYPES = ("int64", "uint64", "int32", "uint32", "int16", "uint16", "int8", "uint8", "bool")


def as_shape(size: Any, name: str = "size") -> Shape:
    if type(size) is int and size >= 0:
        return (size,)
    shape = tuple(map(operator.index, size if np.iterable(size) else [size]))
    if shape and min(shape) < 0:
        raise ValueError(f"{name} must not be negative, but it is {size}")
    return shape


@lru_cache(maxsize=64)
def type_name(dtype: DType) -> str:
    name = str(dtype)
    if name == "bfloat16" or name.startswith("torch."):
        return name.split(".")[-1]
    return str(np.dtype(dtype))


class Output:
    """A new array is like `like`, or else like the first input of PyTorch's or CuPy's."""

    def __init__(self, out: Array, like: Array, inputs: Iterable[object] = ()):
        self.out, self.given_like = out, like
        self.like = like if out is None else out
        if self.like is None:
            self.like = next(filter(framework_of, inputs), None)
        self.kind = numpy_arrays if self.like is None else kind_of(self.like)
        self.device = self.kind.device(self.like)
        for given in filter(is_on_gpu, inputs):
            self.require_beside(given)

    def require_beside(self, given: Array) -> None:
        """Another framework's allocator knows nothing of our kernel, and could reuse the memory."""
        kind = kind_of(given)
        if kind.device(given) != self.device:
            raise ValueError(
                f"an argument is on {describe_device(kind.device(given))}, "
                f"but the result is on {describe_device(self.device)}"
            )
        if kind is not self.kind:
            raise TypeError("an argument on a GPU must be of the same framework as the result")

    def dtype(self, method: str, dtype: DType, default: str, known: Collection[str]) -> str:
        if self.out is not None:
            name = self.kind.dtype(self.out)
            if dtype is not None and type_name(dtype) != name:
                raise TypeError(
                    f"dtype is {type_name(dtype)}, but out holds {name}; leave out dtype"
                )
        else:
            name = default if dtype is None else type_name(dtype)
        if name not in known:
            raise TypeError(f"{method} gives one of {', '.join(known)}, but not {name}")
        return name

    def shape(self, size: Size, default: Shape = ()) -> Shape:
        if self.out is None:
            if size is None and default == ():
                self.refuse_one_value_for_many()
            return default if size is None else as_shape(size)
        shape = self.kind.shape(self.out)
        if size is not None and as_shape(size) != shape:
            raise ValueError(f"the result has shape {as_shape(size)}, but out has shape {shape}")
        return shape

    def refuse_one_value_for_many(self) -> None:
        if self.given_like is not None and math.prod(self.kind.shape(self.given_like)) != 1:
            raise ValueError(
                "like gives the result no size, so this would be one value for the whole array; "
                "add size=like.shape, or size=() if one value is meant"
            )

    def adopt(self, array: Array) -> Array:
        """As an array of the result's kind, on its device."""
        is_ours = framework_of(array) is self.kind and self.kind.device(array) == self.device
        return array if is_ours else self.kind.adopt(to_numpy(array), self.like)

    def spread(self, array: Array, shape: Shape, dtype: str) -> tuple[Array, int]:
        """An input as the kernel reads it. Keep the first item until the fill has returned."""
        if self.device == CPU:
            return numpy_arrays.spread(array, shape, dtype, None)
        if isinstance(array, np.ndarray) and array.dtype != dtype:  # NumPy knows more types
            array, _ = numpy_arrays.spread(array, array.shape, dtype, None)
        return self.kind.spread(array, shape, dtype, self.like)

    def parameter(self, array: Array, shape: Shape, dtype: str) -> ArrayParameter:
        """The library repeats numbers by itself, over the axes around those in which they vary."""
        given = (1,) * (len(shape) - array.ndim) + shape_of(array)
        varying = [axis for axis, length in enumerate(given) if length != 1]
        begin, end = (varying[0], varying[-1] + 1) if varying else (0, 0)
        dtype = "float32" if dtype == "float64" and is_single(array) else dtype
        stored = given[:begin] + shape[begin:end] + given[end:]
        dense, address = self.spread(array, stored, dtype)
        if stored != shape and self.would_overwrite(address, dense.nbytes):
            stored, end = shape, len(shape)
            dense, address = self.spread(array, stored, dtype)
        return address, math.prod(stored), math.prod(shape[end:]), dtype == "float32", dense

    def would_overwrite(self, address: int, length: int) -> bool:
        memory = self.out is not None and self.kind.memory(self.out)
        if not memory:
            return False
        return -length < address - memory[0] < getattr(self.out, "nbytes", 8 * memory[1])

    def writable(self, shape: Shape, dtype: str) -> Array:
        """The result, for values that the framework assigns."""
        out = self.kind.empty(shape, dtype, self.like) if self.out is None else self.out
        self.kind.memory(out)  # refuses what may not be written
        return out

    def fill(self, run: Callable[[Memory], None], shape: Shape, dtype: str, made_as: str) -> Array:
        """`run` writes elements of type `made_as` in a row. Anything else takes a copy of those."""
        kind = self.kind
        out = kind.empty(shape, dtype, self.like) if self.out is None else self.out
        memory = kind.memory(out)
        if memory and made_as == dtype:
            run(memory)
            kind.written(out)
        else:
            row = Output(None, out).fill(run, shape, made_as, made_as)
            kind.assign(out, row)
        return out

    def is_scalar(self, size: Size, shape: Shape) -> bool:
        """Whether NumPy would return a number."""
        return self.like is None and size is None and shape == ()
