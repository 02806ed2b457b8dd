"""The capstone's page states the prices, the medals and a score that the checker really uses."""

import os
import re
import subprocess
import unittest
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "exercises/capstone/README.md"


class Score(unittest.TestCase):
    def test_the_page_agrees_with_the_checker(self):
        page = PAGE.read_text("utf-8")
        program = f"{os.environ['COURSE_BUILD']}/exercises/capstone_solution"
        printed = subprocess.run(program, capture_output=True, text=True, check=True).stdout

        prices = re.findall(r"^ +\w.* [\d.]+ +(\d+) +[\d.]+$", printed, re.M)
        stated = re.findall(r"^\| an? [^|]+ \| ([\d,]+) \|$", page, re.M)
        self.assertEqual(len(prices), 6)
        self.assertCountEqual(prices, [price.replace(",", "") for price in stated])

        limits = re.findall(r"(bronze|silver|gold) (?:is )?(\d+)", printed)
        self.assertEqual(len(limits), 3)
        self.assertEqual(limits, re.findall(r"^\| (\w+)[^|]* \| (\d+) points \|$", page, re.M))

        (score,) = re.findall(r"^Score: ([\d.]+) points, which is gold", printed, re.M)
        self.assertRegex(page, rf"\| {score} \| gold \|.*\| a quick engine for each hour \|")


if __name__ == "__main__":
    unittest.main()
