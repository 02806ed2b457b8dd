"""What CTest hears of a case that did not check all that it claims."""

import os
import subprocess
import unittest
from pathlib import Path

FAILED, SKIPPED = 1, 77


def status_of(case):
    program = Path(os.environ["COURSE_BUILD"], "tests/common_test")
    return subprocess.run([program, "--no-skip", f"--test-case={case}"]).returncode


class Outcomes(unittest.TestCase):
    def test_a_case_with_no_assertion_fails(self):
        self.assertEqual(status_of("specimen that returns early"), FAILED)

    def test_a_skip_is_no_pass_and_hides_no_failure(self):
        self.assertEqual(status_of("specimen that is skipped"), SKIPPED)
        self.assertEqual(status_of("specimen that fails and is then skipped"), FAILED)

    def test_a_card_that_is_too_small_is_a_skip(self):
        self.assertEqual(status_of("GPU: specimen that needs a petabyte"), SKIPPED)


if __name__ == "__main__":
    unittest.main()
