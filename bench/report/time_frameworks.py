"""Times PyTorch, and Triton where installed, by the benchmark's method.

Give the file to ./course report beside a results.json from the same card.
"""

from __future__ import annotations

import argparse
import itertools
import json
import statistics
import sys
import time
from datetime import datetime, timezone
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Callable, Iterator

import units
from files import replace_file
from results import FORMAT, BadInput, printable

torch: Any = import_module("torch") if find_spec("torch") else None

FILL_SIZES = (10, 100, 1000, 10**4, 2**16, 10**6, 10**7, 2**28)
DROPOUT_SIZES = (10**4, 10**7, 2**28)
BACK_TO_BACK_FROM = 10**7
REPETITIONS, CALLS = 7, 20
SEED, DROP_RATE = 1234, 0.3
SAMPLE = 32768
DEVICE = "cuda"


class WrongOutput(Exception):
    pass


def require(holds: Any, claim: str) -> None:
    if not holds:
        raise WrongOutput(claim)


def require_mean(values: Any, mean: float, variance: float, claim: str) -> None:
    """Within six standard errors, at both ends of the array."""
    for sample in (values[:SAMPLE], values[-SAMPLE:]):
        error = sample.double().mean().item() - mean
        require(abs(error) <= 6 * (variance / len(sample)) ** 0.5, claim)


def checked_fill(fill: Callable[[Any], Any], normal: bool, dtype: Any, n: int) -> Callable[[], Any]:
    poisoned = torch.full((n + 64,), float("nan"), dtype=dtype, device=DEVICE)
    out, guard = poisoned[:n], poisoned[n:]
    fill(out)
    low, high = (-10, 10) if normal else (0, 1)
    require(low <= out.min().item() and out.max().item() <= high, "written and in range")
    require(guard.isnan().all(), "nothing written past the end")
    mean, variance, variance_of_squares = (0, 1, 2) if normal else (1 / 2, 1 / 12, 1 / 180)
    first = out[:SAMPLE].clone()
    require_mean(out, mean, variance, "the mean")
    require_mean((first - mean) ** 2, variance, variance_of_squares, "the variance")
    fill(out)
    require(not torch.equal(out[:SAMPLE], first), "a second call gives other numbers")
    return lambda: fill(out)


def checked_dropout(n: int) -> Callable[[], Any]:
    """PyTorch's dropout takes its output from its allocator's cache, and also writes a mask."""
    values = torch.empty(n, device=DEVICE).uniform_(1, 2)

    def call() -> Any:
        return torch.nn.functional.dropout(values, DROP_RATE)

    out = call()
    dropped = out == 0
    require_mean(dropped, DROP_RATE, DROP_RATE * (1 - DROP_RATE), "the share dropped")
    scaled = (out * (1 - DROP_RATE) - values).abs_() < 1e-5
    require((dropped | scaled).all(), "each value is dropped or scaled")
    return call


def seconds_of(call: Callable[[], Any], calls: int) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    stop.record()  # PyTorch creates an event when it is first recorded
    torch.cuda.synchronize()
    start.record()
    for _ in range(calls):
        call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1000


def timed(call: Callable[[], Any], n: int) -> dict[str, float]:
    warm_until = time.monotonic() + 0.03  # the card lowers its clocks while a kernel compiles
    while time.monotonic() < warm_until:
        seconds_of(call, 1)
    batches = [CALLS] if n >= BACK_TO_BACK_FROM else [1] * CALLS
    times = [sum(seconds_of(call, calls) for calls in batches) / CALLS for _ in range(REPETITIONS)]
    median = statistics.median(times)
    spread = statistics.stdev(times) / statistics.mean(times)
    return {"real_time": median * 1e9, "items_per_second": n / median, "spread": spread}


def trials(triton_fill: Any) -> Iterator[tuple[str, int, int, Callable[[], Callable[[], Any]]]]:
    """Each row's workload and method, its n, the bytes of its arrays, and what prepares it."""
    for shape, bits, n in itertools.product(("uniform", "normal"), (32, 64), FILL_SIZES):
        normal = shape == "normal"
        fills = {"torch": torch.Tensor.normal_ if normal else torch.Tensor.uniform_}
        if triton_fill and bits == 32:
            fills["triton"] = partial(triton_fill.fill, normal=normal)
        dtype = torch.float32 if bits == 32 else torch.float64
        for method, fill in fills.items():
            prepare = partial(checked_fill, fill, normal, dtype, n)
            yield f"{shape}_f{bits}/{method}", n, n * bits // 8, prepare
    for n in DROPOUT_SIZES:
        yield "dropout_f32/torch", n, n * (4 + 4 + 1), partial(checked_dropout, n)


def measure() -> dict[str, Any]:
    if not torch or not torch.cuda.is_available():
        raise BadInput("PyTorch sees no GPU" if torch else f"{sys.executable} has no PyTorch")
    torch.manual_seed(SEED)
    card = torch.cuda.get_device_properties(0)
    l2_bytes = getattr(card, "L2_cache_size", 0)  # an older PyTorch doesn't say
    versions, triton_fill = f"PyTorch {torch.__version__}", None
    if find_spec("triton"):
        versions += f", Triton {import_module('triton').__version__}"
        triton_fill = import_module("triton_fill")

    rows = []
    for job, n, array_bytes, prepare in trials(triton_fill):
        row: dict[str, Any] = {"run_name": f"{job}/{n}", "time_unit": "ns"}
        try:
            row.update(timed(prepare(), n), fits_l2=int(array_bytes <= l2_bytes))
            print(f"{row['run_name']:32} {units.rate(row['items_per_second']):>10}")
        except torch.cuda.OutOfMemoryError:
            row["label"] = "skipped: it does not fit the free GPU memory"
        except WrongOutput as claim:
            raise WrongOutput(f"{row['run_name']}: {claim}") from None
        rows.append(row)
    context = {
        "gpurand_format": FORMAT,
        "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "card": card.name,
        "l2_bytes": str(l2_bytes),
        "frameworks": versions,
    }
    return {"context": context, "benchmarks": rows}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    out = parser.parse_args().out
    try:
        replace_file(out, json.dumps(measure(), indent=1) + "\n")
    except WrongOutput as error:
        print(f"FAIL {error}", file=sys.stderr)
        return 1
    except BadInput as error:
        print(f"time_frameworks: {printable(str(error))}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
