"""Uses the installed package as the documentation says to, from outside the checkout."""

import os
import tarfile
import unittest
from pathlib import Path

from scratch import ROOT, Scratch

BUILD = Path(os.environ["COURSE_BUILD"])


class Installed(Scratch):
    def setUp(self):
        super().setUp()
        self.install(BUILD)

    def test_programs_in_c_and_cxx_link_the_libraries(self):
        self.the_installed_libraries_work()

    def test_a_cuda_project_finds_the_package(self):
        self.build_project("cuda_project", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        printed = self.run_here("build/noise")
        self.assertIn("CPU: -0.195270866", printed)
        if os.environ.get("COURSE_REQUIRE_GPU") == "1":
            self.assertIn("GPU: -0.195270866", printed)

    def test_the_programs_run_and_nothing_points_into_the_checkout(self):
        lessons = sorted(self.prefix.glob("bin/0*"))
        self.assertEqual(len(lessons), 7)
        for program in lessons:  # without a card, each hands over to the checkout's practice GPU
            self.assertIn(" 0 failed", self.run_here(program, "--n", "1000"))
        bench = [self.prefix / "bin/gpurand_bench", "--quick", "--benchmark_filter=cpu_philox/10/"]
        self.assertIn("The verdict on", self.run_here(*bench))
        self.assertIn("Recorded H100", (self.examples / "report.html").read_text(encoding="utf-8"))
        pointers = [
            path.read_text() for kind in ["*.cmake", "*.pc"] for path in self.prefix.rglob(kind)
        ]
        for binary in [*self.prefix.glob("bin/*"), *self.prefix.rglob("*.so")]:
            pointers.append(self.run_here("readelf", "-d", binary))
        for place in [ROOT, BUILD]:
            self.assertNotIn(f"{place}/", "".join(pointers))

    def test_the_archive_holds_the_same_files(self):
        self.run_here("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "pack")
        (archive,) = self.folder.glob("pack/*.tar.gz")
        with tarfile.open(archive) as packed:
            names = {Path(*Path(entry.name).parts[1:]) for entry in packed if not entry.isdir()}
        files = {path.relative_to(self.prefix) for path in self.prefix.rglob("*") if path.is_file()}
        self.assertEqual(names, files)


if __name__ == "__main__":
    unittest.main()
