"""The map that a learner sees, for stored wrong answers to real puzzles."""

import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

GRADER = Path(__file__).resolve().parents[1]
sys.path.append(str(GRADER))
import other_answers  # noqa: E402


def output(name, title, *arguments):
    (folder,) = GRADER.parents[1].glob(f"0*/exercises/{name}")
    titles = [answer.title for answer in other_answers.read(folder)[1]]
    program = f"{os.environ['COURSE_BUILD']}/exercises/{name}_answers"
    settings = {**os.environ, "COURSE_ANSWER": str(titles.index(title))}
    done = subprocess.run([program, *arguments], env=settings, capture_output=True, text=True)
    return done.stdout


class Map(unittest.TestCase):
    def test_the_page_shows_what_the_checker_prints(self):
        printed = output("kernel_any_n", "every block draws the same words")
        small_map = printed[printed.index("      Your map") : printed.index("      To draw")]
        self.assertIn(textwrap.dedent(small_map), (GRADER / "README.md").read_text("utf-8"))

    def test_it_shows_shared_elements_missing_ones_and_writes_past_the_end(self):
        printed = output("kernel_any_n", "only the thread's number in its block")
        self.assertRegex(printed, r"s +3 +T3, T7, \.\.\. +word 3 +\| T3 ")
        self.assertRegex(printed, r"_ +4 +nobody +nothing +\| T4 +word 4\n")
        printed = output("kernel_any_n", "no guard")
        self.assertRegex(printed, r"! +11 +T11 +past the end +\| nobody")
        self.assertIn("writes 4 bytes at out[10], and so goes past the end", printed)

    def test_a_strip_stands_for_a_long_array(self):
        printed = output("kernel_pool", "one element for each thread")
        self.assertIn("[" + "." * 16 + "_" * 48 + "]", printed)

    def test_it_is_left_out_where_it_equals_the_expected_one(self):
        printed = output("kernel_histogram", "a plain addition")
        self.assertIn("finding: race", printed)
        self.assertNotIn("Your map", printed)

    def test_short_and_long_arrays_and_a_right_answer_are_drawn_in_each_format(self):
        for name, title, suffix, start in (
            ("kernel_any_n", "no guard", "jpg", b"\xff\xd8"),
            ("kernel_any_n", "the guard around the store alone", "svg", b"<?xml"),
            ("kernel_pool", "one element for each thread", "png", b"\x89PNG"),
        ):
            with tempfile.TemporaryDirectory() as folder:
                picture = Path(folder, f"my map; $(x).{suffix}")
                self.assertIn("Your picture is", output(name, title, picture))
                self.assertTrue(picture.read_bytes().startswith(start))
                self.assertGreater(picture.stat().st_size, 20_000, "an empty figure is smaller")


if __name__ == "__main__":
    unittest.main()
