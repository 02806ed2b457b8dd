#!/usr/bin/env python3
"""Prints one of the folded hints on an exercise's page."""

from __future__ import annotations

import argparse
import html
import re
import signal
import sys
from pathlib import Path

from names import BAD_INPUT, SUCCESS, Unusable, find

ROOT = Path(__file__).resolve().parents[2]
FOLDED_HINT = re.compile(r"<summary>Hint \d+(.*?)</summary>(.*?)</details>", re.DOTALL)


def hint(folder: Path, number: int) -> str:
    hints = FOLDED_HINT.findall((folder / "README.md").read_text("utf-8"))
    if not 1 <= number <= len(hints):
        raise Unusable(f"{folder.name} has hints 1 to {len(hints)}, and no hint {number}.")
    subject, text = hints[number - 1]
    if number < len(hints):
        further = f"The next hint: ./course hint {folder.name} {number + 1}"
    else:
        solution = folder.relative_to(ROOT) / "grading/solution.cu"
        further = f"That was the last hint. One answer is in {solution}"
    title = f"{folder.name}, hint {number} of {len(hints)}{html.unescape(subject)}"
    return f"{title}\n\n{text.strip()}\n\n{further}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course hint", description=__doc__)
    parser.add_argument("exercise", help="the name of an exercise or a lab, or a path to it")
    parser.add_argument("number", nargs="?", type=int, default=1, help="the first, unless given")
    arguments = parser.parse_args()
    folders = sorted(page.parent for page in ROOT.glob("0*/exercises/*/README.md"))
    try:
        print(hint(find(arguments.exercise, folders), arguments.number))
    except (Unusable, OSError) as problem:
        print(problem, file=sys.stderr)
        return BAD_INPUT
    return SUCCESS


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
