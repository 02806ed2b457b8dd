"""Edge and bad input for one lesson's program, whose name is the first argument."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "testing"))
from gpu_under_test import has_gpu

LESSON = sys.argv.pop(1)
PROGRAM = Path(os.environ["COURSE_BUILD"], "bin", LESSON)
ON_CARD = os.environ["COURSE_GPU"] != "practice"


def run(*arguments, stdout=subprocess.PIPE, **settings):
    command, env = [PROGRAM, *arguments], {**os.environ, **settings}
    return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE, text=True)


def assert_refused(test, words, result):
    test.assertEqual((result.returncode, result.stdout or ""), (2, ""))
    test.assertRegex(result.stderr, rf"\A{LESSON}: .*({words}).*\n\Z")


class Sizes(unittest.TestCase):
    def assert_works(self, n, seed):
        if not has_gpu():
            self.skipTest("there is no card")
        result = run("--n", str(n), "--seed", hex(seed))
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        self.assertIn(f"n = {n}, seed = {seed}", result.stdout)
        if ON_CARD and LESSON == "03_curand_host":
            self.assertEqual(run("--orderings", "--n", str(n)).returncode, 0)

    def test_none_and_too_many(self):
        for n in ("1e15", str(2**64 - 1)):
            assert_refused(self, "memory|repeats after", run("--n", n))
        self.assert_works(n=0, seed=2**64 - 1)

    def test_one(self):
        self.assert_works(n=1, seed=0)


class Steps(unittest.TestCase):
    @unittest.skipUnless(has_gpu(), "there is no card")
    def test_each_numbered_file_runs_alone_by_the_command_at_its_top(self):
        files = sorted(Path(__file__).resolve().parents[3].glob(f"{LESSON}/steps/[1-9]_*"))
        self.assertTrue(files)
        for file in files:
            step = file.name[0]
            self.assertIn(f"./course run {LESSON[:2]} --step {step}", file.read_text("utf-8"))
            result = run("--step", step, "--n", "5000")
            self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
            titles = re.findall(r"^(Step \d|Application|The trap)", result.stdout, re.MULTILINE)
            self.assertEqual(set(titles), {f"Step {step}"})


class Options(unittest.TestCase):
    """The lessons share one parser, so one lesson is enough for these."""

    def test_bad_input_gets_one_line_with_its_cause_and_writes_nothing(self):
        assert_refused(self, "--n: .* is negative", run("--n", "-5"))
        assert_refused(self, "--size", run("--size", "5"))
        for step in ("0", "8"):
            assert_refused(self, "has steps 1 to", run("--step", step))
        assert_refused(self, "drop --step", run("--step", "1", "--picture", "a.png"))
        with tempfile.TemporaryDirectory() as folder:
            assert_refused(self, "must end in .png", run("--picture", f"{folder}/a.pdf"))
            assert_refused(self, "absent/a.png", run("--picture", f"{folder}/absent/a.png"))
            self.assertEqual(os.listdir(folder), [])
        if ON_CARD:
            hidden = run("--n", "1", CUDA_VISIBLE_DEVICES="", COURSE_REQUIRE_GPU="1")
            assert_refused(self, "a GPU is required", hidden)

    def test_output_to_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            assert_refused(self, "is the disk full", run("--help", stdout=full))


if __name__ == "__main__":
    unittest.main()
