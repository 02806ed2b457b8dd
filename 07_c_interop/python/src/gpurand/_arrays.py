"""What the package asks of each kind of array."""

from __future__ import annotations

from typing import Any, ContextManager, Protocol, Sequence, SupportsIndex, Tuple, Union

Array = Any  # of NumPy, PyTorch or CuPy, of which the last two need not be installed
DType = Any  # a name, or a type of one of those three
Size = Union[SupportsIndex, Sequence[SupportsIndex], None]
Shape = Tuple[int, ...]
Memory = Tuple[int, int, int, int]  # address, elements, device, CUDA stream
# Each of the next two ends with the array at the address, which it keeps alive.
# The address, count and repeats of the library's `parameter`, and whether it holds float32.
ArrayParameter = Tuple[int, int, int, bool, Array]
# The first index, and then the library's `row_list`: the address of the starts or 0, the length,
# and a count and a stride for the rows and for their slabs. A plain fill has none of these.
RowList = Union[Tuple[int, int, int, int, int, int, int, Array], Tuple[()]]

CPU, META = -1, -2  # a GPU's device is its number, and PyTorch's meta device holds no values


class Kind(Protocol):
    """A module of `_kinds`. Where there is a `like`, the result is on its device."""

    def dtype(self, array: Array) -> str: ...

    def shape(self, array: Array) -> Shape: ...

    def device(self, array: Array) -> int: ...

    def memory(self, out: Array) -> Memory | None:
        """None unless the elements lie in a row. Raises where the array may not be written."""

    def written(self, out: Array) -> None:
        """Follows each fill of that memory."""

    def lend(self, array: Array, like: Array) -> int | None:
        """The address of an array that a kernel on the GPU of `like` can read as it is."""

    def empty(self, shape: Shape, dtype: str, like: Array) -> Array: ...

    def assign(self, out: Array, values: Array) -> None: ...

    def take(self, array: Array, places: Array, axis: int) -> Array: ...

    def smallest(self, keys: Array, count: int) -> Array:
        """That many keys along the last axis, in rising order."""

    def sort(self, keys: Array) -> tuple[Array, Array]:
        """All of them, with the places that they came from. Equal keys keep their order."""

    def arange(self, count: int, like: Array) -> Array: ...

    def adopt(self, array: Array, like: Array) -> Array:
        """An array of this kind, from one of NumPy's or from one of its own."""

    def spread(self, array: Array, shape: Shape, dtype: str, like: Array) -> tuple[Array, int]:
        """The same, broadcast and laid in a row for a kernel to read, with its address."""

    def to_numpy(self, array: Array) -> Array: ...


class GpuKind(Kind, Protocol):
    """A kind whose arrays may be parameters that the host can't read."""

    def beside(self, array: Array) -> ContextManager[object]:
        """Within this, operators run on the array's device."""

    def cast(self, array: Array, dtype: str) -> Array: ...

    def mark(self, out: Array, is_bad: Array) -> None:
        """Sets all the bits of those integers, or makes those floats NaN."""


def describe_device(device: int) -> str:
    return {CPU: "the CPU", META: "the meta device"}.get(device, f"GPU {device}")
