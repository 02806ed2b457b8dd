"""What ./course installs and when it configures, on machines that lack one thing each."""

import os
import shutil
import time
import unittest

from mock_machine import CONDA, MockMachine

RUN = ("run", "1")


class Toolkit(MockMachine):
    def test_a_complete_machine_installs_nothing(self):
        self.mock("micromamba", CONDA)
        self.course(*RUN)
        self.assertEqual(self.calls("apt") + self.calls("micromamba"), [])

    def test_nvcc_is_sought_in_order(self):
        places = {
            "CUDACXX": self.mock_nvcc("chosen/nvcc", "12.0"),
            "CUDA_HOME": self.mocks / "home",
        }
        self.mock_nvcc("home/bin/nvcc", "12.4")
        self.mock_nvcc("../cuda/bin/nvcc", "12.8")
        self.assertIn("chosen/nvcc", self.course(*RUN, **places).stderr)
        del places["CUDACXX"]
        self.assertIn(f"{self.mocks}/nvcc", self.course(*RUN, **places).stderr)
        self.mock_nvcc("nvcc", "11.5")
        self.assertIn("home/bin/nvcc", self.course(*RUN, **places).stderr)
        self.assertIn("cuda/bin/nvcc", self.course(*RUN).stderr)

    def test_a_wrong_cudacxx_is_not_passed_over(self):
        self.refused("CUDACXX is 'absent'", *RUN, CUDACXX="absent")

    def test_without_nvcc_or_conda_the_message_names_both(self):
        self.remove("nvcc")
        self.refused("install the CUDA Toolkit, or install micromamba", *RUN)

    def test_without_nvcc_the_environment_is_made_once(self):
        self.remove("nvcc")
        self.mock("conda", CONDA)
        self.assertIn(f"with {self.home}/.cache/gpurand/toolkit/bin/nvcc", self.course(*RUN).stderr)
        (call,) = self.calls("conda|create")
        self.assertIn("|--override-channels|--channel|conda-forge|cuda-version=12|cuda-nvcc|", call)
        self.assertEqual(self.course(*RUN, OFFLINE="1").stderr, "")

    def test_a_failed_environment_is_tried_again(self):
        self.mock("micromamba", CONDA)
        self.course(*RUN, status=2, COURSE_TOOLKIT="conda", OFFLINE="1")
        self.assertIn("toolkit/bin/nvcc", self.course(*RUN, COURSE_TOOLKIT="conda").stderr)

    def test_a_toolkit_installed_later_takes_over(self):
        self.mock("micromamba", CONDA)
        self.course(*RUN, COURSE_TOOLKIT="conda")
        self.assertIn(f"with {self.mocks}/nvcc", self.course(*RUN).stderr)

    def test_a_misspelt_setting_is_refused(self):
        self.refused("COURSE_TOOLKIT", *RUN, COURSE_TOOLKIT="mamba")


class HostCompiler(MockMachine):
    def test_a_gcc_too_new_is_told_which_to_install(self):
        self.refused("sudo apt install g++-13", *RUN, NEWEST_GCC="13")

    def test_the_newest_gcc_that_fits_is_used_from_then_on(self):
        for version in (11, 12, 14):
            self.mock(f"gcc-{version}")
            self.mock(f"g++-{version}")
        self.mock("program", "[[ $0 == */gpurand_probe ]] || g++ --hello")
        result = self.course(*RUN, NEWEST_GCC="13")
        self.assertIn(f"and {self.home}/.cache/gpurand/gcc-for-cuda-13.0/g++", result.stderr)
        self.course(*RUN, NEWEST_GCC="13")
        self.assertEqual(self.calls("g++"), ["g++-12|--hello"])

    def test_a_compiler_that_the_user_chose_is_not_replaced(self):
        self.refused("to g++-13 or older", *RUN, NEWEST_GCC="13", CXX="g++")


class Packages(MockMachine):
    def installs(self):
        return [call for call in self.calls("apt-get") if "|install|" in call]

    def test_apt_is_announced_and_gets_only_what_is_missing(self):
        result = self.course(*RUN, MISSING_HEADER="doctest")
        self.assertIn("installing with apt", result.stderr.splitlines()[0])
        (call,) = self.installs()
        self.assertTrue(call.endswith("--no-install-recommends|doctest-dev"), call)

    def test_a_user_gets_apt_through_sudo_only_without_a_password(self):
        self.mock("sudo", "exit 1")
        self.course(*RUN, MISSING_HEADER="doctest", USER_ID="1000")
        self.assertEqual(self.calls("apt"), [])
        self.mock("sudo", '[[ $2 == true ]] || "${@:2}"')
        self.course(*RUN, MISSING_HEADER="doctest", USER_ID="1000", CC="cc")
        self.assertEqual(len(self.installs()), 1)

    def test_apt_can_be_forbidden(self):
        self.course(*RUN, MISSING_HEADER="doctest", COURSE_NO_APT="1")
        self.assertEqual(self.calls("apt"), [])

    def test_a_failing_apt_leaves_the_libraries_to_cmake(self):
        self.mock("apt-get", "exit 100")
        self.course(*RUN, MISSING_HEADER="CLI")
        self.assertEqual(self.calls("01_"), ["01_host_thrust"])

    def test_header_libraries_that_apt_did_not_give_come_from_conda(self):
        self.mock("micromamba", CONDA)
        self.course(*RUN, MISSING_HEADER="doctest")
        self.assertEqual(len(self.installs()), 1)  # apt is asked first, and this one does nothing
        self.assertTrue(self.calls("micromamba")[0].endswith("|conda-forge|cli11|doctest"))

    def test_when_cmake_cannot_fetch_either_the_packages_are_named(self):
        machine = {"MISSING_HEADER": "benchmark", "COURSE_NO_APT": "1"}
        advice = "sudo apt install libbenchmark-dev"
        self.assertIn(advice, self.course(*RUN, status=2, OFFLINE="1", **machine).stderr)
        self.assertNotIn(advice, self.course(*RUN, status=2, CONFIGURE_FAILS="1", **machine).stderr)

    def test_missing_programs_are_named(self):
        self.remove("g++", "ninja", "apt-get")
        self.refused("sudo apt install g++ ninja-build", *RUN)

    def test_an_old_cmake_is_replaced_from_conda(self):
        self.mock("cmake", "echo cmake version 3.22.1")
        self.mock("mamba", CONDA)
        self.course(*RUN, CMAKE_VERSION="4.0.0")
        self.assertTrue(self.calls("mamba")[0].endswith("|cmake>=3.25"))

    def test_an_old_cmake_that_cannot_be_replaced_is_named(self):
        self.mock("python3", "[[ $1 == -c ]]")
        self.refused("CMake 3.25 or later", *RUN, CMAKE_VERSION="3.22.1", COURSE_NO_APT="1")


