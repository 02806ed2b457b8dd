"""Grades one exercise, and tells the learner what happened."""

from __future__ import annotations

import signal
import sys
from pathlib import Path

from exercise_build import TIMED_OUT, Build, Exercise
from names import BAD_INPUT, FAILED, SUCCESS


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
    if status == SUCCESS:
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
        if "undefined reference" in messages:
            print("      The checker needs its functions' names and parameters as they were.")
        if "inside a host function" in messages or "calling a __device__ function" in messages:
            print("      A function that uses atomics, barriers or shared memory must be marked")
            print("      __device__ alone. Delete its __host__.")
        print(start_over)
        return FAILED, False

    run = build.run(exercise, None, picture)
    if run.status == SUCCESS:
        return SUCCESS, run.used_device
    if run.status == BAD_INPUT:  # the practice GPU has said what it lacks
        print("This answer cannot be graded as it is. The line above says why.")
        return BAD_INPUT, False
    if run.status == FAILED:
        print(f"To read hint N here: ./course hint {exercise.name} N")
    elif run.status == TIMED_OUT:
        print(f"FAIL  the program did not end (an endless loop?). {start_over}")
    else:
        cause = signal.strsignal(-run.status) if run.status < 0 else f"status {run.status}"
        print(f"FAIL  the program ended outside a check ({cause}). {start_over}")
    return FAILED, False
