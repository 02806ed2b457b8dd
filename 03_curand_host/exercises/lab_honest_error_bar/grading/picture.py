"""Many runs with their error bars, and how each method's error falls with the number of points."""

from __future__ import annotations

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    bars, errors = figure.subplots(1, 2)
    values, reach = data["plain_values"], 2 * data["plain_errors"]
    runs = numpy.arange(1, len(values) + 1)
    covers = abs(values - data["truth"]) <= reach
    for chosen, colour in ((covers, "C0"), (~covers, "C1")):
        bars.errorbar(runs[chosen], values[chosen], reach[chosen], fmt=".", color=colour, lw=1.2)
    bars.axhline(data["truth"][0], color="black", linewidth=1)
    bars.set(title="Plain estimates, ± two bars", xlabel="run", ylabel="Planck's integral")

    for method, colour in (("plain", "C0"), ("importance", "C2"), ("best", "C3")):
        errors.loglog(data["n"], data[f"{method}_bar"], color=colour, label=method)
        errors.loglog(data["n"], data[f"{method}_miss"], "o", color=colour)
    errors.set(title="Claimed error (line), true error (dots)", xlabel="points, n")
    errors.legend()
