"""Python, as people call it: statements that do one job, and the clock that a user's loop sees."""

from __future__ import annotations

import math
import time
import timeit
from functools import partial
from typing import Any, Callable, NamedTuple

from rivals.workloads import Call

LOOP_SECONDS = 0.02
LEAST_CALLS = 4  # so that the host can run ahead of the GPU, even where one call is long


class Race(NamedTuple):
    """Each statement is a row. Its text is both checked and timed, so the two can't differ."""

    n: int
    statements: dict[str, str]  # by method
    names: dict[str, Any]  # what the statements use
    check: Callable[[Call], object]  # raises WrongOutput
    item_bytes: int = 4

    def call(self, method: str) -> Call:
        return partial(eval, compile(self.statements[method], method, "eval"), self.names)


def warm_loop(race: Race, method: str, wait: Callable[[], None]) -> Callable[[], float]:
    """What times one loop, and gives the seconds of a call. timeit writes the statement into its
    loop, so no Python function stands between the two."""

    def now() -> float:
        wait()
        return time.perf_counter()

    timer = timeit.Timer(race.statements[method], timer=now, globals=race.names)
    timer.timeit(LEAST_CALLS)  # a framework's allocator grows to what the loop needs
    calls = LEAST_CALLS
    while (seconds := timer.timeit(calls)) < LOOP_SECONDS:
        calls *= 2
    calls = max(math.ceil(calls * LOOP_SECONDS / seconds), LEAST_CALLS)
    return lambda: timer.timeit(calls) / calls
