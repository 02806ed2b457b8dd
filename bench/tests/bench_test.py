"""The benchmark as its users run it. No test depends on how long anything takes."""

import json
import os
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["COURSE_BUILD"])
BENCH = BUILD / "bin/gpurand_bench"
TEST_ROWS = BUILD / "tests/bench_with_test_rows"
ROOT = Path(__file__).resolve().parents[2]
NO_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "COURSE_REQUIRE_GPU": "0"}
ONE_ROW = "--benchmark_filter=^uniform_f32/cpu_philox/10000/"
EARLIER = "earlier results"


class InScratchFolder(unittest.TestCase):
    program = BENCH
    environment = NO_GPU

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.results = self.folder / "results.json"
        self.results.write_text(EARLIER)

    def bench(self, *arguments, status=0):
        command = [self.program, *arguments]
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def rows(self):
        return {row["run_name"]: row for row in json.loads(self.results.read_text())["benchmarks"]}

    def assert_untouched(self):
        self.assertEqual(self.results.read_text(), EARLIER)
        self.assertEqual(list(self.folder.iterdir()), [self.results])


class Results(InScratchFolder):
    def test_a_quick_run_without_a_gpu_has_cpu_rows_only_and_says_why_once(self):
        done = self.bench("--quick")
        self.assertEqual(done.stdout.count("GPU rows skipped"), 1)
        self.assertEqual(done.stdout.count("skipped"), 1)
        self.assertIn("uniform_f32/cpu_curand_philox/65536", self.rows())
        for name in self.rows():
            self.assertRegex(name, r"^\w+/cpu_(?!copy)\w+/\d+$")
        context = json.loads(self.results.read_text())["context"]
        self.assertEqual(
            [context[key] for key in ("gpurand_format", "card", "l2_bytes", "quick")],
            ["1", "", "0", "true"],
        )
        self.assertTrue(context["cpu"] and context["toolkit"] and context["gpu_problem"])

    def test_a_row_is_one_median_with_its_counters(self):
        self.bench(ONE_ROW)
        (row,) = self.rows().values()
        self.assertEqual((row["aggregate_name"], row["repetitions"]), ("median", 7))
        self.assertEqual(row["time_unit"], "ns")
        self.assertAlmostEqual(row["items_per_second"] * row["real_time"] / 1e9, 10000, 3)
        self.assertGreater(row["spread"], 0)
        self.assertGreater(row["setup_seconds"], 0)
        self.assertEqual((row["state_bytes"], row["fits_l2"]), (0, 0))

    def test_the_median_and_spread_are_those_of_the_repetitions(self):
        self.bench(ONE_ROW, "--benchmark_repetitions=3", "--benchmark_out=raw.json")
        raw = json.loads((self.folder / "raw.json").read_text())["benchmarks"]
        times = [run["real_time"] for run in raw if run["run_type"] == "iteration"]
        (row,) = self.rows().values()
        self.assertAlmostEqual(row["real_time"] / statistics.median(times), 1)
        self.assertAlmostEqual(row["spread"], statistics.stdev(times) / statistics.mean(times), 5)

    def test_one_repetition_and_aggregates_alone_both_give_a_row(self):
        for flag in ("--benchmark_repetitions=1", "--benchmark_report_aggregates_only=true"):
            self.bench(ONE_ROW, flag)
            (row,) = self.rows().values()
            self.assertGreater(row["real_time"], 0)

    def test_the_file_names_neither_host_nor_program(self):
        self.bench(ONE_ROW)
        context = json.loads(self.results.read_text())["context"]
        self.assertFalse({"host_name", "executable"} & set(context))
        self.assertNotIn(socket.gethostname(), context.values())

    def test_a_skipped_row_has_its_reason_and_no_rate(self):
        done = self.bench("--benchmark_filter=^uniform_f32/cpu_rand/(10|268435456)/")
        self.assertRegex(done.stdout, r"cpu_rand +skipped: .*CPU busy")
        row = self.rows()["uniform_f32/cpu_rand/268435456"]
        self.assertRegex(row["label"], "^skipped: .*CPU busy")
        self.assertNotIn("items_per_second", row)

    def test_the_folder_is_created(self):
        done = self.bench(ONE_ROW, "--out", "new/with space", "--benchmark_format=json")
        self.assertEqual((self.folder / "new/with space/results.json").read_text(), done.stdout)

    def test_a_run_that_times_nothing_keeps_earlier_results(self):
        for pattern in ("no_such_row", "(", "^uniform_f32/philox/", "/cpu_rand/268435456/"):
            done = self.bench(f"--benchmark_filter={pattern}", status=2)
            self.assertIn("no row was timed", done.stderr)
            self.assert_untouched()

    def test_a_partial_run_goes_beside_a_full_one_and_replaces_only_another_partial_one(self):
        self.bench(ONE_ROW)
        self.bench("--quick", ONE_ROW)
        self.assertEqual(list(self.folder.iterdir()), [self.results])

        recorded = (ROOT / "bench/results/h100.json").read_text()
        full = re.sub('"card": ".*"', '"card": ""', recorded)  # as if from this machine
        self.results.write_text(full)
        for argument in ("--quick", ONE_ROW):
            self.assertIn("Wrote ./partial/results.json", self.bench(argument).stderr)
        self.assertIn("cpu_philox", (self.folder / "partial/results.json").read_text())
        self.bench(ONE_ROW, "--benchmark_out=results.json", status=2)
        self.assertEqual(self.results.read_text(), full)

    def test_an_interrupted_run_keeps_earlier_results(self):
        command = [BENCH, "--benchmark_repetitions=10000"]
        with subprocess.Popen(command, cwd=self.folder, env=NO_GPU, stderr=subprocess.PIPE) as run:
            self.assertIn(b"CPU", run.stderr.readline())
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assert_untouched()


