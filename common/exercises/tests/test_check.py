"""./course check, on a toy course whose answers are shell scripts, so that nothing is compiled."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

GRADER = Path(__file__).resolve().parents[1]
CHECK = [sys.executable, "-B", GRADER.parent / "tools/run_tool.py", "./check.py"]
PROJECT = r"""
cmake_minimum_required(VERSION 3.25)
project(toys LANGUAGES NONE)
add_custom_target(course_checker)
add_custom_target(exercise_starters)
function(toy name stages route)
  set(folder "${CMAKE_SOURCE_DIR}/01_one/exercises/${name}")
  set(out "${CMAKE_BINARY_DIR}/exercises")
  file(APPEND "${out}/index.tsv" "${name}\t${stages}\t${route}\t${folder}\n")
  file(WRITE "${out}/${name}/exercise.cu" "")
  add_custom_command(OUTPUT "${out}/${name}/built" DEPENDS "${out}/${name}/exercise.cu"
    COMMAND sh -n "${folder}/exercise.cu"
    COMMAND install "${folder}/exercise.cu" "${out}/${name}_exercise"
    COMMAND touch "${out}/${name}/built")
  add_custom_target(${name}_exercise DEPENDS "${out}/${name}/built")
  add_custom_target(${name}_check)
  add_custom_target(${name}_answers
    COMMAND install "${folder}/exercise.cu" "${out}/${name}_answers")
  add_dependencies(exercise_starters ${name}_exercise)
