"""The timetables, the notes and the notebook agree with the course."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXERCISES = sorted(ROOT.glob("0*/exercises/*/README.md"))


def read(path):
    return (HERE / path).read_text(encoding="utf-8")


def own_minutes(page):
    return int(re.search(r"(\d+) minutes", read(page))[1])


def needs_gpu(page):
    return "minutes, needs a GPU" in read(page)


CELLS = {cell["id"]: cell for cell in json.loads(read("gpurand.ipynb"))["cells"]}


class Pages(unittest.TestCase):
    def test_the_timetables_add_up_from_the_minutes_of_lessons_and_exercises(self):
        rows = re.findall(
            r"^\| (\d+):(\d\d) \| \**(\d+)\** \| (.*) \|$", read("timetables.md"), re.M
        )
        totals, start, elapsed = [], 0, 0
        for hour, minute, minutes, what in rows:
            clock = 60 * int(hour) + int(minute)
            if what == "Opening":
                start, elapsed = clock, 0
            self.assertEqual(clock, start + elapsed, what)
            if what == "End":
                self.assertEqual(int(minutes), elapsed)
                totals.append(elapsed)
            elif link := re.search(r"\]\((.*)\)", what):
                self.assertEqual(int(minutes), own_minutes(link[1]), what)
                self.assertFalse(needs_gpu(link[1]), what)
            elapsed += int(minutes)
        self.assertEqual(totals, [90, 90, 240, 480])

    def test_every_exercise_is_in_the_day_or_listed_after_it(self):
        day, further = read("timetables.md").split("## A day")[1].split("## Further exercises")
        for page in EXERCISES:
            link = f"(../../{page.relative_to(ROOT)})"
            gpu = "yes" if needs_gpu(page) else "no"
            if link not in day:
                lesson = page.parents[2].name[:2]
                self.assertIn(f"{link} | {lesson} | {own_minutes(page)} | {gpu} |", further)
        on_cpu = sum(not needs_gpu(page) for page in EXERCISES)
        self.assertIn(f"grades {on_cpu} of the {len(EXERCISES)} exercises", read("rooms.md"))

    def test_the_notes_answer_every_question_on_the_slides(self):
        questions = re.findall(r"^> (.*)$", read("slides.md"), re.M)
        self.assertTrue(questions)
        notes = read("notes.md").replace("\\|", "|")
        self.assertEqual([q for q in questions if f"\n| {q} | " not in notes], [])

    def test_every_cell_of_the_notebook_compiles(self):
        for name, cell in CELLS.items():
            if cell["cell_type"] == "code":
                compile("".join(cell["source"]), name, "exec")


@unittest.skipUnless(shutil.which("git"), "needs git")
class NotebookCheckout(unittest.TestCase):
    """The notebook's first cell, with a small repository in the course's place."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        self.origin, self.work = (
            Path(scratch.name, name).resolve() for name in ("a $b; c", "work")
        )
        self.work.mkdir()
        (self.origin / "01_host_thrust").mkdir(parents=True)
        for name in ("course", "01_host_thrust/README.md"):
            (self.origin / name).touch()
        self.git("init")
        self.commit()

    def git(self, *arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
        command = ["git", *settings, *arguments]
        subprocess.run(command, cwd=self.origin, check=True, capture_output=True)

    def commit(self):
        self.git("add", ".")
        self.git("commit", "-m", "files")

    def root_from(self, folder, *answers):
        os.chdir(folder)
        names = {"input": mock.Mock(side_effect=answers)}
        with contextlib.redirect_stdout(io.StringIO()):
            exec("".join(CELLS["checkout"]["source"]), names)
        return names["root"]

    def test_a_surrounding_checkout_is_used(self):
        self.assertEqual(self.root_from(self.origin / "01_host_thrust"), self.origin)

    def test_a_typed_address_is_cloned_once(self):
        self.assertEqual(self.root_from(self.work, f" {self.origin} "), self.work / "gpurand")
        self.assertEqual(self.root_from(self.work), self.work / "gpurand")

    def test_an_uploaded_bundle_is_cloned(self):
        self.git("bundle", "create", self.work / "gpurand.bundle", "HEAD")
        self.assertTrue((self.root_from(self.work) / "course").is_file())

    def test_a_bad_answer_stays_text_and_leaves_nothing(self):
        (self.origin / "course").unlink()
        self.commit()
        for answer, message in (
            ("", "give a URL"),
            ("--version", "'--version'"),
            ("x; touch y", "'x; touch y'"),
            (str(self.origin), "not the course"),
        ):
            with self.subTest(answer):
                with self.assertRaisesRegex((ValueError, RuntimeError), message):
                    self.root_from(self.work, answer)
                self.assertEqual(list(self.work.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
