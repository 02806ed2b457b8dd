"""Sorts a parameter into a number, a NumPy array, or an array on a GPU, which can't be read."""

from __future__ import annotations

import operator
from typing import Any, Sequence, SupportsIndex, Union

import numpy as np

from ._arrays import CPU, Array, Kind, Shape
from ._kinds import dlpack_arrays, numpy_arrays
from ._kinds.detect import kind_of

Parameter = Union[float, Sequence[float], Array]
Sorted = Any  # a number or an array, which NumPy's functions take alike
Seed = Union[SupportsIndex, Sequence[SupportsIndex], "np.random.SeedSequence"]
NUMBERS = frozenset((int, float, bool))


def framework_of(value: object) -> Kind | None:
    """The kind of a PyTorch or CuPy array. NumPy can read anything else."""
    kind = kind_of(value)
    return None if kind in (numpy_arrays, dlpack_arrays) else kind


def is_on_gpu(value: object) -> bool:
    """Or on the meta device, where the host can't read it either."""
    kind = framework_of(value)
    return kind is not None and kind.device(value) != CPU


def to_numpy(value: Parameter) -> Array:
    """This waits for an array on a GPU."""
    array = (framework_of(value) or numpy_arrays).to_numpy(value)
    if isinstance(value, (list, tuple)) and array.dtype.kind == "f" and array.size > 0:
        exact = np.array(value, object)  # NumPy rounds a list such as [1, 2**63 + 1] to floats
        return exact if holds_huge_integers(exact) else array
    return array


def shape_of(value: Parameter) -> Shape:
    return tuple(getattr(value, "shape", ()))


def is_single(array: Array) -> bool:
    """Whether it holds floats that float32 can hold exactly."""
    return kind_of(array).dtype(array) in ("float32", "float16", "bfloat16")


def sort(value: Any) -> Sorted:
    if type(value) in NUMBERS:
        return value
    if is_on_gpu(value):
        if "complex" not in str(value.dtype):
            return value
    elif (array := to_numpy(value)).dtype.kind in "biuf" or holds_huge_integers(array):
        if array.ndim > 0:
            return array
        return float(array) if array.dtype.kind == "f" else array.item()
    raise TypeError(f"a parameter must be real numbers, but this {type(value).__name__} is not")


def holds_huge_integers(array: Array) -> bool:
    """As in [2**64], for which NumPy has no type."""
    return array.dtype == object and all(type(item) is int for item in array.flat)


def whole(value: Sorted) -> Sorted:
    """A sorted parameter that must be an integer. A number may be written as 1e6."""
    if type(value) in NUMBERS:
        if value % 1 != 0:
            raise ValueError(f"expected a whole number, but got {value}")
        return int(value)
    if "float" in str(value.dtype) and 0 not in value.shape:
        raise TypeError(f"expected an array of integers, but got one of {value.dtype}")
    return value


def word(name: str, value: SupportsIndex) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**64:
        raise ValueError(f"{name} must lie between 0 and 2**64 - 1, but it is {number}")
    return number


def seed_word(seed: Any) -> int:
    """A seed that fits a word is that word. NumPy's SeedSequence hashes any other into one."""
    if hasattr(seed, "generate_state"):
        if getattr(seed, "spawn_key", True) or not is_word(seed.entropy):
            return int(seed.generate_state(1, np.uint64)[0])
        seed = seed.entropy  # in NumPy too, SeedSequence(5) is the seed 5
    if is_word(seed):
        return operator.index(seed)
    try:
        if seed is None:  # for which SeedSequence would ask the operating system
            raise TypeError
        sequence = np.random.SeedSequence(to_numpy(seed) if framework_of(seed) else seed)
    except (TypeError, ValueError) as refusal:
        raise type(refusal)(
            f"a seed is an integer from 0 up, a list of those or a SeedSequence, but not {seed!r}"
        ) from None
    return int(sequence.generate_state(1, np.uint64)[0])


def is_word(value: Any) -> bool:
    try:
        return 0 <= operator.index(value) < 2**64
    except TypeError:
        return False
