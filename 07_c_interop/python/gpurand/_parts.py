"""A part of a larger array, as the rows that the library fills.

A row is a run of neighbouring indices. It need not be a row of the array.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, Union

import numpy as np

from ._arrays import Array, RowList, Shape
from ._kinds.detect import kind_of
from ._output import Output
from ._parameters import framework_of, is_on_gpu, to_numpy


class Block:
    """The block that begins at `start` in an array of shape `whole`. A call gives its size."""

    __slots__ = ("start", "whole")
    ids = None

    def __init__(self, whole: Shape, start: Shape, index: int):
        if len(start) != len(whole):
            raise ValueError(f"start needs a number for each axis of {whole}, but it is {start}")
        if index + math.prod(whole) > 2**64:
            raise ValueError(f"an array of shape {whole} passes the end of the stream")
        self.whole, self.start = whole, start

    def rows(self, shape: Shape, like: Array) -> RowList:
        first, length, steps = rows_of_block(self.whole, self.start, shape)
        if len(steps) < 2:
            count, stride = steps[0] if steps else (1, 0)
            return first, 0, count, length, stride, None
        starts: Array = sum(np.ix_(*(np.arange(n, dtype="uint64") * by for n, by in steps)))
        kept, address = Output(None, like).spread(starts.view("int64"), starts.shape, "int64")
        return first, address, starts.size, length, 1, kept


@lru_cache(maxsize=256)
def rows_of_block(whole: Shape, start: Shape, shape: Shape) -> tuple[int, int, list[Shape]]:
    """The first index, the rows' length, and a count and a stride for each axis along the rows."""
    if len(shape) != len(whole) or any(a + n > end for a, n, end in zip(start, shape, whole)):
        raise ValueError(f"a shard of size {shape} from {start} is no block of an array of {whole}")
    if 0 in shape:
        return 0, 0, []
    first, stride = 0, 1
    steps: list[Shape] = [(1, 1)]
    for total, begin, count in zip(whole[::-1], start[::-1], shape[::-1]):
        inner_count, inner_stride = steps[0]
        if inner_count * inner_stride == stride:  # this axis carries on where the inner one ends
            steps[0] = inner_count * count, inner_stride
        elif count > 1:
            steps.insert(0, (count, stride))
        first, stride = first + begin * stride, stride * total
    return first, steps[-1][0], steps[:-1]


class Rows:
    """Rows `ids` of an endless array. A call's size gives the shape of a row."""

    __slots__ = ("ids", "index")

    def __init__(self, ids: Any, index: int):
        self.ids = ids if framework_of(ids) else to_numpy(ids)
        self.index = index
        if self.ids.ndim != 1:
            raise ValueError(f"ids must have one axis, but their shape is {tuple(self.ids.shape)}")
        if "int" not in kind_of(self.ids).dtype(self.ids) and len(self.ids) > 0:
            raise TypeError(f"ids must be integers of up to 64 bits, but they are {self.ids.dtype}")

    def rows(self, shape: Shape, like: Array) -> RowList:
        ids, count, length = self.ids, self.ids.shape[0], math.prod(shape[1:])
        if not shape or shape[0] != count:
            raise ValueError(f"size must begin with the number of ids, {count}, but it is {shape}")
        kind = kind_of(ids)
        address = type(ids) is type(like) and kind.dtype(ids) == "int64" and kind.lend(ids, like)
        if not address:
            output = Output(None, like, (ids,))
            ids = ids if is_on_gpu(ids) else self.checked(to_numpy(ids), length)
            ids, address = output.spread(ids, (count,), "int64")
        return 0, address, count, length, length, ids

    def checked(self, ids: Array, length: int) -> Array:
        words = ids.astype("uint64")  # a negative id becomes one of 2^63 or more
        most = min((2**64 - self.index) // max(length, 1), 2**63) - 1
        if ids.size > 0 and int(words.max()) > most:
            raise ValueError(
                f"for rows of {length} elements an id must lie between 0 and {most}, "
                f"but one is {ids[words.argmax()]}"
            )
        return words.view("int64")


Part = Union[Block, Rows]
