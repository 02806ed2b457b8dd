"""check.py, on a toy course in a scratch folder. The toys are in C, which compiles in a moment."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

# Out of course order, as a build may list them.
TOYS = {"late": "02_two", "same_mask": "01_one", "kernel": "01_one"}

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(toys LANGUAGES C)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
add_library(course_checker STATIC checker.c)
add_custom_target(exercise_starters)
if(CARD)
  add_compile_definitions(CARD)
endif()
function(toy name lesson stages)
  set(folder "${CMAKE_SOURCE_DIR}/${lesson}/exercises/${name}")
  file(APPEND "${CMAKE_BINARY_DIR}/exercises/index.tsv"
    "${name}\\t${stages}\\t${folder}\\n")
  set(source "${CMAKE_BINARY_DIR}/exercises/${name}/exercise.c")
  file(WRITE "${source}" "#include \\"${folder}/exercise.cu\\"\\n")
  add_custom_target(${name}_check)
  add_executable(${name}_exercise "${source}")
  target_link_libraries(${name}_exercise course_checker)
  add_dependencies(exercise_starters ${name}_exercise)
endfunction()
toy(late 02_two 3)
toy(same_mask 01_one 0)
toy(kernel 01_one 0)
add_executable(same_mask_answers answers.c)
add_custom_target(exercise_answers DEPENDS same_mask_answers)
"""


def program(says: str, status: int) -> str:
    return f'#include <stdio.h>\nint main(void) {{ puts("{says}"); return {status}; }}\n'


def on_device(practice: tuple[str, int], card: tuple[str, int]) -> str:
    """An answer that runs work on the device, and says and returns one thing in each build."""
    return f"""#include <stdio.h>
#include <stdlib.h>
int main(void) {{
#ifdef CARD
  puts("{card[0]}"); return {card[1]};
#else
  fopen(getenv("COURSE_DEVICE_WORK"), "w"); puts("{practice[0]}"); return {practice[1]};
#endif
}}
"""


CARD = ("--card-build", "build")
PASSES, FAILS = ("pass  the named check", 0), ("FAIL  the named check", 1)
STARTER = program("FAIL  the named check", 1)
SOLVED = program("pass  the named check", 0)
IN_STAGE_2 = program(r"Stage 1 of 3: a\npass  one\nStage 2 of 3: b\nFAIL  two", 1)
ANSWERS = """#include <stdio.h>
#include <stdlib.h>
int main(void) { return atoi(getenv("COURSE_ANSWER")) == 0 && puts("FAIL  the named check"); }
"""
CRASH = "#include <stdlib.h>\nint main(void) { abort(); }\n"


