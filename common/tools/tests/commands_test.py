"""What each command of ./course builds, runs and returns."""

import re
import shutil
import subprocess
import sys
import unittest

from mock_machine import CONDA, ROOT, MockMachine


class Arguments(MockMachine):
    def test_help_needs_no_tools(self):
        for arguments in ([], ["--help"], ["-h"], ["help"]):
            self.assertIn("run LESSON", self.course(*arguments).stdout)
            self.assertEqual(self.calls(""), [])

    def test_every_command_gives_help_without_building(self):
        self.remove("python3", "nvcc")
        commands = set(re.findall(r"^  ([a-z]+) ", self.course().stdout, re.MULTILINE))
        self.assertLessEqual({"run", "test", "lint", "slides"}, commands)
        for name in commands:
            for arguments in ([name, "--help"], [name, "-h"], [name, "1", "-h"], ["help", name]):
                with self.subTest(arguments):
                    self.assertIn(f"./course {name} ", self.course(*arguments).stdout)
                    self.assertEqual(self.calls(""), [])

    def test_a_program_that_is_there_gives_its_own_help(self):
        self.assertIn("--picture FILE", self.course("run", "1", "--help").stdout)
        self.course("run", "1")
        self.course("run", "1", "--cpu", "-h")
        self.assertEqual(self.calls(""), ["01_host_thrust|--help"])
        self.course("check", "-h")
        self.assertEqual(self.tool_calls("common/exercises/check.py"), ["--help"])

    def test_bad_input_is_refused_before_any_set_up(self):
        for words, *arguments in [
            ("no command 'rnu'", "rnu"),
            ("no command ''", ""),
            ("no command '--quick'", "--quick"),
            ("run needs a lesson", "run"),
            ("no lesson '9'", "run", "9"),
            ("no lesson '0'", "run", "0"),
            ("no lesson ''", "run", ""),
            ("no lesson '*'", "run", "*"),
            ("no lesson 'a b'", "run", "a\nb"),
            ("no lesson '--n'", "run", "--n", "5"),
            ("no lesson '44'", "sanitize", "1", "44"),
            ("takes no arguments", "doctor", "now"),
            ("no file or folder", "lint", "absent.cu"),
        ]:
            with self.subTest(arguments):
                self.refused(words, *arguments)
                self.assertFalse((self.checkout / "build").exists())

    def test_every_spelling_of_a_lesson_builds_it_alone(self):
        for name in ("4", "04", "04_curand_device", "04_curand_device/", "./04_curand_device"):
            self.course("run", name)
            build = f"cmake|--build|{self.checkout}/build|--target|04_curand_device"
            self.assertEqual(self.calls("cmake|--build")[1:], [build])  # after the card's probe

    def test_without_a_working_card_a_lesson_is_built_for_the_practice_gpu(self):
        build = f"cmake|--build|{self.checkout}/build-practice|--target|04_curand_device"
        for options, settings in [(["--cpu"], {}), ([], {"CUDA_VISIBLE_DEVICES": ""})]:
            self.course("run", "4", *options, **settings)
            self.assertEqual(self.calls("cmake|--build"), [build])
        self.assertIn("card does not work", self.course("run", "4", PROBE_STATUS="2").stderr)
        self.assertEqual(self.calls("cmake|--build")[1:], [build])

    def test_a_lesson_gets_its_arguments_and_the_callers_folder(self):
        result = self.course("run", "1", "--n", "10 000", "--cpu")
        self.assertEqual(self.calls("01_"), ["01_host_thrust|--n|10 000|--cpu"])
        self.assertEqual(result.stdout, f"in {self.home}\n")

    def test_a_programs_status_is_the_commands(self):
        for status in (1, 2):
            for command in (["run", "1"], ["dump", "philox"], ["bench"]):
                self.course(*command, status=status, PROGRAM_STATUS=str(status))

    def test_a_failed_build_shows_its_error_and_runs_nothing(self):
        self.course("run", "1")
        result = self.course("run", "1", status=2, BUILD_FAILS="1")
        self.assertIn("error: expected a ;", result.stderr)
        self.assertEqual(self.calls("01_"), [])


class Pictures(MockMachine):
    COMMAND = ("run", "1", "--picture", "a.png")

    def setUp(self):
        super().setUp()
        self.mock("python3", "[[ -f $HOME/matplotlib ]]")
        # The machine's own Python may have matplotlib.
        packages = self.checkout / "common/tools/packages.sh"
        packages.write_text(packages.read_text().replace("/usr/bin/python3", "python3"))
        self.course("run", "1", COURSE_NO_APT="1")

    def test_matplotlib_is_installed_and_cmake_is_told(self):
        self.mock("apt-get", '[[ $* != *python3-matplotlib ]] || touch "$HOME/matplotlib"')
        self.course(*self.COMMAND)
        self.assertEqual(len(self.calls("cmake|-S")), 1)
        self.assertEqual(self.calls("01_"), ["01_host_thrust|--picture|a.png"])

    def test_only_a_command_that_draws_installs_it(self):
        self.mock("apt-get", '[[ $* != *python3-matplotlib* ]] || touch "$HOME/matplotlib"')
        installed = self.home / "matplotlib"
        shutil.rmtree(self.checkout / "build")
        self.course("run", "1")
        self.assertFalse(installed.exists())
        for command in ("bench", "test"):
            self.course(command, RESULTS="results.json")
            self.assertTrue(installed.exists(), command)
            installed.unlink()

    def test_without_apt_it_comes_from_conda(self):
        self.mock("mamba", CONDA + 'cat "$MOCKS/git" >"$5/bin/python3"; chmod +x "$5/bin/python3"')
        self.course(*self.COMMAND, COURSE_NO_APT="1")
        self.assertTrue(self.calls("mamba")[0].endswith("|matplotlib-base"))

    def test_with_neither_the_package_is_named(self):
        self.refused("python3-matplotlib", *self.COMMAND, COURSE_NO_APT="1")


