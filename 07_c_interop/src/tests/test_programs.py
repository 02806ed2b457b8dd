"""The lesson's two programs, the shared library as a file, and the PyTorch example."""

import importlib.util
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "common/testing"))
from gpu_under_test import has_gpu

LESSON = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["COURSE_BUILD"]) / "bin"
LIBRARY = sys.argv.pop()
SKIPPED = 77


def run(*command, **environment):
    return subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, **environment}, check=False
    )


def skip(reason):
    print(reason, flush=True)
    os._exit(SKIPPED)


class Programs(unittest.TestCase):
    def test_a_rate_is_a_fraction_or_a_percentage(self):
        if not has_gpu():
            self.skipTest("there is no card, so the program would start the other build")

        def checks(rate):
            result = run(BIN / "07_c_interop", "--n", "1e4", "--rate", rate)
            self.assertEqual(result.returncode, 0, result.stdout)
            return [line for line in result.stdout.splitlines() if " ok " in line]

        self.assertEqual(checks("0.25"), checks("25%"))
        self.assertNotEqual(checks("0"), checks("100%"))

    def test_the_c_program_reports_the_same_share_on_both_processors(self):
        here, on_cpu = run(BIN / "gpurand_layer"), run(BIN / "gpurand_layer", "--cpu")
        self.assertEqual((here.returncode, on_cpu.returncode), (0, 0))
        self.assertIn("on the CPU", on_cpu.stdout)
        if os.environ["COURSE_GPU"] == "practice":
            self.assertIn("on the practice GPU", here.stdout)
        self.assertEqual(here.stdout.splitlines()[1], on_cpu.stdout.splitlines()[1])

    def test_the_c_program_refuses_an_unknown_option(self):
        result = run(BIN / "gpurand_layer", "--gpu")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("--cpu", result.stderr)


class Shipped(unittest.TestCase):
    def test_the_c_program_reports_the_same_share_with_and_without_a_card(self):
        here = run(BIN / "gpurand_layer")
        hidden = run(BIN / "gpurand_layer", CUDA_VISIBLE_DEVICES="")
        self.assertEqual((here.returncode, hidden.returncode), (0, 0))
        self.assertIn("on the CPU", hidden.stdout)
        share = here.stdout.splitlines()[1]
        self.assertRegex(share, r"share dropped: 0\.(2999|3000|3001|2998)")
        self.assertEqual(share, hidden.stdout.splitlines()[1])

    def test_the_library_exports_its_headers_and_nothing_else(self):
        symbols = run("nm", "--dynamic", "--defined-only", LIBRARY).stdout
        header = (LESSON / "include/gpurand/gpurand.h").read_text().replace("(", " ( ").split()
        declared = {a for a, b in zip(header, header[1:]) if a.startswith("gpurand_") and b == "("}
        self.assertIn("gpurand_dropout_f32", declared)
        stand_in = LESSON.parent / "06_philox_stateless/include/gpurand/curand/curand.h"
        names = re.findall(r"GPURAND_SYMBOL\((\w+)\);", stand_in.read_text())
        declared |= {f"gpurand_curand_{name}" for name in names}
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()}, declared)

    def test_the_library_needs_no_nvidia_library_to_load(self):
        needed = [
            line for line in run("readelf", "-d", LIBRARY).stdout.splitlines() if "NEEDED" in line
        ]
        self.assertIn("libc.so", str(needed))
        self.assertNotIn("libcu", str(needed))


class Torch(unittest.TestCase):
    def test_the_example_drops_from_a_cuda_tensor_and_refuses_other_tensors(self):
        if importlib.util.find_spec("torch") is None:
            skip("the example needs PyTorch, which is not installed")
        import torch

        if not torch.cuda.is_available():
            skip("only a card runs PyTorch's CUDA tensors, and there is no usable one")
        sys.path.insert(0, str(LESSON / "examples"))
        from torch_dropout import Position, dropout, load

        library, at = load(LIBRARY), Position(7, 0, 0)
        x = torch.randn(300, 1000, device="cuda")
        with torch.cuda.stream(torch.cuda.Stream()):
            torch.cuda.current_stream().wait_stream(torch.cuda.default_stream())
            y = dropout(library, at, 0.5, x)
            self.assertTrue(torch.equal(y, dropout(library, at, 0.5, torch.ones_like(x)) * x))
            self.assertAlmostEqual((y == 0).float().mean().item(), 0.5, delta=0.005)
        w = torch.ones(1000, device="cuda", requires_grad=True)
        y = dropout(library, at, 0.5, w)
        (w + y).sum().backward()
        self.assertEqual(w.grad.tolist(), [3 if kept else 1 for kept in y.tolist()])
        for wrong in [x.t(), x.double(), x.half(), x.cpu()]:
            self.assertRaisesRegex(
                ValueError, "contiguous float32", dropout, library, at, 0.5, wrong
            )
        self.assertRaisesRegex(RuntimeError, "probability", dropout, library, at, 1.5, x)
        example = run(sys.executable, LESSON / "examples/torch_dropout.py", LIBRARY)
        self.assertRegex(example.stdout, r"share dropped: 0\.(29|30)")


if __name__ == "__main__":
    unittest.main()
