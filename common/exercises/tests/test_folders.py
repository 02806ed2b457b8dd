"""The real exercises' folders. Nothing here reads the learner's exercise.cu."""

import hashlib
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class Folders(unittest.TestCase):
    def test_each_is_built_and_has_a_recorded_starter_and_other_answers(self):
        starters = (ROOT / "common/exercises/starters.sha256").read_text().split()[1::2]
        folders = [page.parent for page in ROOT.glob("0*/exercises/*/README.md")]
        self.assertCountEqual([(ROOT / starter).parent for starter in starters], folders)
        for folder in folders:
            listed = (folder.parent / "CMakeLists.txt").read_text()
            self.assertRegex(listed, rf"course_exercise\({folder.name}\b")
            answers = (folder / "grading/other_answers.txt").read_text("utf-8")
            self.assertTrue(answers.count("\nwrong: ") >= 3 and "\nright: " in answers, folder)

    def test_the_solutions_that_stand_for_learners_saved_answers_are_unchanged(self):
        released = Path(__file__).with_name("released_solutions.sha256").read_text()
        for digest, path in map(str.split, released.splitlines()):
            text = (ROOT / path).read_text("utf-8")
            self.assertEqual(hashlib.sha256(text.encode()).hexdigest(), digest, path)

    def test_a_hint_comes_alone(self):
        text = subprocess.check_output([ROOT / "course", "hint", "same_mask_twice"], text=True)
        self.assertIn("Which state is that here", text)
        self.assertNotIn("both ways out", text)


if __name__ == "__main__":
    unittest.main()
