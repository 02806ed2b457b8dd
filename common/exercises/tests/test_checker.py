"""Whatever an exercise does, its checker fails it with what it saw, what it expected and a hint."""

import os
import subprocess
import unittest

PROGRAM = f"{os.environ['COURSE_BUILD']}/tests/misbehaving_exercise"
SEEN = {
    "one_seed_only": "this",
    "too_few": "needs 1,000 values",
    "overrun": "4 bytes written after the array",
    "exception": 'the exception "out of luck"',
    "recursion": "a crash",
    "exit": "a call of exit",
    "loop": "no end after 1 s",
    "race": "values that pass.*finding: race in kernel",
}


class Checker(unittest.TestCase):
    def test_no_fault_gets_past_it(self):
        for fault, seen in SEEN.items():
            settings = {
                **os.environ,
                "FAULT": fault,
                "COURSE_CHECK_SECONDS": str(int(fault == "loop")),
            }
            result = subprocess.run(
                PROGRAM, env=settings, capture_output=True, text=True, timeout=60
            )
            self.assertEqual(result.returncode, 1, fault)
            self.assertRegex(
                result.stdout, rf"(?s)FAIL  the second claim\n +saw +{seen}.*Open hint 2"
            )


if __name__ == "__main__":
    unittest.main()
