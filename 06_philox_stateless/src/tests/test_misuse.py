"""Mistakes that the compiler must point out."""

import os
import subprocess
import unittest

from builds.headers import ALL, INCLUDE


def complaints(body, header="gpurand/fill.hpp", standard="c++17"):
    source = f"#include <{header}>\nusing namespace gpurand;\nvoid f() {{{body}}}"
    command = [os.environ["COURSE_CXX"], f"-std={standard}", "-fsyntax-only", "-I", INCLUDE]
    command += ["-xc++", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False).stderr


class Misuse(unittest.TestCase):
    def test_a_fill_of_ones_own_distribution_says_what_to_do(self):
        said = complaints("struct own : bits32 {}; fill({}, own(), nullptr, 0, cpu());")
        self.assertIn("compiled only for the library's own distributions", said.replace("\\", ""))

    def test_so_does_a_fill_with_arrays(self):
        for call in ("per_element<own>(0, 1)", "per_element<bits32>()"):
            said = complaints(
                f"struct own : normal<float> {{}}; fill({{}}, {call}, nullptr, 0, cpu());"
            )
            self.assertIn("and per_element only for those that list their parameters", said)

    def test_under_cxx14_each_header_gives_one_error_that_asks_for_cxx17(self):
        for header in ALL:
            said = complaints("", header, "c++14")
            errors = [line for line in said.splitlines() if "error:" in line]
            self.assertEqual(len(errors), 1, said)
            self.assertIn("needs C++17", errors[0])

    def test_no_distributions_check_can_be_dropped_unnoticed(self):
        said = complaints(
            "\n#define DROP(D, name, parameters) D parameters.check();\n"
            "GPURAND_FOR_EACH_DISTRIBUTION(DROP)"
        )
        lines = (INCLUDE / "gpurand/detail/list.hpp").read_text().splitlines()
        listed = sum("DO(gpurand::" in line and ", , )" not in line for line in lines)
        self.assertGreater(listed, 0)
        self.assertEqual(said.count("[-Wunused-result]"), listed, said)


if __name__ == "__main__":
    unittest.main()
