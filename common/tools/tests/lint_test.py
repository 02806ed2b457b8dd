"""./course lint skips what has passed, and must never skip a fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LINT = Path(__file__).resolve().parents[1] / "lint.py"
# In clang-tidy's place: a.cpp includes a.hpp, which may hold a fault.
TIDY = '[ "$1" = --version ] || { echo ". ${2%cpp}hpp"; ! grep fault "${2%cpp}hpp"; }'


class Lint(unittest.TestCase):
    def test_a_pass_is_remembered_until_a_header_changes(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "compile_commands.json").write_text("[]")
            for file, text in {"clang-tidy": TIDY, "clang-format": "", "a.cpp": ""}.items():
                (folder / file).write_text(f"#!/bin/sh\n{text}\n")
                (folder / file).chmod(0o755)
            command = [sys.executable, "-B", LINT, "--nvcc", "true", folder / "a.cpp"]
            command += ["--tools", folder, "--build", folder, "--cache", folder / "cache"]
            for header, status, skipped in [("", 0, 0), ("", 0, 1), *[("fault", 1, 0)] * 2]:
                (folder / "a.hpp").write_text(header)
                result = subprocess.run(command, capture_output=True, text=True)
                self.assertEqual(result.returncode, status, result)
                self.assertIn(f"have not changed: {skipped}.", result.stdout)


if __name__ == "__main__":
    unittest.main()
