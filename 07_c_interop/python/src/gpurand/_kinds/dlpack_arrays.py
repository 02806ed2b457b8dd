"""Any other array, through DLPack. It can be filled, but not made or copied.

DLPack tells nobody's current CUDA stream. So a fill on a GPU goes into the default one, and waits.
"""

from __future__ import annotations

from typing import NamedTuple, NoReturn

from .. import _core
from .._arrays import CPU, Array, Memory, Shape

# Their arrays must never change, although DLPack is not told so.
IMMUTABLE = ("jax", "jaxlib", "tensorflow")


class View(NamedTuple):
    address: int
    size: int
    shape: Shape
    dtype: str
    device: int
    is_in_a_row: bool


def view(array: Array) -> View:
    facts = None if type(array).__module__.split(".")[0] in IMMUTABLE else _core.view(array)
    if facts is None:
        raise TypeError(
            "expected an array of NumPy, PyTorch or CuPy, or a writable DLPack array on the CPU "
            f"or a CUDA device, but got this {type(array).__name__}"
        )
    return View(*facts)


def dtype(array: Array) -> str:
    return view(array).dtype


def shape(array: Array) -> Shape:
    return view(array).shape


def device(array: Array) -> int:
    return view(array).device


def hands_over_a_copy(array: Array) -> bool:
    try:
        array.__dlpack__(copy=False)
    except BufferError:
        return True
    except (AttributeError, TypeError):  # a buffer, or a producer from before that argument
        pass
    return _core.exports_copies(array)


def memory(out: Array) -> Memory:
    seen = view(out)
    if not seen.is_in_a_row:
        raise ValueError(f"out must be contiguous, in row-major order, as a {type(out).__name__}")
    if hands_over_a_copy(out):
        raise ValueError(
            f"this {type(out).__name__} exports a copy of its memory, so a fill would be lost; "
            "fill an array of NumPy, PyTorch or CuPy, and convert that"
        )
    return seen.address, seen.size, seen.device, 0


def written(out: Array) -> None:
    if (where := device(out)) != CPU:
        _core.wait_for_default_stream(where)


def lend(array: Array, like: Array) -> None:
    pass


def refuse(*arguments: object) -> NoReturn:
    raise TypeError("this call must make an array, which only NumPy, PyTorch and CuPy can do")


empty = assign = take = smallest = sort = arange = adopt = spread = to_numpy = refuse
