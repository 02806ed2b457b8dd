"""Choices with probabilities `p`, whose last axis has a number for each item.

One row of `p` that is drawn with replacement goes into an alias table, which the host builds. The
other cases need no table, so there a `p` on a GPU stays on it.
"""

from __future__ import annotations

import math

import numpy as np

from . import _core
from ._arrays import CPU, META, Array, Kind, Memory, RowList, Shape
from ._counts import gpu_kind
from ._draw import FILLS, MADE_AS
from ._output import Output
from ._parameters import Parameter, framework_of, is_on_gpu, is_single, shape_of, sort, to_numpy
from ._parts import Rows

BFLOAT16_EPSILON = 2**-7  # NumPy has no such type
NO_PART = (
    "the items of a sample without replacement depend on each other, so it has no shards or rows; "
    "draw the whole sample, and cut it"
)
WITHOUT_WEIGHT = 2**63 - 1  # the key of an item that is never chosen; a bad weight's is negative
MOST_CROWDED = 2**30  # of a key's 2^50 fractions, so that under one neighbour in a million ties


def too_many(needed: int, count: int) -> str:
    return f"this sample without replacement needs {needed} items, but there are only {count}"


def as_weights(p: Parameter, count: int, needed: int) -> Array:
    """On the host, each row must be probabilities, of which `needed` are above 0."""
    given = sort(p)
    if shape_of(given)[-1:] != (count,):
        raise ValueError(f"p must have one number for each of {count} items, not {shape_of(given)}")
    if is_on_gpu(given) and (given.ndim > 1 or needed > 0):
        return given
    given = to_numpy(given)
    epsilon = np.finfo(given.dtype if given.dtype.kind == "f" else float).eps
    if str(getattr(p, "dtype", "")).endswith("bfloat16"):
        epsilon = BFLOAT16_EPSILON
    sums = np.atleast_1d(given.sum(-1, "float64"))
    if (is_wrong := ~(abs(sums - 1) <= math.sqrt(epsilon))).any():  # NumPy's rule
        raise ValueError(f"p must sum to 1, but a sum is {sums[is_wrong][0]}")
    if given.min(initial=0) < 0:
        raise ValueError(f"a weight must not be negative, but p holds {given.min()}")
    if needed > 1 and (np.count_nonzero(given, axis=-1) < needed).any():
        raise ValueError(f"p has fewer than {needed} numbers above 0, so the sample can't be made")
    return given


def batch_of(p: Parameter | None) -> Shape:
    """The axes of `p` before the last, with which the result's shape begins."""
    return () if p is None else shape_of(p if framework_of(p) else to_numpy(p))[:-1]


def pick_weighted(
    source: _core.Source,
    count: int,
    replace: bool,
    p: Parameter,
    shape: Shape,
    dtype: str,
    output: Output,
) -> Array:
    batch = batch_of(p)
    draws = math.prod(shape[len(batch) :])
    weights = as_weights(p, count, 0 if replace else max(draws, 1))
    if shape[: len(batch)] != batch:
        raise ValueError(f"for p of shape {(*batch, count)}, size must begin with {batch}")
    if not replace and draws > count:
        raise ValueError(too_many(draws, count))
    if not replace and source.part and not (batch and isinstance(source.part, Rows)):
        raise ValueError(NO_PART)
    drawn = shape if replace else (*batch, count)
    rows = source.part.rows(drawn, output.like) if source.part else ()
    if replace and not batch:
        return from_table(source, rows, weights, shape, dtype, output)

    read_as = "float32" if is_single(weights) else "float64"
    placed = output.spread(weights, (*batch, count), read_as)

    def run(to: Memory) -> None:
        law, parameters = ("uniform", (0.0, 1.0)) if replace else ("exponential", (1.0,))
        FILLS[law]["float64"][0](source, to, rows, *parameters)
        _core.apply_weights(
            to, placed[1], read_as == "float64", math.prod(batch), count, not replace
        )

    if replace:
        return output.fill(run, shape, dtype, "int64")
    out = output.writable(shape, dtype)
    keys = Output(None, out).fill(run, drawn, "int64", "int64")
    if draws > 0:
        output.kind.assign(out, winners(keys, draws, output).reshape(shape))
    return out


def from_table(
    source: _core.Source, rows: RowList, p: Array, shape: Shape, dtype: str, output: Output
) -> Array:
    made_as = MADE_AS["integers"][dtype]
    is_wide = made_as.endswith("64")
    weights, word = np.require(p, "float64", ["C", "ALIGNED"]), "int64" if is_wide else "int32"
    table = np.frombuffer(_core.alias_table(weights.ctypes.data, p.size, is_wide), word)
    placed = output.spread(table, table.shape, word)

    def run(to: Memory) -> None:
        _core.discrete(source, to, rows, is_wide, placed[1], table.size)

    return output.fill(run, shape, dtype, made_as)


def winners(keys: Array, draws: int, output: Output) -> Array:
    """The items of each row's smallest keys, in order."""
    if output.device in (CPU, META):
        return first_in_order(keys, draws, output.kind)[1]
    kind = gpu_kind(keys)
    with kind.beside(keys):
        first, items = first_in_order(keys, draws, kind)
        # The key of a weight of 0 may have lost its lowest 31 bits.
        kind.mark(items, (first[..., :1] < 0) | (first[..., -1:] > WITHOUT_WEIGHT - 2**31))
    return items


def first_in_order(keys: Array, draws: int, kind: Kind) -> tuple[Array, Array]:
    """Each row's smallest keys, and their items. Of equal keys the earlier wins, on any device."""
    count = keys.shape[-1]
    item_mask = (1 << (count - 1).bit_length()) - 1
    if draws * (item_mask + 1) > MOST_CROWDED:
        in_order, items = kind.sort(keys)
        return in_order[..., :draws], items[..., :draws]
    # A few winners lie far apart, so each key can spare its lowest bits to hold its item. No two
    # are then equal, and they need no whole sort.
    keys &= ~item_mask
    keys |= kind.arange(count, keys)
    first = kind.smallest(keys, draws)
    return first, first & item_mask
