"""Makes an object file for the practice GPU from a .cu file, with g++.

As a program it stands in for nvcc: translate.py SETTINGS.json nvcc ARGUMENT... It takes from the
arguments what concerns it, so CMake can use it as the launcher of its CUDA compiler.
"""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

import two_sides
from declarations import declaration_edits
from launches import launch_edits
from libraries import curand_edits, philox_edits, thrust_edits
from source import Lacks, Source

HEADERS = Path(__file__).resolve().parents[1] / "include"
# Headers that only nvcc can compile.
NVCC_ONLY = re.compile(r"/(cooperative_groups/.*|mma\.h|cub/.*|cuda/(?:barrier|pipeline|ptx))$")
OWN_MACRO = "-DCOURSE_PRACTICE_GPU"  # which nvcc must not see
WATCHING = [
    "-fsanitize=thread,alignment,bounds",
    "--param=tsan-instrument-func-entry-exit=0",
    "-fno-tree-sra",  # or the copy of a struct would fall into one access for each field
    # Or a loop of four stores on one line could look like the one store of a float4.
    "-fno-thread-jumps",
    "--param=max-completely-peel-times=0",
]
LIKE_NVCC = ["-fno-strict-aliasing", "-fwrapv", "-fno-math-errno", "-ffp-contract=off"]
# What g++ and the linker say of a name that they don't know.
UNKNOWN_NAME = re.compile(
    r"'([\w:]+)' (?:was not declared|has not been declared|is not a member of|does not name a)"
    r"|has no member named '(\w+)'|no arguments to '(\w+)'|undefined reference to `((?:cu|nv)\w+)"
)
NVCC_CHATTER = re.compile(r"\d+ errors? detected in .*\n|.* from .*/user\.cu:.*\n|\n(?=\n)")
FIRST_LINES = 20  # of errors; the first one matters, and must not scroll away


class DoesNotBuild(Exception):
    """Holds the compiler's messages."""


@dataclass
class Tools:
    """What CMake found. common/practice_gpu/CMakeLists.txt writes it down."""

    cxx: str
    cxx_version: str
    nvcc: str
    toolkit_includes: list[str]
    link: list[str]

    @staticmethod
    def read(file: Path) -> Tools:
        return Tools(**json.loads(file.read_text("utf-8")))


@dataclass
class Job:
    source: str = ""
    output: str = ""
    includes: list[str] = field(default_factory=list)
    system_includes: list[str] = field(default_factory=list)
    macros: list[str] = field(default_factory=list)
    dependencies: list[str] = field(default_factory=list)
    code_flags: list[str] = field(default_factory=lambda: ["-O1", "-g1"])
    asks_nvcc: bool = False


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "LC_ALL": "C"}
    return subprocess.run(command, capture_output=True, env=environment, encoding="latin-1")


def messages_of(result: subprocess.CompletedProcess[str]) -> str:
    return result.stderr.encode("latin-1").decode(errors="replace")


def require(result: subprocess.CompletedProcess[str]) -> None:
    if result.returncode != 0:
        raise DoesNotBuild(messages_of(result))


def unknown_names(messages: str) -> str:
    """With the line of the first error, if the messages have one."""
    names = ", ".join(dict.fromkeys("".join(name) for name in UNKNOWN_NAME.findall(messages)))
    first = re.search(r"^(.*?:\d+):(?:\d+: error| undefined)", messages, re.MULTILINE)
    return f"{names}, which {first[1]} uses" if names and first else names


def preprocessed(tools: Tools, job: Job, scratch: Path) -> Source:
    results = []

    def preprocess(prefix: str, more: list[str]) -> Source:
        command = [tools.cxx, "-E", "-x", "c++", "-std=c++17", "-ftrack-macro-expansion=0", "-w"]
        # Thrust's OpenMP system insists on the flag. The pragmas are ignored later.
        command += ["-fopenmp", "-U_FORTIFY_SOURCE", OWN_MACRO]
        system = [str(HEADERS), *tools.toolkit_includes, *job.system_includes]
        command += [f"-isystem{folder}" for folder in system]
        command += [f"-D{macro}" for macro in job.macros]
        command += [f"-iquote{prefix}{folder}" for folder in job.includes]  # before those of `more`
        command += [f"-I{start}{folder}" for folder in job.includes for start in (prefix, "")]
        command += ["-include", "practice/prelude.hpp", *more, prefix + job.source]
        results.append(run(command))
        if not results[-1].stdout:
            require(results[-1])
        return Source(results[-1].stdout.replace(prefix, "") if prefix else results[-1].stdout)

    source = preprocess("", job.dependencies)
    if two_sides.uses_nvcc_macros(source):
        source = two_sides.for_both_sides(source, preprocess, scratch)
    for marker in source.markers:
        header = NVCC_ONLY.search(marker[2])
        if header and marker[3].startswith(" 1") and source.in_users_file(marker.start()):
            raise source.lacks(f"<{header[1]}>", marker.start())
    require(results[-1])
    return source


