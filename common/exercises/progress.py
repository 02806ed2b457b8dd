"""How far the learner has got with each exercise, as a list to read or as JSON."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from dataclasses import dataclass

from exercise_build import Build, Exercise, Run, failed_check
from names import SUCCESS

DONE, TO_DO = "done", "to do"


@dataclass
class Standing:
    exercise: Exercise
    state: str
    edited: bool
    builds: bool | None = None  # None where nothing was compiled
    stages_passed: int = 0
    failed_check: str | None = None

    def record(self, run: Run) -> None:
        """Takes in what the checker printed."""
        if run.status == SUCCESS:
            self.state, self.stages_passed = DONE, self.exercise.stages
            return
        self.failed_check = failed_check(run.output)
        begun = re.findall(r"^Stage (\d+) of \d+: ", run.output, re.MULTILINE)
        self.stages_passed = int(begun[-1]) - 1 if begun else 0

    def line(self) -> str:
        notes = []
        if self.exercise.stages:
            notes.append(f"lab, {self.stages_passed} of {self.exercise.stages} stages passed")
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

    def text(self) -> str:
        lines: list[str] = []
        for standing in self.standings:
            if standing.exercise.lesson not in lines:
                lines.append(standing.exercise.lesson)
            lines.append(standing.line())
        to_do = self.having(TO_DO)
        lines += ["", f"{len(self.having(DONE))} done, {len(to_do)} to do."]
        if to_do:
            first = to_do[0]
            lines.append(f"Next: read {first.path}/README.md, then run ./course check {first.name}")
        return "\n".join(lines)

    def as_json(self) -> str:
        """README.md describes each field. Scripts read them, so add fields, but rename none."""
        to_do = self.having(TO_DO)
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
            }
            for standing in self.standings
        ]
        summary = {
            "format": 1,
            "done": len(self.having(DONE)),
            "to_do": len(to_do),
            "waiting_for_gpu": 0,
            "gpu_problem": None,
            "next": to_do[0].name if to_do else None,
        }
        return json.dumps({**summary, "exercises": exercises}, indent=2)
