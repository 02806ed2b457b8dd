"""The verdict follows the figures. docs_test.py holds it to those of the recorded runs."""

import unittest
from pathlib import Path

from samples import LARGE, document

# isort: split
import verdict
from results import parse_run


def run_of(workload, **rates):
    rows = {f"{workload}/{method}/{LARGE}": rate for method, rate in rates.items()}
    return parse_run(Path("a.json"), document(rows))


def advice(workload="uniform_f32", **rates):
    return verdict.fastest_at(run_of(workload, **rates), workload)


class Verdict(unittest.TestCase):
    def test_the_fastest_is_advised_and_a_tie_goes_to_the_library(self):
        self.assertEqual(advice(philox=5, curand_a=6)[:2], ("curand_a", "6.00 /s, 1.20× philox"))
        self.assertEqual(advice(philox=99, torch=100)[:2], ("philox", "99.0 /s, level with torch"))
        self.assertEqual(advice(philox=100, philox_fast=102).method, "philox")
        self.assertIn("nothing of its quality", advice(philox=1, splitmix=2).caveat)

    def test_a_limit_or_a_weak_generator_is_never_advised(self):
        self.assertIsNone(advice(limit_store=9, thrust_chunk=9, curand_xorwow_seeded=9, cpu_rand=9))
        self.assertIsNone(advice("normal_f32", curand_xorwow_dynamic=9))

    def test_the_rival_is_the_fastest_of_everything_that_is_not_ours(self):
        for rival in ("state_pool", "thrust_leapfrog", "triton", "splitmix"):
            run = run_of("uniform_f32", philox=6, philox_c=9, limit_store=9, cupy=2, **{rival: 8})
            (line,) = verdict.comparison([run], verdict.FLOATS[:1]).rows
            self.assertEqual(line, ["uniform float", "6.00 /s", rival, "0.75×, loss"])

    def test_an_everyday_call_is_a_win_or_a_loss_and_a_shard_is_only_a_cost(self):
        rates = {
            "call_random/gpurand_numpy/1": 2e6,
            "call_random/cpu_numpy/1": 4e6,
            "call_tokens/gpurand_torch/8192000": 8192e6,
            "call_tokens/torch/8192000": 4096e6,
            "call_tokens/torch_by_hand/8192000": 16384e6,
            "call_shard/gpurand_torch/8388608": 1e9,
            "call_shard/gpurand_plain/8388608": 4e9,
        }
        run = parse_run(Path("a.json"), document(rates))
        text = verdict.verdict(run).text
        self.assertRegex(text, "one uniform +500 ns +cpu_numpy +250 ns +0.50×, loss")
        self.assertRegex(text, "64 rows +1.00 ms +torch_by_hand +500 µs +0.50×, loss")
        self.assertRegex(text, "shard: .* 8.39 ms +2.10 ms +25.0%")
        self.assertEqual(verdict.outcomes_of(run, verdict.ON_GPU), ["loss"])


if __name__ == "__main__":
    unittest.main()
