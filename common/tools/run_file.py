"""Builds one CUDA, C++ or C file, and runs it: on your card if that works, and otherwise on the
practice GPU, as ./course try does. The options that only the practice GPU has also choose it.

The status is 0 for success, and 1 for a finding or a failed program. It is 2 if the file can't be
built or run.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "practice_gpu/compiler"))
import translate
import try_file
from try_file import CLEAN, FOUND, REFUSED

MISREAD = re.compile(r"""[$`\\"',]""")  # by nvcc, or by the shell to which it hands its arguments


def say(text: str) -> None:
    print(f"course: {text}", file=sys.stderr)


def code_for(architecture: str) -> list[str]:
    """From CMake's words: 86-real is machine code, 86-virtual is PTX, and 86 is both."""
    if architecture.startswith("all"):
        return [f"-arch={architecture}"]
    number, _, kind = architecture.partition("-")
    forms = {"real": ["sm"], "virtual": ["compute"], "": ["sm", "compute"]}[kind]
    return [f"-gencode=arch=compute_{number},code={form}_{number}" for form in forms]


def users_words(job: translate.Job, scratch: Path) -> list[str]:
    """As a person would type them, unless nvcc would misread one."""
    words = [*(f"-I{x}" for x in job.includes), *(f"-D{x}" for x in job.macros), job.source]
    if any(MISREAD.search(word) for word in [*words, os.path.realpath(job.source)]):
        return translate.shielded(job, scratch, ".c" if job.source.endswith(".c") else ".cu")
    return words


def nvcc_command(arguments: argparse.Namespace, program: Path) -> list[str]:
    card = json.loads(arguments.tools.read_text("utf-8"))  # common/tools/CMakeLists.txt writes it
    command = [card["nvcc"], "-ccbin", card["host_compiler"], "-O2", "-Wno-deprecated-gpu-targets"]
    command += [word for each in card["architectures"].split(";") for word in code_for(each)]
    if arguments.file.suffix != ".c":  # the language that the practice GPU accepts
        command += ["-x", "cu", "-std=c++17", "--extended-lambda", "--expt-relaxed-constexpr"]
    command += users_words(try_file.job_for(arguments, program), program.parent)
    if try_file.uses_library(arguments):
        command += [f"-L{arguments.library.parent}", f"-l:{arguments.library.name}"]
    curand = card["curand_folder"]  # the loader doesn't know the private toolkit's
    return [*command, f"-L{curand}", "-lcurand", f'-Xlinker=-rpath="{curand}"', "-o", str(program)]


def run_on_card(arguments: argparse.Namespace, program: Path) -> int:
    command = nvcc_command(arguments, program)
    say(shlex.join(command))
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode != 0:
        say(f"{arguments.file} does not build. Start with the first error above.")
        return REFUSED
    status = try_file.run([str(program), *arguments.rest], {})
    if status < 0:
        say(f'the program ended with the signal "{signal.strsignal(-status)}".')
    elif status > 0:
        say(f"the program's status was {status}.")
    return FOUND if status else CLEAN


def main() -> int:
    arguments = try_file.read_arguments(sys.argv[1:], "run", __doc__)
    if not arguments.tools:
        return try_file.name_targets(arguments)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return run_on_card(arguments, Path(scratch, "program"))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
