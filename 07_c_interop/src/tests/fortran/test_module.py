"""Builds programs with the Fortran module. Skips where there is no gfortran.

The arguments are the module's source, the shared library, and the CUDA runtime that it goes with.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[4] / "common/testing"))
from gpu_under_test import has_gpu

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]
MODULE, LIBRARY, CUDA_RUNTIME = map(Path, sys.argv[1:])
INCLUDE = ROOT / "07_c_interop/include"
LIST = ROOT / "06_philox_stateless/include/gpurand/detail/list.hpp"
FLAGS = ["-std=f2018", "-Wall", "-Wextra", "-Werror", "-O2", "-fcheck=bounds"]
FLAGS.append("-ffpe-trap=invalid,zero,overflow")  # as many Fortran programs are built
N = 1001


def listed_fills():
    """Each line's name, the C type of its elements, and its parameters with their C types."""
    header = (INCLUDE / "gpurand/gpurand.h").read_text()
    for name, parameters in re.findall(r"^  DO\(.*?, +(\w+), +\((.*?)\)\)", LIST.read_text(), re.M):
        arguments = re.search(rf" gpurand_{name}\((.*?)\)", header, re.S)[1].split(",")
        *types, element = (argument.split()[0].rstrip("*") for argument in arguments[1:-2])
        yield name, element, list(zip(filter(None, parameters.split(", ")), types))


def fortran_kind(c_type):
    if real := re.search("float|double|f32|f64", c_type):
        return "real", "c_float" if real[0] in ("float", "f32") else "c_double"
    return "integer", "c_int{}_t".format(re.search(r"\d+", c_type)[0])


def fortran_number(text, c_type):
    if text in ("true", "false"):
        return f".{text}."
    family, kind = fortran_kind(c_type)
    return f"{float(text) if family == 'real' else text}_{kind}"


class Module(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("gfortran"):
            print("there is no gfortran", flush=True)
            os._exit(77)
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run(["gfortran", *FLAGS, "-c", MODULE], cwd=cls.folder, check=True)

    def build(self, source, *libraries):
        """The source is a file, or a file's name and its lines."""
        if isinstance(source, tuple):
            name, lines = source
            source = self.folder / name
            source.write_text("\n".join(lines) + "\n")
        compiler = ["gfortran", *FLAGS, "gpurand.o"]
        if source.suffix == ".cpp":
            compiler = [os.environ["COURSE_CXX"], "-w", "-I", INCLUDE]
        link = [LIBRARY, *libraries, f"-Wl,-rpath,{LIBRARY.parent}:{CUDA_RUNTIME.parent}"]
        subprocess.run([*compiler, source, *link, "-o", source.stem], cwd=self.folder, check=True)
        return self.folder / source.stem

    def test_every_line_of_the_list_gives_the_values_of_c(self):
        fills = list(listed_fills())
        self.assertEqual(len(fills), len(re.findall(r"^  DO\(.*\)\)", LIST.read_text(), re.M)))
        c = ["#include <gpurand/gpurand.h>", "#include <stdio.h>", "int main() {"]
        fortran = ["use iso_c_binding", "use gpurand", "implicit none"]
        for name, element, parameters in fills:
            given = "".join(f"{{{text}}}, " for text, _ in parameters)
            c += [
                f"{{ {element} out[{N}];",
                f"if (gpurand_{name}({{1, ~0ull, 3}}, {given}out, {N}, gpurand_cpu())) return 1;",
                f'FILE* file = fopen("{name}.from_c", "wb"); fwrite(out, sizeof out, 1, file); }}',
            ]
            given = "".join(f"{fortran_number(*parameter)}, " for parameter in parameters)
            fortran += [
                "block; {}({}) :: out({})".format(*fortran_kind(element), N),
                f"call gpurand_fill_{name}(gpurand_position(1, -1, 3), &\n{given}out)",
                f"open (9, file='{name}.from_fortran', access='stream'); write (9) out; close (9)",
                "end block",
            ]
        for source in [("in_c.cpp", [*c, "}"]), ("in_fortran.f90", [*fortran, "end"])]:
            subprocess.run(self.build(source), cwd=self.folder, check=True)
        for name, _, _ in fills:
            from_c = (self.folder / f"{name}.from_c").read_bytes()
            self.assertGreaterEqual(len(from_c), N)
            self.assertTrue(from_c == (self.folder / f"{name}.from_fortran").read_bytes(), name)

    def test_every_function_and_constant_of_the_header_is_there(self):
        header = (INCLUDE / "gpurand/gpurand.h").read_text()
        names = re.findall(r"\b(gpurand_\w+(?=\()|GPURAND_\w+(?= =))", header)
        self.assertIn("gpurand_status_text", names)
        uses = [f"use gpurand, only: {name}" for name in names]
        self.build(("names.f90", ["module names", *uses, "end module", "end"]))

    def test_arrays_and_errors(self):
        result = subprocess.run(self.build(HERE / "arrays.f90"), capture_output=True, text=True)
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stderr, "ERROR STOP gpurand_fill_normal_f32: a normal needs")

    def test_device_memory_gets_the_values_of_the_cpu(self):
        program = self.build(HERE / "on_gpu.f90", CUDA_RUNTIME, "-lstdc++", "-ldl", "-lrt")
        if not has_gpu():
            self.skipTest("there is no card")
        subprocess.run(program, check=True)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
