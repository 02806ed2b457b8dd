"""The library's public headers. A new one is checked without being named here."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[2] / "include"
SKIPPED = 77

ALL = sorted(
    str(path.relative_to(INCLUDE))
    for path in INCLUDE.rglob("*.hpp")
    # The port's names take the place of cuRAND's header, so no program has them beside it.
    if path.parent.name != "detail" and path.name != "curand_port_names.hpp"
)
HOST_ONLY = {
    f"gpurand/{name}.hpp"
    for name in (
        "dropout",
        "fill",
        "per_element",
        "rows",
        "tables",
        "target",
        "vectorised",
        "weights",
    )
}
FOR_KERNELS = [name for name in ALL if name not in HOST_ONLY]


def including(*names):
    return "".join(f"#include <{name}>\n" for name in names)
