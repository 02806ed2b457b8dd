"""What ./course installs and when it configures, on machines that lack one thing each."""

import os
import shutil
import unittest

from mock_machine import CONDA, MockMachine

RUN = ("run", "1")
DRAW = (*RUN, "--picture", "a.png")

# pip and py-rattler, which leave a micromamba in the folder that they are given.
PIP = """
[[ $1 != */get_micromamba.py ]] || { mkdir -p "$2/bin"; cp "$MOCKS/hidden" "$2/bin/micromamba"; }
"""


class SetUp(MockMachine):
    def installed(self):
        """The packages of each call of apt or conda."""
        calls = self.calls("apt-get") + self.calls("micromamba|install")
        calls = [call.replace("|conda-forge|", "|--no-install-recommends|") for call in calls]
        return [call.split("recommends|")[1] for call in calls if "|install|" in call]

    def test_a_complete_machine_installs_nothing_and_configures_once(self):
        self.course(*DRAW)
        self.assertEqual(self.installed(), [])
        self.assertEqual(self.course(*DRAW).stderr, "")

    def test_a_build_outlives_the_tools_that_it_was_made_with(self):
        self.course(*RUN)
        for tool in ("Python3_EXECUTABLE", "CMAKE_MAKE_PROGRAM"):
            (self.checkout / "build/CMakeCache.txt").write_text(f"{tool}:FILEPATH=/gone\n")
            self.assertIn("configured", self.course(*RUN).stderr)

    def test_apt_gets_only_what_is_missing(self):
        self.remove("ninja")
        self.mock("apt-get", 'cp "$MOCKS/apt-cache" "$MOCKS/ninja"')
        self.assertIn("installing with apt", self.course(*RUN).stderr)
        self.assertEqual(self.installed(), ["ninja-build"])

    def test_where_apt_is_forbidden_or_wants_a_password_the_environment_serves(self):
        self.mock("sudo", "exit 1")
        for setting in ({"COURSE_NO_APT": "1"}, {"USER_ID": "1000"}):
            self.course(*RUN, LACKS="doctest", **setting)
            self.assertEqual((self.calls("apt"), self.installed()), ([], ["doctest"]))
            shutil.rmtree(self.environment)

    def test_on_arm_doctest_alone_comes_from_the_packages_for_x86(self):
        self.remove("nvcc")
        headers = 'mkdir -p "$5"/{include,lib}; echo "$CONDA_SUBDIR" >"$5/include/doctest.h"'
        self.mock("micromamba", f"[[ $* != *doctest ]] || {{ {headers}; exit; }}\n{CONDA}")
        self.course(*RUN, HOSTTYPE="aarch64")
        self.assertEqual((self.environment / "include/doctest.h").read_text(), "linux-64\n")
        self.assertRegex(self.installed()[0], r"cuda-nvcc.*\|cli11$")

    def test_the_private_toolkit_brings_cmake_along_and_apt_is_not_asked(self):
        self.remove("nvcc", "cmake")
        self.course(*RUN)
        self.assertEqual((len(self.installed()), self.calls("apt-get")), (1, []))

    def test_python_and_pip_are_enough_and_the_network_is_needed_once(self):
        (self.mocks / "micromamba").rename(self.mocks / "hidden")
        self.remove("nvcc", "cmake", "apt-get")
        self.mock("python3", PIP)
        self.assertIn(f"with {self.environment}/bin/nvcc", self.course(*RUN).stderr)
        self.assertEqual(len(self.installed()), 1)
        self.assertEqual(self.course(*RUN, OFFLINE="1").stderr, "")
        self.assertEqual(self.course("doctor", OFFLINE="1").stderr, "")

    def test_the_environment_grows_and_hides_nothing_of_the_machine(self):
        machine = {"COURSE_NO_APT": "1", "LACKS": "matplotlib"}
        self.mock("cmake", "echo cmake version 3.22.1")
        self.course(*RUN, **machine)
        self.assertEqual(self.installed(), ["cmake>=3.25"])
        self.course(*DRAW, status=2, OFFLINE="1", **machine)
        self.assertIn(f"with {self.environment}/bin/python3", self.course(*DRAW, **machine).stdout)
        self.assertEqual((self.installed(), self.calls("cmake|-S")), (["matplotlib-base"], []))
        configured = self.course(*RUN, "--cpu", **machine).stderr
        self.assertIn(f"with {self.mocks}/nvcc and {self.mocks}/g++", configured)

    def test_a_gcc_too_new_for_nvcc_gives_way_to_an_older_one(self):
        self.assertIn(f"and {self.environment}/bin/g++", self.course(*RUN, TOO_NEW="g++").stderr)
        self.assertEqual(self.installed()[0], "g++-12")
        self.mock("gcc-13")
        self.mock("g++-13")
        self.assertIn(f"and {self.mocks}/g++-13", self.course(*RUN, TOO_NEW="g++").stderr)

    def test_what_the_user_chose_is_never_passed_over(self):
        self.refused("CUDACXX is 'absent'", *RUN, CUDACXX="absent")
        self.refused("does not work with", *RUN, CXX="g++", TOO_NEW=self.mocks / "g++")
        self.refused("COURSE_TOOLKIT", *RUN, COURSE_TOOLKIT="mamba")
        self.assertIn("environment/bin/nvcc", self.course(*RUN, COURSE_TOOLKIT="conda").stderr)
        python = self.mock("chosen/python")
        self.assertIn(f"with {python}", self.course(*DRAW, COURSE_PYTHON=python).stdout)

    def test_another_card_toolkit_or_folder_configures_again(self):
        self.course(*RUN)
        self.assertIn("configured", self.course(*RUN, CUDAARCHS="80").stderr)
        self.checkout = self.checkout.rename(self.home / "moved")
        self.course(*RUN, CUDAARCHS="80")
        self.assertIn("|--fresh|", self.calls("cmake|-S")[0])

    def test_a_second_command_waits_for_the_installer_and_does_not_install_again(self):
        os.mkfifo(self.home / "word")
        self.mock("micromamba", CONDA + 'echo begun >&2; read -r <"$HOME/word"')
        with self.start(*RUN, COURSE_TOOLKIT="conda") as first:
            self.assertIn("begun\n", first.stderr)
            with self.start(*RUN, COURSE_TOOLKIT="conda") as second:
                message = second.stderr.readline()
                (self.home / "word").write_text("go on\n")
                self.assertIn("waiting for another command", message)
                self.assertEqual((first.wait(), second.wait()), (0, 0))
        self.assertEqual(len(self.installed()), 1)


if __name__ == "__main__":
    unittest.main()
