"""The timetables, the slides' source, the notes, the glossary and the notebook fit the course."""

import contextlib
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXERCISES = {page.parent.name: page for page in ROOT.glob("0*/exercises/*/README.md")}


def read(path):
    return (HERE / path).read_text(encoding="utf-8")


def own_minutes(page):
    return int(re.search(r"(\d+) minutes", read(page))[1])


def squeezed(text):
    return " ".join(text.split())


CELLS = {cell["id"]: cell for cell in json.loads(read("gpurand.ipynb"))["cells"]}
LESSONS = [read(page) for page in sorted(ROOT.glob("0*/README.md"))]
SLIDES = read("slides.md")
TALKS = dict(re.findall(r"^# (0\d\. [^\n]*)\n(.*?)(?=^# )", SLIDES, re.M | re.S))
BLOCKS = re.findall(r"^(<!-- quote: [^\n]*\n)?```(\w+)\n(.*?)^```$", SLIDES, re.M | re.S)
ROW = re.compile(r"^\| (\d+):(\d\d) \| \**(\d+)\** \| (\w+)(?: \[`?(.*?)`?\]\((.*)\))? \|$")


def timetables():
    """Each is a list of (start, minutes, kind, name), in which the last row is the end."""
    for table in re.findall(r"^\| Start .*\n.*\n((?:\|.*\n)+)", read("timetables.md"), re.M):
        rows = [ROW.match(line).groups() for line in table.splitlines()]
        yield [
            (60 * int(h) + int(m), int(length), kind, name) for h, m, length, kind, name, _ in rows
        ]


def balance(rows):
    """The share of all the time, breaks included, that is practice; and the longest talking."""
    practice = sum(minutes for _, minutes, kind, _ in rows if kind in ("Exercise", "Lab"))
    stretches = itertools.groupby(rows, lambda row: row[2] in ("Opening", "Talk", "Closing"))
    talking = [sum(row[1] for row in stretch) for talks, stretch in stretches if talks]
    return practice / sum(row[1] for row in rows), max(talking)


def statements(code):
    """The lines without comments and spaces, but none as short as `while (true) {`."""
    lines = (re.sub(r"//.*|/\*.*?\*/|\s", "", line) for line in code.splitlines())
    return {line for line in lines if len(line) > 12}


def given_away(code):
    """The exercises whose solutions add one of these lines to their starters."""
    return [
        name
        for name, page in EXERCISES.items()
        if statements(code)
        & statements(read(page.parent / "solution.cu"))
        - statements(read(page.parent / "exercise.cu"))
    ]


class Timetables(unittest.TestCase):
    def test_the_minutes_add_up_and_are_those_of_the_exercises_pages(self):
        totals = []
        for *rows, (end, total, _, _) in timetables():
            clock = rows[0][0]
            for start, minutes, kind, name in rows:
                self.assertEqual(start, clock, name)
                clock += minutes
                if kind in ("Exercise", "Lab"):
                    self.assertEqual(minutes, own_minutes(EXERCISES[name]), name)
            self.assertEqual((end, total), (clock, clock - rows[0][0]))
            totals.append(total)
        self.assertEqual(totals, [90, 90, 240, 480])

    def test_half_the_time_is_practice_and_nobody_talks_for_over_20_minutes(self):
        for *rows, _ in timetables():
            share, longest = balance(rows)
            self.assertGreaterEqual(share, 0.5)
            self.assertLessEqual(longest, 20)

    def test_breaks_count_as_time_and_talks_in_a_row_as_one(self):
        rows = [(0, 15, kind, "") for kind in ("Opening", "Talk", "Lab", "Break", "Closing")]
        self.assertEqual(balance(rows), (0.2, 30))

    def test_a_talk_has_time_for_its_slides_and_names_the_practice_after_it(self):
        for rows in timetables():
            for _, minutes, kind, name in rows:
                if kind == "Talk":
                    talk = TALKS[name]
                    slides = re.findall(r"^## (?!Lab:|Your turn)", talk, re.M)
                    self.assertLessEqual(2 * len(slides), minutes, name)
                elif kind in ("Exercise", "Lab"):
                    self.assertIn(f"`{name}`", talk)

    def test_every_lab_is_offered_with_its_minutes(self):
        labs = {name: page for name, page in EXERCISES.items() if name.startswith("lab_")}
        self.assertTrue(labs)
        for name, page in labs.items():
            self.assertIn(f"{name}/README.md) | {own_minutes(page)} |", read("timetables.md"))


