"""Sobol points."""

from __future__ import annotations

from functools import partial

import numpy as np

from . import _core
from ._arrays import Array, DType, Memory
from ._distributed import fill_from_whole, is_distributed
from ._output import Output
from ._parameters import Seed, seed_word, word
from ._transforms import guarded


def sobol(
    n: int,
    d: int,
    seed: Seed | None = None,
    index: int = 0,
    *,
    normal: bool = False,
    dtype: DType = None,
    out: Array = None,
    like: Array = None,
) -> Array:
    """Points `index` to `index + n - 1` of the Sobol sequence, as n rows of d coordinates.

    A seed scrambles them. The coordinates lie in [0, 1), or with `normal` are standard normals.
    """
    at = _core.Source(0 if seed is None else seed_word(seed), 0, word("index", index), False)
    return guarded(fill_points, at, n, d, seed is not None, bool(normal), dtype, out, like)


def fill_points(
    at: _core.Source,
    n: int,
    d: int,
    is_scrambled: bool,
    normal: bool,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    if is_distributed(out):
        return fill_from_whole(partial(fill_points, at, n, d, is_scrambled, normal, dtype), out)
    output = Output(out, like)
    shape = output.shape((n, d))
    name = output.dtype("sobol", dtype, "float64", ("float32", "float64"))
    table = np.frombuffer(_core.sobol_table(word("d", d)), "int32")
    placed = output.spread(table, table.shape, "int32")

    def run(to: Memory) -> None:
        _core.sobol(at, to, name == "float64", placed[1], shape[1], is_scrambled, normal)

    return output.fill(run, shape, name, name)