class Input(InScratchFolder):
    def test_a_bad_argument_gets_one_line(self):
        for argument in (
            "--quik",
            "stray",
            "--benchmark_filtr=x",
            "--benchmark_repetitions=0",
            "--benchmark_repetitions=-1",
            "--benchmark_min_time=soon",
            "--benchmark_format=xml",
            "--benchmark_time_unit=days",
            "--benchmark_out=missing/raw.json",
            "--out=results.json/below",
            "--out=/proc",
        ):
            with self.subTest(argument):
                done = self.bench(ONE_ROW, argument, status=2)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)
                self.assert_untouched()

    def test_help_and_the_list_write_nothing(self):
        self.assertIn("--quick", self.bench("--help").stdout)
        self.assertIn("uniform_f32/philox/", self.bench("--benchmark_list_tests").stdout)
        self.assert_untouched()


class Names(InScratchFolder):
    def names(self):
        lines = self.bench("--benchmark_list_tests").stdout.splitlines()
        return {"/".join(line.split("/")[:3]) for line in lines}

    def test_every_workload_and_method_is_documented(self):
        page = (ROOT / "docs/benchmark.md").read_text(encoding="utf-8")
        listed = (ROOT / "06_philox_stateless/include/gpurand/detail/list.hpp").read_text()
        documented = {*re.findall(r"`(\w+)`", page), *re.findall(r'DO\(.*"(\w+)"', listed)}
        words = {word for name in self.names() for word in name.split("/")[:2]}
        plain = {re.sub("^cpu_|_(index|pointer)_1$", "", word) for word in words - documented}
        self.assertEqual(plain - documented, set())

    def test_the_sweep_has_the_sizes_that_lessons_compare(self):
        methods = ("philox", "limit_store", "curand_mt19937", "thrust_discard", "mtgp_shared")
        sizes = (10, 10**4, 2**16, 10**7, 2**28)
        wanted = {f"uniform_f32/{method}/{n}" for method in methods for n in sizes}
        self.assertEqual(wanted - self.names(), set())


class FaultsOnCpu(InScratchFolder):
    program = TEST_ROWS
    place = "cpu"

    def only(self, *faults):
        return f"--benchmark_filter=/{self.place}_({'|'.join(faults)})/"

    def test_each_fault_fails_the_run_and_is_named(self):
        for fault, symptom in {
            "short": "nothing written at element 131071",
            "long": "bytes written after the array",
            "reaches_one": "1 at element 65536",
            "swapped": "equal to the CPU reference",
            "sorted_tail": "statistics of the last values",
            "stale": "fresh at each call",
        }.items():
            with self.subTest(fault):
                done = self.bench("--quick", self.only("sound", fault), status=1)
                self.assertRegex(done.stderr, f"FAIL uniform_f32/{self.place}_{fault}/.*{symptom}")
                self.assertIn("sound", done.stdout)
                self.assertNotIn(fault, done.stdout)
                self.assert_untouched()

    def test_a_size_beyond_memory_is_skipped_with_its_reason(self):
        self.bench("--quick", self.only("sound", "too_large"))
        row = self.rows()[f"uniform_f32/{self.place}_too_large/131072"]
        self.assertRegex(row["label"], "^skipped: this size needs 1.13 PB")


class FaultsOnGpu(FaultsOnCpu):
    environment = dict(os.environ)
    place = "gpu"

    def test_the_example_generator_passes(self):
        self.bench("--quick", "--benchmark_filter=/splitmix/(10|65536)/")
        self.assertEqual(len(self.rows()), 2)


class QuickOnGpu(InScratchFolder):
    environment = dict(os.environ)

    def test_every_row_passes_its_checks(self):
        self.bench("--quick")
        self.assertTrue(json.loads(self.results.read_text())["context"]["card"])
        rows = self.rows()
        self.assertEqual(rows["uniform_f32/philox/10000"]["fits_l2"], 1)
        self.assertEqual(rows["uniform_f32/philox/10000"]["state_bytes"], 0)
        self.assertEqual(rows["uniform_f32/state_per_element/10000"]["state_bytes"], 480000)


def gpu_is_missing():
    with tempfile.TemporaryDirectory() as folder:
        command = [TEST_ROWS, "--quick", "--out", folder, "--benchmark_filter=/gpu_sound/"]
        return "GPU rows skipped" in subprocess.run(command, capture_output=True, text=True).stdout


if __name__ == "__main__":
    # Where a GPU is required, the program fails instead of skipping, and so do the tests.
    if any(name.endswith("OnGpu") for name in sys.argv[1:]) and gpu_is_missing():
        sys.exit(77)
    unittest.main()
