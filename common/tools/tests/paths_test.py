"""Checkouts in folders with the names that people give them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from mock_machine import ROOT, MockMachine

BUILD = Path(os.environ["COURSE_BUILD"])
REFUSED = {",": "OneDrive - Uni, Dept", "'": "O'Brien", "#": "C#", "[": "[a"}


class Paths(MockMachine):
    def configure(self, name, part):
        """Runs the real CMake, on a link to the real course."""
        source, build = self.home / name, Path(tempfile.mkdtemp(dir=self.home))
        source.symlink_to(ROOT)
        command = ["cmake", "-S", source / part, "-B", build]
        tools = {"CUDACXX": os.environ["COURSE_NVCC"], "CXX": os.environ["COURSE_CXX"]}
        done = subprocess.run(command, env={**os.environ, **tools}, capture_output=True, text=True)
        return done.stderr, build

    def test_the_script_names_the_character_before_any_set_up(self):
        for character, name in REFUSED.items():
            with self.subTest(name):
                self.checkout = self.checkout.rename(self.home / name)
                self.refused(f"the character {character} in", "run", "1")
                self.assertEqual(self.calls("cmake"), [])

    def test_cmake_names_the_character_for_a_lesson_and_a_library(self):
        for character, part in [(",", "04_curand_device"), ("'", "07_c_interop/src")]:
            with self.subTest(part):
                errors, _ = self.configure(REFUSED[character], part)
                self.assertIn(f"the character {character} in", errors)

    def test_brackets_leave_no_file_out(self):
        errors, build = self.configure("course [2026]", "06_philox_stateless")
        self.assertNotIn("Error", errors)
        commands = json.loads((build / "compile_commands.json").read_text())
        compiled = {Path(command["file"]).resolve() for command in commands}
        self.assertIn(ROOT / "06_philox_stateless/src/tests/distributions/beta.cpp", compiled)

    def test_cpack_does_not_make_an_empty_archive(self):
        # No project is named, so this packs one small folder and needs no build.
        command = ["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.home / "[2026]"]
        command += ["-D", "CPACK_INSTALL_CMAKE_PROJECTS="]
        command += ["-D", f"CPACK_INSTALLED_DIRECTORIES={self.checkout};."]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("the character [ in", done.stderr)


if __name__ == "__main__":
    unittest.main()
