#!/usr/bin/env python3
"""Grades one exercise, or lists progress. It builds what it needs."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from pathlib import Path

from exercise_build import Build
from grade import grade
from names import BAD_INPUT, SUCCESS, Unusable
from progress import Progress
from proofs import prove_other_answers, prove_starters_fail
from ranking import print_ranking
from watch import watch


def picture_file(typed: str) -> Path:
    file = Path(os.path.expanduser(typed))  # Path.expanduser raises for an unknown ~user
    if file.suffix.lower() not in (".png", ".svg", ".jpg", ".jpeg"):
        raise argparse.ArgumentTypeError(f"'{typed}' must end in .png, .svg or .jpg")
    if file.is_dir() or not os.access(file.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write '{typed}'")
    return file


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./course check", description=__doc__)
    # ./course configures the two build folders, and names the card's only if a card works.
    parser.add_argument(
        "--build", type=Path, default=Path("build-practice"), help=argparse.SUPPRESS
    )
    parser.add_argument("--card-build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "--cpu", action="store_true", help="grade on the practice GPU alone, even with a card"
    )
    parser.add_argument("exercise", nargs="?", help="a name or a path; without one, list progress")
    parser.add_argument(
        "--picture",
        type=picture_file,
        metavar="FILE",
        help="draw which thread wrote which number, beside what is expected; .png, .svg or .jpg",
    )
    choice = parser.add_mutually_exclusive_group()
    for flag, meaning in {
        "--watch": "grade the current exercise at each save, and move on when it is solved",
        "--json": "list progress as JSON",
        "--starters-fail": "prove that each starter fails the check that its README shows",
        "--other-answers": "prove that the recorded wrong answers fail, and the right ones pass",
        "--ranking": "list the scores of the capstone's recorded answers, and time them on a card",
    }.items():
        choice.add_argument(flag, action="store_true", help=meaning)
    arguments = parser.parse_args()
    if arguments.exercise is not None and (arguments.json or arguments.starters_fail):
        parser.error("--json and --starters-fail cover every exercise, and take no name")
    if arguments.exercise is None and arguments.ranking:
        parser.error("--ranking takes a name: check --ranking capstone")
    is_recorded = arguments.other_answers or arguments.ranking
    if arguments.picture and (arguments.exercise is None or is_recorded):
        parser.error("--picture draws your answer to one exercise: check NAME --picture FILE")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    build = Build(arguments.build)
    card = Build(arguments.card_build) if arguments.card_build and not arguments.cpu else None
    exercise = None if arguments.exercise is None else build.find(arguments.exercise)
    if arguments.watch:
        return watch(build, card, exercise, arguments.picture)
    if arguments.starters_fail:
        return prove_starters_fail(build, card)
    if arguments.other_answers:
        return prove_other_answers(build, card, exercise)
    if exercise is None:
        progress = Progress(build, card)
        print(progress.as_json() if arguments.json else progress.text())
        return SUCCESS
    if arguments.ranking:
        return print_ranking(build, card, exercise)
    status = grade(build, card, exercise, arguments.picture)
    if status == SUCCESS:
        print("./course check names the next exercise.")
    return status


def main() -> int:
    for quiet_end in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(quiet_end, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):  # keeps our lines in order with a checker's
        sys.stdout.reconfigure(line_buffering=True)
    try:
        return run(parse_arguments())
    except (Unusable, OSError) as problem:
        print(problem, file=sys.stderr)
        return BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
