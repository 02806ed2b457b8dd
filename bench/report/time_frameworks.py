"""Times whichever of PyTorch, Triton, CuPy and NumPy are installed, by the benchmark's method.

Give the file to ./course report beside a results.json from the same machine.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import statistics
import sys
import time
from datetime import datetime, timezone
from importlib import import_module
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, Callable, Iterable, Sequence

import units
from files import BadInput, replace_file
from results import FORMAT, printable
from rivals.calls import Race, warm_loop
from rivals.workloads import CACHED, MEDIUM, Call, Trial, WrongOutput

REPETITIONS = 7

# The time of so many calls. If they are queued, an untimed one before them hides their launch.
Clock = Callable[[Call, int, bool], float]


def wall_seconds(call: Call, calls: int, queued: bool) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        call()
    return time.perf_counter() - start


def warm_time(call: Call, clock: Clock) -> float:
    """The least time of a call. The card lowers its clocks while a kernel compiles."""
    until, times = time.monotonic() + 0.03, [clock(call, 1, False)]
    while time.monotonic() < until:
        times.append(clock(call, 1, False))
    return min(times)


def prepared(trial: Trial, clock: Clock) -> Callable[[], float]:
    """What times one repetition. The method and its reasons are in harness/measure.cpp."""
    ready = ((warm_time(call, clock), call) for call in (form() for form in trial.forms))
    once, call = min(ready, key=lambda pair: pair[0])
    on_cpu = clock is wall_seconds

    def repetition() -> float:
        if not on_cpu and trial.n < MEDIUM:
            return statistics.fmean(clock(call, 1, False) for _ in range(100))
        calls = math.ceil((0.015 if on_cpu and trial.n == CACHED else 0.005) / once)
        if not on_cpu:
            time.sleep(min(2 * calls * once, 0.1))
        return clock(call, calls, calls > 1) / calls

    return repetition


def is_out_of_memory(error: Exception) -> bool:
    return type(error).__name__ == "OutOfMemoryError"  # as PyTorch and CuPy both call theirs


def figures(name: str, n: int, times: Sequence[float], fits_l2: bool) -> dict[str, Any]:
    median = statistics.median(times)
    print(f"{name:48} {units.rate(n / median):>10} {units.duration(median):>10}", flush=True)
    return {
        "run_name": name,
        "time_unit": "ns",
        "real_time": median * 1e9,
        "items_per_second": n / median,
        "spread": statistics.stdev(times) / statistics.mean(times),
        "fits_l2": int(fits_l2),
    }


def rows_of(trials: list[Trial], clock: Clock, l2_bytes: int) -> list[dict[str, Any]]:
    """The trials take turns, so that a busy spell of the host slows them all alike."""
    rows: list[dict[str, Any]] = []
    ready: list[tuple[Trial, dict[str, Any], Callable[[], float]]] = []
    for trial in trials:
        name = f"{trial.workload}/{trial.method}/{trial.n}"
        rows.append({"run_name": name, "time_unit": "ns"})
        try:
            ready.append((trial, rows[-1], prepared(trial, clock)))
        except WrongOutput as claim:
            raise WrongOutput(f"{name}: {claim}") from None
        except (MemoryError, RuntimeError) as error:
            if not is_out_of_memory(error):
                raise
            rows[-1]["label"] = "skipped: it does not fit the free GPU memory"
    turns = [[repetition() for _, _, repetition in ready] for _ in range(REPETITIONS)]
    for (trial, row, _), times in zip(ready, zip(*turns)):
        row.update(figures(row["run_name"], trial.n, times, trial.n * trial.item_bytes <= l2_bytes))
    return rows


def all_rows(trials: Iterable[Trial], clock: Clock, l2_bytes: int) -> list[dict[str, Any]]:
    """Small rivals are timed together. Large ones are not, since each needs much memory."""
    groups = groupby(trials, lambda each: (each.workload, each.n, each.n < MEDIUM or each.method))
    return [row for _, group in groups for row in rows_of(list(group), clock, l2_bytes)]


def rows_of_race(
    workload: str, make: Callable[[], Race], wait: Callable[[], None], l2_bytes: int
) -> list[dict[str, Any]]:
    """The statements take turns, whatever their size."""
    name, loops = workload, {}
    try:
        race = make()
        for method in race.statements:
            name = f"{workload}/{method}/{race.n}"
            race.check(race.call(method))
            loops[name] = warm_loop(race, method, wait)
    except WrongOutput as claim:
        raise WrongOutput(f"{name}: {claim}") from None
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        print(f"{workload} skipped: it does not fit the free GPU memory", file=sys.stderr)
        return []
    turns = [[loop() for loop in loops.values()] for _ in range(REPETITIONS)]
    fits_l2 = race.n * race.item_bytes <= l2_bytes
    return [figures(name, race.n, times, fits_l2) for name, times in zip(loops, zip(*turns))]


def rows_of_calls(only: re.Pattern[str], l2_bytes: int) -> list[dict[str, Any]]:
    if not find_spec("gpurand"):
        print(f"call_ rows skipped: {sys.executable} has no gpurand", file=sys.stderr)
        return []
    kinds = {import_module("rivals.numpy_calls"): 0}
    if find_spec("torch") and (torch := import_module("torch")).cuda.is_available():
        if import_module("gpurand").built_with_cuda and torch.__version__ >= "2.5":
            kinds[import_module("rivals.torch_calls")] = l2_bytes
        else:
            needs = "gpurand with CUDA, and PyTorch 2.5"
            print(f"call_ rows on the GPU skipped: they need {needs}", file=sys.stderr)
    return [
        row
        for kind, cache_bytes in kinds.items()
        for workload, make in kind.races()
        if only.search(workload)
        for row in rows_of_race(workload, make, kind.wait, cache_bytes)
    ]


def measure(mkl: Path | None, only: re.Pattern[str]) -> dict[str, Any]:
    def trials(rival: Any) -> Iterable[Trial]:
        return (trial for trial in rival.trials() if only.search(trial.workload))

    # NumPy draws on one thread, so the library must too. This is read when a library loads, and
    # PyTorch sets OpenMP's threads by MKL's.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    on_cpu = [import_module("rivals.numpy")] if find_spec("numpy") else []
    if mkl and not on_cpu:
        raise BadInput(f"--mkl needs NumPy, which {sys.executable} lacks")
    on_cpu += [import_module("rivals.mkl").OneMkl(mkl)] if mkl else []
    installed = [import_module(f"rivals.{name}") for name in ("torch", "cupy") if find_spec(name)]
    on_gpu = [rival for rival in installed if rival.card()]
    if not on_gpu and not on_cpu:
        raise BadInput(f"{sys.executable} has no NumPy, and no PyTorch or CuPy that sees a GPU")
    if not on_gpu:
        print("GPU rows skipped: no PyTorch or CuPy sees a GPU", file=sys.stderr)

    card, l2_bytes = on_gpu[0].card() if on_gpu else ("", 0)
    rows = [row for rival in on_gpu for row in all_rows(trials(rival), rival.seconds_of, l2_bytes)]
    rows += [row for rival in on_cpu for row in all_rows(trials(rival), wall_seconds, 0)]
    rows += rows_of_calls(only, l2_bytes)
    if not rows:
        raise BadInput(f"no workload that can be timed here matches '{only.pattern}'")
    context = {
        "gpurand_format": FORMAT,
        "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "card": card,
        "l2_bytes": str(l2_bytes),
        "frameworks": ", ".join(rival.versions() for rival in on_gpu + on_cpu),
    }
    return {"context": context, "benchmarks": rows}


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--mkl", type=Path, metavar="LIBRARY", help="also time Intel's oneMKL, from its libmkl_rt"
    )
    parser.add_argument(
        "--only", type=pattern, default="", metavar="REGEX", help="chooses workloads, as call_ does"
    )
    arguments = parser.parse_args()
    try:
        results = measure(arguments.mkl, arguments.only)
        replace_file(arguments.out, json.dumps(results, indent=1) + "\n")
    except WrongOutput as error:
        print(f"FAIL {error}", file=sys.stderr)
        return 1
    except BadInput as error:
        print(f"time_frameworks: {printable(str(error))}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
