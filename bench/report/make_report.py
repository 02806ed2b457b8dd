"""Prints the verdict on results files, and makes one HTML page that compares them with each other
and with the recorded cards."""

from __future__ import annotations

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from files import BadInput, replace_file
from results import RECORDED, Run, printable, read_run, recorded_runs, with_frameworks_merged
from verdict import verdict


def labelled_runs(given: list[Path], recorded: Path) -> tuple[list[Run], list[Run]]:
    """The reader's runs, and the recorded ones. A file appears once, however it is named."""
    distinct = {os.path.realpath(path): path for path in given}
    for path in recorded.glob("*.json"):
        distinct.pop(os.path.realpath(path), None)
    own = with_frameworks_merged([read_run(path) for path in distinct.values()])
    return (
        [
            replace(r, label=f"Your run {i}" if own[1:] else "Your run")
            for i, r in enumerate(own, 1)
        ],
        [replace(run, label=f"Recorded {run.label}") for run in recorded_runs(recorded)],
    )


def make_report(given: list[Path], folder: Path, out: Path) -> None:
    own, recorded = labelled_runs(given, folder)
    if not own and not recorded:
        raise BadInput(f"no results file is given, and '{folder}' has none")
    if out.suffix == ".json" or os.path.realpath(out) in map(os.path.realpath, given):
        raise BadInput(f"--out names the page to write, but '{out}' is a name for results")

    import page  # loads matplotlib, which a refusal shouldn't wait for

    replace_file(out, page.report(own, recorded))
    if not page.CAN_DRAW:
        print(page.NO_CHARTS, file=sys.stderr)
    stand_in = next(iter(recorded), None)
    text = "".join(f"\n{verdict(run, stand_in).text}" for run in own or recorded[:1])
    text += f"\nReport: {printable(str(out))}"
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course report", description=__doc__)
    parser.add_argument(
        "results", nargs="*", type=Path, metavar="RESULTS.json", help="files of ./course bench"
    )
    parser.add_argument(
        "--out", type=Path, default="report.html", metavar="FILE", help="default: report.html"
    )
    parser.add_argument(
        "--recorded", type=Path, default=RECORDED, metavar="DIR", help="default: bench/results"
    )
    arguments = parser.parse_intermixed_args()
    try:
        if arguments.recorded != RECORDED and not arguments.recorded.is_dir():
            raise BadInput(f"no folder '{arguments.recorded}'")
        make_report(arguments.results, arguments.recorded, arguments.out)
    except BadInput as error:
        print(f"report: {printable(str(error))}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
