"""CuPy's rows, by whichever of its two interfaces is the faster for the job."""

from __future__ import annotations

import math
from functools import partial
from importlib import import_module
from typing import Any, Callable, Iterator

from rivals import workloads as w
from rivals.workloads import LARGE, Call, Trial, checked

cupy: Any = import_module("cupy")


def card() -> tuple[str, int] | None:
    try:
        properties = cupy.cuda.runtime.getDeviceProperties(0)
    except cupy.cuda.runtime.CUDARuntimeError:
        return None
    return properties["name"].decode(), properties["l2CacheSize"]


def versions() -> str:
    return f"CuPy {cupy.__version__}"


def seconds_of(call: Call, calls: int, queued: bool) -> float:
    start, stop = cupy.cuda.Event(), cupy.cuda.Event()
    cupy.cuda.runtime.deviceSynchronize()
    if queued:
        call()
    start.record()
    for _ in range(calls):
        call()
    stop.record()
    stop.synchronize()
    return float(cupy.cuda.get_elapsed_time(start, stop)) / 1000


def trials() -> Iterator[Trial]:
    n, f32 = LARGE, cupy.float32
    new, old = cupy.random.default_rng(w.SEED), cupy.random.RandomState(w.SEED)

    def mixed_means() -> Any:
        return cupy.exp(old.uniform(math.log(w.LEAST_MEAN), math.log(w.GREATEST_MEAN), n))

    def form(workload: str, make: Callable[[], Call]) -> Call:
        return checked(workload, n, make())

    makers: dict[str, list[Callable[[], Call]]] = {
        "exponential_f32": [
            lambda: partial(new.standard_exponential, n, f32),
            lambda: partial(old.standard_exponential, n, f32),
        ],
        "gamma_f32": [
            lambda: partial(new.standard_gamma, w.SHAPE, n, f32),
            lambda: partial(old.standard_gamma, w.SHAPE, n, f32),
        ],
        "poisson_u32": [
            lambda: partial(new.poisson, w.POISSON_MEAN, n),
            lambda: partial(old.poisson, w.POISSON_MEAN, n, cupy.int32),
        ],
        "poisson_mixed": [
            lambda: partial(new.poisson, mixed_means()),
            lambda: partial(old.poisson, mixed_means(), n, cupy.int32),
        ],
        "binomial_u32": [
            lambda: partial(new.binomial, w.TRIALS, w.RATE, n),
            lambda: partial(old.binomial, w.TRIALS, w.RATE, n, cupy.int32),
        ],
    }
    for workload, ways in makers.items():
        yield Trial(workload, "cupy", n, [partial(form, workload, make) for make in ways])
