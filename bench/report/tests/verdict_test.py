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


if __name__ == "__main__":
    unittest.main()
