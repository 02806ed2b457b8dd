"""PyTorch's tensors. A fill is queued in the current CUDA stream of the tensor's device."""

from __future__ import annotations

from contextlib import nullcontext
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, strided
from torch.autograd import forward_ad
from torch.autograd.graph import increment_version

from .._arrays import CPU, META, Array, Memory, Shape
from .overlap import require_apart

UNSIGNED_NAMES = "uint8", "uint16", "uint32", "uint64"
NAMES = {t: str(t).split(".")[1] for t in vars(torch).values() if isinstance(t, torch.dtype)}
# PyTorch has few operators for unsigned types.
SIGNED = {t: getattr(torch, n[1:]) for t, n in NAMES.items() if n in UNSIGNED_NAMES}
PLAIN_TYPES = frozenset((Tensor, torch.nn.Parameter))
LARGEST_OFFSET = 2**40  # in bytes, of a view into its storage
LARGEST_QUEUED_COPY = 2**16  # in bytes; CUDA puts so little into its queue with the command
READ_BY_GRAPHS: list[Array] = []  # host arrays that a CUDA graph copies at every replay


def dtype(array: Array) -> str:
    return NAMES[array.dtype]


def shape(array: Array) -> Shape:
    return tuple(array.shape)


def device(array: Array) -> int:
    if array.is_cuda:
        number: int = array.get_device()
        return number
    if array.is_cpu:
        return CPU
    if array.is_meta:
        return META
    raise ValueError(f"a tensor must be on the CPU or a CUDA device, not on {array.device}")


def require_plain(array: Array) -> None:
    """The library reads and writes bare memory, behind the back of all that PyTorch adds to it."""
    if type(array).__torch_dispatch__ is not Tensor.__torch_dispatch__:
        raise TypeError(
            f"a {type(array).__name__} has no memory of its own to read or to fill; "
            "pass the plain tensor inside it, such as a DTensor's to_local()"
        )
    if array.requires_grad and torch.is_grad_enabled():
        raise ValueError(
            "a tensor requires a gradient, which a random fill would lose; "
            "detach it, or make the call under torch.no_grad()"
        )
    if forward_ad._current_level >= 0 and forward_ad.unpack_dual(array).tangent is not None:
        raise ValueError("a tensor has a tangent, which a random fill would lose; detach it")


def require_storage(array: Array) -> None:
    if array.layout is not strided:
        raise ValueError(f"expected a dense tensor, but this one has the layout {array.layout}")
    # A view of a storage that was freed has its offset for an address.
    if array.data_ptr() == array.storage_offset() * array.element_size() and array.numel() > 0:
        raise ValueError("a tensor's storage has been freed, or was never allocated")


def memory(out: Array) -> Memory | None:
    needs_gradient = out.requires_grad and torch.is_grad_enabled()
    if type(out) not in PLAIN_TYPES or needs_gradient or forward_ad._current_level >= 0:
        require_plain(out)
    if out.layout is not strided:
        require_storage(out)
    if out.is_cuda:
        where = out.get_device()
        # PyTorch's compiler makes this call too. current_stream() takes as long as a launch.
        cuda_stream = torch._C._cuda_getCurrentRawStream(where)
    elif out.is_cpu:
        where, cuda_stream = CPU, 0
    else:
        return 0, 0, device(out), 0
    address = out.data_ptr()
    if address < LARGEST_OFFSET:
        require_storage(out)
    if out.is_contiguous() and not out.is_neg():
        return address, out.numel(), where, cuda_stream
    require_apart(out.shape, out.stride(), 1)
    return None


written = increment_version  # so that autograd notices if it had saved the old values


@lru_cache(maxsize=256)
def current_cuda_stream(where: int, address: int) -> torch.cuda.Stream:
    return torch.cuda.current_stream(where)


def keep_for_kernel(array: Array) -> None:
    """The allocator must not reuse the memory before the kernel has run, whoever made it."""
    where = array.get_device()
    array.record_stream(current_cuda_stream(where, torch._C._cuda_getCurrentRawStream(where)))


def lend(array: Array, like: Array) -> int | None:
    if type(array) is not Tensor or not array.is_cuda or array.layout is not strided:
        return None
    if array.requires_grad or forward_ad._current_level >= 0 or array.is_neg():
        return None
    address: int = array.data_ptr()
    if address < LARGEST_OFFSET or not array.is_contiguous():
        return None
    keep_for_kernel(array)
    return address if array.get_device() == like.get_device() else None


def empty(shape: Shape, dtype: str, like: Array) -> Array:
    # As a first argument, a tuple would cost PyTorch a third of the call's time to recognise.
    return torch.empty(size=shape, dtype=getattr(torch, dtype), device=like.device)


def assign(out: Array, values: Array) -> None:
    with torch.inference_mode() if out.is_inference() else nullcontext():  # as a fill does
        out.copy_(values)


def take(array: Array, places: Array, axis: int) -> Array:
    if array.dtype in SIGNED:
        return array.view(SIGNED[array.dtype]).index_select(axis, places).view(array.dtype)
    return array.index_select(axis, places)


def smallest(keys: Array, count: int) -> Array:
    return keys.topk(count, largest=False).values


def sort(keys: Array) -> tuple[Array, Array]:
    values, places = keys.sort(stable=True)
    return values, places


def arange(count: int, like: Array) -> Array:
    return torch.arange(count, device=like.device)


def adopt(array: Array, like: Array) -> Array:
    if isinstance(array, torch.Tensor):
        return array
    copy = torch.from_numpy(np.array(array, array.dtype.newbyteorder("="), order="C"))
    if not like.is_cuda:
        return copy.to(like.device)
    if torch.cuda.is_current_stream_capturing():
        READ_BY_GRAPHS.append(copy := copy.pin_memory())
    elif array.nbytes > LARGEST_QUEUED_COPY:
        copy = copy.pin_memory()  # a copy from ordinary memory would wait for the CUDA stream
    return copy.to(like.device, non_blocking=True)


def spread(array: Array, shape: Shape, dtype: str, like: Array) -> tuple[Array, int]:
    dense = cast(array, dtype) if isinstance(array, Tensor) else adopt(array, like)
    dense = (dense if dense.shape == shape else dense.expand(shape)).resolve_neg().contiguous()
    return dense, dense.data_ptr()


def to_numpy(array: Array) -> Array:
    require_plain(array)
    if array.is_meta:
        raise ValueError("an argument is on the meta device, but its values are needed")
    require_storage(array)
    return (array.float() if array.dtype is torch.bfloat16 else array).numpy(force=True)


beside = nullcontext


def cast(array: Array, dtype: str) -> Array:
    require_plain(array)
    if array.is_cuda:
        require_storage(array)
        keep_for_kernel(array)
    return array if NAMES[array.dtype] == dtype else array.to(getattr(torch, dtype))


def mark(out: Array, is_bad: Array) -> None:
    if out.is_floating_point() or out.is_complex():
        out.masked_fill_(is_bad, torch.nan)
    else:
        out.view(SIGNED.get(out.dtype, out.dtype)).masked_fill_(is_bad, -1)
