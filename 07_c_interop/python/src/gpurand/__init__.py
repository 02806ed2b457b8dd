"""Random numbers with the same bits on a CPU and on a GPU, for NumPy, PyTorch and CuPy."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core, _sources, _transforms
from ._after_import import after_import
from ._sobol import sobol
from ._sources import Generator, Position

__all__ = ["Generator", "Position", "built_with_cuda", "get_include", "sobol"]
__version__ = _core.version
built_with_cuda = _core.built_with_cuda


def get_include() -> str:
    """The folder of the C++ headers, for the -I option of a kernel that is compiled at run time."""
    return str(Path(_core.__file__).parent / "include")


def _meet_torch(module: Any) -> None:
    if module.__version__ >= "2.1":  # the oldest whose tensors can be filled
        _transforms.watch(module)
    if module.__version__ >= "2.4":  # whose torch.load can refuse all other classes
        module.serialization.add_safe_globals([Generator, Position, _sources.restore])


after_import("torch", _meet_torch)

if TYPE_CHECKING:
    from . import torch as torch
else:

    def __getattr__(name: str) -> object:
        """Imports PyTorch only for those who ask for gpurand.torch."""
        if name == "torch":
            return import_module(".torch", __name__)
        raise AttributeError(f"module 'gpurand' has no attribute '{name}'")
