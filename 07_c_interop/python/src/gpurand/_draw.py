"""Draws from a distribution: broadcasts and checks its parameters, and runs the library's fill."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from . import _core
from ._arrays import Array, DType, Size
from ._counts import COUNTS, Fitted
from ._distributed import is_distributed, local_shard, without_values
from ._kinds.detect import kind_of
from ._output import INTEGER_TYPES, Output
from ._parameters import NUMBERS, Parameter, Sorted, is_on_gpu, shape_of, sort
from ._parts import Part

NUMPYS_NAMES = {"log_normal": "lognormal"}
REAL_TYPES = ("float64", "float32", "float16", "bfloat16")
WRITTEN_TYPES = (*REAL_TYPES, "int64", "uint64", "int32", "uint32", "bool", "uint8", "int8")
# A count or a flag has the same bits in either type, so a law that lacks the one uses the other.
TWINS = {"uint64": "int64", "int32": "uint32", "bool": "uint8", "int8": "uint8"}

FILLS = {
    NUMPYS_NAMES.get(law, law): {
        dtype: fill
        for dtype in WRITTEN_TYPES
        if (fill := fills.get(dtype) or fills.get(TWINS.get(dtype, dtype)))
    }
    for law, fills in _core.fills.items()
}
# For each law and element type, the type that the library writes.
MADE_AS = {law: {dtype: dtype for dtype in fills} for law, fills in FILLS.items()}
for narrow in INTEGER_TYPES:
    MADE_AS["integers"].setdefault(narrow, "int32")
for wide in (*INTEGER_TYPES, *REAL_TYPES):
    MADE_AS["bernoulli"].setdefault(wide, "uint8")

DEFAULT_TYPES = {law: "int64" if "int64" in made else "float64" for law, made in MADE_AS.items()}
UNREADABLE = 0, 1, 1, False, None


def draw_any(
    source: _core.Source,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    if not is_distributed(out):
        return draw_part(source, source.part, law, parameters, size, dtype, out, like)
    # Every process checks the whole call, so that all refuse it or none does.
    unread = tuple(without_values(value) if is_on_gpu(value) else value for value in parameters)
    draw_part(source, None, law, unread, size, dtype, without_values(out), None)
    local, block, cut = local_shard(source, out)
    draw_part(source, block, law, tuple(map(cut, parameters)), None, dtype, local, None)
    kind_of(out).written(out)
    return out


def draw_part(
    source: _core.Source,
    part: Part | None,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    output = Output(out, like, (*parameters, part and part.ids))
    name = output.dtype(law, dtype, DEFAULT_TYPES[law], MADE_AS[law])
    run, check, types = FILLS[law][MADE_AS[law][name]]
    values = [sort(parameter) for parameter in parameters]

    shapes = set(map(shape_of, values)) - {()}
    least = np.broadcast_shapes(*shapes) if len(shapes) > 1 else next(iter(shapes), ())
    shape = output.shape(size, least)
    if least not in ((), shape) and np.broadcast_shapes(least, shape) != shape:
        raise ValueError(f"parameters of shape {least} don't broadcast to the result's {shape}")
    fitted = Fitted(law, values, name, shape) if law in COUNTS else None
    values = fitted.values if fitted else values
    check_host_arrays(check, values, types)

    rows = part.rows(shape, output.like) if part else ()
    arguments = [
        value if type(value) in NUMBERS else output.parameter(value, shape, wanted)
        for value, wanted in zip(values, types)
    ]
    made_as = MADE_AS[law][name]
    result = output.fill(lambda to: run(source, to, rows, *arguments), shape, name, made_as)
    if fitted:
        fitted.mark(result)
    if output.is_scalar(size, shape):
        is_plain = law != "integers" or dtype is int or dtype is bool
        return result.item() if is_plain else result[()]  # as NumPy does
    return result


def check_host_arrays(check: _core.Check, values: list[Sorted], types: Sequence[str]) -> None:
    on_host = [value.shape for value in values if isinstance(value, np.ndarray)]
    if not on_host:
        return
    shape, host = np.broadcast_shapes(*on_host), Output(None, None)
    arguments = [UNREADABLE if is_on_gpu(value) else value for value in values]
    for i, value in enumerate(values):
        if isinstance(value, np.ndarray):
            arguments[i] = host.parameter(value, shape, types[i])
    check(math.prod(shape), *arguments)
