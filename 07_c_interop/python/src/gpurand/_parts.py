"""A part of a larger array, as the rows that the library fills.

A row is a run of neighbouring indices. It need not be a row of the array.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, Union

import numpy as np

from ._arrays import CPU, Array, RowList, Shape
from ._kinds import numpy_arrays
from ._output import INTEGER_TYPES, Output
from ._parameters import framework_of, to_numpy

Step = tuple[int, int]  # a count, and a stride in the whole array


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
        if len(steps) <= 2:
            slabs, rows = [(1, 0), (1, 0), *steps][-2:]
            return first, 0, length, *rows, *slabs, None
        starts: Array = sum(np.ix_(*(np.arange(n, dtype="uint64") * by for n, by in steps[1:])))
        kept, address = Output(None, like).spread(starts.view("int64"), starts.shape, "int64")
        return first, address, length, starts.size, 1, *steps[0], kept


@lru_cache(maxsize=256)
def rows_of_block(whole: Shape, start: Shape, shape: Shape) -> tuple[int, int, list[Step]]:
    """The first index, the rows' length, and the steps from row to row, the slowest first."""
    if len(shape) != len(whole) or any(a + n > end for a, n, end in zip(start, shape, whole)):
        raise ValueError(f"a shard of size {shape} from {start} is no block of an array of {whole}")
    if 0 in shape:
        return 0, 0, []
    first, stride = 0, 1
    steps: list[Step] = [(1, 1)]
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

    __slots__ = ("ids", "index", "kind")

    def __init__(self, ids: Any, index: int):
        kind = framework_of(ids)
        self.ids = ids = ids if kind else to_numpy(ids)
        self.kind, self.index = kind or numpy_arrays, index
        if ids.ndim != 1:
            raise ValueError(f"ids must have one axis, but their shape is {tuple(ids.shape)}")
        if self.kind.dtype(ids) not in INTEGER_TYPES[:-1] and len(ids) > 0:
            raise TypeError(f"ids must be integers of up to 64 bits, but they are {ids.dtype}")

    def rows(self, shape: Shape, like: Array) -> RowList:
        ids, kind, length = self.ids, self.kind, math.prod(shape[1:])
        if shape[:1] != ids.shape:
            raise ValueError(f"size must begin with the number of ids, {len(ids)}, not be {shape}")
        address = type(ids) is type(like) and kind.dtype(ids) == "int64" and kind.lend(ids, like)
        if not address:
            is_on_host = kind.device(ids) == CPU
            output = Output(None, like, () if is_on_host else (ids,))
            ids = self.checked(kind.to_numpy(ids), length) if is_on_host else ids
            ids, address = output.spread(ids, shape[:1], "int64")
        return 0, address, length, shape[0], length, 1, 0, ids

    def checked(self, ids: Array, length: int) -> Array:
        words = ids.astype("uint64")  # a negative id becomes one of 2^63 or more
        most = min((2**64 - self.index) // max(length, 1), 2**63) - 1
        if ids.size > 0 and words.item(largest := words.argmax()) > most:
            raise ValueError(
                f"for rows of {length} elements an id must lie between 0 and {most}, "
                f"but one is {ids[largest]}"
            )
        return words.view("int64")


Part = Union[Block, Rows]
