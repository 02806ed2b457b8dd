"""Tests of the checkers: the starters fail, wrong answers fail, and right answers pass."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Callable, Iterator

import other_answers
from exercise_build import Build, Exercise, Run, failed_check
from names import FAILED, SUCCESS, Unusable

# After a finding of these kinds, nothing says which values a card gives.
UNPREDICTABLE = re.compile(r"^ +finding: (race|bounds|memory|barrier)", re.MULTILINE)
MOST_AT_ONCE = 8  # on a card, each run holds a context of some hundreds of megabytes


@dataclass
class Case:
    """A starter or another answer."""

    exercise: Exercise
    subject: str
    fails: str | None  # the claim of the check that must reject it
    run_in: Callable[[Build], Run]


def fault(claim: str | None, run: Run) -> str | None:
    """What is wrong with a run that should fail the check `claim`, or pass if there is none."""
    if run.status != (FAILED if claim else SUCCESS) or failed_check(run.output) != claim:
        wanted = f"fail '{claim}'" if claim else "pass"
        return f"it should {wanted}, but ended with status {run.status} after:\n{run.output}"
    if "expected  the code to return" in run.output:
        return f"it crashes or hangs:\n{run.output}"
    return None


def card_may_differ(claim: str | None, on_practice: Run, on_card: Run) -> bool:
    """Whether it took the practice GPU to reject this answer, or to reject it at that check."""
    return on_card.status in (SUCCESS, FAILED) and (
        "expected  no finding" in on_practice.output
        or UNPREDICTABLE.search(on_practice.output) is not None
        or f"\nskip  {claim} (" in on_card.output
    )


def runs_of(cases: list[Case], build: Build) -> Iterator[Run]:
    with ThreadPoolExecutor(min(MOST_AT_ONCE, len(os.sched_getaffinity(0)))) as pool:
        yield from pool.map(lambda case: case.run_in(build), cases)


def prove(
    practice: Build,
    card: Build | None,
    cases: list[Case],
    compile_in: Callable[[Build, list[Exercise]], tuple[bool, str]],
    summary: str,
) -> int:
    if not card and os.environ.get("COURSE_REQUIRE_GPU") == "1":
        print("A card is required, and none works. See ./course doctor")
        return FAILED

    def builds(build: Build, chosen: list[Case], place: str) -> bool:
        exercises = list(dict.fromkeys(case.exercise for case in chosen))
        print(f"Building {len(exercises)} exercises for {place} ...", file=sys.stderr)
        built, messages = compile_in(build, exercises)
        print(messages, end="" if built else "One of them does not build.\n", file=sys.stderr)
        return built

    outcomes = []

    def report(case: Case, problem: str | None, outcome: str) -> None:
        outcomes.append(problem is None)
        print(
            f"WRONG  {case.subject}: {problem}" if problem else f"ok     {case.subject} {outcome}"
        )

    if not builds(practice, cases, "the practice GPU"):
        return FAILED
    on_device = []
    for case, run in zip(cases, runs_of(cases, practice)):
        report(case, fault(case.fails, run), "is rejected" if case.fails else "passes")
        if run.used_device:
            on_device.append((case, run))

    if card and on_device:
        for_card = [case for case, _ in on_device]
        if not builds(card, for_card, "the card"):
            return FAILED
        for (case, on_practice), on_card in zip(on_device, runs_of(for_card, card)):
            problem = fault(case.fails, on_card)
            if problem and card_may_differ(case.fails, on_practice, on_card):
                print(f"       {case.subject} takes the practice GPU to expose")
            else:
                outcome = "is rejected on the card" if case.fails else "passes on the card"
                report(case, problem and f"on the card, {problem}", outcome)

    print(f"{summary.format(outcomes.count(True))} as they should, {outcomes.count(False)} wrong.")
    return SUCCESS if all(outcomes) else FAILED


def starter_of(exercise: Exercise) -> Case:
    claim = failed_check((exercise.folder / "README.md").read_text("utf-8"))
    if claim is None:
        raise Unusable(f"The README of {exercise.name} shows no FAIL line.")
    return Case(exercise, exercise.name, claim, lambda build: build.run(exercise, subprocess.PIPE))


def prove_starters_fail(practice: Build, card: Build | None) -> int:
    changed = [e.name for e in practice.exercises if not e.is_untouched()]
    if changed:
        print(f"Not as shipped: {', '.join(changed)}. Restore them, or record new starters with")
        print("  sha256sum 0*/exercises/*/exercise.cu > common/exercises/starters.sha256")
        return FAILED
    cases = [starter_of(exercise) for exercise in practice.exercises]
    return prove(practice, card, cases, Build.compile, "Starters: {} fail")


def answer_of(exercise: Exercise, number: int, answer: other_answers.Answer) -> Case:
    subject = f"{exercise.name}, with {answer.title},"
    return Case(exercise, subject, answer.fails, lambda build: build.run_answer(exercise, number))


def prove_other_answers(practice: Build, card: Build | None, only: Exercise | None) -> int:
    cases = [
        answer_of(exercise, number, answer)
        for exercise in ([only] if only else practice.exercises)
        if (exercise.folder / other_answers.FILE).is_file()
        for number, answer in enumerate(other_answers.read(exercise.folder)[1])
    ]
    if not cases:
        raise Unusable(f"There is no {other_answers.FILE} to try.")
    return prove(practice, card, cases, Build.compile_answers, "Other answers: {} pass or fail")
