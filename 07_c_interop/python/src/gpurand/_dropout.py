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
from ._transforms import callers

NAMES = "dropout", "dropout_factors"  # the second is for an input of ones, and has no derivative
SCHEMA = "(Tensor x, float p, Tensor key) -> Tensor"

LIBRARY = torch.library.Library("gpurand", "DEF")
for name in NAMES:
    LIBRARY.define(name + SCHEMA, tags=torch.Tag.pt2_compliant_tag)
keyed_dropout = torch.ops.gpurand.dropout.default
dropout_factors = torch.ops.gpurand.dropout_factors.default

CHANNELS_LAST = {4: torch.channels_last, 5: torch.channels_last_3d}


def memory_format_of(x: Tensor) -> torch.memory_format:
    special = CHANNELS_LAST.get(x.ndim)
    if special is None or x.is_contiguous() or not x.is_contiguous(memory_format=special):
        return torch.contiguous_format
    return special


def with_stored_mask(x: Tensor, p: float, key: Tensor) -> Tensor:
    """The same values from PyTorch's own operators, which have every derivative and float64."""
    if not x.is_floating_point():
        raise TypeError(f"dropout takes floating-point tensors, but not {x.dtype}")
    factors = dropout_factors(torch.ones(x.shape, dtype=torch.float32, device=x.device), p, key)
    is_double = x.dtype is torch.float64
    scaled = x * (1 / (1 - p) if p < 1 else 0) if is_double else (x * factors).to(x.dtype)
    return scaled.masked_fill(factors == 0, 0)


def dropped(row: Tensor, p: float, key: Tensor, where: int, dtype: str) -> Tensor:
    y = torch.empty_like(row)
    cuda_stream = torch._C._cuda_getCurrentRawStream(where) if where >= 0 else 0
    memory = y.data_ptr(), y.numel(), where, cuda_stream
    _core.dropout(key.data_ptr(), key.is_cuda, memory, dtype, p, row.data_ptr())
    return y


@torch.compiler.disable
def compute(x: Tensor, p: float, key: Tensor) -> Tensor:
    """The mask goes by an element's place in row-major order, whatever the layout."""
    if key.dtype is not torch.int64 or key.shape != (2,) or not key.is_contiguous():
        raise ValueError("a key is two int64 words in a row")
    if key.is_cuda and key.device != x.device:
        raise ValueError(f"the key is on {key.device}, but the input is on {x.device}")
    torch_arrays.require_storage(x)
    if x.dtype is torch.float64:
        return with_stored_mask(x, p, key).contiguous(memory_format=memory_format_of(x))
    row = x.resolve_neg().contiguous()
    y = dropped(row, p, key, torch_arrays.device(x), torch_arrays.dtype(x))
    return y if row is x else y.contiguous(memory_format=memory_format_of(x))


def result_of(x: Tensor, p: float, key: Tensor) -> Tensor:
    return torch.empty_like(x, memory_format=memory_format_of(x))


def without_derivatives(x: Tensor, p: float, key: Tensor) -> Tensor:
    with torch._C._AutoDispatchBelowAutograd():
        return keyed_dropout(x, p, key)


class KeepsOnlyTheKey(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, p: float, key: Tensor) -> Tensor:
        ctx.p, ctx.key = p, key  # a hook that compresses saved tensors would spoil the key
        return without_derivatives(x, p, key)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return keyed_dropout(gradient, ctx.p, ctx.key), None, None


def with_derivatives(x: Tensor, p: float, key: Tensor) -> Tensor:
    if forward_ad._current_level >= 0 or torch._C._are_functorch_transforms_active():
        return transformed(x, p, key)
    if x.requires_grad and torch.is_grad_enabled():
        return KeepsOnlyTheKey.apply(x, p, key)
    return without_derivatives(x, p, key)


def transformed(x: Tensor, p: float, key: Tensor) -> Tensor:
    """vmap can lay out a tensor only in row-major order."""
    if "torch._functorch.eager_transforms.linearize" in callers():
        raise RuntimeError("linearize runs a function twice, so dropout gets two masks; use jvp")
    return with_stored_mask(x, p, key).contiguous()


def factors_by_row(info: Any, axes: tuple[Any, ...], ones: Tensor, p: float, keys: Tensor) -> Any:
    """With randomness="different", vmap has drawn a key for each row."""
    rows = [dropout_factors(ones, p, key.contiguous()) for key in keys.movedim(axes[2], 0)]
    return torch.stack(rows) if rows else ones.expand(0, *ones.shape), 0


for name in NAMES:
    LIBRARY.impl(name, compute, "CompositeExplicitAutograd")
    torch.library.register_fake(f"gpurand::{name}", result_of, lib=LIBRARY)
LIBRARY.impl("dropout", with_derivatives, "Autograd")
LIBRARY.impl("dropout", transformed, "FuncTorchBatched")
torch.library.register_vmap("gpurand::dropout_factors", factors_by_row, lib=LIBRARY)
