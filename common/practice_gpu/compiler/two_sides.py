"""nvcc compiles a file twice: for the host, and with __CUDA_ARCH__ for the card. Here it is once.

The toolkit's headers must never see nvcc's macros. So the user's files are copied with those macros
renamed, and preprocessed for each side. A function that comes out differently gets both bodies.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Callable

from source import Edit, Lacks, Source, is_users

NVCC_MACRO = re.compile(r"\b__(CUDA_ARCH|CUDACC|NVCC|CUDACC_VER_MAJOR|CUDACC_VER_MINOR)__\b")
# A macro's name is only text inside a string. Comments and characters may hold a stray quote.
TEXT_OR_MACRO = re.compile(
    rf"""//.*|/\*(?s:.*?)\*/|'(?:\\.|[^'\\\n])'|R"(?P<end>\w*)\((?s:.*?)\)(?P=end)"|"""
    rf""""(?:\\.|[^"\\\n])*"|(?P<macro>{NVCC_MACRO.pattern})"""
)
HOST_MACROS = [
    "-DPRACTICE_CUDACC=1",
    "-DPRACTICE_NVCC=1",
    "-DPRACTICE_CUDACC_VER_MAJOR=(CUDART_VERSION / 1000)",
    "-DPRACTICE_CUDACC_VER_MINOR=(CUDART_VERSION % 1000 / 10)",
]
DEVICE_MACROS = [*HOST_MACROS, "-DPRACTICE_CUDA_ARCH=800"]
BYTES = {"encoding": "latin-1"}  # any file passes through unchanged
IN_KERNEL = "!__builtin_is_constant_evaluated() && practice::in_device_code()"

# Takes a prefix for the paths of the user's files, and more flags.
Preprocess = Callable[[str, "list[str]"], Source]


def path_in(marker: re.Match[str]) -> str:
    return re.sub(r"\\(.)", r"\1", marker[2]).encode("latin-1").decode(errors="surrogateescape")


def own_files(source: Source) -> set[str]:
    """All but the system's headers."""
    entered = [marker for marker in source.markers if marker[3] == " 1"]
    return {path_in(marker) for marker in [source.markers[0], *entered]}


def uses_nvcc_macros(source: Source) -> bool:
    files = filter(is_users, own_files(source))
    return any(NVCC_MACRO.search(Path(file).read_text(**BYTES)) for file in files)


def renamed(found: re.Match[str]) -> str:
    return f"PRACTICE_{found[0].strip('_')}" if found["macro"] else found[0]


def copy_renamed(file: str, prefix: str) -> None:
    text = Path(file).read_text(**BYTES)
    if is_users(file):
        text = TEXT_OR_MACRO.sub(renamed, text)
    copy = Path(prefix + file)
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(text.replace('#include "/', f'#include "{prefix}/'), **BYTES)


def device_bodies(source: Source) -> list[tuple[int, int]]:
    bodies: list[tuple[int, int]] = []
    for keyword in re.finditer(r"\b__(?:global|device)__\b", source.code):
        if source.in_users_file(keyword.start()) and not (bodies and keyword.end() < bodies[-1][1]):
            if body := source.body_after(keyword.end()):
                bodies.append(body)
    return bodies


def words(source: Source, start: int, end: int) -> list[str]:
    return re.sub(r"(?m)^#.*", "", source.text[start:end]).split()


def numbered(source: Source, start: int, end: int) -> str:
    return f'\n# {source.line_at(start)} "{source.file_at(start)}"\n{source.text[start:end]}'


def merged(host: Source, device: Source) -> Source:
    edits, host_done, device_done = [], 0, 0
    on_host, on_device = device_bodies(host), device_bodies(device)
    if len(on_host) != len(on_device):
        raise Lacks("functions that exist only with __CUDA_ARCH__, or only without it")
    for ours, theirs in zip(on_host, on_device):
        if words(host, host_done, ours[0]) != words(device, device_done, theirs[0]):
            raise host.lacks("__CUDA_ARCH__ outside the body of a device function", ours[0])
        host_done, device_done = ours[1], theirs[1]
        if words(host, *ours) != words(device, *theirs):
            both = f"{{ if ({IN_KERNEL}){numbered(device, *theirs)} else{numbered(host, *ours)} }}"
            edits.append(Edit(*ours, both + numbered(host, ours[1], ours[1])))
    return Source(host.edited(edits))


def for_both_sides(first: Source, preprocess: Preprocess, scratch: Path) -> Source:
    prefix = str(scratch / "renamed")
    copied: set[str] = set()
    sides = [first]
    # A renamed macro may bring in files that the last round did not see.
    while new := set().union(*map(own_files, sides)) - copied:
        for file in new:
            copy_renamed(file, prefix)
        copied |= new
        folders = [f"-iquote{Path(file).parent}" for file in sorted(copied)]
        sides = [preprocess(prefix, [*folders, *side]) for side in (HOST_MACROS, DEVICE_MACROS)]
    return merged(*sides)
