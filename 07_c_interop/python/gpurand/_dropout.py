"""The operator gpurand::dropout, with a rule for each of PyTorch's transforms.

It is a pure function of its input and a key of two words, a seed and a stream. So it may be run
again, and its backward pass is the same operator on the gradient.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from . import _core
from ._kinds import torch_arrays

LIBRARY = torch.library.Library("gpurand", "DEF")
LIBRARY.define("dropout(Tensor x, float p, Tensor key) -> Tensor", tags=torch.Tag.pt2_compliant_tag)
keyed_dropout = torch.ops.gpurand.dropout.default

CHANNELS_LAST = {4: torch.channels_last, 5: torch.channels_last_3d}


def memory_format_of(x: Tensor) -> torch.memory_format:
    special = CHANNELS_LAST.get(x.ndim)
    if special is None or x.is_contiguous() or not x.is_contiguous(memory_format=special):
        return torch.contiguous_format
    return special


def with_stored_mask(x: Tensor, p: float, key: Tensor) -> Tensor:
    """The same values from PyTorch's own operators, which have every derivative and float64."""
    with torch._C._AutoDispatchBelowAutograd():
        factors = keyed_dropout(torch.ones(x.shape, dtype=torch.float32, device=x.device), p, key)
    is_double = x.dtype is torch.float64
    scaled = x * (1 / (1 - p) if p < 1 else 0) if is_double else (x * factors).to(x.dtype)
    return scaled.masked_fill(factors == 0, 0).contiguous(memory_format=memory_format_of(x))


@torch.compiler.disable
def compute(x: Tensor, p: float, key: Tensor) -> Tensor:
    """The mask goes by an element's place in row-major order, whatever the layout."""
    if key.dtype is not torch.int64 or key.shape != (2,) or not key.is_contiguous():
        raise ValueError("a key is two int64 words in a row")
    if key.is_cuda and key.device != x.device:
        raise ValueError(f"the key is on {key.device}, but the input is on {x.device}")
    if x.layout is not torch.strided:
        raise ValueError(f"dropout needs a dense tensor, but the layout is {x.layout}")
    torch_arrays.require_storage(x)
    if x.dtype is torch.float64:
        return with_stored_mask(x, p, key)
    row = x.resolve_neg().contiguous()
    y = torch.empty_like(row, memory_format=torch.contiguous_format)
    memory = torch_arrays.memory(y)
    assert memory is not None
    _core.dropout(key.data_ptr(), key.is_cuda, memory, torch_arrays.dtype(x), p, row.data_ptr())
    return y if row is x else y.contiguous(memory_format=memory_format_of(x))


def result_of(x: Tensor, p: float, key: Tensor) -> Tensor:
    return torch.empty_like(x, memory_format=memory_format_of(x))


def without_derivatives(x: Tensor, p: float, key: Tensor) -> Tensor:
    with torch._C._AutoDispatchBelowAutograd():
        return keyed_dropout(x, p, key)


class KeepsOnlyTheKey(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, p: float, key: Tensor) -> Tensor:
        ctx.p = p
        ctx.save_for_backward(key)
        return without_derivatives(x, p, key)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return keyed_dropout(gradient, ctx.p, *ctx.saved_tensors), None, None


def with_derivatives(x: Tensor, p: float, key: Tensor) -> Tensor:
    if forward_ad._current_level >= 0 or torch._C._are_functorch_transforms_active():
        return (
            with_stored_mask(x, p, key) if x.is_floating_point() else without_derivatives(x, p, key)
        )
    if x.requires_grad and torch.is_grad_enabled():
        return KeepsOnlyTheKey.apply(x, p, key)
    return without_derivatives(x, p, key)


def row_by_row(info: Any, axes: tuple[Any, ...], x: Tensor, p: float, key: Tensor) -> Any:
    """With randomness="different", vmap has drawn a key for each row."""
    rows, keys = (
        tensor.expand(info.batch_size, *tensor.shape) if axis is None else tensor.movedim(axis, 0)
        for tensor, axis in ((x, axes[0]), (key, axes[2]))
    )
    results = [keyed_dropout(row, p, one.contiguous()) for row, one in zip(rows, keys)]
    return torch.stack(results) if results else rows.clone(), 0


LIBRARY.impl("dropout", compute, "CompositeExplicitAutograd")
LIBRARY.impl("dropout", with_derivatives, "Autograd")
torch.library.register_fake("gpurand::dropout", result_of, lib=LIBRARY)
torch.library.register_vmap("gpurand::dropout", row_by_row, lib=LIBRARY)
