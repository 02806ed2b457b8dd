"""What the tests of other compilers share."""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from headers import HERE, INCLUDE, SKIPPED


def skip(reason, needs_gpu=False):
    print(reason)
    sys.exit(1 if needs_gpu and os.environ.get("COURSE_REQUIRE_GPU") == "1" else SKIPPED)


def load_driver():
    try:
        driver = ctypes.CDLL("libcuda.so.1")
        if driver.cuInit(0) == 0:
            return driver
    except OSError:
        pass
    skip("only a card runs this machine code, and there is no usable one", needs_gpu=True)


class Builds(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output_of(self, program, *arguments, **settings):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")
        environment = {**os.environ, **settings}
        result = subprocess.run(
            [program, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, 0, result.stderr[:3000])
        return result.stdout

    def compile(self, compiler, *arguments):
        common = ["-std=c++17", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}", f"-I{HERE}"]
        return self.output_of(compiler, *common, *arguments)

    def program(self, compiler, *arguments):
        self.compile(compiler, *arguments, "-o", "program")
        return str(self.folder / "program")
