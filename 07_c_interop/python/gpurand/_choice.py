"""Choices and permutations. The library picks places, and the framework fetches their items."""

from __future__ import annotations

import math
import operator

import numpy as np

from . import _core
from ._arrays import Array, DType, Memory, Shape, Size
from ._counts import require_fit
from ._draw import MADE_AS, draw_any
from ._kinds.numpy_arrays import is_masked_array
from ._output import INTEGER_TYPES, Output
from ._parameters import Parameter, framework_of, shape_of, to_numpy

BFLOAT16_EPSILON = 2**-7  # NumPy has no such type


def probabilities(p: Parameter, count: int) -> Array:
    given = to_numpy(p)
    if given.shape != (count,):
        raise ValueError(f"p must have one number for each of {count} items, not {given.shape}")
    weights = np.require(given, "float64", ["C", "ALIGNED"])
    epsilon = np.finfo(given.dtype if given.dtype.kind == "f" else float).eps
    if str(getattr(p, "dtype", "")).endswith("bfloat16"):
        epsilon = BFLOAT16_EPSILON
    if not abs(weights.sum() - 1) <= math.sqrt(epsilon):  # NumPy's rule
        raise ValueError(f"p must sum to 1, but its sum is {weights.sum()}")
    return weights


def pick_places(
    source: _core.Source,
    count: int,
    replace: bool,
    p: Parameter | None,
    shape: Shape,
    dtype: str,
    output: Output,
) -> Array:
    n = math.prod(shape)
    if count <= 0 and (count < 0 or n > 0):
        raise ValueError(f"there must be something to choose from, but the count is {count}")
    if p is not None and not replace:
        raise ValueError("a choice with weights must be with replacement")
    if not replace and source.index + n > count:
        raise ValueError(f"a sample without replacement ends at {source.index + n}, past {count}")
    count = max(count, 1)
    require_fit(count - 1, dtype)
    if replace and p is None:
        bounds = 0, count - 1, True
        return draw_any(source, "integers", bounds, shape, dtype, output.out, output.like)

    made_as = MADE_AS["integers"][dtype]
    is_wide = made_as.endswith("64")
    if p is None:
        return output.fill(
            lambda to: _core.permutation(source, to, is_wide, count), shape, dtype, made_as
        )

    weights = probabilities(p, count)
    word = "int64" if is_wide else "int32"
    table = np.frombuffer(_core.alias_table(weights.ctypes.data, count, is_wide), word)
    placed = output.spread(table, table.shape, word)

    def run(to: Memory) -> None:
        _core.discrete(source, to, is_wide, placed[1], table.size)

    return output.fill(run, shape, dtype, made_as)


def as_items(a: int | Array) -> Array:
    return a if framework_of(a) or is_masked_array(a) else np.asarray(a)


def checked_axis(axis: int, shape: Shape) -> int:
    if not -len(shape) <= operator.index(axis) < len(shape):
        raise ValueError(f"axis {axis} is out of bounds for an array of shape {shape}")
    return axis % len(shape)


def as_count(a: Array) -> int:
    count = a.item()
    if type(count) is not int:
        raise ValueError(f"expected an integer or a sequence of items, but got {count!r}")
    return count


def choose(
    source: _core.Source,
    a: int | Array,
    replace: bool,
    p: Parameter | None,
    axis: int,
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    items = as_items(a)
    output = Output(out, like, (items, p))
    if items.ndim == 0:
        shape, name = output.shape(size), output.dtype("choice", dtype, "int64", INTEGER_TYPES)
        places = pick_places(source, as_count(items), replace, p, shape, name, output)
        return places.item() if output.is_scalar(size, shape) else places

    can_hold_mask = is_masked_array(out) or (out is None and framework_of(like) is None)
    if not (is_masked_array(items) and can_hold_mask):
        items = output.adopt(items)
    lengths, name = shape_of(items), output.kind.dtype(items)
    axis = checked_axis(axis, lengths)
    before, after = lengths[:axis], lengths[axis + 1 :]
    output.dtype("a choice among these items", dtype, name, [name])
    if out is not None and size is None:
        size = shape_of(out)[axis : out.ndim - len(after)]
    if size is None and out is None:
        output.refuse_one_value_for_many()
    new = Output(None, output.like)
    shape = new.shape(() if size is None else size)
    if out is not None:
        output.shape(before + shape + after)
        output.kind.memory(out)  # refuses what may not be written

    places = pick_places(source, lengths[axis], replace, p, shape, "int64", new)
    picked = output.kind.take(items, places.reshape(-1), axis).reshape(before + shape + after)
    if out is None:
        return picked[()] if output.is_scalar(size, shape) else picked
    output.kind.assign(out, picked)
    return out


def permute(
    source: _core.Source, x: int | Array, axis: int, dtype: DType, out: Array, like: Array
) -> Array:
    items = as_items(x)
    count = items.shape[checked_axis(axis, shape_of(items))] if items.ndim else as_count(items)
    return choose(source, items, False, None, axis, count, dtype, out, like)
