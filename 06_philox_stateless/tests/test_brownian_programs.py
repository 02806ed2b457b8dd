"""Runs the Brownian programs as a user does."""

import os
import select
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BIN = Path(os.environ["COURSE_BUILD"]) / "bin"
RUN = ["--n", "1001", "--seed", "7"]
ENDLESS = ["--cpu", "--steps", "1e12"]
PROGRESS = r"step [\d,]+ of 1,000,000,000,000, about \d+ \w+ left"
MPI_ENVIRONMENT = {
    **os.environ,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI keeps its memory to the end
}


def brownian(*arguments):
    command = [BIN / "gpurand_brownian", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def fingerprint(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.split("fingerprint: ")[1].strip()


def first_progress_line(command, environment=None):
    """Stops the run once it has printed one, or after a minute of silence."""
    with subprocess.Popen(command, stderr=subprocess.PIPE, bufsize=0, env=environment) as process:
        line = "?"
        while line and not line.startswith("step "):
            has_spoken = select.select([process.stderr], [], [], 60)[0]
            line = process.stderr.readline().decode() if has_spoken else ""
        process.terminate()
        process.communicate()
    return line


class Checkpoints(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "my run.checkpoint"

    def test_a_killed_run_resumes_to_the_same_bits(self):
        endless = [*RUN, "--cpu", "--steps", "1e9", "--every", "1", "--checkpoint", self.file]
        with subprocess.Popen([BIN / "gpurand_brownian", *endless]) as process:
            while not self.file.exists() and process.poll() is None:
                time.sleep(0.005)
            process.kill()
        steps = int.from_bytes(self.file.read_bytes()[24:32], "little") + 10
        resumed = brownian("--steps", steps, "--checkpoint", self.file)
        self.assertIn("resumed at step", resumed.stdout)
        self.assertEqual(fingerprint(resumed), fingerprint(brownian(*RUN, "--steps", steps)))

    def test_a_refusal_is_one_line_and_leaves_the_file_alone(self):
        fingerprint(brownian(*RUN, "--cpu", "--steps", 5, "--checkpoint", self.file))
        good = self.file.read_bytes()
        for contents, arguments, cause in [
            (good, ["--seed", 8], "seed 7"),
            (good, ["--n", 5], "1001"),
            (good, ["--steps", 4], "step 5"),
            (good[:-9], [], "cut short"),
            (b"my thesis", [], "not a Brownian checkpoint"),
        ]:
            with self.subTest(cause):
                self.file.write_bytes(contents)
                result = brownian("--checkpoint", self.file, *arguments)
                self.assertEqual(result.returncode, 2)
                (line,) = result.stderr.splitlines()
                self.assertIn(cause, line)
                self.assertIn(self.file.name, line)
                self.assertEqual(self.file.read_bytes(), contents)

    def test_a_second_run_is_refused_while_the_first_has_not_yet_saved(self):
        first = [BIN / "gpurand_brownian", *RUN, *ENDLESS, "--every", "1e12"]
        with subprocess.Popen([*first, "--checkpoint", self.file], stderr=subprocess.PIPE) as run:
            run.stderr.readline()  # its progress
            results = [
                brownian(*settings, "--cpu", "--checkpoint", self.file)
                for settings in (["--n", 1001, "--seed", 8], ["--n", 5, "--seed", 7], RUN)
            ]
            run.kill()
        for result in results:
            self.assertEqual(result.returncode, 2)
            self.assertIn("another run is using", result.stderr)
        self.assertFalse(self.file.exists())

        fingerprint(brownian(*RUN, "--cpu", "--checkpoint", self.file))  # the killed run let go
        self.assertEqual(list(self.file.parent.iterdir()), [self.file])

    def test_a_huge_file_is_refused_from_its_header(self):
        fingerprint(brownian(*RUN, "--cpu", "--steps", 5, "--checkpoint", self.file))
        header = self.file.read_bytes()[:40]
        for start, cause in [
            (b"my film", "not a Brownian checkpoint"),
            (header, "bytes past its end"),
            (header[:32] + (2**32).to_bytes(8, "little"), "cut short"),
        ]:
            with self.subTest(cause):
                self.file.write_bytes(start)
                os.truncate(self.file, 2**31)  # a hole, which takes no room on the disk
                command = [BIN / "gpurand_brownian", "--cpu", "--checkpoint", self.file]
                with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
                    self.assertIn(cause, process.stderr.read())
                    peak_kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
                self.assertLess(peak_kilobytes, 500_000)

    def test_a_private_checkpoint_stays_private(self):
        fingerprint(brownian(*RUN, "--cpu", "--steps", 5, "--checkpoint", self.file))
        self.file.chmod(0o600)
        fingerprint(brownian("--cpu", "--steps", 9, "--checkpoint", self.file))
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)

    def test_a_long_run_shows_its_progress(self):
        self.assertRegex(first_progress_line([BIN / "gpurand_brownian", *ENDLESS]), PROGRESS)

    def test_a_place_that_cannot_be_written_is_refused_before_the_run(self):
        for place in [self.file / "below", ""]:
            result = brownian("--steps", "1e9", "--every", "1e9", "--checkpoint", place)
            self.assertEqual(result.returncode, 2)
            self.assertIn("cannot write", result.stderr)


class Processors(unittest.TestCase):
    def test_a_run_stopped_on_the_gpu_ends_on_the_cpu_with_the_same_bits(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "run.checkpoint"
            half = brownian("--steps", 50, "--checkpoint", file)
            resumed = brownian("--steps", 100, "--checkpoint", file, "--cpu")
        if os.environ["COURSE_GPU"] == "practice":
            self.assertIn("on the practice GPU", half.stdout)
        elif "on the CPU" in half.stdout and os.environ.get("COURSE_REQUIRE_GPU") != "1":
            self.skipTest("this build needs a card")
        self.assertNotIn("on the CPU", half.stdout)
        self.assertRegex(resumed.stdout, r"(?s)resumed at step 50.*on the CPU")
        self.assertEqual(fingerprint(resumed), fingerprint(brownian("--steps", 100)))


def mpi_command(*ranks):
    """One rank for each list of arguments."""
    parts = [[":", "-n", "1", BIN / "gpurand_brownian_mpi", *arguments] for arguments in ranks]
    return [os.environ["MPIEXEC"], *[word for part in parts for word in part][1:]]


def mpi(*ranks):
    return subprocess.run(
        mpi_command(*ranks), capture_output=True, text=True, env=MPI_ENVIRONMENT, timeout=120
    )


class Ranks(unittest.TestCase):
    def test_one_two_and_three_ranks_end_on_the_same_bits(self):
        expected = fingerprint(brownian(*RUN, "--cpu"))
        for ranks in (1, 2, 3):
            self.assertEqual(fingerprint(mpi(*[RUN] * ranks)), expected, f"{ranks} ranks")

    def test_a_disagreement_or_one_bad_option_ends_all_ranks(self):
        for first, second, cause in [
            (["--seed", "1"], ["--seed", "2"], "disagree on --seed: one has 1, and another has 2"),
            (["--n", "5"], [], "disagree on --n"),
            ([], ["--steps", "5"], "disagree on --steps"),
            (["--cpu"], [], "disagree on --cpu"),
            (["--help"], [], "disagree on --help"),
            ([], ["--seed", "ten"], "is not a number"),
            ([], ["--n", "2^30"], "below 2^29"),
        ]:
            with self.subTest(cause):
                result = mpi(first, second)
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)
                self.assertNotIn("fingerprint", result.stdout)

    def test_help_on_every_rank_is_no_error(self):
        result = mpi(["--help"], ["--help"])
        self.assertEqual(result.returncode, 0)
        self.assertIn("--steps", result.stdout)

    def test_a_long_run_shows_its_progress(self):
        line = first_progress_line(mpi_command(ENDLESS, ENDLESS), MPI_ENVIRONMENT)
        self.assertRegex(line, PROGRESS)


if __name__ == "__main__":
    unittest.main()
