"""Refuses an output whose elements share their memory, as a broadcast's or a window's do."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np


def require_apart(shape: Sequence[int], strides: Sequence[int], width: int) -> None:
    """An element is `width` wide, in the unit of the strides."""
    axes = sorted((abs(stride), n) for stride, n in zip(strides, shape) if n != 1)
    span, is_nested = width, True
    for stride, n in axes:
        is_nested &= stride >= span
        span += stride * (n - 1)
    if is_nested or 0 in shape:
        return
    if math.prod(shape) * width <= span:  # the axes interleave, but may still miss each other
        offsets = sum(np.ix_(*(stride * np.arange(n) for stride, n in axes)))
        if np.diff(np.sort(offsets, axis=None)).min() >= width:
            return
    raise ValueError("out is broadcast or overlaps itself, so its elements share their memory")
