"""Runs the Brownian programs as a user does."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BIN = Path(os.environ["COURSE_BUILD"]) / "bin"
RUN = ["--n", "1001", "--seed", "7"]


def brownian(*arguments):
    command = [BIN / "gpurand_brownian", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def fingerprint(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.split("fingerprint: ")[1].strip()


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

    def test_a_place_that_cannot_be_written_is_refused_before_the_run(self):
        for place in [self.file / "below", ""]:
            result = brownian("--steps", "1e9", "--every", "1e9", "--checkpoint", place)
            self.assertEqual(result.returncode, 2)
            self.assertIn("cannot write", result.stderr)


class Ranks(unittest.TestCase):
    def test_one_two_and_three_ranks_end_on_the_same_bits(self):
        environment = {
            **os.environ,
            "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1",
            "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
            "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI keeps its memory to the end
        }
        expected = fingerprint(brownian(*RUN, "--cpu"))
        for ranks in "123":
            command = [os.environ["MPIEXEC"], "-n", ranks, BIN / "gpurand_brownian_mpi", *RUN]
            result = subprocess.run(
                command, capture_output=True, text=True, env=environment, check=False
            )
            self.assertEqual(fingerprint(result), expected, f"{ranks} ranks")


if __name__ == "__main__":
    unittest.main()
