"""Builds print_bits.cpp with another compiler line, and holds its bytes equal to those of the
course's own build. Skips where that compiler or its emulator is not installed.

The first argument is the library to link, or "sources" to compile the library with that line too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LESSON = Path(__file__).resolve().parents[2]
SKIPPED = 77

library, compiler, *flags = sys.argv[1:]
emulator = ["qemu-aarch64"] if compiler.startswith("aarch64") else []
if not all(map(shutil.which, [compiler, *emulator])):
    sys.exit(SKIPPED)

with tempfile.TemporaryDirectory() as folder:
    program = Path(folder) / "print_bits"
    includes = ["-I", LESSON / "include", "-I", LESSON / "src"]
    command = [compiler, "-std=gnu++17", *flags, *includes, LESSON / "src/tests/print_bits.cpp"]
    absent = LESSON / "src/gpu/absent.cpp"
    if library == "sources":
        command += ["-I", next(Path(os.environ["COURSE_BUILD"]).rglob("joe_kuo.inc")).parent]
        sources = [
            path for part in (".", "cpu", "sobol") for path in (LESSON / "src" / part).glob("*.cpp")
        ]
        subprocess.run([*command, absent, *sources, "-pthread", "-o", program], check=True)
    else:  # linked without the flags, which would set the CPU's mode; float_mode_test.cpp has that
        subprocess.run([*command, "-w", "-fPIC", "-c", "-o", f"{program}.o"], check=True)
        link = [os.environ["COURSE_CXX"], "-std=c++17", *includes, f"{program}.o", absent, library]
        subprocess.run([*link, "-pthread", "-o", program], check=True)
    seen = subprocess.check_output([*emulator, program], timeout=600)

expected = subprocess.check_output([Path(os.environ["COURSE_BUILD"]) / "tests/print_bits"])
assert len(seen) == len(expected) > 0, f"saw {len(seen)} bytes, expected {len(expected)}"
if seen != expected:
    wrong = [i for i, (a, b) in enumerate(zip(seen, expected)) if a != b]
    sys.exit(f"{len(wrong)} bytes differ, the first at {wrong[0]}")
