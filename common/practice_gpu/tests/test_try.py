"""./course try, on files as users bring them."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MISTAKES = ROOT / "common/practice_gpu/mistakes"
SCRIPT = ROOT / "common/practice_gpu/compiler/try_file.py"
TOOLS = Path(os.environ["COURSE_BUILD"]) / "practice_gpu.json"
INCLUDE = ROOT / "06_philox_stateless/include"


def program(kernel, host="", top=""):
    return f"""#include <cstdio>
{top}
__global__ void work(int* out) {{ {kernel} }}
int main(int argc, char** argv) {{
  int* out;
  cudaMallocManaged(&out, 4096);
  cudaMemset(out, 0, 4096);
  work<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  {host}
}}
"""


class Trial(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def command(self, source, *options, name="a.cu"):
        if not isinstance(source, Path):
            (self.folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
            source = name
        return [
            sys.executable,
            "-B",
            SCRIPT,
            "--tools",
            TOOLS,
            "--course-include",
            INCLUDE,
            source,
            *options,
        ]

    def attempt(self, status, source, *options, name="a.cu", **more):
        command = self.command(source, *options, name=name)
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **more)
        self.assertEqual(result.returncode, status, result.stderr)
        return result


class Runs(Trial):
    def test_macros_headers_arguments_and_output_pass_through(self):
        (self.folder / "my $headers, 2").mkdir()
        (self.folder / "my $headers, 2/side.h").write_text(
            "#pragma once\n#ifndef __CUDACC__\n#error no nvcc\n#endif\n"
            "__host__ __device__ inline int side() {\n#if __CUDA_ARCH__ >= 600\n"
            "return atomicAdd(new int(7), 1);\n#else\nreturn 3;\n#endif\n}\n"
        )
        source = program(
            'if (threadIdx.x == 5) printf("%s %d\\n", WORDS, side());',
            'printf("%d %s %s\\n", side(), argv[1], argv[2]);',
            "#include <side.h>",
        )
        options = ["-I", "my $headers, 2", '-DWORDS="a, `b` <<<c>>>"', "--", "--help", "x y"]
        result = self.attempt(0, source, *options, name="it's é $(x).cu")
        self.assertEqual(result.stdout, "a, `b` <<<c>>> 7\n3 --help x y\n")

    def test_a_header_from_another_folder_takes_the_kernels_branch(self):
        (self.folder / "far").mkdir()
        (self.folder / "far/add.h").write_text(
            "__device__ void add(int* p) {\n#ifdef __CUDA_ARCH__\natomicAdd(p, 1);\n#endif\n}\n"
        )
        source = program("add(out);", 'printf("%d", *out);', '#include "add.h"')
        self.assertEqual(self.attempt(0, source, "-Ifar").stdout, "32")

    def test_times_are_said_to_be_a_cpus(self):
        self.assertIn("a CPU's", self.attempt(0, program("", 'printf("%ld", clock());')).stderr)

    def test_a_file_from_windows_gives_the_same_finding(self):
        text = (
            (MISTAKES / "lost_update.cu").read_text().replace("<<<", "<< <").replace(">>>", ">> >")
        )
        saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"// \xe9"
        self.assertIn("finding: race in kernel count, at a.cu:2\n", self.attempt(1, saved).stderr)

    def test_a_kind_can_be_allowed_and_the_others_stay(self):
        self.attempt(0, MISTAKES / "constant_seed.cu", "--allow", "repeat")
        self.attempt(1, MISTAKES / "constant_seed.cu", "--allow", "race")

    def test_the_librarys_engines_are_watched(self):
        source = program(
            "gpurand::engine a(1, 0, threadIdx.x / 2); a.discard(threadIdx.x % 2 * 3);"
            "gpurand::quick_engine b(1, 0, threadIdx.x / SHARING);"
            "for (int k = 0; k < DRAWS; ++k) out[threadIdx.x] += a() + b();",
            top="#include <gpurand/engine.hpp>\n#include <gpurand/quick_engine.hpp>",
        )
        self.attempt(0, source, "-DDRAWS=3", "-DSHARING=1")
        self.assertIn("::engine", self.attempt(1, source, "-DDRAWS=4", "-DSHARING=1").stderr)
        shared_item = self.attempt(1, source, "-DDRAWS=3", "-DSHARING=2").stderr
        self.assertRegex(shared_item, "(?s)quick_engine.*same seed, stream and item")

    def test_two_mistakes_are_two_findings(self):
        result = self.attempt(1, program("out[0] += 1; out[1000 + threadIdx.x] = 1;"))
        kinds = [line.split()[1] for line in result.stderr.splitlines() if "finding:" in line]
        self.assertEqual(kinds, ["race", "bounds"])

    def test_a_repeat_shows_after_the_history_is_full(self):
        source = program(
            "curandStatePhilox4_32_10_t s; curand_init(1, 0, threadIdx.x * 300000ull, &s);"
            "int n = threadIdx.x == 30 ? 75025 : 75000;"
            "while (n--) out[threadIdx.x] += curand4(&s).x;",
            top="#include <curand_kernel.h>",
        )
        result = self.attempt(1, source)
        self.assertIn("only a sample", result.stderr)
        self.assertIn("Thread 31 of block 0 repeats", result.stderr)


class Refuses(Trial):
    def test_what_it_lacks_is_named(self):
        dynamic = (
            "curandGenerator_t g; curandCreateGenerator(&g, CURAND_RNG_PSEUDO_XORWOW);"
            "curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_DYNAMIC);"
        )
        two_sizes = "#ifdef __CUDA_ARCH__\nconst int n = 1;\n#else\nconst int n = 2;\n#endif"
        for words, source in [
            ("inline PTX, which", program('asm("mov.u32 %0, %%laneid;" : "=r"(*out));')),
            ("__fadd_rz, which", program("*out = __fadd_rz(*out, 1);")),
            ("lacks cudaMemset2D", program("", "cudaMemset2D(out, 8, 0, 4, 4);")),
            ("<mma.h>", program("", top="#include <mma.h>")),
            ("ORDERING_PSEUDO_DYNAMIC, which a.cu:10", program("", dynamic, "#include <curand.h>")),
            ("__CUDA_ARCH__ outside", program("out[threadIdx.x] = n;", top=two_sizes)),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.attempt(2, source).stderr)

    def test_what_a_card_could_not_run_does_not_build(self):
        errors = self.attempt(2, program("out[threadIdx.x] = rand();")).stderr
        self.assertRegex(errors, r"a\.cu\(3\): error: calling a __host__ function")

    def test_what_the_host_could_not_run_does_not_build_either(self):
        functions = (
            "__device__ int one() { return 1; }\n__host__ __device__ int both() { return one(); }"
        )
        errors = self.attempt(2, program("out[threadIdx.x] = both();", "", functions)).stderr
        self.assertRegex(errors, r"error: calling a __device__ function")

    def test_bad_input_is_named(self):
        self.assertIn("no file", self.attempt(2, Path("absent.cu")).stderr)
        self.assertIn("no main", self.attempt(2, "").stderr)
        for words, *options in [
            ("invalid choice", "--allow", "races"),
            ("no folder", "-I", "absent"),
            ("must end in .png", "--picture", "a.cu"),
            ("cannot write", "--picture", "absent/a.png"),
        ]:
            self.assertIn(words, self.attempt(2, program(""), *options).stderr)


class Ends(Trial):
    def test_a_failed_program_is_status_1(self):
        self.assertIn("status was 2", self.attempt(1, program("", "return 2;")).stderr)
        crash = self.attempt(1, program("out[threadIdx.x] = 7 / out[99];"))
        self.assertIn("kernel work, in thread 0 of block 0, at a.cu:3", crash.stderr)

    def test_a_finding_counts_however_the_program_ends(self):
        self.attempt(1, program("*out += 1;", "_Exit(0);"))

    def test_it_stops_at_its_limits(self):
        self.assertIn("1 GB", self.attempt(2, program("", "cudaMalloc(&out, 3ull << 30);")).stderr)
        endless = program("while (clock64() > 0) {}")
        self.assertIn(
            "limit of 1,000,000,000 steps, in kernel work", self.attempt(2, endless).stderr
        )

    def test_an_endless_kernel_can_be_interrupted(self):
        source = program('printf("%5000d\\n%5000d", 1, 2); for (volatile int i = 1; i;) {}')
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            self.command(source), cwd=self.folder, start_new_session=True, **pipes
        ) as trial:
            trial.stdout.readline()
            os.killpg(trial.pid, signal.SIGINT)  # as Ctrl-C does
            errors = trial.communicate(timeout=60)[1]
        self.assertEqual(trial.returncode, 1)
        self.assertIn("kernel work, in thread 0 of block 0, at a.cu:3", errors)


class Shows(Trial):
    def test_the_picture_is_of_the_values_and_not_of_the_states(self):
        self.attempt(1, MISTAKES / "not_written_back.cu", "--picture", "a.svg")
        picture = (self.folder / "a.svg").read_text()
        for words in ("kernel dropout, and the 4,000 bytes", "1,000 values", "where 4 would do"):
            self.assertIn(words, picture)

    def test_gdb_steps_through_a_kernel(self):
        if not shutil.which("gdb"):
            self.skipTest("gdb is not installed")
        orders = "break shift if threadIdx.x == 0 && blockIdx.x == 2\nrun\nprint blockIdx\n"
        orders += "next\nnext\nnext\nprint state.d\nbacktrace 1\nkill\nquit\n"
        said = self.attempt(0, MISTAKES / "no_barrier.cu", "--gdb", input=orders).stdout
        self.assertIn("$1 = {x = 2, y = 0, z = 0}", said)
        self.assertRegex(said, r"\$2 = \d+\n")


if __name__ == "__main__":
    unittest.main()
