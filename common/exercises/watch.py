"""Grades the current exercise at each save, and moves on when it is solved."""

from __future__ import annotations

import time

from exercise_build import MISSING, Build, Exercise, digest
from grade import grade
from names import SUCCESS
from progress import TO_DO, Progress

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


def watch(build: Build, card: Build | None, first: Exercise | None) -> int:
    # Read before any grading, so that a save in the middle of a build is not lost.
    seen = {exercise: digest(exercise.source) for exercise in build.exercises}
    to_do = set(Progress(build, card).having(TO_DO))

    def next_from(place: int) -> Exercise | None:
        in_order = build.exercises[place:] + build.exercises[:place]
        return next((exercise for exercise in in_order if exercise in to_do), None)

    current = first or next_from(0)
    while current:
        print(f"\n=== {current.name}: the task is in {current.path}/README.md")
        seen[current] = digest(current.source)
        if grade(build, card, current) == SUCCESS and digest(current.source) == seen[current]:
            to_do.discard(current)
            current = next_from(build.exercises.index(current))
        else:
            to_do.add(current)
            print(f"Waiting for you to save {current.path}/exercise.cu (Ctrl-C ends this)")
            current = next_save(seen, current)
    print("\nEvery exercise is solved.")
    return SUCCESS
