"""Finds, compiles and runs the exercises of a configured CMake build folder."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from names import Unusable, find

STARTERS = Path(__file__).with_name("starters.sha256")
MISSING = "missing"  # the digest of no file

# The main path, and what stands beside it: an optional lesson, the labs and the extras.
ROUTES = MAIN, LESSON, LAB, EXTRA = "main", "lesson", "lab", "extra"

TIMED_OUT = 124

# A checker ends an endless loop itself, unless it is in a global's constructor or destructor.
RUN_SECONDS = 120

# What Ninja and Make print around a compiler's messages. Ninja repeats the command after FAILED.
BUILD_CHATTER = re.compile(
    r"^(FAILED: .*\n.*|\[[ \d/%]+\] .*|(ninja|g?make(\[\d+\])?): .*|-- .*)\n", re.MULTILINE
)


@dataclass(frozen=True)
class Exercise:
    name: str
    stages: int  # 0 unless it is a lab or the capstone
    route: str  # one of ROUTES
    folder: Path

    @property
    def lesson(self) -> str:
        return self.folder.parent.parent.name

    @property
    def path(self) -> str:
        return f"{self.lesson}/exercises/{self.name}"

    @property
    def source(self) -> Path:
        return self.folder / "exercise.cu"

    def is_untouched(self) -> bool:
        """Whether exercise.cu is the starter as shipped, which is known to fail."""
        return f"{digest(self.source)}  {self.path}/exercise.cu" in STARTERS.read_text("utf-8")


def digest(source: Path) -> str:
    """The same whichever line ends git checked out."""
    try:
        return hashlib.sha256(source.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    except (FileNotFoundError, IsADirectoryError):
        return MISSING


def failed_check(output: str) -> str | None:
    match = re.search(r"^FAIL  (.+)$", output, re.MULTILINE)
    return match[1] if match else None


@dataclass(frozen=True)
class Run:
    """What a checker did."""

    status: int
    output: str  # empty if it went to the terminal
    used_device: bool  # known on the practice GPU alone


class Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.programs = self.folder / "exercises"
        index = self.programs / "index.tsv"
        if not index.is_file():
            raise Unusable(f"{folder} is not a configured build. Run: cmake -B {folder}")
        rows = [line.split("\t", 3) for line in index.read_text("utf-8").splitlines()]
        listed = [Exercise(name, int(n), route, Path(folder)) for name, n, route, folder in rows]
        self.exercises = sorted(listed, key=lambda exercise: exercise.lesson)

    def find(self, typed: str) -> Exercise:
        by_folder = {exercise.folder: exercise for exercise in self.exercises}
        return by_folder[find(typed, list(by_folder))]

    def compile(self, exercises: list[Exercise]) -> tuple[bool, str]:
        """Whether all of them built, and the compiler's messages."""
        for exercise in exercises:
            self._notice_edit(exercise)
        targets = [f"{exercise.name}_exercise" for exercise in exercises]
        # Make takes named targets one after another, but the parts of one target in parallel.
        built, messages = self.make(
            ["exercise_starters"] if exercises == self.exercises else targets
        )
        if not built:  # is it the learner's file, or the course's own?
            self._require(["course_checker", *(f"{e.name}_check" for e in exercises)])
        return built, messages

    def compile_answers(self, exercises: list[Exercise]) -> tuple[bool, str]:
        """The same for the answers in other_answers.txt."""
        targets = [f"{exercise.name}_answers" for exercise in exercises]
        return self.make(["exercise_answers"] if exercises == self.exercises else targets)

    def run(self, exercise: Exercise, output: int | None, picture: Path | None = None) -> Run:
        """`output` is PIPE, or None for the terminal."""
        return self._run(f"{exercise.name}_exercise", output, *([picture] if picture else []))

    def run_answer(self, exercise: Exercise, number: int) -> Run:
        """The same for an entry of other_answers.txt, counted from 0."""
        return self._run(f"{exercise.name}_answers", subprocess.PIPE, COURSE_ANSWER=str(number))

    def make(self, targets: list[str]) -> tuple[bool, str]:
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        # The lock of ./course, since a watch builds while the learner runs other commands.
        with (self.folder / "course.lock").open("w") as lock:
            with contextlib.suppress(OSError):  # some network file systems have no locks
                fcntl.flock(lock, fcntl.LOCK_EX)
            result = subprocess.run(
                ["cmake", "--build", str(self.folder), "--parallel", jobs, "--target", *targets],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        return result.returncode == 0, BUILD_CHATTER.sub("", result.stdout)

    def _run(self, program: str, output: int | None, *arguments: Path, **settings: str) -> Run:
        with tempfile.TemporaryDirectory() as scratch:
            device_work = Path(scratch) / "device_work"
            try:
                checker = subprocess.run(
                    [self.programs / program, *arguments],
                    env={**os.environ, **settings, "COURSE_DEVICE_WORK": str(device_work)},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    encoding="utf-8",
                    errors="replace",
                    timeout=RUN_SECONDS,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                return Run(TIMED_OUT, "", used_device=False)
            return Run(checker.returncode, checker.stdout or "", device_work.exists())

    def _notice_edit(self, exercise: Exercise) -> None:
        """Build tools go by dates, and would miss an older file moved over exercise.cu."""
        generated = self.programs / exercise.name
        last_seen, now = generated / "last_seen.sha256", digest(exercise.source)
        if not last_seen.is_file() or last_seen.read_text("utf-8") != now:
            for includer in generated.glob("exercise.*"):
                includer.touch()
            last_seen.write_text(now, "utf-8")

    def _require(self, targets: list[str]) -> None:
        built, messages = self.make(targets)
        if not built:
            raise Unusable(f"{messages}The course's own code does not build. Try ./course doctor")