class SlidesSource(unittest.TestCase):
    def test_every_lesson_has_a_talk_and_the_notes_answer_its_questions(self):
        self.assertEqual(len({title[:2] for title in TALKS}), len(LESSONS))
        notes = dict(re.findall(r"^## ([^\n]*)\n(.*?)(?=^## )", read("notes.md"), re.M | re.S))
        for title, talk in TALKS.items():
            questions = re.findall(r"^> (.*)$", talk, re.M)
            self.assertTrue(questions, title)
            named = re.findall(r"^(?:\||In) `([a-z_]+)`", talk, re.M)
            self.assertLessEqual(set(named), set(EXERCISES))
            for start in questions + [f"`{name}`" for name in named]:
                self.assertIn(f"\n| {start} | ", notes[title])

    def test_code_is_quoted_and_large_and_output_is_the_lessons(self):
        self.assertGreater(len(BLOCKS), len(LESSONS))
        for quote, language, code in BLOCKS:
            with self.subTest(code):
                lines = code.splitlines()
                self.assertTrue(quote or language in ("sh", "text"))
                self.assertLessEqual(len(lines), 10)
                self.assertLessEqual(max(map(len, lines)), 88)
                if language == "text":
                    shown = squeezed("".join(LESSONS))
                    self.assertEqual([line for line in lines if squeezed(line) not in shown], [])

    def test_no_slide_shows_a_line_that_solves_an_exercise(self):
        for _, _, code in BLOCKS:
            self.assertEqual(given_away(code), [], code)
        self.assertIn("ramp_of_numbers", given_away(read(ROOT / "02_thrust_counting/first.cu")))

    def test_speeds_come_only_from_charts(self):
        for page in ("slides.md", "notes.md"):
            self.assertNotRegex(read(page), r"\d ?([GM]/s|[mµn]s\b)|<!-- results")

    def test_the_dynamic_ordering_never_appears_without_its_warning(self):
        slides = [slide for slide in SLIDES.split("\n## ") if "dynamic" in slide.lower()]
        self.assertTrue(slides)
        for slide in slides:
            self.assertIn("Never take normal values from XORWOW in the dynamic ordering", slide)


class OtherPages(unittest.TestCase):
    def test_the_glossary_has_each_term_that_a_lesson_sets_in_bold_and_none_twice(self):
        entries = re.findall(r"^\| (?!Word \|)(.*?) \|", read("../glossary.md"), re.M)
        entries = [entry.lower() for entry in entries]
        self.assertEqual(sorted(entries), sorted(set(entries)))
        known = {word for entry in entries for word in (entry, entry.rpartition(" ")[0])}
        known |= {"run", "thread"}  # which a lesson only stresses
        # A term stands inside a sentence, and has at most two words.
        bold = re.findall(r"(?<=[\w,:] )\*\*([\w-]+(?: [\w-]+)?)\*\*", squeezed("".join(LESSONS)))
        self.assertGreater(len(bold), 50)
        forms = {term: (term, term[:-1], term[:-3] + "y") for term in map(str.lower, bold)}
        self.assertEqual([term for term in forms if known.isdisjoint(forms[term])], [])

    def test_the_notes_script_counts_where_a_class_is_stuck(self):
        (script,) = re.findall(r"```python\n(.*?)```", read("notes.md"), re.S)
        fields = ("name", "edited", "builds", "failed_check", "state")
        for field in fields:
            self.assertIn(f"`{field}`", read(ROOT / "common/exercises/README.md"))
        stuck = ("a", True, True, "calls differ", "to do")
        learners = [
            [stuck, ("b", True, False, None, "to do")],
            [stuck, ("b", False, None, None, "to do")],
            [("a", True, True, None, "done")],
        ]
        with tempfile.TemporaryDirectory() as folder:
            for number, works in enumerate(learners):
                progress = {"exercises": [dict(zip(fields, work)) for work in works]}
                Path(folder, f"{number}.json").write_text(json.dumps(progress))
            output = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
        self.assertEqual(squeezed(output), "2 a: calls differ 1 a: done 1 b: does not compile")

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
