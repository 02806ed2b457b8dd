"""NumPy's rows, on one core, with its fastest bit generator, and in place wherever it can.

Where NumPy lacks a distribution or a type, the row is the shortest way to it.
"""

from __future__ import annotations

import math
from functools import partial
from typing import Any, Iterator

import numpy

from rivals import workloads as w
from rivals.workloads import CACHED, MEDIUM, Call, Trial, checked


def versions() -> str:
    return f"NumPy {numpy.__version__}"


def generator() -> Any:
    return numpy.random.Generator(numpy.random.SFC64(w.SEED))


def calls_for_floats(random: Any, dtype: Any, n: int) -> dict[str, list[Call]]:
    into = {"dtype": dtype, "out": numpy.empty(n, dtype)}
    uniform, normal = partial(random.random, **into), partial(random.standard_normal, **into)

    def truncated() -> Any:
        values = random.standard_normal(n + n // 16, dtype)  # of which 1 in 22 is rejected
        return values[abs(values) <= w.CUT][:n]

    def beta_from_gammas() -> Any:
        first = random.standard_gamma(w.SHAPE, **into)
        return first / (first + random.standard_gamma(w.SECOND_SHAPE, n, dtype))

    return {
        "uniform": [uniform],
        "normal": [normal],
        "open_uniform": [uniform],
        "exponential": [partial(random.standard_exponential, **into)],
        "log_normal": [
            partial(random.lognormal, 0, 1, n),
            lambda: numpy.exp(normal(), into["out"]),
        ],
        "truncated_normal": [truncated],
        "gamma": [partial(random.standard_gamma, w.SHAPE, **into)],
        "beta": [partial(random.beta, w.SHAPE, w.SECOND_SHAPE, n), beta_from_gammas],
    }


def other_calls(random: Any, n: int) -> dict[str, Call]:
    means = numpy.exp(random.uniform(math.log(w.LEAST_MEAN), math.log(w.GREATEST_MEAN), n))
    weights = numpy.arange(1, w.ITEMS + 1)
    integers = partial(random.integers, 0, w.BOUND, n)
    floats = calls_for_floats(random, numpy.float32, n)
    return {
        "bits_u32": lambda: random.bit_generator.random_raw(n // 2).view(numpy.uint32),
        "bits_u64": partial(random.bit_generator.random_raw, n),
        "bernoulli_u8": lambda: random.random(n, numpy.float32) < w.RATE,
        "bernoulli_f32": lambda: (random.random(n, numpy.float32) < w.RATE).astype(numpy.float32),
        "below_u32": partial(integers, numpy.uint32),
        "integers_i32": partial(integers, numpy.int32),
        "integers_u32": partial(integers, numpy.uint32),
        "integers_i64": partial(integers, numpy.int64),
        "integers_u64": partial(integers, numpy.uint64),
        "uniform_f16": lambda: random.random(n, numpy.float32).astype(numpy.float16),
        "normal_f16": lambda: random.standard_normal(n, numpy.float32).astype(numpy.float16),
        "exponential_f16": lambda: floats["exponential"][0]().astype(numpy.float16),
        "truncated_normal_f16": lambda: floats["truncated_normal"][0]().astype(numpy.float16),
        "poisson_u32": partial(random.poisson, w.POISSON_MEAN, n),
        "poisson_i64": partial(random.poisson, w.POISSON_MEAN, n),
        "poisson_mixed": partial(random.poisson, means),
        "binomial_u32": partial(random.binomial, w.TRIALS, w.RATE, n),
        "binomial_i64": partial(random.binomial, w.TRIALS, w.RATE, n),
        "choice_u32": partial(random.choice, w.ITEMS, n, p=weights / weights.sum()),
        "permutation": partial(random.permutation, n),
    }


def trials() -> Iterator[Trial]:
    random = generator()

    def trial(workload: str, n: int, calls: list[Call]) -> Trial:
        return Trial(workload, "cpu_numpy", n, [partial(checked, workload, n, c) for c in calls])

    for suffix, dtype in (("_f32", numpy.float32), ("_f64", numpy.float64)):
        for shape, calls in calls_for_floats(random, dtype, CACHED).items():
            yield trial(shape + suffix, CACHED, calls)
    for workload, call in other_calls(random, CACHED).items():
        yield trial(workload, CACHED, [call])
    yield trial("uniform_f32", MEDIUM, calls_for_floats(random, numpy.float32, MEDIUM)["uniform"])