class TwoAtOnce(MockMachine):
    # The first installer to run says that it has begun, and then waits for the word.
    SLOW = 'if mkdir "$HOME/first"; then echo begun >&2; read -r <"$HOME/word"; fi\n'

    def race(self, *arguments, **environment):
        """Starts a command in a second checkout while that of the first is installing."""
        os.mkfifo(self.home / "word")
        with self.start(*arguments, **environment) as first:
            self.assertIn("begun\n", first.stderr)
            self.checkout = shutil.copytree(self.checkout, self.home / "other course")
            with self.start(*arguments, **environment) as second:
                held_up = any("waiting for another command" in line for line in second.stderr)
                (self.home / "word").write_text("go on\n")
                self.assertEqual((held_up, first.wait(), second.wait()), (True, 0, 0))

    def test_the_second_waits_for_an_environment_and_does_not_make_it_again(self):
        self.mock("pandoc")
        python = 'cat "$MOCKS/git" >"$5/bin/python3"; chmod +x "$5/bin/python3"'
        self.mock("micromamba", self.SLOW + CONDA + python)
        self.race("site")
        self.assertEqual(len(self.calls("micromamba|create")), 1)

    def test_the_second_does_not_use_a_half_made_cmake(self):
        self.mock("cmake", "echo cmake version 3.22.1")
        self.mock("micromamba", CONDA + self.SLOW)
        self.race(*RUN)

    def test_the_second_waits_for_apt(self):
        self.mock("apt-get", self.SLOW)
        self.race(*RUN, MISSING_HEADER="doctest")


class Configuring(MockMachine):
    def configure_calls(self, **environment):
        self.course(*RUN, **environment)
        return self.calls("cmake|-S")

    def test_a_second_command_is_silent_and_does_not_configure(self):
        self.course(*RUN)
        self.assertEqual(self.course(*RUN).stderr, "")
        self.assertEqual(self.calls("cmake|-S"), [])

    def test_cudaarchs_is_read_at_every_call(self):
        self.course(*RUN)
        self.assertEqual(len(self.configure_calls(CUDAARCHS="80")), 1)
        self.assertEqual(len(self.configure_calls(CUDAARCHS="80")), 0)
        self.assertEqual(len(self.configure_calls()), 1)

    def test_another_card_configures_again_and_installs_nothing(self):
        self.course(*RUN, MISSING_HEADER="doctest")
        self.mock("nvidia-smi", "echo NVIDIA A100")
        (call,) = self.configure_calls(MISSING_HEADER="doctest")
        self.assertNotIn("--fresh", call)
        self.assertEqual(self.calls("apt"), [])

    def test_another_nvcc_or_generator_configures_afresh(self):
        self.course(*RUN)
        self.mock_nvcc("nvcc", "13.1")
        self.assertIn("|--fresh|-G|Ninja", self.configure_calls()[0])
        (call,) = self.configure_calls(CMAKE_GENERATOR="Unix Makefiles")
        self.assertIn("|--fresh|-G|Unix Makefiles", call)

    def test_a_moved_checkout_configures_afresh_with_its_fetched_sources(self):
        self.course(*RUN)
        fetched = self.checkout / "build/_deps/doctest-src"
        fetched.mkdir(parents=True)
        (fetched / "CMakeLists.txt").touch()
        self.checkout = self.checkout.rename(self.home / "moved")
        (call,) = self.configure_calls()
        self.assertIn("|--fresh|", call)
        self.assertIn(f"DIR_DOCTEST={self.checkout}/build/_deps/doctest-src", call)

    def test_a_build_made_by_plain_cmake_keeps_its_generator(self):
        self.mock("make")
        (self.checkout / "build").mkdir()
        cache = self.checkout / "build/CMakeCache.txt"
        cache.write_text("CMAKE_GENERATOR:INTERNAL=Unix Makefiles\n")
        self.assertIn("|--fresh|-G|Unix Makefiles", self.configure_calls()[0])

    def test_the_preset_returns_after_cmake_is_run_by_hand(self):
        self.course(*RUN)
        os.utime(self.checkout / "build/gpu.stamp", (time.time() - 10,) * 2)
        self.assertEqual(len(self.configure_calls()), 1)

    def test_a_failed_configuration_is_not_remembered_as_done(self):
        self.course(*RUN)
        self.course(*RUN, status=2, CUDAARCHS="1", CONFIGURE_FAILS="1")
        self.assertEqual(len(self.configure_calls()), 1)


if __name__ == "__main__":
    unittest.main()
