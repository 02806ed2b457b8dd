"""time_frameworks.py, as far as it goes without a GPU."""

import unittest
from importlib.util import find_spec
from unittest import mock

from samples import REPORT, InScratchFolder

# isort: split
import time_frameworks
from time_frameworks import WrongOutput, torch


class Refusals(InScratchFolder):
    def test_without_pytorch_one_line_says_so_and_the_old_file_stays(self):
        out = self.write("a.json", b"earlier")
        done = self.python(REPORT / "time_frameworks.py", "--out", out, packages=False, status=2)
        self.assertRegex(done.stderr, r"\A.* has no PyTorch\n\Z")
        self.assertEqual(out.read_bytes(), b"earlier")


@unittest.skipUnless(find_spec("torch"), "PyTorch is not installed")
class Checks(unittest.TestCase):
    @mock.patch.object(time_frameworks, "DEVICE", "cpu")
    def check(self, fill):
        torch.manual_seed(1)
        time_frameworks.checked_fill(fill, False, torch.float32, 10_000)

    def test_only_a_sound_fill_passes(self):
        self.check(lambda out: out.uniform_())
        for claim, fill in [
            ("written", lambda out: out[:-1].uniform_()),
            ("in range", lambda out: out.normal_()),
            ("past the end", lambda out: out.as_strided([len(out) + 1], [1]).uniform_()),
            ("the mean", lambda out: out.zero_()),
            ("the variance", lambda out: out.uniform_(0.25, 0.75)),
            ("other numbers", lambda out: out.uniform_(generator=torch.manual_seed(1))),
        ]:
            self.assertRaisesRegex(WrongOutput, claim, self.check, fill)


if __name__ == "__main__":
    unittest.main()
