"""Whatever an exercise does, its checker ends with what it saw, what it expected and a hint."""

from __future__ import annotations

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def run(fault: str, **settings: str) -> subprocess.CompletedProcess[str]:
    program = Path(os.environ["COURSE_BUILD"]) / "tests" / "misbehaving_exercise"
    environment = {**os.environ, "FAULT": fault, "CUDA_VISIBLE_DEVICES": "", **settings}
    return subprocess.run(
        [program], env=environment, capture_output=True, text=True, timeout=60, check=False
    )


class Checker(unittest.TestCase):
    def assert_explained(
        self, result: subprocess.CompletedProcess[str], seen: str, finding: str = ""
    ) -> None:
        self.assertEqual(result.returncode, 1)
        self.assertRegex(
            result.stdout,
            r"pass  the first claim\nFAIL  the second claim\n"
            rf" +saw +{seen}.*\n +expected +\S.*\n +seed +\d+\n"
            rf"{finding}Open hint 2 in toy/README.md\n$",
        )

    def test_a_right_answer_passes_every_check(self) -> None:
        result = run("none")
        self.assertEqual((result.returncode, result.stdout.count("pass  ")), (0, 3))

    def test_each_fault_is_explained(self) -> None:
        for fault, seen in {
            "one_seed_only": "this",
            "too_few": "needs 1,000 values",
            "overrun": "4 bytes written after the array",
            "exception": 'the exception "out of luck"',
            "crash": "a crash",
            "recursion": "a crash",
            "abort": "a crash",
            "exit": "a call of exit",
            "not_written": "that unwritten is not written yet",
        }.items():
            with self.subTest(fault):
                self.assert_explained(run(fault), seen)

    def test_an_endless_loop_is_ended(self) -> None:
        self.assert_explained(run("loop", COURSE_CHECK_SECONDS="1"), "no end after 1 s")

    def test_a_finding_is_shown_whole_beside_whatever_else_went_wrong(self) -> None:
        race = r"\n +finding: race in kernel your_kernel, at .*\.cu:\d+\n( +\S.*\n)+ +See .*\n\n"
        for fault, seen in {
            "race": "values that pass",
            "race_and_value": "this",
            "race_and_crash": "a crash",
        }.items():
            with self.subTest(fault):
                self.assert_explained(run(fault), seen, race)

    def test_only_work_on_the_device_asks_for_a_card(self) -> None:
        for fault, asks in (("none", False), ("race", True)):
            with tempfile.TemporaryDirectory() as folder:
                sign = Path(folder) / "sign"
                run(fault, COURSE_DEVICE_WORK=str(sign))
                self.assertEqual(sign.exists(), asks)


if __name__ == "__main__":
    unittest.main()
