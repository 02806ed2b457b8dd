"""What an instructor runs: ./course slides, and the notebook's first cell."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
CELLS = json.loads((HERE / "gpurand.ipynb").read_bytes())["cells"]
CODE = {cell["id"]: "".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"}


class Workshop(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_there(self, *command, typed=""):
        return subprocess.run(command, cwd=self.folder, input=typed, capture_output=True, text=True)

    @unittest.skipIf(
        "pandoc" in os.environ.get("COURSE_LACKS", ""), "./course could not get pandoc"
    )
    def test_the_slides_are_one_file_that_loads_nothing_and_replaces_no_other_kind(self):
        (self.folder / "mine.md").write_text("mine")
        for name, status in (("mine.md", 2), ("new folder/deck.html", 0)):
            result = self.run_there(HERE.parents[1] / "course", "slides", "--out", name)
            self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual((self.folder / "mine.md").read_text(), "mine")
        deck = (self.folder / name).read_text("utf-8")
        self.assertGreater(deck.count("<section "), 50)
        self.assertEqual(re.findall(r'\b(?:src|href)="(?!#|data:)|url\(|@import', deck), [])

    def test_the_notebook_gets_the_course_once_and_a_bad_address_leaves_nothing(self):
        for name, code in CODE.items():
            compile(code, name, "exec")
        cell = (sys.executable, "-c", CODE["checkout"])
        self.assertIn("'x; touch y'", self.run_there(*cell, typed="x; touch y").stderr)
        self.assertEqual(os.listdir(self.folder), [])
        origin = "mkdir -p a/01_host_thrust; cd a; touch course 01_host_thrust/README.md; git init"
        origin += "; git add .; git -c user.name=a -c user.email=a commit --no-gpg-sign -m a"
        self.run_there("sh", "-ec", origin).check_returncode()
        self.run_there(*cell, typed=" a ").check_returncode()
        (self.folder / "gpurand/course").write_text("edited")
        self.run_there(*cell).check_returncode()
        self.assertEqual((self.folder / "gpurand/course").read_text(), "edited")


if __name__ == "__main__":
    unittest.main()
