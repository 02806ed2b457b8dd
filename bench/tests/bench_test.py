"""The benchmark as its users run it. No test depends on how long anything takes."""

import json
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["COURSE_BUILD"])
TEST_ROWS = BUILD / "tests/bench_with_test_rows"
BENCH = Path(__file__).resolve().parents[1]
NO_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "COURSE_REQUIRE_GPU": "0"}
ONE_ROW = "--benchmark_filter=/cpu_sound/"
EARLIER = "earlier results"


class InScratchFolder(unittest.TestCase):
    program = TEST_ROWS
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
    def test_a_row_is_the_median_of_its_repetitions_in_a_file_that_names_no_host(self):
        flags = "--benchmark_out=raw.json", "--benchmark_format=json"
        done = self.bench(ONE_ROW, "--out", "new/with space", *flags)
        self.assertEqual((self.folder / "new/with space/results.json").read_text(), done.stdout)
        raw = json.loads((self.folder / "raw.json").read_text())["benchmarks"]
        times = [run["real_time"] for run in raw if run["run_type"] == "iteration"]
        (row,) = json.loads(done.stdout)["benchmarks"]
        self.assertEqual((row["aggregate_name"], row["repetitions"]), ("median", 7))
        self.assertAlmostEqual(row["real_time"] / statistics.median(times), 1)
        self.assertAlmostEqual(row["items_per_second"] * row["real_time"] / 1e9, 131072, 3)
        self.assertAlmostEqual(row["spread"], statistics.stdev(times) / statistics.mean(times), 5)
        for private in (socket.gethostname(), TEST_ROWS):
            self.assertNotIn(f'"{private}"', done.stdout)

    def test_a_run_that_times_nothing_keeps_earlier_results(self):
        for pattern in ("no_such_row", "(", "/gpu_sound/", "/cpu_too_large/"):
            done = self.bench(f"--benchmark_filter={pattern}", status=2)
            self.assertIn("no row was timed", done.stderr)
            self.assert_untouched()

    def test_a_partial_run_goes_beside_a_full_one_and_replaces_only_another_partial_one(self):
        self.bench(ONE_ROW)
        self.bench("--quick", ONE_ROW)
        self.assertEqual(list(self.folder.iterdir()), [self.results])

        full = (BENCH / "results/h100.json").read_text()
        self.results.write_text(full)
        for _ in range(2):
            self.assertIn("Wrote ./partial/results.json", self.bench(ONE_ROW).stderr)
        self.bench(ONE_ROW, "--benchmark_out=results.json", status=2)
        self.environment = {**NO_GPU, "PATH": str(self.folder)}  # no python3 can read the file
        self.bench(ONE_ROW)
        self.assertEqual(self.results.read_text(), full)

    def test_an_interrupted_run_keeps_earlier_results(self):
        command = [TEST_ROWS, ONE_ROW, "--benchmark_repetitions=10000"]
        with subprocess.Popen(command, cwd=self.folder, env=NO_GPU, stderr=subprocess.PIPE) as run:
            self.assertIn(b"CPU", run.stderr.readline())
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assert_untouched()

    def test_a_bad_argument_gets_one_line(self):
        for argument in (
            "--quik",
            "--benchmark_filtr=x",
            "--benchmark_repetitions=0",
            "--benchmark_min_time=soon",
            "--benchmark_format=xml",
            "--benchmark_out=missing/raw.json",
            "--out=results.json/below",
            "--out=/proc",
        ):
            with self.subTest(argument):
                done = self.bench(ONE_ROW, argument, status=2)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)
                self.assert_untouched()


class FaultsOnCpu(InScratchFolder):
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
        self.assertNotIn("items_per_second", row)


class FaultsOnGpu(FaultsOnCpu):
    environment = dict(os.environ)
    place = "gpu"

    def test_the_example_generator_passes(self):
        self.bench("--quick", "--benchmark_filter=/splitmix/(10|65536)/")
        self.assertEqual(len(self.rows()), 2)


class QuickOnCpu(InScratchFolder):
    program = BUILD / "bin/gpurand_bench"

    def test_it_has_cpu_rows_only_and_says_why_and_the_report_reads_its_file(self):
        self.assertEqual(self.bench("--quick").stdout.count("GPU rows skipped"), 1)
        for name in self.rows():
            self.assertRegex(name, r"^\w+/cpu_(?!copy)\w+/\d+$")
        report = [sys.executable, "-B", BENCH / "report/make_report.py", self.results]
        printed = subprocess.check_output(report, cwd=self.folder, text=True)
        self.assertRegex(printed, r"(?s)with no GPU.*Uniforms on one CPU core +cpu_.*quick run")


class QuickOnGpu(InScratchFolder):
    program = QuickOnCpu.program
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
