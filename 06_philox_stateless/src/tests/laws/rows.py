"""The parameters at which each distribution is held to its law. Every law comes from SciPy.

A distribution's name is its type in list.hpp, without the namespace. Its rows should take in both
sides of each switch between methods, and the extremes."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, inf
from typing import Callable, Iterator, Sequence

import numpy as np
from fit import Array, Law, counts, integers, reals
from scipy import stats


@dataclass
class Row:
    name: str
    parameters: Sequence[float]
    law: Law
    # Makes n values that are nearly right, from a NumPy generator. The test must reject them.
    near_miss: Callable[[np.random.Generator, int], Array] | None = None


def rounded(kind: str, *numbers: float) -> list[float]:
    return [float(np.float32(x)) if kind == "float" else x for x in numbers]


def whole_numbers(low: int, end: int) -> Law:
    """Equally likely. A range that is too long to list is as good as continuous."""
    if end - low <= 2**16:
        return counts(stats.randint(low, end))
    return reals(stats.uniform(float(low) - 0.5, float(end - low)), "double")


def fixed_words() -> Iterator[Row]:
    yield Row("bits32", [], whole_numbers(0, 2**32))
    yield Row("bits64", [], whole_numbers(0, 2**64))
    for bound in 2, 1000, 3 * 2**30:
        yield Row("below", [bound], whole_numbers(0, bound))
    for p in 1e-5, 0.3, 0.999:
        yield Row("bernoulli", [p], counts(stats.bernoulli(p)))
    yield Row("float_bernoulli", [0.3], counts(stats.bernoulli(0.3)))
    yield Row("fast_normal", [1, 2], reals(stats.norm(1, 2), "float"))
    for kind in "float", "double":
        yield Row(f"uniform<{kind}>", [-3, 5], reals(stats.uniform(-3, 8), kind))
        yield Row(f"open_uniform<{kind}>", [], reals(stats.uniform(), kind))
        yield Row(f"normal<{kind}>", [1, 2], reals(stats.norm(1, 2), kind))
        for scale in 1, 2.0**-100:
            yield Row(f"exponential<{kind}>", [scale], reals(stats.expon(0, scale), kind))
        for mean, stddev in (0, 1), (3, 0.25), (-20, 16):
            law = reals(stats.lognorm(stddev, scale=exp(mean)), kind)
            yield Row(f"log_normal<{kind}>", [mean, stddev], law)
    for kind in "float16", "bfloat16":
        for low, high in (0, 1), (-3, 5):
            law = reals(stats.uniform(low, high - low), kind, rounds_down=True)
            yield Row(f"uniform<{kind}>", [low, high], law)
        yield Row(f"normal<{kind}>", [1, 2], reals(stats.norm(1, 2), kind))
        yield Row(f"exponential<{kind}>", [3], reals(stats.expon(0, 3), kind))
    for bits in 32, 64:
        for name, least in (
            (f"integers<uint{bits}_t>", 0),
            (f"integers<int{bits}_t>", -(2**bits) // 2),
        ):
            yield Row(name, [1, 6, True], whole_numbers(1, 7))
            end = least + 3 * 2**bits // 4  # where a remainder would favour the lowest third
            yield Row(name, [least, end, False], whole_numbers(least, end))


def tables() -> Iterator[Row]:
    """These have no line with parameters in list.hpp, and draws.cpp names them."""
    lopsided = [1e6, *np.geomspace(1e-3, 1e3, 1024)]
    for kind in "uint32_t", "int64_t":
        for weights in [0, 0, 1, 0, 3, 0], lopsided:
            yield Row(f"alias_table<{kind}>", weights, integers(np.arange(len(weights)), weights))
        for mean in 1e-5, 10, 1e4, 4e9:
            yield Row(f"poisson_table<{kind}>", [mean], counts(stats.poisson(mean)))
    # A small sample without replacement, and scrambled points, are as even as a true sample.
    yield Row("permutation", [3 * 2**40], whole_numbers(0, 3 * 2**40))
    for kind in "float", "double":
        yield Row(f"sobol<{kind}>", [False], reals(stats.uniform(), kind))
        yield Row(f"sobol<{kind}>", [True], reals(stats.norm(), kind))


def truncated_normals(kind: str) -> Iterator[Row]:
    # The uniform proposal gives way where the log of the density falls by 1.
    uniform = [(-1.41, 1.41), (0, 1.41), (-1.41, -1e-3), (3, 3.31), (30, 30.01), (1e-9, 2e-9)]
    normal = [(-2, 2), (-1e-3, 1.42), (-1.42, 1.41), (-inf, 0.5), (-inf, inf)]
    exponential = [(0, 1.42), (-inf, 0), (-3.32, -3), (5.5, 1e6), (30, inf)]
    standard = [(0, 1, *bounds) for bounds in uniform + normal + exponential]
    for numbers in [*standard, (3, 0.5, 1, 3.2), (-1e4, 10, 0, 1), (1e29, 1e30, -inf, -2e30)]:
        mean, stddev, low, high = parameters = rounded(kind, *numbers)
        law = reals(
            stats.truncnorm((low - mean) / stddev, (high - mean) / stddev, mean, stddev), kind
        )
        law.low, law.high = low, high
        yield Row(f"truncated_normal<{kind}>", parameters, law)


def narrow_truncated_normals(kind: str) -> Iterator[Row]:
    for bounds in (-2, 2), (0, 1), (3, inf):  # one for each proposal
        law = reals(stats.truncnorm(*bounds), kind)
        yield Row(f"truncated_normal<{kind}>", [0, 1, *bounds], law)


def gammas(kind: str) -> Iterator[Row]:
    name = f"gamma<{kind}>"
    plain = [(shape, 1) for shape in (1e-5, 0.01, 0.5, 0.9999, 1, 2.5, 1e3, 1e6)]
    for numbers in [*plain, (0.02, 1e30), (3, 1e-30)]:
        shape, scale = parameters = rounded(kind, *numbers)
        yield Row(name, parameters, reals(stats.gamma(shape, scale=scale), kind))
    # SciPy's gamma is rough out here, where a skew of 2e-6 is all that sets it apart from a normal.
    yield Row(name, [2**40], reals(stats.norm(2**40, 2**20), kind))


def betas(kind: str) -> Iterator[Row]:
    small = [(1e-4, 3e-4), (0.01, 0.02), (0.5, 0.5), (0.9999, 1), (3, 0.05), (0.1, 1e6)]
    for numbers in [*small, (1, 1), (2.5, 4), (1e4, 2), (1e3, 2e3)]:
        parameters = rounded(kind, *numbers)
        yield Row(f"beta<{kind}>", parameters, reals(stats.beta(*parameters), kind))


def poissons() -> Iterator[Row]:
    for mean in 1e-5, 0.1, 1, 9.999, 10, 14.05, 30.86, 100, 2000, 1e6, 1e9, 4e9:
        yield Row("poisson<uint32_t>", [mean], counts(stats.poisson(mean)))
    for mean in 3, 4e9:
        yield Row("poisson<int64_t>", [mean], counts(stats.poisson(mean)))


def binomials() -> Iterator[Row]:
    most = 4 * 10**9
    searched = [
        (1, 0.5),
        (5, 0.9),
        (100, 0.3),
        (95, 0.5),
        (1000, 0.0479),
        (1000, 0.9521),
        (most, 1e-14),
        (most, 1.19e-8),
    ]
    rejected = [
        (96, 0.5),
        (97, 0.5001),
        (1000, 0.0481),
        (1000, 0.9519),
        (10**6, 0.3),
        (10**9, 0.3),
        (most, 1.21e-8),
        (most, 0.5),
        (most, 1 - 1e-7),
    ]
    for trials, p in searched + rejected:
        yield Row("binomial<uint32_t>", [trials, p], counts(stats.binom(trials, p)))
    for trials, p in (100, 0.3), (most, 0.9):
        yield Row("binomial<int64_t>", [trials, p], counts(stats.binom(trials, p)))


def with_near_misses() -> Iterator[Row]:
    def rounded_normal(random: np.random.Generator, n: int) -> Array:
        return np.rint(random.normal(1e4, 100, n))

    def through_floats(random: np.random.Generator, n: int) -> Array:
        return random.poisson(2e7, n).astype(np.float32).astype(float)  # only even counts

    def never_rejecting(random: np.random.Generator, n: int) -> Array:
        d = 4 - 1 / 3
        return d * abs(1 + random.normal(0, 1, n) / np.sqrt(9 * d)) ** 3

    def without_far_tail(random: np.random.Generator, n: int) -> Array:
        return np.clip(random.normal(0, 1, n), -4.2, 4.2)

    yield Row("poisson<uint32_t>", [1e4], counts(stats.poisson(1e4)), rounded_normal)
    yield Row("poisson<uint32_t>", [2e7], counts(stats.poisson(2e7)), through_floats)
    yield Row("gamma<float>", [4], reals(stats.gamma(4), "float"), never_rejecting)
    yield Row("normal<float>", [0, 1], reals(stats.norm(), "float"), without_far_tail)


def all_rows() -> list[Row]:
    rows = [*with_near_misses(), *fixed_words(), *tables(), *poissons(), *binomials()]
    for kind in "float", "double":
        rows += [*truncated_normals(kind), *gammas(kind), *betas(kind)]
    for kind in "float16", "bfloat16":
        rows += narrow_truncated_normals(kind)
    return rows
