"""Draws from a distribution: broadcasts and checks its parameters, and runs the library's fill."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from . import _core
from ._arrays import Array, DType, Size
from ._core import is_plain_call
from ._counts import COUNTS, Fitted
from ._kinds import numpy_arrays
from ._kinds.detect import KINDS, kind_of
from ._output import INTEGER_TYPES, Output, type_name
from ._parameters import NUMBERS, Parameter, Sorted, is_on_gpu, shape_of, sort
from ._transforms import guarded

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

TAKE_ANY_NUMBER = frozenset(FILLS) - COUNTS
UNREADABLE = (0,)


def draw(
    source: _core.Source,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    # A small fill on a GPU takes a few microseconds, so its usual form skips all that it can.
    if out is not None and size is None and law in TAKE_ANY_NUMBER:
        if is_plain_call(parameters):  # a draw breaks torch.compile's graph: use fullgraph=False
            kind = KINDS.get(type(out)) or kind_of(out)
            name = kind.dtype(out)
            fill = FILLS[law].get(name)
            if (
                fill
                and (dtype is None or type_name(dtype) == name)
                and (memory := kind.memory(out))
            ):
                fill[0](source, memory, *parameters)
                kind.written(out)
                return out
    return guarded(draw_any, source, law, parameters, size, dtype, out, like)


def draw_any(
    source: _core.Source,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    output = Output(out, like, parameters)
    default = "int64" if "int64" in MADE_AS[law] else "float64"
    name = output.dtype(law, dtype, default, MADE_AS[law])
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

    arrays = {
        i: output.spread(value, shape, types[i])
        for i, value in enumerate(values)
        if type(value) not in NUMBERS
    }
    arguments = [(arrays[i][1],) if i in arrays else value for i, value in enumerate(values)]
    result = output.fill(lambda to: run(source, to, *arguments), shape, name, MADE_AS[law][name])
    if fitted:
        fitted.mark(result)
    if output.is_scalar(size, shape):
        return result[()] if law == "integers" else result.item()  # as NumPy does
    return result


def check_host_arrays(check: _core.Check, values: list[Sorted], types: Sequence[str]) -> None:
    on_host = {i: value for i, value in enumerate(values) if isinstance(value, np.ndarray)}
    if not on_host:
        return
    shape = np.broadcast_shapes(*map(shape_of, on_host.values()))
    rows = {i: numpy_arrays.spread(array, shape, types[i], None) for i, array in on_host.items()}
    arguments = [
        (rows[i][1],) if i in rows else UNREADABLE if is_on_gpu(value) else value
        for i, value in enumerate(values)
    ]
    check(math.prod(shape), *arguments)
