"""How well a sample fits an exact law. The sample is counted between edges, and the counts are
compared with the law's probabilities in four ways, each of which sees what the others can miss."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

Array = Any  # of NumPy
Frozen = Any  # a distribution of scipy.stats, with its parameters

# The significant bits of each type, and the exponent of its smallest normal number.
FORMATS = {"float": (24, -126), "double": (53, -1022), "float16": (11, -14), "bfloat16": (8, -126)}


@dataclass
class Law:
    edges: Array  # ascending
    below: Array  # the probability of a value below each edge
    low: float
    high: float


def integers(values: Array, weights: Array) -> Law:
    """Ascending whole numbers, in proportion to their weights."""
    below = np.cumsum(weights) / np.sum(weights)
    return Law(values[1:] - 0.5, np.minimum(below[:-1], 1), values[0], values[-1])


def counts(law: Frozen) -> Law:
    """Every count within ten deviations and a margin has its own bin. Its probability is summed,
    because SciPy's CDF is rough in the tail of a huge Poisson."""
    (low, high), reach = law.support(), 10 * law.std() + 30
    values = np.arange(max(low, int(law.mean() - reach)), min(high, int(law.mean() + reach)) + 1)
    return integers(values, law.pmf(values))


def reals(law: Frozen, kind: str, rounds_down: bool = False) -> Law:
    """A continuous law, rounded to a type. The edges are quantiles, to 2^-40 in each tail."""
    bits, least_exponent = FORMATS[kind]
    tails = 2.0 ** -np.arange(11, 41)
    edges = np.concatenate([law.ppf(tails), law.ppf(np.arange(1, 1024) / 1024), law.isf(tails)])
    edges = edges[np.isfinite(edges)]
    if kind == "double":
        # No double lies halfway between two others, so leave out an edge where that half matters.
        blur = law.cdf(np.nextafter(edges, np.inf)) - law.cdf(np.nextafter(edges, -np.inf))
        edges = edges[blur < np.minimum(1e-7, np.minimum(law.cdf(edges), law.sf(edges)) / 100)]
        edges = edges[(edges == 0) | (abs(edges) > 2.0**least_exponent)]
    else:
        # Move each edge to where the rounding passes from one value of the type to the next.
        exponents = np.frexp(np.maximum(abs(edges), 2.0**least_exponent))[1]
        gaps = np.ldexp(1.0, exponents - bits)
        edges = (np.floor(edges / gaps) + (0 if rounds_down else 0.5)) * gaps
    edges = np.unique(edges)
    return Law(edges, law.cdf(edges), *law.support())


def merged(seen: Array, below: Array, n: int, least: float) -> tuple[Array, Array]:
    """Counts and probabilities of bins that are each expected to hold at least `least` values."""
    share, kept = least / n, []
    i = np.searchsorted(below, share)
    while i < len(below) and below[i] <= 1 - share:
        kept.append(i)
        i = np.searchsorted(below, below[i] + share)
    return np.diff([0, *seen[kept], n]), np.diff([0, *below[kept], 1])


def chi_square(hits: Array, shares: Array) -> float:
    expected = shares * hits.sum()
    statistic = np.sum((hits - expected) ** 2 / expected)
    return float(stats.chi2.sf(statistic, len(hits) - 1)) if len(hits) > 1 else 1


def smooth(hits: Array, shares: Array) -> float:
    """Neyman's smooth test, for a slight shift, stretch, skew or kurtosis that spans many bins."""
    scores = stats.norm.ppf(np.cumsum(shares) - shares / 2)
    powers = np.vander(scores, min(5, len(hits)), increasing=True)
    directions = np.linalg.qr(powers * np.sqrt(shares)[:, None])[0]
    expected = shares * hits.sum()
    z = directions.T @ ((hits - expected) / np.sqrt(expected))
    return float(2 * len(z) * stats.norm.sf(abs(z).max()))


def each_edge(seen: Array, below: Array, n: int) -> float:
    """An exact test of the count beyond each edge. It serves the tails, where counts are tiny."""
    step = len(seen) // 2048 + 1
    beyond = np.where(below < 0.5, seen, n - seen)[::step]
    share = np.minimum(below, 1 - below)[::step]
    least = np.minimum(stats.binom.cdf(beyond, n, share), stats.binom.sf(beyond - 1, n, share))
    return float(2 * len(least) * least.min())


def p_values(sample: Array, law: Law) -> dict[str, float]:
    """For each test, at least the chance that a true sample fits as badly. Sorts the sample."""
    sample.sort()
    if not (law.low <= sample[0] and sample[-1] <= law.high and np.isfinite(sample[[0, -1]]).all()):
        return {f"the range, {sample[0]} to {sample[-1]}": 0}
    n, seen = len(sample), np.searchsorted(sample, law.edges)
    fine = merged(seen, law.below, n, 100)
    return {
        "fine bins": chi_square(*fine),
        "coarse bins": chi_square(*merged(seen, law.below, n, n / 64)),
        "the shape": smooth(*fine),
        "an edge": each_edge(seen, law.below, n),
    }
