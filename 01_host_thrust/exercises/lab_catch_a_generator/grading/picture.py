"""The birthday spacings test as n grows, and the battery's verdict on each suspect."""

from __future__ import annotations

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray

ALARM_LEVEL = 1e-6
SMALLEST_SHOWN = 1e-20


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    counts, verdicts = figure.subplots(1, 2)
    counts.plot(data["n"], data["minstd"], "o-", color="C1", label="minstd")
    counts.plot(data["n"], data["mean"], color="C4", label="expected")
    counts.plot(data["n"], data["twister"], "o", color="C0", label="twister")
    counts.set_xscale("log")
    counts.set_yscale("symlog", linthresh=1)
    counts.set(title="Birthday spacings", xlabel="birthdays, n", ylabel="repeated spacings")
    counts.set_ylim(-0.2, 30000)
    counts.legend()

    p_of = {name[2:]: float(p[0]) for name, p in data.items() if name.startswith("p_")}
    for name in sorted(p_of, key=lambda name: p_of[name]):
        p = max(p_of[name], SMALLEST_SHOWN)
        verdicts.plot(
            [1, p], [name, name], "o-", markevery=[1], c="C1" if p < ALARM_LEVEL else "C0"
        )
    verdicts.axvline(ALARM_LEVEL, color="C4", linestyle=":")
    verdicts.set(title="Your battery", xlabel="p-value", xscale="log")
    verdicts.set_xticks([SMALLEST_SHOWN, ALARM_LEVEL, 1], ["$10^{-20}$\nor less", "$10^{-6}$", "1"])
    verdicts.invert_xaxis()
