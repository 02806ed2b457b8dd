"""Makes a call right under each of PyTorch's transforms, or refuses it.

A fill writes through an address, and a Generator keeps its own state. PyTorch sees neither, so it
can't record, batch or repeat them. The package never imports PyTorch itself.
"""

from __future__ import annotations

import sys
from functools import partial
from types import FrameType
from typing import Any, Callable, Iterator, TypeVar

from . import _core

Result = TypeVar("Result")
NO_BACKWARD_PASS = -1


def watch(torch: Any) -> None:
    """From here on, _core.is_transformed() asks these. They only say when to look more closely."""
    is_in_fx = partial(getattr, torch.fx._symbolic_trace, "_is_fx_tracing_flag")
    flags = torch._C._is_tracing, torch._C._are_functorch_transforms_active, is_in_fx
    _core.watch(torch._C._current_graph_task_id, flags)


def guarded(function: Callable[..., Result], source: _core.Source, *arguments: Any) -> Result:
    """Calls function(source, *arguments). The last argument is `like`."""
    if not _core.is_transformed():  # a draw breaks torch.compile's graph: use fullgraph=False
        return function(source, *arguments)
    call = checked_call
    if "torch._dynamo" in sys.modules:  # the compiler would rewrite our NumPy, and free our arrays
        call = sys.modules["torch"].compiler.disable(call)
    return call(function, source, arguments)


def checked_call(
    function: Callable[..., Result], source: _core.Source, arguments: tuple[Any, ...]
) -> Result:
    torch = sys.modules["torch"]
    ids = source.part and source.part.ids
    if is_traced(torch) and (source.moves_on or tensors_in(torch, (ids, arguments))):
        raise RuntimeError(
            "a trace or an export can't record gpurand's draws; "
            "draw outside the traced function, and pass the numbers in as a tensor"
        )
    if source.moves_on and is_recomputed(torch, source):
        raise RuntimeError(
            "a checkpoint is running this call again, and a Generator would give it other numbers; "
            "take at = generator.next() outside the checkpoint, and draw from that inside"
        )
    if not torch._C._are_functorch_transforms_active():
        return function(source, *arguments)
    functorch = torch._C._functorch
    levels = functorch.get_interpreter_stack()
    vmaps = [level for level in levels if level.key() == functorch.TransformType.Vmap]
    for level in vmaps:
        check_randomness(functorch.CVmapInterpreterPtr(level).randomness().name, source)

    # Under vmap alone, a new tensor is a plain one, and vmap follows the items of a choice.
    only_vmap = len(vmaps) == len(levels)
    read_or_written = arguments[1:-1] if only_vmap else arguments[:-1]
    if any(map(functorch.is_functorch_wrapped_tensor, tensors_in(torch, (ids, read_or_written)))):
        raise RuntimeError(
            "torch.func is transforming this tensor, so gpurand can't read it or fill it; "
            "draw with plain parameters, ids in a list, and `like`; then compute with the result"
        )
    if only_vmap:
        return function(source, *arguments)
    with torch._C._DisableFuncTorch():
        return function(source, *arguments)


def tensors_in(torch: Any, arguments: tuple[Any, ...]) -> list[Any]:
    leaves, _ = torch.utils._pytree.tree_flatten(arguments)
    return [leaf for leaf in leaves if isinstance(leaf, (torch.Tensor, torch.fx.Proxy))]


def callers(until: str = "") -> Iterator[str]:
    """The functions that this thread is in, as module.name, from the inside up to that module."""
    frame: FrameType | None = sys._getframe()
    while frame and (module := frame.f_globals.get("__name__")) != until:
        yield f"{module}.{frame.f_code.co_name}"
        frame = frame.f_back


def is_traced(torch: Any) -> bool:
    """Not so inside an operator of the user's own, which is recorded as a whole."""
    return torch._C._is_tracing() or "torch.fx._symbolic_trace.trace" in callers("torch._ops")


def is_recomputed(torch: Any, source: _core.Source) -> bool:
    """A hook or a backward function may draw, since it runs once."""
    if torch._C._current_graph_task_id() in (NO_BACKWARD_PASS, source.made_in_backward_pass):
        return False
    node = torch._C._current_autograd_node()
    if isinstance(node, torch.autograd.function.BackwardCFunction) and torch.is_grad_enabled():
        return True  # as in the checkpoints of other libraries
    inside = callers("torch.autograd.graph")
    return any(name.startswith("torch.utils.checkpoint.") for name in inside)


def check_randomness(randomness: str, source: _core.Source) -> None:
    if randomness == "Different" or (randomness == "Error" and source.moves_on):
        raise RuntimeError(
            "under vmap, every row would get the same numbers; draw for the whole batch outside "
            "vmap, or pass randomness='same' if that is meant"
        )
    if source.moves_on and "torch._functorch.vmap._chunked_vmap" in callers():
        raise RuntimeError(
            "a Generator would give each of vmap's chunks other numbers; "
            "take at = generator.next() outside vmap, and draw from that inside"
        )
