"""Bad and edge input for one lesson's program, whose name is the first argument."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "testing"))
from gpu_under_test import has_gpu

LESSON = sys.argv.pop(1)
PROGRAM = Path(os.environ["COURSE_BUILD"], "bin", LESSON)
PRACTICE = os.environ["COURSE_GPU"] == "practice"
# Without a card, a program that was built for one would start the other build.
runs_the_lesson = unittest.skipUnless(has_gpu(), "there is no card")


def run(*arguments, **environment):
    environment = {**os.environ, **environment}
    return subprocess.run([PROGRAM, *arguments], env=environment, capture_output=True, text=True)


def heading(*arguments):
    """The line that repeats n and the seed, without waiting for the lesson to finish."""
    command = [PROGRAM, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as lesson:
        line = next((line for line in lesson.stdout if line.startswith("n = ")), "")
        lesson.kill()
    return line


class Input(unittest.TestCase):
    def passes(self, *arguments, **environment):
        result = run(*arguments, **environment)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        self.assertRegex(result.stdout, r"Checks: \d+ passed, 0 failed")
        return result.stdout

    def refused(self, words, *arguments, **environment):
        with self.subTest(arguments):
            result = run(*arguments, **environment)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertRegex(result.stderr, rf"\A{LESSON}: .*({words}).*\n\Z")

    def fails_on_a_full_disk(self, *arguments):
        with open("/dev/full", "w") as full:
            result = subprocess.run([PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"is the disk full?", result.stderr)

    @runs_the_lesson
    def test_each_spelling_of_n_means_the_same(self):
        for text in ("1000000", "1e6", "1M", "10^6", "1,000,000"):
            self.assertIn("n = 1,000,000,", heading("--n", text))
        self.assertIn("n = 1,024,", heading("--n=2^10"))

    @runs_the_lesson
    def test_a_seed_has_64_bits_in_decimal_or_hex(self):
        for text in (str(2**64 - 1), "0xffffffffffffffff", "0XFFFFFFFFFFFFFFFF"):
            self.assertRegex(heading("--n", "1", "--seed", text), rf"seed = {2**64 - 1}\b")

    @runs_the_lesson
    def test_no_values_and_the_smallest_seed_work(self):
        self.passes("--n", "0", "--seed", "0")

    @runs_the_lesson
    def test_one_value_and_the_largest_seed_work(self):
        self.passes("--n", "1", "--seed", str(2**64 - 1))

    @runs_the_lesson
    def test_one_line_says_which_gpu_runs(self):
        output = self.passes("--n", "1001", *(["--cpu"] if PRACTICE else []))
        self.assertEqual(output.count("\nOn the practice GPU"), 1 if PRACTICE else 0)
        self.assertEqual(output.count("seed = 1234, on "), 0 if PRACTICE else 1)
        self.assertNotIn("Checks: 0 passed", output)

    if not PRACTICE:

        def test_a_hidden_card_is_refused_where_one_is_required(self):
            hidden = {"CUDA_VISIBLE_DEVICES": "", "COURSE_REQUIRE_GPU": "1"}
            self.refused("a GPU is required", "--n", "1", **hidden)

    if LESSON == "03_curand_host":

        @runs_the_lesson
        def test_the_orderings_run_on_a_card_and_are_refused_without_one(self):
            if PRACTICE:
                self.refused("--orderings needs a card", "--orderings")
                return
            for n in ("0", "1", "1e5"):
                self.assertIn("xorwow_dynamic: set-up", self.passes("--orderings", "--n", n))

    def test_a_bad_value_gets_one_line_with_its_cause(self):
        for option in ("--n", "--seed"):
            for cause, *texts in [
                ("is negative", "-1", "-1e3"),
                ("is not a whole number", "1.5", "1e-1"),
                ("is too large", str(2**64), "2^64", "1e20", "0x10000000000000000"),
                ("is not a number", "ten", "12abc", "0x", "1e", "nan", "1\n2"),
            ]:
                for text in texts:
                    self.refused(f"{option}: .* {cause}", f"{option}={text}")
            self.refused("is negative", option, "-5")
            self.refused(option, option)
            self.refused(option, option, "")

    def test_an_unknown_argument_is_named(self):
        self.refused("--size", "--size", "5")
        self.refused("100", "100")

    def test_a_size_beyond_memory_is_refused(self):
        # A generator's period may be the nearer limit.
        for size in ("1e15", "2^62", str(2**64 - 1)):
            self.refused("memory|repeats after", "--n", size)
            self.refused("memory|repeats after", "--n", size, "--cpu")

    def test_a_bad_picture_name_is_refused_before_the_lesson_runs(self):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "folder.png")
            folder.mkdir()
            for name in ("", "picture", "picture.pdf", "picture.png.txt", "a\nb"):
                self.refused("must end in .png", "--picture", name and f"{scratch}/{name}")
            self.refused("absent/a.png", "--picture", f"{scratch}/absent/a.png")
            self.refused("folder.png", "--picture", folder)
            self.refused("--picture", "--picture")
            self.assertEqual(list(Path(scratch).rglob("*")), [folder])

    @runs_the_lesson
    def test_output_to_a_full_disk_is_an_error(self):
        self.fails_on_a_full_disk("--n", "1")

    def test_help_to_a_full_disk_is_an_error(self):
        self.fails_on_a_full_disk("--help")

    def test_help_names_the_options(self):
        result = run("--help")
        self.assertEqual(result.returncode, 0)
        for option in ("--n", "--seed", "--cpu", "--picture"):
            self.assertIn(option, result.stdout)


if __name__ == "__main__":
    unittest.main()
