"""The rows of Python's everyday calls, with the built package and tensors on the CPU."""

import unittest
from importlib import import_module
from importlib.util import find_spec
from unittest import mock

from samples import REPORT, InScratchFolder

# isort: split
import verdict
from results import read_run
from rivals import workloads
from rivals.workloads import WrongOutput
from time_frameworks import rows_of_race

SCRIPT = REPORT / "time_frameworks.py"


@mock.patch.dict("os.environ", CUDA_VISIBLE_DEVICES="")
class WithoutACard(InScratchFolder):
    def test_the_calls_alone_are_timed_and_each_meets_numpy(self):
        self.python(SCRIPT, "--only", "call_", "--out", "a.json")
        run, jobs = read_run(self.folder / "a.json"), verdict.GROUPS["numpy_calls"]
        self.assertEqual(
            set(run.rows.values()), {r for j in jobs for r in (j.ours(run), j.rival(run))}
        )

    def test_a_choice_of_no_workload_is_refused(self):
        for only, cause in ("call_poisson", "no workload"), ("(", "not a regular expression"):
            self.assertIn(cause, self.python(SCRIPT, "--only", only, "--out", "a", status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


@unittest.skipUnless(find_spec("torch"), "PyTorch is not installed")
class SmallTensors(unittest.TestCase):
    def setUp(self):
        self.calls = import_module("rivals.torch_calls")
        sizes = {"SIDE": 128, "TOKENS": (64, 500), "SHARD": (256, 32), "SAMPLES": (16, 300)}
        model = {"LAYERS": 1, "WIDTH": 48, "VOCABULARY": 100, "BATCH": (2, 16)}
        for patch in (
            mock.patch.object(self.calls, "DEVICE", "cpu"),
            mock.patch.multiple(workloads, **sizes),
            mock.patch.multiple(self.calls.gpt, **model),
        ):
            patch.start()
            self.addCleanup(patch.stop)

    def test_every_call_passes_its_check_and_is_one_that_the_report_shows(self):
        rows = [row for each in self.calls.races() for row in rows_of_race(*each, lambda: None, 0)]
        timed = {tuple(row["run_name"].split("/")[:2]) for row in rows}
        jobs = verdict.GROUPS["torch_calls"] + verdict.PARTS
        self.assertEqual({workload for workload, _ in timed}, {job.workload for job in jobs})
        for job in jobs:
            self.assertLessEqual({(job.workload, m) for m in (job.method, job.rivals[0])}, timed)

    def test_a_statement_that_does_another_job_is_never_timed(self):
        makers = dict(self.calls.races())
        for workload, wrong in [
            ("call_normal", "g.normal(size=1000, like=x)"),
            ("call_poisson", "g.poisson(means.flip(0))"),
            ("call_broadcast_normal", "g.normal(loc.T, scale[:, None], dtype=torch.float32)"),
            ("call_bernoulli", "t"),
            ("call_dropout", "ours(x), torch.autograd.grad(ours(x), x, upstream)"),
            ("call_tokens", "torch.multinomial(p.flip(0), 1)"),
            ("call_gpt2_step", "ours.loss() * 0 + 1"),
        ]:
            race = makers[workload]()
            race.statements["wrong"] = wrong
            with self.subTest(workload), self.assertRaisesRegex(WrongOutput, f"^{workload}/wrong/"):
                rows_of_race(workload, lambda race=race: race, lambda: None, 0)

    def test_a_part_must_be_the_right_part(self):
        at = self.calls.gpurand.Position(1)
        part = at.normal(out=self.calls.torch.empty(64, 64))[:, 32:]
        with self.assertRaisesRegex(WrongOutput, "that of the whole"):
            self.calls.against_plain("at.normal(out=t)", at, part)


if __name__ == "__main__":
    unittest.main()
