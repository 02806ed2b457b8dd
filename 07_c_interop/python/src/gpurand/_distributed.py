"""A DTensor as `out`. Each process fills its own shard of the same whole, and none waits."""

from __future__ import annotations

import math
import sys
from typing import Callable

from . import _core
from ._arrays import Array, Shape
from ._kinds.detect import kind_of
from ._parameters import NUMBERS, Parameter, shape_of, sort
from ._parts import Block


def is_distributed(out: Array) -> bool:
    return hasattr(out, "placements")


def without_values(array: Array) -> Array:
    """A plain tensor of the same shape and type, on the meta device."""
    torch = sys.modules["torch"]
    if not torch.is_tensor(array):
        raise TypeError("an argument on a GPU must be of the same framework as the result")
    return torch.empty(array.shape, dtype=array.dtype, device="meta")


def local_shard(
    source: _core.Source, out: Array
) -> tuple[Array, Block | None, Callable[[Parameter], Parameter]]:
    """This process's tensor, its place in the whole, and what cuts a parameter down to it."""
    whole = shape_of(out)
    if source.part:
        raise ValueError("a DTensor knows its own shard, so fill it from a Position or a Generator")
    local, spans = local_block(out)

    def cut(parameter: Parameter) -> Parameter:
        value = sort(parameter)
        if type(value) in NUMBERS:
            return value
        axes = list(zip(shape_of(value)[::-1], spans[::-1]))[::-1]
        return value[tuple(slice(None) if length == 1 else span for length, span in axes)]

    starts = tuple(span.start for span in spans)
    return local, Block(whole, starts, source.index) if local.numel() > 0 else None, cut


def fill_from_whole(fill: Callable[[Array, Array], Array], out: Array) -> Array:
    """For values that depend on each other. fill(out, like) makes all of them in each process."""
    local, spans = local_block(out)
    kind = kind_of(local)
    kind.memory(local)  # refuses what may not be written
    whole = fill(local.new_empty(out.shape), None)
    if local.numel() > 0:
        kind.assign(local, whole[tuple(spans)])
    kind.written(out)
    return out


def local_block(out: Array) -> tuple[Array, list[slice]]:
    mesh, local = out.device_mesh, out.to_local()
    if any(placement.is_partial() for placement in out.placements):
        raise ValueError("a DTensor with a Partial placement is a sum, and has no shard to fill")
    place = mesh.get_coordinate()
    if place is None:  # this process is outside the mesh
        return local.new_empty((0,) * max(out.ndim, 1)), [slice(0, 0)] * out.ndim
    spans = [span_of(out, axis, place) for axis in range(out.ndim)]
    expected = tuple(map(len, spans))
    if expected != shape_of(local):
        if math.prod(expected) + local.numel() > 0:
            raise ValueError(f"this DTensor's shard has shape {shape_of(local)}, not {expected}")
        local = local.new_empty(expected)
    return local, [slice(span.start, span.stop) for span in spans]


def span_of(out: Array, axis: int, place: Shape) -> range:
    """Each dimension of the mesh that shards the axis cuts it further, as torch.chunk would."""
    cuts: list[tuple[int, int]] = []  # the number of pieces, and this process's piece
    for dimension, placement in reversed(list(enumerate(out.placements))):
        if not placement.is_replicate() and placement.dim % out.ndim == axis:
            cut = out.device_mesh.size(dimension), place[dimension]
            # Over tensor parallelism, FSDP cuts what the later dimensions have cut already.
            cut_before = getattr(placement, "split_factor", 1)
            if cut_before not in (1, math.prod(pieces for pieces, _ in cuts)):
                raise ValueError(f"the shards of the placements {out.placements} are no blocks")
            cuts.insert(0 if cut_before == 1 else len(cuts), cut)
    span = range(out.shape[axis])
    for pieces, piece in cuts:
        length = -(-len(span) // pieces)
        span = span[piece * length : (piece + 1) * length]
    return span
