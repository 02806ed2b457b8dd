"""Runs dieharder on each method's raw words and on controls that are bad on purpose.

The status is 1 if a source of the library fails or a control passes, and 2 if a test could not be
run. Other methods' failures are findings, and not errors.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from report.files import BadInput, replace_file

# Tests that take seconds. dieharder itself calls 5, 6 and 7 suspect, and says not to use 14.
QUICK_TESTS = [0, 4, 8, 11, 15, 100, 204, 206]
ALL_TESTS = [*range(5), *range(8, 14), 15, 16, 17, 100, 101, 102, *range(200, 210)]
# These give an error or a false alarm without a tuple size.
TUPLE_SIZES = {200: 4, 201: 3}
# By default dieharder also prints the source's rate, and spends the first 10^7 words on timing it.
# Faults of seeding show in just those words, so we name the columns and leave the rate out.
COLUMNS = ["test_name", "ntuple", "tsamples", "psamples", "pvalues", "assessment"]

RESULT = re.compile(r"^\s*(\w+)\|(?:[^|]*\|){4}\s*(PASSED|WEAK|FAILED)\s*$", re.MULTILINE)
RECORD = re.compile(r"(?<=<!-- quality -->\n).*?(?=<!-- /quality -->)", re.DOTALL)


@dataclass
class Outcome:
    """Of one test, which may print several p-values."""

    name: str
    verdict: str  # PASSED, WEAK, FAILED, or SHORT where the generator's period ended first


def outcome_in(text: str) -> Outcome | None:
    """dieharder exits with 0 after a failure and after short input, so only its text tells."""
    results = RESULT.findall(text)
    if not results:
        return None
    return Outcome(results[0][0], min((v for _, v in results), key="FAILED WEAK PASSED".index))


def run_test(dump: Path, method: str, seed: str, test: int) -> Outcome:
    """Every test reads from the start of the stream, which is fair to a short period."""
    battery = ["dieharder", "-g", "200", "-d", str(test), "-n", str(TUPLE_SIZES.get(test, 0))]
    battery += [argument for column in COLUMNS for argument in ("-D", column)]
    with subprocess.Popen(
        [dump, f"--seed={seed}", "--", method], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as words:
        assert words.stdout and words.stderr
        done = subprocess.run(battery, stdin=words.stdout, capture_output=True, text=True)
        words.stdout.close()  # or the dump would wait for a reader for ever
        complaint = words.stderr.read().decode().strip()
    if words.returncode != 0:
        raise BadInput(complaint or f"the dump of {method} ended with {words.returncode}")
    outcome = outcome_in(done.stdout)
    if outcome is None and "period" not in complaint:
        raise BadInput(f"dieharder gave no verdict for {method}, test {test}: {done.stderr}")
    return outcome or Outcome(f"test {test}", "SHORT")


def verdict_of(outcomes: list[Outcome]) -> str:
    verdicts = {outcome.verdict for outcome in outcomes}
    return "fails" if "FAILED" in verdicts else "incomplete" if "SHORT" in verdicts else "passes"


def surprises(results: dict[str, list[Outcome]]) -> list[str]:
    verdicts = {method: verdict_of(outcomes) for method, outcomes in results.items()}
    return [
        f"{method} {verdict}"
        for method, verdict in verdicts.items()
        if (
            (method == "philox" or method.startswith(("quick_engine", "jumping_state")))
            and verdict != "passes"
        )
        or (method.startswith("control_") and verdict != "fails")
    ]


def table(results: dict[str, list[Outcome]], seed: str, tests: list[int]) -> str:
    lines = [
        f"Seed {seed}; dieharder's tests {', '.join(map(str, tests))}.",
        "",
        "| Source | Verdict | Passed | Weak | Failed | Period too short for |",
        "|---|---|---|---|---|---|",
    ]
    for method, outcomes in results.items():
        passed = sum(outcome.verdict == "PASSED" for outcome in outcomes)
        others = [
            ", ".join(outcome.name for outcome in outcomes if outcome.verdict == verdict) or "-"
            for verdict in ("WEAK", "FAILED", "SHORT")
        ]
        cells = [f"`{method}`", verdict_of(outcomes), f"{passed} of {len(outcomes)}", *others]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def recordable_text(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    if not RECORD.search(text):
        raise BadInput(f"{page} lacks the lines <!-- quality --> and <!-- /quality -->")
    if not os.access(page.parent, os.W_OK):
        raise BadInput(f"cannot write in the folder of {page}")
    return text


def ask_dump(dump: Path, *arguments: str) -> str:
    done = subprocess.run([dump, *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise BadInput(done.stderr.strip())
    return done.stdout


def test_numbers(text: str) -> list[int]:
    if text == "all":
        return ALL_TESTS
    if not set(text.split(",")) <= set(map(str, ALL_TESTS)):
        raise argparse.ArgumentTypeError(f"choose all, or some of {','.join(map(str, ALL_TESTS))}")
    return list(dict.fromkeys(map(int, text.split(","))))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="quality", description=__doc__)
    parser.add_argument("methods", nargs="*", help="default: all that `./course dump --list` shows")
    parser.add_argument("--dump", type=Path, required=True, help="the program gpurand_dump")
    parser.add_argument("--seed", default="1234")
    parser.add_argument(
        "--tests", type=test_numbers, default=QUICK_TESTS, help="dieharder's numbers (0,4), or all"
    )
    parser.add_argument("--jobs", type=int, default=1, help="how many tests run at once")
    parser.add_argument("--record", type=Path, metavar="PAGE", help="put the table in this page")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return options


def judge(options: argparse.Namespace) -> int:
    dump = options.dump.resolve()
    methods = options.methods or re.findall(r"^\w+", ask_dump(dump, "--list"), re.MULTILINE)
    for method in methods:  # refuses a bad name or seed now, and not an hour from now
        ask_dump(dump, "--count=0", f"--seed={options.seed}", "--", method)
    if options.record:
        recordable_text(options.record)
    if shutil.which("dieharder") is None:
        raise BadInput("dieharder is not installed")

    results = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        for method in methods:
            run = partial(run_test, dump, method, options.seed)
            results[method] = list(pool.map(run, options.tests))
            print(f"{method} {verdict_of(results[method])}", file=sys.stderr)

    verdicts = table(results, options.seed, options.tests)
    print(verdicts, end="")
    if options.record:
        text = recordable_text(options.record)
        replace_file(options.record, RECORD.sub(lambda _: verdicts, text))
    unexpected = surprises(results)
    if unexpected:
        print(f"quality: unexpected: {', '.join(unexpected)}", file=sys.stderr)
    return 1 if unexpected else 0


def main() -> int:
    try:
        return judge(parse_arguments())
    except (BadInput, OSError, UnicodeError) as error:
        print(f"quality: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
