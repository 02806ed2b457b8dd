"""Short ways through the usual calls, whose fills take less time than sorting their arguments.

They give the values that `_draw` gives. They return None for anything unusual or wrong, and leave
that call, and its error, to `_draw`.
"""

from __future__ import annotations

import math
from typing import Any, Sequence

import numpy as np

from . import _core
from ._arrays import Array, DType, Kind, Shape, Size
from ._core import are_numbers, is_transformed
from ._draw import DEFAULT_TYPES, FILLS, NUMPYS_NAMES, draw_any
from ._kinds import numpy_arrays
from ._kinds.detect import KINDS, kind_of
from ._output import as_shape, type_name
from ._parameters import NUMBERS, Parameter
from ._transforms import guarded

ONE_NUMBER = {NUMPYS_NAMES.get(law, law): number for law, number in _core.numbers.items()}
# The library makes these as unsigned counts, so their parameters need the care of `_counts`.
MAY_OVERFLOW = ("poisson", "int32"), ("binomial", "int32")
FLOATS_FOR = {"float32": ("float32",), "float64": ("float32", "float64")}
USUAL_FILLS = {
    law: {dtype: fill for dtype, fill in fills.items() if (law, dtype) not in MAY_OVERFLOW}
    for law, fills in FILLS.items()
}


def draw(
    source: _core.Source,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    if size is None and out is None and like is None and dtype is None:
        number = ONE_NUMBER[law](source, parameters)  # this breaks a graph: use fullgraph=False
        if number is not None:
            return np.int64(number) if law == "integers" else number  # as NumPy does
    if not is_transformed():  # a draw breaks torch.compile's graph: use fullgraph=False
        result = draw_array(source, law, parameters, size, dtype, out, like)
        if result is not None:
            return result
    return guarded(draw_any, source, law, parameters, size, dtype, out, like)


def draw_array(
    source: _core.Source,
    law: str,
    parameters: tuple[Parameter, ...],
    size: Size,
    dtype: DType,
    out: Array,
    like: Array,
) -> Array:
    part, has_arrays = source.part, not are_numbers(parameters)
    shape: Shape | None = None
    if out is not None:
        like, kind = out, KINDS.get(type(out)) or kind_of(out)
        if size is not None or hasattr(out, "placements"):  # a DTensor
            return None
        name = kind.dtype(out)
        if dtype is not None and type_name(dtype) != name:
            return None
    else:
        if like is None:
            like = parameters[0] if has_arrays else part and part.ids
        kind = numpy_arrays if like is None else KINDS.get(type(like)) or kind_of(like)
        name = DEFAULT_TYPES[law] if dtype is None else type_name(dtype)
        shape = getattr(parameters[0], "shape", None) if size is None else as_shape(size)
        if not shape:
            return None
    fill = USUAL_FILLS[law].get(name)
    if fill is None:
        return None
    run, _, types = fill

    if has_arrays:
        parameters = lent(kind, parameters, types, shape or kind.shape(out), like)
        if not parameters:
            return None
    result = kind.empty(shape, name, like) if shape else out
    if not (memory := kind.memory(result)):
        return None
    rows = part.rows(shape or kind.shape(out), like) if part else ()
    try:
        run(source, memory, rows, *parameters)
    except ValueError:  # which has written nothing, and used no stream
        return None
    if result is out:
        kind.written(out)
    return result


def lent(
    kind: Kind, parameters: Sequence[Any], types: Sequence[str], shape: Shape, like: Array
) -> tuple[Any, ...]:
    """Empty unless each array is of floats, has the result's shape, and lies ready on its GPU."""
    arguments = []
    for value, wanted in zip(parameters, types):
        if type(value) not in NUMBERS:
            if type(value) is not type(like) or getattr(value, "shape", None) != shape:
                return ()
            if not (address := kind.lend(value, like)):
                return ()
            name = kind.dtype(value)
            if name not in FLOATS_FOR.get(wanted, ()):
                return ()
            value = address, math.prod(shape), 1, name == "float32", value
        arguments.append(value)
    return tuple(arguments)
