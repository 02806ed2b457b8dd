"""What CTest hears of a case that did not check all that it claims."""

import os
import subprocess
import unittest
from pathlib import Path

PASSED, FAILED, SKIPPED = 0, 1, 77


def run(case):
    program = Path(os.environ["COURSE_BUILD"], "tests/common_test")
    command = [program, "--no-skip", f"--test-case={case}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True)


def status_of(case):
    return run(case).returncode


class Outcomes(unittest.TestCase):
    def test_a_case_with_no_assertion_fails(self):
        self.assertEqual(status_of("specimen that returns early"), FAILED)

    def test_a_skip_is_no_pass_and_hides_no_failure(self):
        self.assertEqual(status_of("specimen that is skipped"), SKIPPED)
        self.assertEqual(status_of("specimen that fails and is then skipped"), FAILED)

    def test_a_card_that_is_too_small_is_a_skip(self):
        self.assertEqual(status_of("GPU: specimen that needs a petabyte"), SKIPPED)


class OnPracticeGpu(unittest.TestCase):
    def test_an_unclaimed_finding_fails_a_case_whose_assertions_hold(self):
        result = run("GPU: specimen that leaves a finding unclaimed")
        self.assertEqual(result.returncode, FAILED)
        self.assertIn("finding: memory", result.stdout)
        self.assertIn("Status: SUCCESS", result.stdout)

    def test_a_case_passes_only_if_it_claims_the_finding_that_it_has(self):
        self.assertEqual(status_of("GPU: specimen that claims its finding"), PASSED)
        self.assertEqual(status_of("GPU: specimen that claims another kind of finding"), FAILED)
        self.assertEqual(status_of("GPU: specimen that claims a finding and has none"), FAILED)

    def test_a_skip_hides_no_finding(self):
        self.assertEqual(status_of("GPU: specimen that has a finding and is then skipped"), FAILED)

    def test_a_case_that_needs_a_card_is_a_skip(self):
        self.assertEqual(status_of("GPU: specimen that needs a card"), SKIPPED)


if __name__ == "__main__":
    # A card has no findings. To skip those tests there would make CTest call this file skipped.
    unittest.main(defaultTest=None if os.environ["COURSE_GPU"] == "practice" else "Outcomes")
