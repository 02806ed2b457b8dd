"""Grades the current exercise at each save, and moves on when it is solved."""

from __future__ import annotations

import time
from pathlib import Path

from exercise_build import LESSON, MAIN, MISSING, Build, Exercise, digest
from grade import grade
from names import SUCCESS
from progress import CLOSING, TO_DO, Progress, main_path_first

# Reading the files again and again serves every editor and file system. Notices from the kernel
# don't arrive from a network's home folder, or from Windows under WSL.
POLL_SECONDS = 0.2


def next_save(seen: dict[Exercise, str], current: Exercise) -> Exercise:
    """Waits for a file to change. Many editors save by renaming a new file over the old one, or
    write in pieces, so a change counts only once the file is there and has stopped changing."""
    before: dict[Exercise, str] = {}
    while True:
        now = {exercise: digest(exercise.source) for exercise in seen}
        for exercise in (current, *seen):
            if now[exercise] == before.get(exercise) not in (seen[exercise], MISSING):
                return exercise
        before = now
        time.sleep(POLL_SECONDS)


def watch(build: Build, card: Build | None, first: Exercise | None, picture: Path | None) -> int:
    # Read before any grading, so that a save in the middle of a build is not lost.
    seen = {exercise: digest(exercise.source) for exercise in build.exercises}
    to_do = set(Progress(build, card).having(TO_DO))

    in_order = main_path_first(build.exercises)

    def first_to_do(candidates: list[Exercise]) -> Exercise | None:
        return next((exercise for exercise in candidates if exercise in to_do), None)

    def next_after(solved: Exercise) -> Exercise | None:
        """A lab or an extra leads back to the main path, and so does the end of a lesson."""
        later = in_order[in_order.index(solved) :] if solved.route in (MAIN, LESSON) else []
        return first_to_do([other for other in later if other.route == solved.route] + in_order)

    current = first or first_to_do(in_order)
    while current:
        print(f"\n=== {current.name}: the task is in {current.path}/README.md")
        seen[current] = digest(current.source)
        status = grade(build, card, current, picture)
        if status == SUCCESS and digest(current.source) == seen[current]:
            to_do.discard(current)
            if current.route == MAIN and all(other.route != MAIN for other in to_do):
                print(f"\n{CLOSING}")
            current = next_after(current)
        else:
            to_do.add(current)
            print(f"Waiting for you to save {current.path}/exercise.cu (Ctrl-C ends this)")
            current = next_save(seen, current)
    print("\nEvery exercise is solved.")
    return SUCCESS
