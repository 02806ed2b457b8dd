"""Sets the scores of an exercise's stored answers beside their times on a card."""

from __future__ import annotations

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import other_answers
from exercise_build import Build, Exercise
from names import SUCCESS, Unusable
from progress import SCORE
from proofs import MOST_AT_ONCE

TIME = re.compile(r"^Time: (.+?) for .* on (.+)\.$", re.MULTILINE)


def print_ranking(practice: Build, card: Build | None, exercise: Exercise) -> int:
    if not card:
        raise Unusable("--ranking times the answers, which takes a card. See ./course doctor")
    print(f"Building and timing the answers of {exercise.name} ...", file=sys.stderr)
    for build in (practice, card):
        built, messages = build.compile_answers([exercise])
        if not built:
            raise Unusable(f"{messages}The answers do not build.")
    answers = other_answers.read(exercise.folder)[1]
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:  # counts don't mind company, but times do
        runs = list(pool.map(lambda n: practice.run_answer(exercise, n), range(len(answers))))

    rows, card_name = [], ""
    for number, (answer, run) in enumerate(zip(answers, runs)):
        if score := SCORE.search(run.output):  # or else it fails an earlier stage
            timed = TIME.search(card.run_answer(exercise, number).output)
            if not timed:
                raise Unusable(f"'{answer.title}' gave no time on the card.")
            time, card_name = timed.groups()
            rows.append((float(score[1]), score[2] or "none", time, answer.title))
    if not rows:
        raise Unusable(f"{exercise.name} has no score.")
    print(f"| Points | Medal | {card_name} | Answer |\n|--:|---|--:|---|")
    for points, medal, time, title in sorted(rows, reverse=True):
        print(f"| {points:.2f} | {medal} | {time} | {title} |")
    return SUCCESS
