"""Dropout of an ordinary tensor that no transform or mode is watching.

It gives the values of the operator in `_dropout`. But that operator's way through PyTorch's
dispatcher and back takes longer than a large kernel, so this goes straight to the library.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, is_grad_enabled
from torch._C import _dispatch_isTensorSubclassLike, _has_torch_function_unary
from torch.autograd import forward_ad
from torch.compiler import is_compiling

from ._core import is_intercepted
from ._dropout import dropped, keyed_dropout
from ._kinds.torch_arrays import LARGEST_OFFSET, NAMES


def is_plain_row(x: Tensor) -> bool:
    if is_compiling() or _dispatch_isTensorSubclassLike(x) or forward_ad._current_level >= 0:
        return False
    return x.is_contiguous() and not x.is_neg() and x.data_ptr() > LARGEST_OFFSET


def is_ordinary(x: Tensor) -> bool:
    if is_compiling() or is_intercepted() or _has_torch_function_unary(x) or x.is_nested:
        return False
    runs_now = not torch._C._cuda_isCurrentStreamCapturing() if x.is_cuda else x.is_cpu
    return runs_now and x.dtype is not torch.float64 and is_plain_row(x)


class EagerDropout(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, job: tuple[float, Tensor, int, str]) -> Tensor:
        ctx.job = job
        return dropped(x, *job)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        if is_plain_row(gradient) and not is_grad_enabled():
            return dropped(gradient, *ctx.job), None
        return keyed_dropout(gradient, *ctx.job[:2]), None


# The class's own apply first looks for torch.func, which is_ordinary has ruled out.
apply = super(torch.autograd.Function, EagerDropout).apply


def eager_dropout(x: Tensor, p: float, key: Tensor) -> Tensor:
    job = p, key, x.get_device(), NAMES[x.dtype]
    return apply(x, job) if x.requires_grad and is_grad_enabled() else dropped(x, *job)