def compile_for_practice(tools: Tools, job: Job, source: Source, scratch: Path) -> None:
    passes = declaration_edits, launch_edits, curand_edits, philox_edits, thrust_edits
    translated = scratch / "translated.ii"
    edits = [edit for edits_of in passes for edit in edits_of(source)]
    translated.write_text(source.edited(edits), "latin-1")
    command = [tools.cxx, "-c", "-std=c++17", "-w", "-fPIC", *WATCHING, *LIKE_NVCC, *job.code_flags]
    if int(tools.cxx_version.split(".")[0]) >= 11:
        command.append("--param=tsan-distinguish-volatile=1")
    require(run([*command, str(translated), "-o", job.output]))


def shielded(job: Job, scratch: Path, suffix: str) -> list[str]:
    """nvcc hands its arguments to a shell, so the user's reach it only by links and a file."""
    words = []
    for number, folder in enumerate([*job.includes, *job.system_includes]):
        (scratch / f"include{number}").symlink_to(folder)
        words.append(f"-I{scratch}/include{number}")
    macros = [macro.replace("=", " ", 1) if "=" in macro else f"{macro} 1" for macro in job.macros]
    lines = [*(f"#define {macro}\n" for macro in macros), f'#include "{job.source}"\n']
    wrapper = scratch / f"user{suffix}"
    wrapper.write_bytes(os.fsencode("".join(lines)))
    return [*words, str(wrapper)]


def start_nvcc(tools: Tools, job: Job, scratch: Path) -> subprocess.Popen[str]:
    command = [
        tools.nvcc,
        "--cuda",  # reads the file for the host and for the card, and each side has its own errors
        "-x",
        "cu",
        "-std=c++17",
        "-arch=compute_80",
        "-ccbin",
        tools.cxx,
    ]
    command += [
        "--extended-lambda",
        "--expt-relaxed-constexpr",
        "-Werror=cross-execution-space-call",
    ]
    command += ["-Xcicc", "-O0"]  # optimising Thrust's sort would take three times as long
    command += [*shielded(job, scratch, ".cu"), "-o", str(scratch / "unused.ii")]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


def require_nvcc(nvcc: subprocess.Popen[str], job: Job) -> None:
    messages = NVCC_CHATTER.sub("", nvcc.communicate()[0])
    if nvcc.returncode != 0:
        Path(job.output).unlink(missing_ok=True)
        raise DoesNotBuild("".join(messages.splitlines(keepends=True)[:FIRST_LINES]))
    sys.stderr.write(messages)


def build(tools: Tools, job: Job) -> None:
    """g++ knows nothing of what a kernel may call, so with `asks_nvcc` nvcc has the first word."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        nvcc = start_nvcc(tools, job, scratch) if job.asks_nvcc else None
        try:
            compile_for_practice(tools, job, preprocessed(tools, job, scratch), scratch)
        except DoesNotBuild as failure:
            if not nvcc:
                raise
            names = unknown_names(str(failure))
            raise Lacks(names or f"something in this file. g++ says:\n{failure}") from None
        finally:
            if nvcc:
                require_nvcc(nvcc, job)


def expanded(arguments: list[str]) -> Iterator[str]:
    rest = iter(arguments)
    for argument in rest:
        if argument == "--options-file":
            yield from shlex.split(Path(next(rest)).read_text("utf-8"))
        else:
            yield argument


def job_of(nvcc_arguments: list[str]) -> Job:
    job, rest = Job(), expanded(nvcc_arguments)
    for argument in rest:
        if argument == "-c":
            job.source = os.path.abspath(next(rest))
        elif argument == "-o":
            job.output = next(rest)
        elif argument in ("-MT", "-MF"):
            job.dependencies += ["-MD", argument, next(rest)]
        elif argument.startswith("-I"):
            job.includes.append(os.path.abspath(argument[2:]))
        elif argument.startswith("-isystem"):
            job.system_includes.append(argument.partition("=")[2] or next(rest))
        elif argument.startswith("-D") and argument != OWN_MACRO:
            job.macros.append(argument[2:])
        elif argument == "--Werror=cross-execution-space-call":
            job.asks_nvcc = True
    return job


def main() -> int:
    job = job_of(sys.argv[3:])
    try:
        build(Tools.read(Path(sys.argv[1])), job)
    except DoesNotBuild as failure:
        sys.stderr.write(str(failure))
        return 1
    except Lacks as feature:
        print(f"practice GPU: it lacks {feature}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
