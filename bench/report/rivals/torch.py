"""The rows of PyTorch, Triton and our own package. They fill in place wherever PyTorch can."""

from __future__ import annotations

import itertools
import math
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Callable, Iterator

from rivals import workloads as w
from rivals.workloads import LARGE, SAMPLE, Call, Trial, checked, require, require_mean

torch: Any = import_module("torch")

FILL_SIZES = (10, 100, 1000, 10**4, w.CACHED, 10**6, w.MEDIUM, LARGE)
DROPOUT_SIZES = (10**4, w.MEDIUM, LARGE)
DEVICE = "cuda"

Fill = Callable[[Any], Any]


def card() -> tuple[str, int] | None:
    """Its name and its L2 cache, of which an older PyTorch doesn't tell."""
    if not torch.cuda.is_available():
        return None
    properties = torch.cuda.get_device_properties(0)
    return properties.name, getattr(properties, "L2_cache_size", 0)


def versions() -> str:
    triton = f", Triton {import_module('triton').__version__}" if find_spec("triton") else ""
    return f"PyTorch {torch.__version__}{triton}"


def seconds_of(call: Call, calls: int, queued: bool) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    stop.record()  # PyTorch creates an event when it is first recorded
    torch.cuda.synchronize()
    if queued:
        call()
    start.record()
    for _ in range(calls):
        call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1000


def checked_fill(workload: str, n: int, fill: Fill) -> Call:
    types = {"f32": torch.float32, "f64": torch.float64, "bf16": torch.bfloat16}
    dtype = types[workload.rpartition("_")[2]]
    poisoned = torch.full((n + 64,), math.nan, dtype=dtype, device=DEVICE)
    out, guard = poisoned[:n], poisoned[n:]

    def call() -> Any:
        fill(out)
        return out

    checked(workload, n, call)
    require(guard.isnan().all(), "nothing written past the end")
    return call


def require_dropout(out: Any, values: Any) -> None:
    dropped = out == 0
    for end in (dropped[:SAMPLE], dropped[-SAMPLE:]):
        require_mean(end.tolist(), w.RATE, w.RATE * (1 - w.RATE), "the share dropped")
    scaled = (out * (1 - w.RATE) - values).abs_() < 1e-5
    require((dropped | scaled).all(), "each value is dropped or scaled")


def checked_dropout(n: int) -> Call:
    """PyTorch's dropout takes its output from its allocator's cache, and also writes a mask."""
    values = torch.empty(n, device=DEVICE).uniform_(1, 2)
    call = partial(torch.nn.functional.dropout, values, w.RATE)
    require_dropout(call(), values)
    return call


def repeated(value: float, n: int) -> Any:
    """One number that looks like n of them, so that a kernel has no array to read."""
    return torch.full((1,), float(value), device=DEVICE).expand(n)


def mixed_poisson(n: int) -> Call:
    logarithms = math.log(w.LEAST_MEAN), math.log(w.GREATEST_MEAN)
    return partial(torch.poisson, torch.empty(n, device=DEVICE).uniform_(*logarithms).exp_())


def weights() -> Any:
    return torch.arange(1.0, w.ITEMS + 1, device=DEVICE)


def choice_by_search(n: int) -> Call:
    bounds, uniforms = (weights().cumsum(0) / weights().sum())[:-1], torch.empty(n, device=DEVICE)
    return lambda: torch.searchsorted(bounds, uniforms.uniform_(), out_int32=True)


def own_normals() -> Fill:
    generator = import_module("gpurand").Generator(w.SEED)
    return lambda out: generator.normal(0, 1, out=out)


def trials() -> Iterator[Trial]:
    torch.manual_seed(w.SEED)

    def in_place(workload: str, method: str, n: int, fill: Fill) -> Trial:
        forms = [partial(checked_fill, workload, n, fill)]
        return Trial(workload, method, n, forms, int(workload[-2:]) // 8)

    def new_array(workload: str, n: int, *makers: Callable[[int], Call]) -> Trial:
        def form(make: Callable[[int], Call]) -> Call:
            return checked(workload, n, make(n))

        return Trial(workload, "torch", n, [partial(form, make) for make in makers])

    for shape, bits, n in itertools.product(("uniform", "normal"), (32, 64), FILL_SIZES):
        normal = shape == "normal"
        fills = {"torch": torch.Tensor.normal_ if normal else torch.Tensor.uniform_}
        if bits == 32 and find_spec("triton"):
            fills["triton"] = partial(import_module("rivals.triton").fill, normal=normal)
        if normal and bits == 32 and find_spec("gpurand"):
            fills["gpurand_torch"] = own_normals()
        for method, fill in fills.items():
            yield in_place(f"{shape}_f{bits}", method, n, fill)
    for n in DROPOUT_SIZES:
        yield Trial("dropout_f32", "torch", n, [partial(checked_dropout, n)], 4 + 4 + 1)

    for workload, fill in {
        "exponential_f32": torch.Tensor.exponential_,
        "log_normal_f32": lambda out: out.log_normal_(0, 1),
        "uniform_bf16": torch.Tensor.uniform_,
        "normal_bf16": torch.Tensor.normal_,
        "truncated_normal_f32": partial(torch.nn.init.trunc_normal_, a=-w.CUT, b=w.CUT),
    }.items():
        yield in_place(workload, "torch", LARGE, fill)

    yield new_array(
        "gamma_f32", LARGE, lambda n: partial(torch._standard_gamma, repeated(w.SHAPE, n))
    )
    yield new_array(
        "poisson_u32", LARGE, lambda n: partial(torch.poisson, repeated(w.POISSON_MEAN, n))
    )
    yield new_array("poisson_mixed", LARGE, mixed_poisson)
    yield new_array(
        "binomial_u32",
        LARGE,
        lambda n: partial(torch.binomial, repeated(w.TRIALS, n), repeated(w.RATE, n)),
    )
    yield new_array(
        "choice_u32",
        LARGE,
        lambda n: partial(torch.multinomial, weights(), n, replacement=True),
        choice_by_search,
    )
    yield new_array(
        "permutation",
        w.PERMUTATION_SIZE,
        lambda n: partial(torch.randperm, n, dtype=torch.int32, device=DEVICE),
    )
