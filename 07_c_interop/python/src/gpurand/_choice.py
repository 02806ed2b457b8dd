"""Choices and permutations. The library picks places, and the framework fetches their items."""

from __future__ import annotations

import math
import operator
from collections.abc import MutableSequence
from functools import partial

import numpy as np

from . import _core
from ._arrays import Array, DType, Memory, Shape, Size
from ._counts import gpu_kind, require_fit
from ._distributed import fill_from_whole, is_distributed
from ._draw import MADE_AS, draw_any
from ._kinds.numpy_arrays import is_masked_array
from ._output import INTEGER_TYPES, Output, as_shape
from ._parameters import Parameter, framework_of, is_on_gpu, shape_of
from ._weights import NO_PART, batch_of, pick_weighted, too_many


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
    require_fit(max(count - 1, 0), dtype)
    if p is not None:
        return pick_weighted(source, count, replace, p, shape, dtype, output)
    if replace:
        bounds = 0, max(count - 1, 0), True
        return draw_any(source, "integers", bounds, shape, dtype, output.out, output.like)
    if source.part:
        raise ValueError(NO_PART)
    if source.index + n > count:
        raise ValueError(too_many(source.index + n, count))
    made_as = MADE_AS["integers"][dtype]

    def run(to: Memory) -> None:
        _core.permutation(source, to, made_as.endswith("64"), max(count, 1))

    return output.fill(run, shape, dtype, made_as)


def as_items(a: int | Array) -> Array:
    return a if framework_of(a) or is_masked_array(a) else np.asarray(a)


def checked_axis(axis: int, shape: Shape) -> int:
    if not -len(shape) <= operator.index(axis) < len(shape):
        raise getattr(np, "exceptions", np).AxisError(axis, len(shape))  # NumPy 1.25 moved it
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
    if is_distributed(a):
        raise TypeError("the items can't be a DTensor; pass its full_tensor() or its to_local()")
    if is_distributed(out):
        return fill_from_whole(partial(choose, source, a, replace, p, axis, size, dtype), out)
    items, batch = as_items(a), batch_of(p)
    output = Output(out, like, (items, p, source.part and source.part.ids))
    if items.ndim == 0:
        shape = output.shape(size, batch)
        name = output.dtype("choice", dtype, "int64", INTEGER_TYPES)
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
    if size is None and not batch:
        output.refuse_one_value_for_many()
    new = Output(None, output.like)
    shape = batch if size is None else as_shape(size)
    if out is not None:
        output.shape(before + shape + after)
        output.kind.memory(out)  # refuses what may not be written

    places = pick_places(source, lengths[axis], replace, p, shape, "int64", new)
    may_be_marked = is_on_gpu(p) and (batch or not replace)
    take = take_or_mark if may_be_marked else output.kind.take
    picked = take(items, places.reshape(-1), axis).reshape(before + shape + after)
    if out is None:
        return picked[()] if output.is_scalar(size, shape) else picked
    output.kind.assign(out, picked)
    return out


def take_or_mark(items: Array, places: Array, axis: int) -> Array:
    """A bad row of weights on a GPU gives the place -1, which must not pass for the last item."""
    kind = gpu_kind(places)
    with kind.beside(places):
        picked = kind.take(items, places.clip(0), axis)
        kind.mark(picked, places.reshape(-1, *[1] * (items.ndim - axis - 1)) < 0)
    return picked


def permute(
    source: _core.Source, x: int | Array, axis: int, dtype: DType, out: Array, like: Array
) -> Array:
    items = as_items(x)
    count = items.shape[checked_axis(axis, shape_of(items))] if items.ndim else as_count(items)
    return choose(source, items, False, None, axis, count, dtype, out, like)


def shuffle(source: _core.Source, axis: int, x: Array, like: Array) -> None:
    if isinstance(x, np.ndarray) or framework_of(x):
        if x.ndim == 0:
            raise TypeError("an array without an axis can't be shuffled")
        permute(source, x, axis, None, x, None)
    elif not isinstance(x, MutableSequence):
        raise TypeError(f"shuffle takes an array or a list, but not this {type(x).__name__}")
    elif axis != 0:
        raise NotImplementedError(f"a {type(x).__name__} can be shuffled only along axis 0")
    else:
        items = list(x)
        for place, chosen in enumerate(permute(source, len(x), 0, None, None, None).tolist()):
            x[place] = items[chosen]
