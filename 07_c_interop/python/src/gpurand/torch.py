"""Dropout for PyTorch that stores no mask.

A call draws a key of two words, a seed and a stream, from one of PyTorch's own generators. The mask
follows from the key, so the backward pass keeps those 16 bytes and makes the mask again. And
whatever saves, restores or replays PyTorch's generators does the same for the masks.
"""

from __future__ import annotations

from typing import Any

import torch

from ._dropout import keyed_dropout
from ._eager_dropout import eager_dropout, is_ordinary

__all__ = ["Dropout"]

KEY_BOUND = 2**63 - 1  # the most that torch.randint takes
HOST = torch.device("cpu")


def is_recorded() -> bool:
    return bool(
        torch.compiler.is_compiling()
        or torch.cuda.is_current_stream_capturing()
        or torch.jit.is_tracing()
        or torch.fx._symbolic_trace._is_fx_tracing_flag
    )


def fresh_key(x: torch.Tensor, on_gpu: bool) -> torch.Tensor:
    """The CPU's generator gives the same mask on every device. But a CUDA graph would freeze its
    words, so code that is or may be captured takes them from the GPU's, which a replay moves on.
    """
    key = torch.randint(KEY_BOUND, (2,), dtype=torch.int64, device=x.device if on_gpu else HOST)
    if x.is_cuda and not on_gpu:
        # Ranks often share the CPU's seed, and have the GPU's seed to tell them apart.
        gpu_seed = torch.cuda.default_generators[x.get_device()].initial_seed()
        if difference := gpu_seed ^ torch.default_generator.initial_seed():
            key ^= difference - (difference >> 63 << 64)  # as a signed word
    return key


def dropout(x: torch.Tensor, p: float, training: bool, inplace: bool) -> torch.Tensor:
    if not training or p == 0:
        return x
    if is_ordinary(x):
        y = eager_dropout(x, float(p), fresh_key(x, on_gpu=False))
    else:
        y = keyed_dropout(x, float(p), fresh_key(x, on_gpu=x.is_cuda and is_recorded()))
    return x.copy_(y) if inplace else y


class Dropout(torch.nn.Dropout):
    """Stands in for torch.nn.Dropout."""

    def __init__(self, p: float = 0.5, inplace: bool = False):
        if not 0 <= p <= 1:
            raise ValueError(f"a probability must lie between 0 and 1, but p is {p}")
        super().__init__(p, inplace)

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        if isinstance(input, torch.fx.Proxy):
            return self._as_one_node(input)
        return dropout(input, self.p, self.training, self.inplace)

    def _as_one_node(self, input: torch.fx.Proxy) -> Any:
        """As fx does with PyTorch's own modules, so that the traced model still obeys eval()."""
        tracer = input.tracer
        if getattr(tracer, "root", self) is self:
            arguments = input, self.p, self.training, self.inplace
            return tracer.create_proxy("call_function", dropout, arguments, {})
        return tracer.create_proxy("call_module", tracer.path_of_module(self), (input,), {})
