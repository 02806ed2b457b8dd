"""What a lesson's page tells its reader to type and to expect. The first argument is the lesson.

A block after `<!-- output -->` holds lines that the lesson's program prints on either GPU. A block
after `<!-- practice-output -->` holds lines that only the practice GPU prints, such as counts.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import ROOT

sys.path.append(str(ROOT / "common/testing"))
from gpu_under_test import has_gpu

LESSON = ROOT / sys.argv.pop(1)
PAGE = (LESSON / "README.md").read_text(encoding="utf-8")
BUILD = Path(os.environ["COURSE_BUILD"])
PRACTICE = os.environ["COURSE_GPU"] == "practice"
ENVIRONMENT = {
    **os.environ,
    "CUDA_HOME": os.environ["COURSE_CUDA_HOME"],
    "PATH": f"{Path(os.environ['COURSE_NVCC']).parent}:{os.environ['PATH']}",
}
TIME = r"\d (ns|us|ms|s)\b"


def blocks(marker):
    """The fenced blocks that follow this comment."""
    return re.findall(rf"<!-- {marker} -->\s*```\w+\n(.*?)```", PAGE, flags=re.S)


def lines(text):
    return [line.rstrip() for line in text.splitlines()]


def same_line(shown, printed):
    """Another maths library may change the last digits of a fraction."""
    ours, theirs = (re.split(r"(\d+\.\d+)", line) for line in (shown, printed))
    return ours[::2] == theirs[::2] and all(
        abs(float(a) - float(b)) < max(1.5 * 10 ** -len(a.split(".")[1]), 1e-4)
        for a, b in zip(ours[1::2], theirs[1::2])
    )


class Page(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.copy = Path(shutil.copytree(LESSON, self.folder / LESSON.name))

    def type_in(self, commands):
        command = ["bash", "-ec", commands]
        return subprocess.run(
            command, cwd=self.copy, env=ENVIRONMENT, capture_output=True, text=True
        )

    def test_first_program(self):
        (commands,), (expected,) = blocks("first-build"), blocks("first-output")
        self.assertRegex(PAGE, r"<!-- quote: first\.(c|cpp|cu) -->")
        (self.folder / "build").symlink_to(BUILD)  # lesson 07 links the library
        result = self.type_in(commands)
        if has_gpu() or (LESSON / "first.cpp").exists():
            self.assertEqual(
                (result.returncode, lines(result.stdout)), (0, lines(expected)), result
            )
        else:
            self.assertEqual(result.returncode, 2, result.stderr)
            *from_the_cpu, last = lines(result.stdout)
            self.assertEqual(from_the_cpu, [x for x in lines(expected) if x.startswith("CPU:")])
            self.assertIn("needs a working GPU", last)

    def test_first_program_in_practice(self):
        (expected,) = blocks("first-output")
        if (LESSON / "first.cu").exists():
            command = ["./course", "try", f"{LESSON.name}/first.cu"]
            self.assertIn(" ".join(command), PAGE)
        else:
            command = [BUILD / f"bin/{LESSON.name}_first"]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        self.assertEqual((result.returncode, lines(result.stdout)), (0, lines(expected)), result)
        self.assertNotIn("finding:", result.stderr)

    def test_bare_lines(self):
        (commands,) = blocks("bare-compile")
        cmake = (LESSON / "CMakeLists.txt").read_text()
        (listed,) = re.findall(r"STEPS(.*?)(?:LINK|TESTS|\))", cmake, re.S)
        steps = [Path(name) for name in listed.split()]
        self.assertTrue(steps)
        shutil.copy(ROOT / "common/cuda_check.hpp", self.copy)
        result = self.type_in(commands)
        self.assertEqual(result.returncode, 0, result.stderr)
        missing = [str(step) for step in steps if not (self.copy / f"{step.stem}.o").exists()]
        self.assertEqual(missing, [], "the README's lines don't compile these")

    def run_lesson(self, *arguments):
        if not has_gpu():
            self.skipTest("there is no card")
        command = [BUILD / "bin" / LESSON.name, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    def test_output(self):
        result = self.run_lesson()
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        printed = lines(result.stdout)
        self.assertRegex(printed[-1], r"^Checks: [1-9]\d* passed, 0 failed, 0 skipped\.$")
        shown = lines("".join(blocks("output")))
        self.assertTrue(shown)
        if PRACTICE:
            shown += lines("".join(blocks("practice-output")))
            times = [x for x in printed if re.match(rf"  (time |count| {{5}}) .*{TIME}", x)]
            of_a_gpu = [x for x in times if "CPU" not in x or re.search(f"GPU.*{TIME}", x)]
            self.assertEqual(of_a_gpu, [], "here a time must be the CPU's, and say so")
        self.assertEqual([x for x in shown if not any(same_line(x, y) for y in printed)], [])

    def test_picture(self):
        picture = self.folder / "a picture; $(and a name).PNG"
        result = self.run_lesson("--n", "1000", "--picture", picture)
        if "No module named" in result.stderr:
            print("matplotlib is missing")
            os._exit(77)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertTrue(picture.read_bytes().startswith(b"\x89PNG"))
        self.assertGreater(picture.stat().st_size, 20_000, "an empty figure is smaller")


if __name__ == "__main__":
    unittest.main()
