"""Everyday calls of NumPy's Generator, and the very same calls of ours."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import Any, Callable

import numpy

from rivals import workloads as w
from rivals.calls import Race
from rivals.numpy import generator
from rivals.workloads import SMALL, Call, Law, require, require_draws


def wait() -> None:
    """A call on the CPU has finished when it returns."""


def race(n: int, text: str, law: Law, dtype: Any) -> Race:
    def check(call: Call) -> None:
        def values() -> Any:
            return call() if n > 1 else numpy.array([call() for _ in range(SMALL)])

        require(values().dtype == dtype, "the type of the values")
        require_draws(values, max(n, SMALL), law)

    names = {"ours": import_module("gpurand").Generator(w.SEED), "theirs": generator()}
    return Race(n, {"gpurand_numpy": f"ours.{text}", "cpu_numpy": f"theirs.{text}"}, names, check)


def races() -> list[tuple[str, Callable[[], Race]]]:
    uniform, normal = ((law, numpy.float64) for law in (w.UNIFORM, w.NORMAL))
    digit, below = ((w.whole_numbers(count), numpy.int64) for count in (9, w.BOUND))
    return [
        ("call_random", partial(race, 1, "random()", *uniform)),
        ("call_normal", partial(race, 1, "normal()", *normal)),
        ("call_integers", partial(race, 1, "integers(9)", *digit)),
        ("call_random", partial(race, SMALL, f"random({SMALL})", *uniform)),
        ("call_integers", partial(race, SMALL, f"integers(0, {w.BOUND}, {SMALL})", *below)),
        ("call_choice", partial(race, SMALL, f"choice({w.BOUND}, {SMALL})", *below)),
        ("call_integers", partial(race, w.MILLION, f"integers(0, {w.BOUND}, {w.MILLION})", *below)),
    ]
