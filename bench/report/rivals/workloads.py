"""What a rival in Python must draw, and the checks that its output passes before it is timed.

The parameters are those of the library's list of distributions and of harness/parameters.hpp.
"""

from __future__ import annotations

import math
from statistics import fmean
from typing import Any, Callable, NamedTuple, Sequence

SEED = 1234
CACHED, MEDIUM, LARGE = 2**16, 10**7, 2**28
SAMPLE = 32768

RATE = 0.3  # of dropout, of a Bernoulli value and of a binomial's trials
BOUND = 1000  # of integers
CUT = 2  # of the truncated normal, in standard deviations
SHAPE, SECOND_SHAPE = 2.5, 4  # gamma's is the first, and beta has both
POISSON_MEAN = 10
LEAST_MEAN, GREATEST_MEAN = 0.1, 1000  # of poisson_mixed
TRIALS = 100
ITEMS = 1024  # item i has weight i + 1
PERMUTATION_SIZE = 10**8

# The sizes of Python's everyday calls.
SMALL, MILLION = 1000, 10**6
SIDE = 4096  # of a square tensor
BATCH = 8, 256  # sequences, and the tokens of each
TOKENS = 64, 128_000  # rows, and the probabilities of each
SHARD = 8192, 1024  # the side of a square, and the columns taken from it
SAMPLES = 256, 3 * 64 * 64  # images, and the values of each

Call = Callable[[], Any]  # returns its output: an array of NumPy, PyTorch or CuPy


class Trial(NamedTuple):
    """A row. Each form allocates, and returns a checked call. The fastest call is the row's."""

    workload: str
    method: str
    n: int
    forms: Sequence[Callable[[], Call]]
    item_bytes: int = 4


class WrongOutput(Exception):
    pass


class Law(NamedTuple):
    low: float
    high: float
    mean: float
    variance: float
    of: Callable[[float], float] = float  # the mean and the variance are this function's


UNIFORM, NORMAL = Law(0, 1, 1 / 2, 1 / 12), Law(-10, 10, 0, 1)


def whole_numbers(count: int) -> Law:
    return Law(0, count - 1, (count - 1) / 2, (count**2 - 1) / 12)


def law_of(workload: str, n: int) -> Law:
    cut_off = 2 * CUT * math.exp(-(CUT**2) / 2) / math.sqrt(2 * math.pi) / math.erf(CUT / 2**0.5)
    share = SHAPE / (SHAPE + SECOND_SHAPE)
    width = math.log(GREATEST_MEAN / LEAST_MEAN)
    mixed, mixed_square = ((GREATEST_MEAN**k - LEAST_MEAN**k) / (k * width) for k in (1, 2))
    laws = {
        "bits_u32": whole_numbers(2**32),
        "bits_u64": whole_numbers(2**64),
        "below": whole_numbers(BOUND),
        "integers": whole_numbers(BOUND),
        "permutation": whole_numbers(n),
        "uniform": UNIFORM,
        "open_uniform": UNIFORM,
        "bernoulli": Law(0, 1, RATE, RATE * (1 - RATE)),
        "normal": NORMAL,
        "truncated_normal": Law(-CUT, CUT, 0, 1 - cut_off),
        "log_normal": Law(math.exp(-10), math.exp(10), 0, 1, math.log),
        "exponential": Law(0, 50, 1, 1),
        "gamma": Law(0, 60, SHAPE, SHAPE),
        "beta": Law(0, 1, share, share * (1 - share) / (SHAPE + SECOND_SHAPE + 1)),
        "poisson": Law(0, 10 * POISSON_MEAN, POISSON_MEAN, POISSON_MEAN),
        "poisson_mixed": Law(0, 2 * GREATEST_MEAN, mixed, mixed + mixed_square - mixed**2),
        "binomial": Law(0, TRIALS, TRIALS * RATE, TRIALS * RATE * (1 - RATE)),
        "choice": Law(0, ITEMS - 1, 2 * (ITEMS - 1) / 3, (ITEMS - 1) * (ITEMS + 2) / 18),
    }
    return laws.get(workload) or laws[workload.rpartition("_")[0]]  # less its type, such as _f32


def require(holds: Any, claim: str) -> None:
    if not holds:
        raise WrongOutput(claim)


def require_mean(sample: list[float], mean: float, variance: float, claim: str) -> None:
    """Within six standard errors."""
    require(abs(fmean(sample) - mean) <= 6 * math.sqrt(variance / len(sample)), claim)


def require_law(out: Any, law: Law) -> None:
    """The range of the whole array, and the moments at both of its ends."""
    require(law.low <= out.min().item() and out.max().item() <= law.high, "written and in range")
    for end in (out[:SAMPLE], out[-SAMPLE:]):
        sample = [law.of(x) for x in end.tolist()]
        require_mean(sample, law.mean, law.variance, "the mean")
        if len(sample) >= 1000:  # so that it can estimate its own error
            squares = [(x - law.mean) ** 2 for x in sample]
            spread = fmean([(square - law.variance) ** 2 for square in squares])
            require_mean(squares, law.variance, spread, "the variance")


def require_draws(call: Call, n: int, law: Law) -> None:
    out = call()
    require(len(out) == n, "the number of values")
    require_law(out, law)
    first = out[:SAMPLE].tolist()
    require(call()[:SAMPLE].tolist() != first, "a second call gives other numbers")


def checked(workload: str, n: int, call: Call) -> Call:
    require_draws(call, n, law_of(workload, n))
    return call
