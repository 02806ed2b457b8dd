"""Every exercise is listed and has its parts. Nothing here reads the learner's exercise.cu."""

import hashlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FOLDERS = sorted(check.parent for check in ROOT.glob("0*/exercises/*/check.cpp"))


class Folders(unittest.TestCase):
    def test_the_recorded_starters_are_those_of_the_folders(self) -> None:
        lines = (ROOT / "common/exercises/starters.sha256").read_text("utf-8").splitlines()
        self.assertCountEqual([(ROOT / line.split()[1]).parent for line in lines], FOLDERS)

    def test_each_is_built(self) -> None:
        for folder in FOLDERS:
            with self.subTest(folder.name):
                listed = (folder.parent / "CMakeLists.txt").read_text("utf-8")
                self.assertRegex(listed, rf"course_exercise\({folder.name}\b")

    def test_each_readme_has_a_real_check_the_command_three_hints_and_the_solution(self) -> None:
        for folder in FOLDERS:
            with self.subTest(folder.name):
                readme = (folder / "README.md").read_text("utf-8")
                (claim,) = re.findall(r"^FAIL  (.+)$", readme, re.MULTILINE)
                self.assertIn(f'"{claim}"', (folder / "check.cpp").read_text("utf-8"))
                self.assertIn(f"./course check {folder.name}\n", readme)
                hints = [int(number) for number in re.findall(r"<summary>Hint (\d+)", readme)]
                last = max(len(hints), 8) if folder.name.startswith("lab_") else 3
                self.assertEqual(hints, list(range(1, last + 1)))
                self.assertIn("(solution.cu)", readme)

    def test_each_checker_is_shown_wrong_answers_and_another_right_one(self) -> None:
        for folder in FOLDERS:
            with self.subTest(folder.name):
                answers = (folder / "other_answers.txt").read_text("utf-8")
                self.assertGreaterEqual(answers.count("\nwrong: "), 3)
                self.assertIn("\nright: ", answers)

    def test_the_solutions_of_release_1_0_are_still_the_ones_that_are_tested(self) -> None:
        """They stand for the answers that learners have kept, so they must go on passing."""
        released = Path(__file__).with_name("released_solutions.sha256").read_text("utf-8")
        for digest, path in map(str.split, released.splitlines()):
            with self.subTest(path):
                text = (ROOT / path).read_text("utf-8")
                self.assertEqual(hashlib.sha256(text.encode()).hexdigest(), digest)


if __name__ == "__main__":
    unittest.main()
