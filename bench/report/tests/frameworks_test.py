"""time_frameworks.py, as far as it goes without a GPU."""

import re
import unittest
from importlib import import_module
from importlib.util import find_spec
from unittest import mock

from samples import REPORT, InScratchFolder

# isort: split
from results import read_run
from rivals import workloads
from rivals.workloads import CACHED, WrongOutput, checked

SCRIPT = REPORT / "time_frameworks.py"
LIST = REPORT / "../../06_philox_stateless/include/gpurand/detail/list.hpp"


class OnOneCore(InScratchFolder):
    def test_without_any_framework_one_line_says_so_and_the_old_file_stays(self):
        out = self.write("a.json", b"earlier")
        done = self.python(SCRIPT, "--out", out, packages=False, status=2)
        self.assertRegex(done.stderr, r"\A.* has no NumPy, and no PyTorch.*\n\Z")
        self.assertEqual(out.read_bytes(), b"earlier")

    @mock.patch.dict("os.environ", CUDA_VISIBLE_DEVICES="")
    def test_numpy_meets_every_distribution_of_the_library_that_it_has_a_type_for(self):
        self.python(SCRIPT, "--out", "a.json")
        run = read_run(self.folder / "a.json")
        listed = set(re.findall(r"DO\(gpurand::\S+, +(?:fast_)?(\w+),", LIST.read_text()))
        self.assertIn("normal_f32", listed)
        missing = {each for each in listed if not run.find(each, "cpu_numpy", CACHED)}
        self.assertEqual({each for each in missing if not each.endswith("_bf16")}, set())
        self.assertRegex(run.frameworks, r"^NumPy \d")

    def test_other_parameters_are_found_out(self):
        random = import_module("numpy").random.default_rng(1)
        for workload, call in [
            ("gamma_f32", lambda: random.gamma(2.4, size=CACHED)),
            ("poisson_u32", lambda: random.binomial(20, 0.5, CACHED)),
            ("poisson_mixed", lambda: random.poisson(108.6, CACHED)),
            ("log_normal_f32", lambda: random.lognormal(0, 1.1, CACHED)),
            ("truncated_normal_f32", lambda: random.normal(size=CACHED).clip(-2, 2)),
            ("choice_u32", lambda: random.integers(workloads.ITEMS, size=CACHED)),
            ("exponential_f32", lambda: random.exponential(size=CACHED - 1)),
        ]:
            with self.subTest(workload):
                self.assertRaises(WrongOutput, checked, workload, CACHED, call)


@unittest.skipUnless(find_spec("torch"), "PyTorch is not installed")
class PyTorchOnTheCpu(unittest.TestCase):
    def setUp(self):
        self.rivals = import_module("rivals.torch")
        sizes = {"FILL_SIZES": (10, CACHED), "DROPOUT_SIZES": (CACHED,), "LARGE": CACHED}
        for patch in (
            mock.patch.multiple(self.rivals, DEVICE="cpu", **sizes),
            mock.patch.object(workloads, "PERMUTATION_SIZE", CACHED),
        ):
            patch.start()
            self.addCleanup(patch.stop)

    def test_every_form_draws_its_law(self):
        trials = [trial for trial in self.rivals.trials() if trial.method == "torch"]
        self.assertIn("binomial_u32", [trial.workload for trial in trials])
        for trial in trials:
            with self.subTest(trial.workload):
                self.assertEqual({len(form()()) for form in trial.forms}, {trial.n})

    def test_only_a_sound_fill_passes(self):
        torch = self.rivals.torch
        for claim, fill in [
            ("written", lambda out: out[:-1].uniform_()),
            ("in range", lambda out: out.normal_()),
            ("past the end", lambda out: out.as_strided([len(out) + 1], [1]).uniform_()),
            ("the mean", lambda out: out.zero_()),
            ("the variance", lambda out: out.uniform_(0.25, 0.75)),
            ("other numbers", lambda out: out.uniform_(generator=torch.manual_seed(1))),
        ]:
            torch.manual_seed(1)
            with self.assertRaisesRegex(WrongOutput, claim):
                self.rivals.checked_fill("uniform_f32", 10_000, fill)


if __name__ == "__main__":
    unittest.main()
