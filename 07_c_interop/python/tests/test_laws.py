"""Each argument means what it means to NumPy and SciPy. The library's own tests go much deeper."""

import numpy as np
import pytest
from cases import AT, EXACT, LAWS, assert_same, call
from scipy import stats

import gpurand

N = 100_000


def fits(values, law):
    """By the Dvoretzky-Kiefer-Wolfowitz bound, which holds for counts too."""
    points, counts = np.unique(values, return_counts=True)
    gap = np.abs(np.cumsum(counts) / N - law.cdf(points)).max()
    return 2 * np.exp(-2 * N * gap**2) > 1e-6


@pytest.mark.parametrize("method, parameters", LAWS)
def test_the_values_fit_their_law_and_not_a_near_one(method, parameters):
    values = call(method, *parameters, size=N)
    assert fits(values, EXACT[method](stats, *parameters))
    near = (*parameters[:-1], round(parameters[-1] * 1.2, 3)) if parameters else (0, 1.2)
    assert not fits(values, EXACT[method](stats, *near))


def test_a_weighted_choice_fits_its_weights():
    law = stats.binom(20, 0.3)
    assert fits(AT.choice(21, N, p=law.pmf(range(21))), law)


def test_plain_sobol_points_are_scipys():
    assert_same(gpurand.sobol(64, 21201), stats.qmc.Sobol(21201, scramble=False).random(64))
