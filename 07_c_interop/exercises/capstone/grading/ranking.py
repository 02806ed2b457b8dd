"""Sets the scores of the stored answers beside their times on a card.

First build them for both GPUs with: ./course check --other-answers capstone
"""

from __future__ import annotations

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1]
ROOT = FOLDER.parents[2]
sys.path.append(str(ROOT / "common/exercises"))

import other_answers  # noqa: E402
from exercise_build import Build  # noqa: E402
from progress import SCORE  # noqa: E402

TIME = re.compile(r"^Time: (.+) for a day of .* on (.+)\.$", re.MULTILINE)


def main() -> None:
    practice, card = Build(ROOT / "build-practice"), Build(ROOT / "build")
    capstone = practice.find(FOLDER.name)
    answers = other_answers.read(FOLDER)[1]
    with ThreadPoolExecutor() as pool:  # counts don't mind company, but times do
        runs = list(pool.map(lambda n: practice.run_answer(capstone, n), range(len(answers))))
    rows, card_name = [], ""
    for number, (answer, run) in enumerate(zip(answers, runs)):
        score = SCORE.search(run.output)
        if not score:  # it fails an earlier stage
            continue
        timed = TIME.search(card.run_answer(capstone, number).output)
        if not timed:
            sys.exit(f"'{answer.title}' gave no time on a card.")
        time, card_name = timed.groups()
        rows.append((float(score[1]), score[2] or "none", time, answer.title))
    print(f"| Points | Medal | Time on an {card_name} | Answer |\n|--:|---|--:|---|")
    for points, medal, time, title in sorted(rows, reverse=True):
        print(f"| {points:.2f} | {medal} | {time} | {title} |")


if __name__ == "__main__":
    main()
