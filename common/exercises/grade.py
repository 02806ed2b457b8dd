"""Grades one exercise, and tells the learner what happened."""

from __future__ import annotations

import re
import signal
import sys
import textwrap
from pathlib import Path

from exercise_build import MAIN, TIMED_OUT, Build, Exercise
from names import BAD_INPUT, FAILED, SUCCESS

# For the compiler's messages that say least to a learner.
ADVICE = {
    "undefined reference": "The checker needs its functions' names and parameters as they were.",
    "inside a host function|calling a __device__ function": (
        "A function that uses atomics, barriers or shared memory must be marked __device__ alone. "
        "Delete its __host__."
    ),
    r"error.*\batomicAdd": (
        "atomicAdd takes the address of a counter, as in atomicAdd(&counts[k], 1). A counter of 64 "
        "bits must be an unsigned long long, and not a std::uint64_t."
    ),
    r"engine::engine.*deleted|deleted function.*engine::engine": (
        "The item of a gpurand::engine has 32 bits. Give it an unsigned, and not a std::size_t."
    ),
}


def grade(practice: Build, card: Build | None, exercise: Exercise, picture: Path | None) -> int:
    if not exercise.source.is_file():
        print(f"FAIL  exercise.cu is missing. To get it back: {restore(exercise)}")
        return FAILED
    print(f"Building {exercise.name} ...", file=sys.stderr)
    status, used_device = grade_in(practice, exercise, picture)
    if status == SUCCESS and used_device and card:
        print(f"\nBuilding {exercise.name} for your card ...", file=sys.stderr)
        status, _ = grade_in(card, exercise, None)
        if status != SUCCESS:
            print("It passes on the practice GPU, but your card has the last word.")
    if status == SUCCESS and exercise.stages and exercise.route == MAIN:
        print("Solved. The course closes with docs/is-my-program-right.md")  # gold is still to win
    elif status == SUCCESS:
        print(f"Solved. Compare yours with {exercise.path}/grading/solution.cu")
    return status


def restore(exercise: Exercise) -> str:
    return f"git restore {exercise.path}/exercise.cu"


def grade_in(build: Build, exercise: Exercise, picture: Path | None) -> tuple[int, bool]:
    """The status, and whether the answer ran work on the device."""
    start_over = f"To start over: {restore(exercise)}"
    built, messages = build.compile([exercise])
    print(messages, end="", file=sys.stderr)
    if not built:
        print("FAIL  exercise.cu does not build. Start with the first error above.")
        for pattern, advice in ADVICE.items():
            if re.search(pattern, messages):
                print(textwrap.indent(textwrap.fill(advice, 90), " " * 6))
        print(f"If you ever want to start over: {restore(exercise)}")
        return FAILED, False

    run = build.run(exercise, None, picture)
    if run.status == SUCCESS:
        return SUCCESS, run.used_device
    if run.status == BAD_INPUT:  # the practice GPU lacks something, or the picture failed
        print("The checker could not finish. The line above says why.")
        return BAD_INPUT, False
    if run.status == FAILED:
        print(f"To read hint N here: ./course hint {exercise.name} N")
    elif run.status == TIMED_OUT:
        print(f"FAIL  the program did not end (an endless loop?). {start_over}")
    else:
        cause = signal.strsignal(-run.status) if run.status < 0 else f"status {run.status}"
        print(f"FAIL  the program ended outside a check ({cause}). {start_over}")
    return FAILED, False
