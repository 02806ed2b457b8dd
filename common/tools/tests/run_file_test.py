"""./course run FILE on a learner's own files."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "testing"))
from gpu_under_test import has_gpu, this_gpu_only

ROOT = Path(__file__).resolve().parents[3]
ECHO = """
#include <stdio.h>
#include "beside.h"
#include "elsewhere.h"
int main(int count, char** words) {
  printf("%d %s", BESIDE + ELSEWHERE, TEXT);
  for (int i = 1; i < count; ++i) printf("|%s", words[i]);
  return getchar() == 'y' ? 0 : 7;
}
"""
FILL = """
#include <cstdio>
#include <gpurand/fill.hpp>
int main() {
  float out = 0;
  gpurand::fill({1234, 0, 0}, gpurand::uniform<float>(0, 1), &out, 1, gpurand::cpu());
  std::printf("%.3f", out);
}
"""


class OwnFile(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def run_file(self, *words, status=0, typed="y"):
        before = sorted(self.folder.rglob("*"))
        result = subprocess.run(
            [ROOT / "course", "run", *words],
            cwd=self.folder,
            env=this_gpu_only(),
            input=typed,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return result

    def echo(self, file, headers, text, **options):
        self.write(file, ECHO)
        self.write(Path(file).with_name("beside.h"), "#define BESIDE 40\n")
        self.write(f"{headers}/elsewhere.h", "#define ELSEWHERE 2\n")
        arguments = ["--", "a b", "--cpu", "--help"]
        return self.run_file(file, "-I", headers, f"-DTEXT={text}", *arguments, **options)

    def test_it_gets_its_headers_macros_arguments_and_input_and_nvccs_line_is_shown(self):
        result = self.echo("my work/a b.cu", "my headers", "__func__")
        self.assertEqual(result.stdout, "42 main|a b|--cpu|--help")
        shown = [line for line in result.stderr.splitlines() if "/nvcc " in line]
        self.assertEqual(len(shown), os.environ["COURSE_GPU"] == "card", result.stderr)
        self.assertTrue(all("my work/a b.cu" in line for line in shown), shown)

    def test_names_that_a_shell_would_read_stay_text(self):
        for file in "it's $HOME, `id`/a.cu", "it's $HOME, `id`/a.c":
            result = self.echo(file, "$(id), too", '"$HOME, `id`"')
            self.assertEqual(result.stdout, "42 $HOME, `id`|a b|--cpu|--help")

    def test_a_failed_program_is_status_1_and_a_failed_build_is_status_2(self):
        self.assertIn("status was 7", self.echo("a.c", "b", "__func__", status=1, typed="n").stderr)
        self.write("bad.cu", "int main() { return missing; }")
        self.assertRegex(self.run_file("bad.cu", status=2).stderr, "(?s)missing.*does not build")

    def test_a_file_that_includes_the_compiled_library_is_linked_with_it(self):
        self.write("fill.cpp", FILL)
        self.assertEqual(self.run_file("fill.cpp").stdout, "0.127")

    @unittest.skipUnless(has_gpu(), "it launches a kernel")
    def test_the_program_that_opens_the_librarys_manual_runs(self):
        printed = self.run_file(ROOT / "07_c_interop/examples/walk.cu").stdout
        self.assertEqual(printed, "walker 0 ends at -3.716516\n")


if __name__ == "__main__":
    unittest.main()
