"""Times whichever of PyTorch, Triton, CuPy and NumPy are installed, by the benchmark's method.

Give the file to ./course report beside a results.json from the same machine.
"""

from __future__ import annotations

import argparse
import json
import math
import statistics
import sys
import time
from datetime import datetime, timezone
from importlib import import_module
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, Callable, Iterable

import units
from files import BadInput, replace_file
from results import FORMAT, printable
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
            if type(error).__name__ != "OutOfMemoryError":  # as PyTorch and CuPy both call theirs
                raise
            rows[-1]["label"] = "skipped: it does not fit the free GPU memory"
    turns = [[repetition() for _, _, repetition in ready] for _ in range(REPETITIONS)]
    for (trial, row, _), times in zip(ready, zip(*turns)):
        median = statistics.median(times)
        row.update(real_time=median * 1e9, items_per_second=trial.n / median)
        row.update(spread=statistics.stdev(times) / statistics.mean(times))
        row.update(fits_l2=int(trial.n * trial.item_bytes <= l2_bytes))
        print(f"{row['run_name']:44} {units.rate(row['items_per_second']):>10}", flush=True)
    return rows


def all_rows(trials: Iterable[Trial], clock: Clock, l2_bytes: int) -> list[dict[str, Any]]:
    """Small rivals are timed together. Large ones are not, since each needs much memory."""
    groups = groupby(trials, lambda each: (each.workload, each.n, each.n < MEDIUM or each.method))
    return [row for _, group in groups for row in rows_of(list(group), clock, l2_bytes)]


def measure(mkl: Path | None) -> dict[str, Any]:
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
    rows = [row for rival in on_gpu for row in all_rows(rival.trials(), rival.seconds_of, l2_bytes)]
    rows += [row for rival in on_cpu for row in all_rows(rival.trials(), wall_seconds, 0)]
    context = {
        "gpurand_format": FORMAT,
        "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "card": card,
        "l2_bytes": str(l2_bytes),
        "frameworks": ", ".join(rival.versions() for rival in on_gpu + on_cpu),
    }
    return {"context": context, "benchmarks": rows}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--mkl", type=Path, metavar="LIBRARY", help="also time Intel's oneMKL, from its libmkl_rt"
    )
    arguments = parser.parse_args()
    try:
        replace_file(arguments.out, json.dumps(measure(arguments.mkl), indent=1) + "\n")
    except WrongOutput as error:
        print(f"FAIL {error}", file=sys.stderr)
        return 1
    except BadInput as error:
        print(f"time_frameworks: {printable(str(error))}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
