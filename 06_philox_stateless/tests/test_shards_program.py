"""Runs the MPI program that fills an array in shards, as a user does."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from test_brownian_programs import BIN, MPI_ENVIRONMENT


class Shards(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "my noise.f32"

    def mpi(self, ranks, split):
        program = [BIN / "gpurand_shards_mpi", self.file, *split.split()]
        command = [os.environ["MPIEXEC"], "-n", str(ranks), *program]
        return subprocess.run(
            command, capture_output=True, text=True, env=MPI_ENVIRONMENT, timeout=120, check=False
        )

    def test_every_split_gives_the_values_of_one_plain_fill(self):
        expected = subprocess.check_output([BIN.parent / "tests/whole_array"])
        self.assertEqual(len(expected), 4 * 37 * 41 * 43)
        for ranks, split in [
            (1, ""),
            (2, "-x 2"),
            (3, "-y 3"),
            (5, "-z 5"),
            (6, "-x 3 -z 2"),
            (8, "-x 2 -y 2 -z 2"),
        ]:
            with self.subTest(split):
                result = self.mpi(ranks, split)
                self.assertEqual(result.returncode, 0, result.stderr)
                written = self.file.read_bytes()
                self.file.unlink()
                self.assertTrue(written == expected, "the file differs from the plain fill")

    def test_a_split_that_does_not_fit_is_refused(self):
        for split, cause in [("-x 3", "number of ranks"), ("-y 42", "37 x 41 x 43")]:
            result = self.mpi(2, split)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
            self.assertFalse(self.file.exists())

    def test_an_existing_file_is_left_alone(self):
        self.file.write_text("my thesis")
        result = self.mpi(2, "-z 2")
        self.assertEqual(result.returncode, 2)
        self.assertIn(self.file.name, result.stderr)
        self.assertEqual(self.file.read_text(), "my thesis")


if __name__ == "__main__":
    unittest.main()
