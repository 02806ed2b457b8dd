"""Follows docs/is-my-program-right.md as a reader does, and runs the program that it ends with.

A `diff` block edits the reader's copy. An `sh` block is typed in, and a `text` block that comes
next is all that it prints. After `<!-- varies -->`, the numbers of that block come from the clock.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "common/testing"))
from gpu_under_test import has_gpu

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGE = HERE.with_suffix(".md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^(<!-- varies -->\n)?```(\w+)\n(.*?)^```$", PAGE, flags=re.M | re.S)
SETTINGS = {"SEED", "RUN", "N", "THREADS", "CALLS"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in SETTINGS}
FRACTION = r" *[+-]?\d+\.\d+"


def patched(source, diff):
    """Each part of a diff follows a line with @@, which names the function that it changes."""
    before, *parts = re.split(r"^@@ (.+)\n", diff, flags=re.M)
    if before:
        raise AssertionError(f"no function is named for this:\n{before}")
    for named, hunk in zip(parts[::2], parts[1::2]):
        lines = hunk.splitlines(keepends=True)
        old, new = ("\n" + "".join(x[1:] for x in lines if x[0] in kept) for kept in (" -", " +"))
        if source.count(old) != 1:
            raise AssertionError(f"this fits the program in {source.count(old)} places:\n{hunk}")
        so_far = source[: source.index(old) + len(old)]
        *_, function = "the top of the file", *re.findall(r"^\w.* (\w+)\(.*\{$", so_far, re.M)
        if function != named:
            raise AssertionError(f"this is in {function}, and not in {named}:\n{hunk}")
        source = source.replace(old, new)
    return source


def without_clock(text):
    """Each line without its results and seeds, and the first line that it equals."""
    lines = text.splitlines()
    return [(re.sub(rf"{FRACTION}|\d{{10}}", "#", line), lines.index(line)) for line in lines]


class Case(unittest.TestCase):
    maxDiff = None

    def assert_shown(self, printed, shown):
        """A card, or another maths library, may change the last digit of a fraction."""
        self.assertEqual(re.sub(FRACTION, "#", printed), re.sub(FRACTION, "#", shown))
        for ours, theirs in zip(re.findall(FRACTION, printed), re.findall(FRACTION, shown)):
            last_digit = 10 ** -len(theirs.split(".")[1])
            self.assertAlmostEqual(float(ours), float(theirs), delta=1.5 * last_digit, msg=printed)


class Reader(Case):
    def type_in(self, commands, folder):
        result = subprocess.run(
            ["bash", "-c", commands],
            cwd=folder,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        printed = re.sub(r"^course: waiting .*\n", "", result.stdout, flags=re.M)  # for other tests
        return printed.replace(f"{ROOT}/", "")  # a reader is in that folder

    def test_the_commands_print_what_is_shown_and_the_repairs_give_the_mended_program(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("course", "docs"):
                Path(folder, name).symlink_to(ROOT / name)
            copy = Path(folder, "walk.cu")
            self.type_in("./course try docs/is-my-program-right/mended.cu", folder)  # may build
            for (_, kind, text), (varies, next_kind, shown) in zip(BLOCKS, [*BLOCKS[1:], [""] * 3]):
                if kind == "diff":
                    copy.write_text(patched(copy.read_text(), text))
                elif kind == "sh":
                    printed = self.type_in(text, folder)
                    with self.subTest(text):
                        if next_kind != "text":
                            self.assertEqual(
                                set(printed.splitlines()), {"practice GPU: no findings."}
                            )
                        elif varies:
                            self.assertEqual(without_clock(printed), without_clock(shown))
                        else:
                            self.assert_shown(printed, shown)
            self.assertEqual(copy.read_text(), (HERE / "mended.cu").read_text())


class Mended(Case):
    """The program as this build made it, which for a card is with nvcc."""

    def start(self, **settings):
        if not has_gpu():
            self.skipTest("there is no card")
        program = Path(os.environ["COURSE_BUILD"], "tests/mended_walk")
        environment = {**ENVIRONMENT, **{name: str(value) for name, value in settings.items()}}
        return subprocess.run(program, env=environment, capture_output=True, text=True)

    def printed(self, **settings):
        result = self.start(**settings)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_it_prints_the_pages_runs_and_small_sizes(self):
        *_, sizes, runs = (text for _, kind, text in BLOCKS if kind == "text")
        for shown, printed in [
            (sizes, [self.printed(N=n) for n in (0, 1, 55)]),
            (runs, [self.printed(RUN=run) for run in range(8)]),
        ]:
            self.assert_shown("".join(printed), "".join(re.findall(r"^seed .*\n", shown, re.M)))

    def test_the_same_seed_gives_the_same_result_with_any_number_of_threads(self):
        self.assertEqual(len({self.printed(THREADS=threads) for threads in (64, 64, 128, 55)}), 1)

    def test_the_next_call_seed_and_run_give_new_numbers(self):
        printed = self.printed(CALLS=2) + self.printed(SEED=1235) + self.printed(RUN=1)
        self.assertEqual(len(set(re.findall(FRACTION, printed))), 4 * 4, printed)

    def test_a_bad_setting_is_refused_by_name(self):
        for value in ("", "-1", "7x", 2**32):
            result = self.start(RUN=value)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn("RUN must be a whole number", result.stderr)


if __name__ == "__main__":
    unittest.main()
