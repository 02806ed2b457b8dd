"""Format, lint and type checks of the given files and folders, or of the whole course.

clang-tidy and mypy are the slow ones, so they check only what changed since they last passed.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

from lint_cache import CleanSources

ROOT = Path(__file__).resolve().parents[2]
SOURCES = {".c": "c", ".cpp": "c++", ".cu": "cuda"}
HEADERS = {".h", ".hpp", ".cuh"}  # clang-tidy reads these through the sources
SCRIPTS = {ROOT / "course", ROOT / ".ci/run"}
# What clang needs from a compile command. The rest may be nvcc's or gcc's own.
PREPROCESSOR_FLAG = re.compile(r"(-I|-D|-isystem)=?(.*)")
# Where one of these is not installed, the build leaves out the sources that include it.
OPTIONAL_HEADER = re.compile(r"^#include <(mpi\.h|nanobind/.*|cuda/std/random)>", re.MULTILINE)
# With -H, clang names each header that it reads, after a dot for each level of nesting.
INCLUDED_HEADER = re.compile(r"^\.+ (.*)\n", re.MULTILINE)
WARNINGS = ["-Wall", "-Wextra"]
HOST_WARNINGS = ["-Wpedantic", "-Wshadow", "-Wconversion", "-Wno-sign-conversion"]
# Each assertion doubles the paths through a function. By default the static analyser follows
# them for 225,000 steps, which is most of lint's time.
ANALYSIS = "max-nodes=20000"
ANALYSIS_OF_TESTS = "max-nodes=10000,mode=shallow"


def course_files(folder: Path) -> Iterator[Path]:
    """All but the builds and caches. A download of the course has no git to ask."""
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            yield path
        elif not (path / "CMakeCache.txt").exists():
            if path.name in (".ci", ".github") or not path.name.startswith((".", "__")):
                yield from course_files(path)


def preprocessor_flags(words: list[str], directory: Path) -> Iterator[str]:
    rest = iter(words)
    for word in rest:
        if word == "--options-file":
            yield from preprocessor_flags(
                shlex.split((directory / next(rest)).read_text()), directory
            )
        elif flag := PREPROCESSOR_FLAG.fullmatch(word):
            yield flag[1] + (flag[2] or next(rest))


class Clang:
    """Clang's command line for any source, since it cannot use nvcc's from the build."""

    def __init__(self, builds: list[Path], nvcc: str) -> None:
        self.flags = {
            Path(entry["file"]).resolve(): list(
                preprocessor_flags(shlex.split(entry["command"]), Path(entry["directory"]))
            )
            for build in reversed(builds)
            for entry in json.loads((build / "compile_commands.json").read_text())
        }
        every_flag = dict.fromkeys(flag for flags in self.flags.values() for flag in flags)
        # The headers of the practice GPU and of the stand-in for cuRAND would hide the toolkit's.
        unwanted = re.compile("-D|.*/practice_gpu/|.*/gpurand/curand$")
        self.every_include = [flag for flag in every_flag if not unwanted.match(flag)]
        # nvcc may be a link or a wrapper, so ask it where its toolkit is.
        plan = subprocess.run([nvcc, "--dryrun", "x.cu"], capture_output=True, text=True).stderr
        top = re.search(r"^#\$ TOP=(.*)", plan, re.MULTILINE)
        self.toolkit = Path(top[1] if top else "/usr/lib/cuda").resolve()  # Debian's has no TOP
        # CMake leaves out what a conda environment's own compiler finds by itself.
        prefixes = filter(None, os.environ.get("CMAKE_PREFIX_PATH", "").split(os.pathsep))
        self.implicit_includes = [f"-isystem{self.toolkit}/include/cccl"]
        self.implicit_includes += [f"-idirafter{prefix}/include" for prefix in prefixes]

    def missing_header(self, source: Path) -> str | None:
        optional = OPTIONAL_HEADER.search(source.read_text(errors="replace"))
        return optional[1] if optional and source not in self.flags else None

    def command(self, source: Path) -> list[str]:
        language = SOURCES[source.suffix]
        # A file that only a test compiles is not in the build.
        # The sources of a group that is compiled as one file have the flags of their neighbours.
        known = self.flags.get(source) or self.flags.get(source.with_name("cuda_queued.cpp"))
        # A solution is in grading/, and its exercise's headers are one folder up.
        guessed = [f"-I{source.parent.parent}", *self.every_include]
        flags = ["-x", language, *(known or guessed), *WARNINGS]
        if source.match("kernel_*/exercise.cu"):  # a puzzle's kernel is empty
            flags.append("-Wno-unused-parameter")
        analysis = ANALYSIS_OF_TESTS if is_test(source) else ANALYSIS
        flags += [*self.implicit_includes, "-Xclang", "-analyzer-config", "-Xclang", analysis]
        if language == "c":
            return [*flags, "-std=c99", *HOST_WARNINGS]
        if language == "c++":
            return [*flags, "-std=c++17", "-fopenmp", *HOST_WARNINGS]
        cuda = ["--cuda-host-only", "-nocudalib", "-Wno-unknown-cuda-version"]
        return [*flags, "-std=c++17", *cuda, f"--cuda-path={self.toolkit}"]


def is_test(path: Path) -> bool:
    return "tests" in path.parts[-3:] or "test" in path.stem.split("_")


def quick_checks(files: list[Path], cache: Path) -> Iterator[list[str]]:
    """The commands of every tool but clang-tidy."""

    def over(command: list[str], chosen: list[Path]) -> list[list[str]]:
        return [[*command, *map(str, chosen)]] if chosen else []

    sources = [file for file in files if file.suffix in SOURCES]
    headers = [file for file in files if file.suffix in HEADERS]
    python = [file for file in files if file.suffix == ".py"]
    shell = [file for file in files if file.suffix == ".sh" or file in SCRIPTS]
    web = [file for file in files if file.suffix in (".js", ".css")]
    lua = [file for file in files if file.suffix == ".lua"]
    fortran = [file for file in files if file.suffix == ".f90"]
    workflows = [file for file in files if file.parent == ROOT / ".github/workflows"]

    yield from over(["clang-format", "--dry-run", "--Werror"], sources + headers)
    yield from over(["shellcheck", "--external-sources"], shell)
    yield from over(["actionlint"], workflows)
    yield from over(["biome", "check", "--error-on-warnings"], web)
    yield from over(["selene", "--config", "docs/workshop/selene.toml"], lua)
    yield from over(["fortitude", "check"], fortran)
    yield from over(["ruff", "check", "--no-cache"], python)
    yield from over(["ruff", "format", "--no-cache", "--diff"], python)
    # A folder at a time, because each is a separate program and module names may repeat.
    for folder in sorted({file.parent for file in python}):
        typed = [file for file in python if file.parent == folder and not is_test(file)]
        own_cache = cache / "mypy" / "-".join(folder.parts[len(ROOT.parts) :])
        yield from over(["mypy", f"--cache-dir={own_cache}"], typed)


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def passes(result: subprocess.CompletedProcess[str]) -> bool:
    if result.returncode != 0:
        print(f"FAIL {result.args[0]}\n{INCLUDED_HEADER.sub('', result.stdout)}", flush=True)
    return result.returncode == 0


def is_tidy(source: Path, flags: list[str], clean: CleanSources) -> bool:
    started = time.time()
    result = run(["clang-tidy", "--quiet", str(source), "--", *flags, "-H"])
    if result.returncode == 0:
        clean.add(source, flags, INCLUDED_HEADER.findall(result.stdout), started)
    return passes(result)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", type=Path, required=True, help="the folder of the linters")
    parser.add_argument("--cache", type=Path, required=True, help="where to note what has passed")
    parser.add_argument(
        "--build",
        type=Path,
        action="append",
        required=True,
        help="configured builds; the first one that has a file gives its flags",
    )
    parser.add_argument("--nvcc", required=True, help="the nvcc of that build")
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], metavar="FILE")
    arguments = parser.parse_args()

    paths = [path.resolve() for path in arguments.paths]
    files = [file for path in paths for file in (course_files(path) if path.is_dir() else [path])]
    commands = list(quick_checks(files, arguments.cache))
    if not commands:
        parser.exit(2, "lint: none of these is in a language that the course has a linter for\n")

    clang = Clang(arguments.build, arguments.nvcc)
    os.environ["PATH"] = f"{arguments.tools}{os.pathsep}{os.environ['PATH']}"
    sources = {file: clang.command(file) for file in files if file.suffix in SOURCES}
    for source in list(sources):
        if header := clang.missing_header(source):
            print(f"SKIP clang-tidy on {source.name}, since {header} is not installed")
            del sources[source]
    version = run(["clang-tidy", "--version"]).stdout
    clean = CleanSources(arguments.cache / "clang-tidy", ROOT, version)
    changed = [source for source, flags in sources.items() if not clean.has(source, flags)]

    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or 1)) as pool:
        results = [*pool.map(lambda command: passes(run(command)), commands)]
        results += pool.map(lambda source: is_tidy(source, sources[source], clean), changed)
    print(f"Lint: {sum(results)} of {len(results)} checks are clean.")
    print(f"Sources that passed before and have not changed: {len(sources) - len(changed)}.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
