#!/usr/bin/env python3
"""Grades one exercise, or lists progress. It builds what it needs in a configured build folder."""

from __future__ import annotations

import argparse
import difflib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from exercise_build import NEEDS_GPU, TIMED_OUT, Build, Exercise, Unusable, digest

SUCCESS, FAILED, BAD_INPUT = 0, 1, 2
DONE, TO_DO, GPU_ONLY = "done", "to do", "needs a GPU"
STARTERS = Path(__file__).with_name("starters.sha256")


def is_untouched(exercise: Exercise) -> bool:
    """Whether exercise.cu is the starter as shipped, which is known to fail."""
    return f"{digest(exercise.source)}  {exercise.path}/exercise.cu" in STARTERS.read_text("utf-8")


def find(typed: str, exercises: list[Exercise]) -> Exercise:
    """Takes a name in any case, with dashes or spaces, or any path through its folder."""
    by_name = {exercise.name: exercise for exercise in exercises}
    parts = [re.sub(r"[-\s]+", "_", part.strip().lower()) for part in Path(typed).parts]
    for part in reversed(parts):
        if part in by_name:
            return by_name[part]

    wanted = parts[-1] if parts else ""
    lessons = {part.zfill(2) for part in parts}
    near = (
        [e.name for e in exercises if lessons & {e.lesson, e.lesson[:2]}]
        or [name for name in by_name if wanted and wanted in name]
        or difflib.get_close_matches(wanted, by_name, cutoff=0.5)
    )
    advice = f"Did you mean {' or '.join(near)}?" if near else "./course check lists them."
    raise Unusable(f"There is no exercise {typed!r}. {advice}")


def grade(build: Build, exercise: Exercise) -> int:
    restore = f"git restore {exercise.path}/exercise.cu"
    if not exercise.source.is_file():
        print(f"FAIL  exercise.cu is missing. To get it back: {restore}")
        return FAILED
    print(f"Building {exercise.name} ...", file=sys.stderr)
    built, messages = build.compile([exercise])
    print(messages, end="", file=sys.stderr)
    if not built:
        print("FAIL  exercise.cu does not build. Start with the first error above.")
        if "undefined reference" in messages:
            print("      The checker needs its functions' names and parameters as they were.")
        print(f"To start over: {restore}")
        return FAILED

    status, _ = build.run(exercise, output=None)
    if status == SUCCESS:
        print(f"Solved. Compare yours with {exercise.path}/solution.cu")
        print("./course check names the next exercise.")
        return SUCCESS
    if status == NEEDS_GPU:
        print("It compiles, but cannot be graded here. ./course doctor says what to do.")
        return BAD_INPUT
    if status == TIMED_OUT:
        print(f"FAIL  the program did not end (an endless loop?). To start over: {restore}")
    elif status != FAILED:
        cause = signal.strsignal(-status) if status < 0 else f"status {status}"
        print(f"FAIL  the program ended outside a check ({cause}). To start over: {restore}")
    return FAILED


def list_progress(build: Build) -> int:
    """Untouched starters are not built. Edited ones are graded afresh, so nothing goes stale."""
    no_gpu = build.gpu_problem()
    gradable = [e for e in build.exercises if not (e.needs_gpu and no_gpu)]
    edited = [e for e in gradable if not is_untouched(e)]
    if edited:
        print(f"Grading what you have edited ({len(edited)}) ...", file=sys.stderr)
    built = edited
    if edited and not build.compile(edited)[0]:  # one compile error must not hide the others
        built = [e for e in edited if build.compile([e])[0]]
    done = [e for e in built if build.run(e, subprocess.DEVNULL)[0] == SUCCESS]
    to_do = [e for e in gradable if e not in done]

    lesson = None
    for exercise in build.exercises:
        if exercise.lesson != lesson:
            lesson = exercise.lesson
            print(lesson)
        state = DONE if exercise in done else TO_DO if exercise in to_do else GPU_ONLY
        note = " (does not build)" if exercise in edited and exercise not in built else ""
        print(f"  {state:<13}{exercise.name}{note}")

    waiting = len(build.exercises) - len(gradable)
    rest = f", {waiting} waiting for a GPU ({no_gpu})" if waiting else ""
    print(f"\n{len(done)} done, {len(to_do)} to do{rest}.")
    if to_do:
        print(f"Next: read {to_do[0].path}/README.md, then run ./course check {to_do[0].name}")
    return SUCCESS


def failed_check(output: str) -> str | None:
    match = re.search(r"^FAIL  (.+)$", output, re.MULTILINE)
    return match[1] if match else None


def starter_fault(build: Build, exercise: Exercise) -> str | None:
    """What is wrong with a starter, if it does not fail as its README says."""
    named = failed_check((exercise.folder / "README.md").read_text("utf-8"))
    if named is None:
        return "its README shows no FAIL line"
    status, output = build.run(exercise, subprocess.PIPE)
    if status != FAILED or failed_check(output) != named:
        return f"it should fail '{named}', but ended with status {status} after:\n{output}"
    if "expected  the code to return" in output:
        return f"it crashes or hangs:\n{output}"
    return None


def prove_starters_fail(build: Build) -> int:
    changed = [e.name for e in build.exercises if not is_untouched(e)]
    if changed:
        print(f"Not as shipped: {', '.join(changed)}. Restore them, or record new starters with")
        print("  sha256sum 0*/exercises/*/exercise.cu > common/exercises/starters.sha256")
        return FAILED
    no_gpu = build.gpu_problem()
    if no_gpu and os.environ.get("COURSE_REQUIRE_GPU") == "1":
        print(f"A GPU is required: {no_gpu}")
        return FAILED
    print(f"Building {len(build.exercises)} starters ...", file=sys.stderr)
    built, messages = build.compile(build.exercises)
    print(messages, end="", file=sys.stderr)
    if not built:
        print("A starter does not build.")
        return FAILED

    proved = wrong = skipped = 0
    for exercise in build.exercises:
        if exercise.needs_gpu and no_gpu:
            skipped += 1
            print(f"skip   {exercise.name} compiles, and needs a GPU to run")
        elif fault := starter_fault(build, exercise):
            wrong += 1
            print(f"WRONG  {exercise.name}: {fault}")
        else:
            proved += 1
            print(f"ok     {exercise.name} fails its named check")
    print(f"Starters: {proved} fail as they should, {wrong} wrong, {skipped} skipped.")
    return FAILED if wrong else SUCCESS


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course check", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("exercise", nargs="?", help="a name or a path; without one, list progress")
    choice.add_argument(
        "--starters-fail",
        action="store_true",
        help="prove that each starter, as shipped, fails the check that its README shows",
    )
    arguments = parser.parse_args()
    try:
        build = Build(arguments.build)
        if arguments.starters_fail:
            return prove_starters_fail(build)
        if arguments.exercise is None:
            return list_progress(build)
        return grade(build, find(arguments.exercise, build.exercises))
    except (Unusable, OSError) as problem:
        print(problem, file=sys.stderr)
        return BAD_INPUT


if __name__ == "__main__":
    for quiet_end in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(quiet_end, signal.SIG_DFL)
    sys.exit(main())
