"""SciPy, pandas and scikit-learn accept the generator of g.numpy()."""

import runpy
from pathlib import Path

import pytest

import gpurand

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "with_scipy.py"


def test_the_example_repeats_itself_and_takes_one_stream_for_each_call(capsys):
    for module in ("scipy", "pandas", "sklearn"):
        pytest.importorskip(module, reason=f"needs {module}")
    first, second = (runpy.run_path(str(EXAMPLE))["test"] for _ in range(2))
    assert first.equals(second)
    assert capsys.readouterr().out == "40 10 5\n" * 2


def test_scipy_can_spawn_from_it():
    qmc = pytest.importorskip("scipy.stats.qmc", reason="needs SciPy")
    points = [qmc.Sobol(2, seed=gpurand.Generator(seed).numpy()).random(4) for seed in (1, 1, 2)]
    assert (points[0] == points[1]).all() and (points[0] != points[2]).all()
