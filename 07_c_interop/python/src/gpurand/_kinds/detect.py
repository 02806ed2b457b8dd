"""Finds the module that serves an array."""

from __future__ import annotations

import sys
from importlib import import_module

from .._arrays import Kind
from . import dlpack_arrays

KINDS: dict[type, Kind] = {}


def kind_of(array: object) -> Kind:
    return KINDS.get(type(array)) or KINDS.setdefault(type(array), find_kind(array))


def find_kind(array: object) -> Kind:
    # A framework that has made an array is imported already.
    for framework, name in (("numpy", "ndarray"), ("torch", "Tensor"), ("cupy", "ndarray")):
        if isinstance(array, getattr(sys.modules.get(framework), name, ())):
            return import_module(f".{framework}_arrays", __package__)
    return dlpack_arrays
