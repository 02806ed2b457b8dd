"""Builds one CUDA file for the practice GPU, runs it, and reports the mistakes that it saw.

The status is 0 for no finding, and 1 for a finding or a failed program. It is 2 if the file can't
be built, uses something that the practice GPU lacks, or passes one of its limits.
"""

from __future__ import annotations

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import translate
from source import Lacks
from translate import DoesNotBuild, Job, Tools

KINDS = ["repeat", "seeding", "race", "bounds", "memory", "barrier", "launch"]
STEP_LIMIT = 10**9
CLOCKS = re.compile(rb"cudaEventElapsedTime|_clock3now|\0clock(_gettime)?\0|gettimeofday|_wtime")
# The library's headers whose code is compiled. All its others need nothing linked.
COMPILED = re.compile(
    rb'#\s*include\s*[<"]gpurand/(gpurand\.h|(fill|rows|tables|weights|dropout|target)\.hpp)'
)
CURAND_HOST_CALL = re.compile(rb"\bcurand(Create|Get|Generate)|[<\"]curand\.h")
CLEAN, FOUND, REFUSED = 0, 1, 2


def say(text: str) -> None:
    print(f"practice GPU: {text}", file=sys.stderr)


def read_arguments(words: list[str], command: str, description: str | None) -> argparse.Namespace:
    """For ./course try, and for ./course run FILE, which passes its words on to this script."""
    parser = argparse.ArgumentParser(
        prog=f"./course {command}",
        usage="%(prog)s FILE.cu [OPTIONS] [-- THE PROGRAM'S ARGUMENTS]",
        description=description,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE.cu")
    add("-I", dest="includes", action="append", default=[], metavar="DIR", help="for headers")
    add("-D", dest="macros", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")
    add("--cpu", action="store_true", help="use the practice GPU, as ./course try always does")
    add("--allow", action="append", default=[], choices=KINDS, metavar="KIND",
        help=f"keep quiet about one of: {', '.join(KINDS)}")  # fmt: skip
    add("--picture", type=Path, metavar="FILE", help="draw who wrote what, as .png, .svg or .jpg")
    add("--gdb", action="store_true", help="build without optimisation, and start gdb on it")
    add("--no-limit", action="store_true", help=f"go on past {STEP_LIMIT:,} steps")
    add("--tools", type=Path, help=argparse.SUPPRESS)  # without it, only the arguments are checked
    add("--course-include", action="append", default=[], help=argparse.SUPPRESS)
    add("--library", type=Path, help=argparse.SUPPRESS)
    split = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_args(words[:split])
    arguments.rest = words[split + 1 :]

    if not arguments.file.is_file():
        parser.error(f"no file '{arguments.file}'")
    if not os.access(arguments.file, os.R_OK):
        parser.error(f"cannot read '{arguments.file}'")
    for text in [os.path.abspath(arguments.file), *arguments.includes, *arguments.macros]:
        if "\n" in text or ('"' in text and text not in arguments.macros):
            parser.error(f"a compiler can't take a line end, or a path with a quote: {text!r}")
    for folder in arguments.includes:
        if not os.path.isdir(folder):
            parser.error(f"no folder '{folder}'")
    if picture := arguments.picture:
        if picture.suffix.lower() not in (".png", ".svg", ".jpg", ".jpeg"):
            parser.error(f"the picture '{picture}' must end in .png, .svg or .jpg")
        if picture.is_dir() or not os.access(picture.parent, os.W_OK):
            parser.error(f"cannot write the picture '{picture}'")
    return arguments


def uses_library(arguments: argparse.Namespace) -> bool:
    has_stand_in = any(Path(x).resolve().match("gpurand/curand") for x in arguments.includes)
    source = arguments.file.read_bytes()
    return bool(COMPILED.search(source) or (has_stand_in and CURAND_HOST_CALL.search(source)))


def name_targets(arguments: argparse.Namespace) -> int:
    """Tells ./course what to build first."""
    if uses_library(arguments):
        print("gpurand_c_static")
    return CLEAN


def job_for(arguments: argparse.Namespace, output: Path) -> Job:
    job = Job(os.path.abspath(arguments.file), str(output), asks_nvcc=True)
    job.includes = [*map(os.path.abspath, arguments.includes), *arguments.course_include]
    job.macros = arguments.macros
    job.code_flags = ["-O0", "-g"] if arguments.gdb else job.code_flags
    return job


def compile_c(tools: Tools, job: Job) -> None:
    """C has no kernels, so there is nothing to translate."""
    command = [tools.cxx, "-x", "c", "-c", *job.code_flags, job.source, "-o", job.output]
    command += [f"-I{folder}" for folder in [*job.includes, *tools.toolkit_includes]]
    compiled = translate.run([*command, *(f"-D{macro}" for macro in job.macros)])
    translate.require(compiled)
    sys.stderr.write(translate.messages_of(compiled))


def build(arguments: argparse.Namespace, scratch: Path) -> Path:
    tools = Tools.read(arguments.tools)
    program = scratch / "program"
    job = job_for(arguments, scratch / "program.o")
    (compile_c if arguments.file.suffix == ".c" else translate.build)(tools, job)
    library = [str(arguments.library)] if uses_library(arguments) else []
    linked = translate.run([tools.cxx, job.output, *library, "-o", str(program), *tools.link])
    if linked.returncode != 0:
        messages = translate.messages_of(linked)
        if "undefined reference to `main'" in messages:
            raise DoesNotBuild(f"{arguments.file}: error: there is no main function\n")
        names = translate.unknown_names(messages)
        raise Lacks(names) if names else DoesNotBuild(messages)
    return program


def run(command: list[str], settings: dict[str, str]) -> int:
    """Ctrl-C reaches the program by itself, and it says where its kernel was."""
    with subprocess.Popen(command, env={**os.environ, **settings}) as program:
        signal.signal(signal.SIGINT, lambda number, _: program.send_signal(number))
        signal.signal(signal.SIGTERM, lambda number, _: program.send_signal(number))
        return program.wait()


def try_file(arguments: argparse.Namespace, scratch: Path) -> int:
    command = [str(build(arguments, scratch)), *arguments.rest]
    status_file, data = scratch / "status", scratch / "picture"
    settings = {"PRACTICE_GPU_STATUS": str(status_file)}
    settings["PRACTICE_GPU_ALLOW"] = " ".join(arguments.allow)
    if not arguments.no_limit:
        settings["PRACTICE_GPU_STEPS"] = str(STEP_LIMIT)
    if arguments.picture:
        settings["PRACTICE_GPU_PICTURE"] = str(data)
    if arguments.gdb:
        command = ["gdb", "--quiet", "--args", *command]

    if CLOCKS.search((scratch / "program.o").read_bytes()):
        say("this program reads a clock. Its times are a CPU's, and say nothing about a card.")
    own_status = run(command, settings)
    status = int(status_file.read_text()) if status_file.exists() else CLEAN
    if own_status < 0:
        say(f'the program ended with the signal "{signal.strsignal(-own_status)}".')
    elif status == CLEAN and not arguments.gdb:
        say("no findings." if own_status == 0 else f"no findings, but the status was {own_status}.")
    if arguments.picture and status != REFUSED:
        if not data.exists():
            say("there is no picture, because no kernel stored anything in device memory.")
            return status or REFUSED
        import picture  # only now, since it needs matplotlib

        picture.save(data, arguments.picture)
        say(f"the picture is in {arguments.picture}.")
    return status or (FOUND if own_status != 0 else CLEAN)


def main() -> int:
    arguments = read_arguments(sys.argv[1:], "try", __doc__)
    if not arguments.tools:
        return name_targets(arguments)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return try_file(arguments, Path(scratch))
    except DoesNotBuild as failure:
        sys.stderr.write(str(failure))
        say(f"{arguments.file} does not build. Start with the first error above.")
    except Lacks as feature:
        say(f"it lacks {feature}. That needs a card.")
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return REFUSED


if __name__ == "__main__":
    sys.exit(main())