class Check(unittest.TestCase):
    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.root = Path(tempfile.mkdtemp(prefix="toy course "))
        cls.addClassCleanup(shutil.rmtree, cls.root)
        for script in Path(__file__).parent.parent.glob("*.py"):
            shutil.copy(script, cls.root)
        (cls.root / "CMakeLists.txt").write_text(PROJECT)
        (cls.root / "checker.c").write_text("int checker;\n")
        (cls.root / "answers.c").write_text(ANSWERS)
        for name in TOYS:
            cls.source(name).parent.mkdir(parents=True)
            cls.source(name).with_name("README.md").write_text("FAIL  the named check\n")
        for options in (["-B", "build-practice"], ["-B", "build", "-DCARD=ON"]):
            subprocess.run(["cmake", *options], cwd=cls.root, capture_output=True, check=True)

    @classmethod
    def source(cls, name: str) -> Path:
        return cls.root / TOYS[name] / "exercises" / name / "exercise.cu"

    def setUp(self) -> None:
        self.ship(STARTER)

    def ship(self, late_starter: str) -> None:
        starters = {"late": late_starter, "same_mask": STARTER, "kernel": STARTER}
        with (self.root / "starters.sha256").open("w") as digests:
            for name, text in starters.items():
                self.source(name).write_text(text)
                path = self.source(name).relative_to(self.root)
                digests.write(f"{hashlib.sha256(text.encode()).hexdigest()}  {path}\n")

    def check(self, status: int, *arguments: str, require_gpu: str = "0") -> str:
        result = subprocess.run(
            [sys.executable, "check.py", *arguments],
            cwd=self.root,
            env={**os.environ, "COURSE_REQUIRE_GPU": require_gpu},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertNotIn("Traceback", result.stdout)
        return result.stdout

    def test_a_starter_fails_and_a_right_answer_passes(self) -> None:
        self.assertIn("FAIL  the named check", self.check(1, "same_mask"))
        self.source("same_mask").write_text(SOLVED)
        self.assertIn("Solved", self.check(0, "same_mask"))

    def test_names_are_taken_as_people_type_them(self) -> None:
        self.source("same_mask").write_text(SOLVED)
        for typed in ("Same-Mask", "same mask", "same_mask/", str(self.source("same_mask"))):
            self.check(0, typed)

    def test_an_unknown_name_gets_the_nearest_ones(self) -> None:
        self.assertIn("Did you mean same_mask?", self.check(2, "same_maks"))
        self.assertIn("Did you mean same_mask?", self.check(2, "mask"))
        self.assertIn("Did you mean same_mask or kernel?", self.check(2, "1"))
        self.assertIn("lists them", self.check(2, ""))

    def test_a_card_has_the_last_word_on_work_that_ran_on_the_device(self) -> None:
        self.source("kernel").write_text(on_device(PASSES, FAILS))
        self.assertIn("your card has the last word", self.check(1, *CARD, "kernel"))
        self.assertRegex(self.check(0, *CARD), "to do +kernel")
        self.assertNotIn("your card", self.check(0, *CARD, "--cpu", "kernel"))
        self.assertRegex(self.check(0), "done +kernel")
        self.source("kernel").write_text(on_device(PASSES, PASSES))
        self.assertRegex(self.check(0, *CARD, "kernel"), "(?s)for your card.*Solved")
        self.assertRegex(self.check(0, *CARD), "done +kernel")

    def test_a_card_is_spared_host_code_and_failed_answers(self) -> None:
        for text, status in ((SOLVED, 0), (on_device(FAILS, PASSES), 1)):
            self.source("kernel").write_text(text)
            self.assertNotIn("your card", self.check(status, *CARD, "kernel"))

    def test_a_feature_that_the_practice_gpu_lacks_or_a_missing_build_is_status_2(self) -> None:
        self.source("kernel").write_text(program("practice GPU: it lacks this", 2))
        self.assertIn("cannot be graded", self.check(2, "kernel"))
        self.assertIn("not a configured build", self.check(2, "--build", "nowhere"))

    def test_the_listing_is_in_course_order_and_builds_no_starter(self) -> None:
        built = self.root / "build-practice" / "exercises" / "late_exercise"
        built.unlink(missing_ok=True)
        listing = self.check(0)
        self.assertRegex(listing, r"to do +same_mask\n +to do +kernel\n02_two\n +to do +late")
        self.assertIn("then run ./course check same_mask", listing)
        self.assertFalse(built.exists())

    def test_the_listing_follows_edits_and_restores(self) -> None:
        source = self.source("same_mask")
        source.write_text(SOLVED)
        self.assertRegex(self.check(0), r"(?s)done +same_mask.*./course check kernel")
        source.write_text(STARTER + "\n")
        os.utime(source, (0, 0))  # as when an old copy is moved into place
        self.assertRegex(self.check(0), r"to do +same_mask")
        source.write_text(SOLVED)
        self.check(0, "same_mask")
        source.write_text(STARTER)
        self.assertRegex(self.check(0), r"to do +same_mask")

    def test_a_compile_error_crash_or_lost_file_spoils_nothing_else(self) -> None:
        self.source("late").write_text(SOLVED)
        for text, message in (("not C", "exercise.cu:1"), (CRASH, "Abort"), (None, "missing")):
            if text is None:
                self.source("same_mask").unlink()
            else:
                self.source("same_mask").write_text(text)
            self.assertIn(message, self.check(1, "same_mask"))
            self.assertRegex(self.check(0), r"(?s)to do +same_mask.*done +late")

    def test_starters_fail_runs_all_and_honours_a_required_card(self) -> None:
        self.assertIn("3 fail as they should, 0 wrong", self.check(0, "--starters-fail"))
        self.assertIn("card is required", self.check(1, "--starters-fail", require_gpu="1"))

    def test_a_starter_must_fail_on_a_card_too_unless_only_a_finding_exposes_it(self) -> None:
        by_finding = (r"FAIL  the named check\n      expected  no finding", 1)
        for practice, card, status, says in (
            (FAILS, FAILS, 0, "late is rejected on the card"),
            (FAILS, PASSES, 1, "WRONG  late: on the card"),
            (by_finding, PASSES, 0, "late takes the practice GPU to expose"),
        ):
            self.ship(on_device(practice, card))
            self.assertIn(says, self.check(status, *CARD, "--starters-fail"))

    def test_starters_fail_rejects_any_other_behaviour(self) -> None:
        for starter in (SOLVED, CRASH, program("FAIL  another check", 1)):
            self.ship(starter)
            self.assertIn("WRONG  late", self.check(1, "--starters-fail"))
        self.source("late").write_text(STARTER)
        self.assertIn("Not as shipped: late", self.check(1, "--starters-fail"))

    def test_other_answers_must_end_as_their_file_says(self) -> None:
        recorded = self.source("same_mask").parent / "grading/other_answers.txt"
        recorded.parent.mkdir()
        wrong, right = "wrong: a slip\nfails: the named check\n", "right: another way\n"
        recorded.write_text(wrong + right)
        self.assertIn("2 pass or fail as they should", self.check(0, "--other-answers"))
        for text in (right, wrong + wrong, wrong.replace("named", "other")):
            recorded.write_text(text)
            self.assertIn("1 wrong", self.check(1, "--other-answers", "same_mask"))
        self.assertIn("no grading/other_answers.txt", self.check(2, "--other-answers", "late"))

    def test_a_lab_is_listed_with_its_stages(self) -> None:
        for text, passed in ((STARTER, 0), (IN_STAGE_2, 1), (SOLVED, 3)):
            self.source("late").write_text(text)
            self.assertIn(f"late (lab, {passed} of 3 stages passed)", self.check(0))

    def test_standard_output_holds_nothing_but_the_json(self) -> None:
        self.source("same_mask").write_text(SOLVED)
        self.source("late").write_text(IN_STAGE_2)
        command = [sys.executable, "check.py", "--json"]
        result = subprocess.run(command, cwd=self.root, capture_output=True, check=True)
        progress = json.loads(result.stdout)
        counts = [progress[key] for key in ("done", "to_do", "waiting_for_gpu", "next")]
        self.assertEqual(counts, [1, 2, 0, "kernel"])
        fields = ("name", "kind", "state", "edited", "builds", "stages_passed", "failed_check")
        self.assertEqual(
            [[exercise[key] for key in fields] for exercise in progress["exercises"]],
            [
                ["same_mask", "exercise", "done", True, True, 0, None],
                ["kernel", "exercise", "to do", False, None, 0, None],
                ["late", "lab", "to do", True, True, 1, "two"],
            ],
        )
        self.assertIn("take no name", self.check(2, "--json", "late"))

    def start_watch(self, *arguments: str) -> None:
        self.watch = subprocess.Popen(
            [sys.executable, "check.py", "--watch", *arguments],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        deadline = threading.Timer(120, self.watch.kill)
        deadline.start()
        for ending in (self.watch.communicate, self.watch.kill, deadline.cancel):
            self.addCleanup(ending)

    def printed_until_it_waits(self) -> str:
        text = ""
        for line in self.watch.stdout:
            text += line
            if line.startswith("Waiting"):
                break
        return text

    def test_watch_grades_each_kind_of_save_and_moves_on(self) -> None:
        source = self.source("same_mask")
        self.start_watch()
        self.assertRegex(self.printed_until_it_waits(), "(?s)=== same_mask.*FAIL  the named")

        source.write_text("not C")
        self.assertIn("does not build", self.printed_until_it_waits())

        source.rename(source.with_suffix(".backup"))  # as Vim does
        time.sleep(0.7)
        source.write_text(program("FAIL  nearly", 1))
        self.assertIn("FAIL  nearly", self.printed_until_it_waits())

        draft = source.with_suffix(".new")  # as an editor that saves atomically does
        draft.write_text(SOLVED)
        os.utime(draft, (0, 0))
        draft.replace(source)
        self.assertRegex(self.printed_until_it_waits(), "(?s)Solved.*=== kernel.*FAIL")

        self.source("kernel").write_text(SOLVED)
        self.assertRegex(self.printed_until_it_waits(), "(?s)Solved.*=== late.*FAIL")

        self.source("late").write_text(SOLVED)
        self.assertIn("Every exercise is solved", self.printed_until_it_waits())
        self.assertEqual(self.watch.wait(), 0)

    def test_watch_starts_where_told_and_follows_the_learner(self) -> None:
        self.start_watch("late")
        self.assertIn("=== late", self.printed_until_it_waits())
        self.source("same_mask").write_text(program("FAIL  nearly", 1))
        self.assertRegex(self.printed_until_it_waits(), "(?s)=== same_mask.*FAIL  nearly")
        self.watch.send_signal(signal.SIGINT)
        self.assertEqual(self.printed_until_it_waits(), "")


if __name__ == "__main__":
    unittest.main()
