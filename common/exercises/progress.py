"""How far the learner has got with each exercise, as a list to read or as JSON."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby

from exercise_build import EXTRA, LAB, LESSON, MAIN, ROUTES, Build, Exercise, Run, failed_check
from names import SUCCESS

DONE, TO_DO = "done", "to do"
HEADINGS = {
    MAIN: "The main path",
    LESSON: "Beside it: a lesson that no other needs",
    LAB: "Beside it: labs, of an hour or more each",
    EXTRA: "Beside it: extras, which need more maths than the course teaches",
}
SCORE = re.compile(r"^Score: ([\d.]+) points(?:, which is (\w+))?", re.MULTILINE)
CLOSING = "The main path is done. It closes with docs/is-my-program-right.md"


def main_path_first(exercises: list[Exercise]) -> list[Exercise]:
    return sorted(exercises, key=lambda exercise: ROUTES.index(exercise.route))


@dataclass
class Standing:
    exercise: Exercise
    state: str
    edited: bool
    builds: bool | None = None  # None where nothing was compiled
    stages_passed: int = 0
    failed_check: str | None = None
    score: float | None = None  # of the capstone, from its last stage on
    medal: str | None = None

    def record(self, run: Run) -> None:
        """Takes in what the checker printed."""
        if scored := SCORE.search(run.output):
            self.score, self.medal = float(scored[1]), scored[2]
        if run.status == SUCCESS:
            self.state, self.stages_passed = DONE, self.exercise.stages
            return
        self.failed_check = failed_check(run.output)
        begun = re.findall(r"^Stage (\d+) of \d+: ", run.output, re.MULTILINE)
        self.stages_passed = int(begun[-1]) - 1 if begun else 0

    def line(self) -> str:
        notes = []
        if self.exercise.stages:
            notes.append(f"{self.stages_passed} of {self.exercise.stages} stages passed")
        if self.score is not None:
            notes.append(f"{self.score} points, {self.medal or 'no medal'}")
        if self.builds is False:
            notes.append("does not build")
        note = f" ({'; '.join(notes)})" if notes else ""
        return f"  {self.state:<7}{self.exercise.name}{note}"


def grade_all(build: Build, standings: list[Standing]) -> list[Standing]:
    """Returns those that passed, and ran work on the device."""
    for_card = []
    all_built = build.compile([standing.exercise for standing in standings])[0]
    for standing in standings:  # one compile error must not hide the others
        standing.state, standing.stages_passed = TO_DO, 0
        standing.builds = all_built or build.compile([standing.exercise])[0]
        if standing.builds:
            run = build.run(standing.exercise, subprocess.PIPE)
            standing.record(run)
            if standing.state == DONE and run.used_device:
                for_card.append(standing)
    return for_card


class Progress:
    """Untouched starters are not built. Edited ones are graded afresh, so nothing goes stale."""

    def __init__(self, practice: Build, card: Build | None) -> None:
        self.standings = [Standing(e, TO_DO, not e.is_untouched()) for e in practice.exercises]
        edited = [standing for standing in self.standings if standing.edited]
        if not edited:
            return
        print(f"Grading what you have edited ({len(edited)}) ...", file=sys.stderr)
        for_card = grade_all(practice, edited)
        if card and for_card:
            print(f"Checking values on your card ({len(for_card)}) ...", file=sys.stderr)
            grade_all(card, for_card)

    def having(self, state: str) -> list[Exercise]:
        return [standing.exercise for standing in self.standings if standing.state == state]

    def next(self) -> Exercise | None:
        return next(iter(main_path_first(self.having(TO_DO))), None)

    def text(self) -> str:
        lines: list[str] = []
        for route, heading in HEADINGS.items():
            listed = [standing for standing in self.standings if standing.exercise.route == route]
            done = sum(standing.state == DONE for standing in listed)
            lines += [f"{heading} ({done} of {len(listed)} done)"] if listed else []
            for lesson, of_lesson in groupby(listed, lambda standing: standing.exercise.lesson):
                for place, standing in enumerate(of_lesson):
                    lines.append(f"  {lesson if place == 0 else '':<20}{standing.line()}")
            lines += [""] if listed else []
        lines.append(f"{len(self.having(DONE))} done, {len(self.having(TO_DO))} to do.")
        first = self.next()
        if first is None or first.route != MAIN:
            lines.append(CLOSING)
        if first:
            lines.append(f"Next: read {first.path}/README.md, then run ./course check {first.name}")
        return "\n".join(lines)

    def as_json(self) -> str:
        """README.md describes each field. Scripts read them, so add fields, but rename none."""
        first = self.next()
        exercises = [
            {
                "name": standing.exercise.name,
                "lesson": standing.exercise.lesson,
                "kind": "lab" if standing.exercise.stages else "exercise",
                "state": standing.state,
                "needs_gpu": False,
                "edited": standing.edited,
                "builds": standing.builds,
                "failed_check": standing.failed_check,
                "stages": standing.exercise.stages,
                "stages_passed": standing.stages_passed,
                "main_path": standing.exercise.route == MAIN,
                "score": standing.score,
                "medal": standing.medal,
            }
            for standing in self.standings
        ]
        summary = {
            "format": 1,
            "done": len(self.having(DONE)),
            "to_do": len(self.having(TO_DO)),
            "waiting_for_gpu": 0,
            "gpu_problem": None,
            "next": first.name if first else None,
        }
        return json.dumps({**summary, "exercises": exercises}, indent=2)