endfunction()
toy(lab 3 lab)
toy(same_mask 0 main)
"""
STARTER = "echo 'FAIL  the claim'; exit 1"
SOLVED = "echo 'pass  the claim'"
CRASH = "kill -ABRT $$"
CARD = ("--card-build", "card")


class Check(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="toy course "))
        self.addCleanup(shutil.rmtree, self.root)
        for script in GRADER.glob("*.py"):
            shutil.copy(script, self.root)
        (self.root / "CMakeLists.txt").write_text(PROJECT)
        for name in ("same_mask", "lab"):
            (self.root / f"01_one/exercises/{name}/grading").mkdir(parents=True)
            (self.root / f"01_one/exercises/{name}/README.md").write_text("FAIL  the claim\n")
        self.ship(STARTER)
        for build in ("build-practice", "card"):
            subprocess.check_output(["cmake", "-B", build], cwd=self.root)

    def save(self, name, script):
        source = self.root / f"01_one/exercises/{name}/exercise.cu"
        source.write_text(f"#!/bin/sh\n{script}\n")
        return source

    def ship(self, script):
        with (self.root / "starters.sha256").open("w") as digests:
            for source in (self.save("same_mask", script), self.save("lab", STARTER)):
                digest = hashlib.sha256(source.read_bytes()).hexdigest()
                print(digest, "", source.relative_to(self.root), file=digests)

    def check(self, status, *arguments, stdout=subprocess.PIPE):
        settings = {
            "cwd": self.root,
            "env": {**os.environ, "COURSE_REQUIRE_GPU": "0"},
            "text": True,
        }
        done = subprocess.run(
            [*CHECK, *arguments], stdout=stdout, stderr=subprocess.PIPE, **settings
        )
        self.assertEqual(done.returncode, status, done)
        return done.stderr if status == 2 else done.stdout

    def test_an_answer_is_graded_afresh_by_a_name_as_people_type_it(self):
        self.assertIn("Did you mean same_mask?", self.check(2, "same_maks"))
        self.assertIn("FAIL  the claim", self.check(1, "Same-Mask"))
        self.assertIn("Solved", self.check(0, self.save("same_mask", SOLVED)))
        os.utime(self.save("same_mask", CRASH), (0, 0))  # as when an old copy is moved into place
        self.assertIn("ended outside a check", self.check(1, "same_mask"))

    def test_a_card_has_the_last_word_on_work_that_ran_on_the_device(self):
        self.save("lab", f'touch "$COURSE_DEVICE_WORK"; case $0 in */card/*) {STARTER} ;; esac')
        self.assertIn("your card has the last word", self.check(1, *CARD, "lab"))
        self.assertRegex(self.check(0, *CARD), "to do +lab")
        self.assertRegex(self.check(0, *CARD, "--cpu"), "done +lab")

    def test_a_broken_file_is_left_as_it_is_and_spoils_no_other(self):
        self.save("lab", SOLVED)
        source = self.save("same_mask", "if")
        self.assertRegex(self.check(0), r"(?s)to do +same_mask \(does not build\).*done +lab")
        self.assertEqual(source.read_text(), "#!/bin/sh\nif\n")

    def test_a_progress_file_is_whole_or_else_an_error(self):
        self.save("lab", f"echo 'Stage 2 of 3: more'; {STARTER}")
        progress = json.loads(self.check(0, "--json"))
        self.assertEqual(
            [progress[key] for key in ("format", "to_do", "next")], [1, 2, "same_mask"]
        )
        fields = ("name", "state", "edited", "builds", "stages_passed", "failed_check")
        self.assertEqual(
            [[exercise[key] for key in fields] for exercise in progress["exercises"]],
            [
                ["lab", "to do", True, True, 1, "the claim"],
                ["same_mask", "to do", False, None, 0, None],
            ],
        )
        with open("/dev/full", "w") as full:
            self.assertIn("is the disk full?", self.check(2, "--json", stdout=full))

    def test_the_main_path_comes_first_and_ends_at_the_closing_page(self):
        self.assertRegex(self.check(0), "(?s)main path.*same_mask.*Beside.*lab.*check same_mask$")
        self.save("same_mask", "echo 'Score: 4.25 points, which is silver.'")
        self.assertRegex(self.check(0), r"(?s)4.25 points, silver.*my-program-right.*check lab$")
        progress = json.loads(self.check(0, "--json"))["exercises"]
        self.assertEqual(
            [[exercise[key] for key in ("main_path", "score", "medal")] for exercise in progress],
            [[False, None, None], [True, 4.25, "silver"]],
        )

    def test_a_picture_reaches_the_checker_unless_it_cannot_be_written(self):
        self.save("same_mask", 'touch -- "$1"')
        for name, cause in {
            "exercise.cu": "must end in .png",
            "no/map.png": "cannot write",
            "~no_such_user/map.png": "cannot write",
        }.items():
            self.assertIn(cause, self.check(2, "same_mask", "--picture", name))
        self.assertIn("one exercise", self.check(2, "--picture", "map.png"))
        self.check(0, "same_mask", "--picture", "my $(map).PNG")
        self.assertTrue((self.root / "my $(map).PNG").exists())

    def test_the_proofs_reject_whatever_does_not_end_as_recorded(self):
        recorded = self.root / "01_one/exercises/lab/grading/other_answers.txt"
        for status, text in ((0, "wrong: a\nfails: the claim"), (1, "right: a")):
            recorded.write_text(text)
            self.assertIn(f"{status} wrong", self.check(status, "--other-answers"))
        for status, starter in ((0, STARTER), (1, SOLVED), (1, STARTER.replace("the", "another"))):
            self.ship(starter)
            self.assertIn(f"{status} wrong", self.check(status, "--starters-fail"))
        self.save("lab", CRASH)
        self.assertIn("Not as shipped: lab", self.check(1, "--starters-fail"))

    def test_a_watch_grades_each_save_and_moves_on(self):
        command, names, printed = [*CHECK, "--watch"], ["lab", "same_mask"], ""
        with subprocess.Popen(command, cwd=self.root, stdout=subprocess.PIPE, text=True) as watch:
            deadline = threading.Timer(120, watch.kill)
            deadline.start()
            self.addCleanup(deadline.cancel)
            for line in watch.stdout:
                printed += line
                if line.startswith("Waiting"):
                    self.save(names.pop(), SOLVED)
        self.assertRegex(printed, "(?s)=== same_mask.*FAIL.*Solved.*=== lab.*FAIL.*Every exercise")


if __name__ == "__main__":
    unittest.main()