class FullDisk(MockMachine):
    def test_help_and_test_results_that_cannot_be_written_are_an_error(self):
        for arguments in (["--help"], ["run", "--help"], ["test"]):
            with open("/dev/full", "w") as full:
                result = self.course(*arguments, status=2, stdout=full)
            self.assertIn("is the disk full?", result.stderr)


class Test(MockMachine):
    def test_the_heavy_tests_run_only_when_asked_for(self):
        for arguments, preset in [
            ([], "release"),
            (["--all"], "all"),
            (["--cpu"], "practice"),
            (["--cpu", "--all"], "practice-all"),
        ]:
            self.course("test", *arguments)
            self.assertEqual(len(self.calls(f"ctest|--preset|{preset}|")), 1)

    def test_the_flag_requires_a_gpu_and_the_rest_goes_to_ctest(self):
        self.assertEqual(self.course("test").stdout, "required=\n\n")
        result = self.course("test", "-R", "a b", "--require-gpu", "--show-only=human", "--verbose")
        self.assertEqual(result.stdout, "required=1\n\n")
        self.assertTrue(
            self.calls("ctest|--preset")[0].endswith("|a b|--show-only=human|--verbose")
        )

    def test_a_failed_test_is_status_1(self):
        self.course("test", status=1, CTEST_STATUS="8")

    def test_a_misspelt_flag_is_refused(self):
        self.course("test")
        self.refused("'--require-gpus'", "test", "--require-gpus")


class Bench(MockMachine):
    def reports(self):
        return self.tool_calls("bench/report/make_report.py")

    def test_the_report_goes_beside_the_results(self):
        self.course("bench", "--quick", "--out", "a b", RESULTS="a b/partial/results.json")
        self.assertEqual(self.calls("gpurand_bench"), ["gpurand_bench|--quick|--out|a b"])
        self.assertEqual(self.reports(), ["--out|a b/partial/report.html|a b/partial/results.json"])

    def test_no_report_follows_a_run_without_results(self):
        self.course("bench", "--benchmark_list_tests")
        self.assertEqual(self.reports(), [])
        self.course("bench", status=1, PROGRAM_STATUS="1", RESULTS="results.json")
        self.assertEqual(self.reports(), [])


class Others(MockMachine):
    def test_check_configures_and_leaves_the_building_to_the_grader(self):
        practice, card = f"--build|{self.checkout}/build-practice", f"{self.checkout}/build"
        self.course("check", "same_mask_twice")
        call = f"{practice}|--card-build|{card}|same_mask_twice"
        self.assertEqual(self.tool_calls("common/exercises/check.py"), [call])
        self.course("check", "--cpu")
        self.assertEqual(self.tool_calls("common/exercises/check.py"), [f"{practice}|--cpu"])
        (build,) = self.calls("cmake|--build")
        self.assertTrue(build.endswith("|--target|build.ninja"), build)

    def test_quality_names_its_missing_program(self):
        self.course("dump", "--list")
        self.refused("apt install dieharder", "quality", COURSE_NO_APT="1")

    def test_the_doctor_runs_after_a_failed_build_and_without_nvcc(self):
        doctor = "common/tools/doctor/doctor.py"
        self.course("doctor")
        self.assertIn("|--probe|", self.tool_calls(doctor)[0])
        for failure in ({"BUILD_FAILS": "1"}, {"CONFIGURE_FAILS": "1", "CUDAARCHS": "1"}):
            self.course("doctor", **failure)
            self.assertEqual(self.tool_calls(doctor), [f"--nvcc|{self.mocks}/nvcc"])
        self.remove("nvcc")
        self.course("doctor")
        self.assertEqual(self.tool_calls(doctor), [""])


class Sanitize(MockMachine):
    def sanitize(self, body):
        self.mock("compute-sanitizer", body)
        command = [sys.executable, ROOT / "common/tools/sanitize.py", "first", "second"]
        environment = {"PATH": self.mocks, "HOME": self.home}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def test_every_lesson_is_built_and_passed_on(self):
        self.course("sanitize")
        (call,) = self.tool_calls("common/tools/sanitize.py")
        self.assertRegex(call, r"/bin/01_host_thrust\|.*/bin/04_curand_device$")

    def test_a_missing_gpu_is_status_2(self):
        self.course("run", "1")
        self.refused("needs a working GPU", "sanitize", PROBE_STATUS="2")
        self.assertEqual(self.sanitize("echo a GPU is required; exit 2").returncode, 2)

    def test_each_program_runs_under_each_tool_and_must_use_the_gpu(self):
        result = self.sanitize("[[ $COURSE_REQUIRE_GPU == 1 ]]")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(len(set(self.calls("compute-sanitizer|--tool"))), 8)

    def test_one_error_fails_the_command_and_is_shown(self):
        result = self.sanitize('[[ $* != *racecheck*second* ]] || { echo Race; exit "$4"; }')
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"FAIL +second +racecheck.*\nRace\n")
        self.assertIn("7 of 8 runs are clean", result.stdout)


if __name__ == "__main__":
    unittest.main()
