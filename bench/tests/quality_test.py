"""quality.py with a scripted dieharder, and for a few seconds with the real one."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "quality.py"
DUMP = Path(os.environ["COURSE_BUILD"], "bin/gpurand_dump")
PAGE = "before\n<!-- quality -->\nold\n<!-- /quality -->\nafter\n"


def quality(*arguments, dump=DUMP, **environment):
    command = [sys.executable, "-B", SCRIPT, "--dump", dump, *arguments]
    environment = {**os.environ, **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


class Verdicts(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.page = self.folder / "page.md"
        self.page.write_text(PAGE)

    def run_with(self, verdicts, *arguments, first=""):
        """Like the real one, this dieharder exits with 0 whatever it prints."""
        lines = [f"echo '   some_test|   0|    100|    100|0.50000000|  {v}  '" for v in verdicts]
        program = self.folder / "dieharder"
        program.write_text("\n".join(["#!/bin/sh", first, *lines]))
        program.chmod(0o755)
        path = f"{self.folder}:{os.environ['PATH']}"
        return quality("--tests=15", "--record", self.page, *arguments, PATH=path)

    def test_the_worst_p_value_decides_and_weak_is_no_failure(self):
        for verdicts, status, cells in (
            (["PASSED"], 0, "passes | 1 of 1 | - | - | -"),
            (["PASSED", "WEAK"], 0, "passes | 0 of 1 | some_test | - | -"),
            (["WEAK", "FAILED", "PASSED"], 1, "fails | 0 of 1 | - | some_test | -"),
        ):
            done = self.run_with(verdicts, "philox")
            self.assertEqual(done.returncode, status, done.stderr)
            self.assertIn(f"| `philox` | {cells} |", done.stdout)
            self.assertEqual(self.page.read_text(), PAGE.replace("old\n", done.stdout))

    def test_the_library_must_pass_and_a_control_must_fail_and_another_method_may(self):
        self.assertEqual(self.run_with(["FAILED"], "quick_engine_first_words").returncode, 1)
        self.assertEqual(self.run_with(["FAILED"], "jumping_state").returncode, 1)
        self.assertEqual(self.run_with(["PASSED"], "control_randu").returncode, 1)
        self.assertEqual(self.run_with(["FAILED"], "control_randu", "minstd").returncode, 0)

    def test_a_period_that_ends_first_is_no_pass(self):
        done = self.run_with([], "control_randu", first="cat > /dev/null")
        self.assertIn("| incomplete | 0 of 1 | - | - | test 15 |", done.stdout)

    def test_silence_and_bad_input_are_errors_that_record_nothing(self):
        for verdicts, arguments in (
            ([], ["philox"]),
            (["PASSED"], ["philox", "mersenne"]),
            (["PASSED"], ["philox", "--tests=14"]),
            (["PASSED"], ["philox", "--record", self.folder / "dieharder"]),
        ):
            done = self.run_with(verdicts, *arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""), arguments)
            self.assertEqual(self.page.read_text(), PAGE)


class Battery(unittest.TestCase):
    def test_philox_passes_and_the_control_fails(self):
        done = quality("philox", "control_randu", "--tests=8,15,100")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("| `philox` | passes |", done.stdout)
        self.assertIn("| `control_randu` | fails |", done.stdout)

    def test_the_first_words_of_a_source_are_tested(self):
        for zero_words, status in ((0, 0), (10**7, 1)):
            with tempfile.TemporaryDirectory() as folder:
                late_starter = Path(folder, "dump")
                late_starter.write_text(
                    f'#!/bin/sh\n[ "$1" = --count=0 ] || head -c {4 * zero_words} /dev/zero\n'
                    f'exec {shlex.quote(str(DUMP))} "$@"\n'
                )
                late_starter.chmod(0o755)
                done = quality("philox", "--tests=100", dump=late_starter)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)


if __name__ == "__main__":
    if "Battery" in sys.argv and shutil.which("dieharder") is None:
        sys.exit(77)
    unittest.main()
