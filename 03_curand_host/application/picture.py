"""Draws lesson 03's application: two kinds of points, and the error of an option's price."""

from __future__ import annotations

from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

Array = Any  # of NumPy

CELLS = 16  # along each side, so that there are as many cells as points
METHODS = [
    ("plain", "plain", "C4"),
    ("antithetic", "antithetic", "C3"),
    ("control_variate", "control variate", "C2"),
    ("sobol", "Sobol", "C0"),
]


def draw_points(axes: Axes, name: str, coordinates: Array, colour: str) -> None:
    x, y = coordinates.reshape(2, -1)
    edges = numpy.linspace(0, 1, CELLS + 1)
    empty = numpy.histogram2d(y, x, bins=[edges, edges])[0] == 0
    shades = ListedColormap(["white", "#fbd9bd"])
    axes.pcolormesh(edges, edges, empty, cmap=shades, vmin=0, vmax=1, edgecolors="0.85", lw=0.5)
    axes.plot(x, y, "o", color=colour, markersize=3.2, clip_on=False)
    axes.set(xticks=[], yticks=[], box_aspect=1, anchor="N", xlim=(0, 1), ylim=(0, 1))
    axes.set_title(f"{x.size} {name} points")
    axes.set_xlabel(f"{empty.sum() or 'none'} of {empty.size} cells empty", fontsize=13)
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color("0.6")


def draw_errors(axes: Axes, data: dict[str, Array]) -> None:
    for name, label, colour in METHODS:
        axes.loglog(data["futures"], data[f"error_{name}"], color=colour, label=label)
    axes.set(title="The error of the option's price", xlabel="futures", ylabel="typical error")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()
    axes.grid(color="0.92")
    axes.legend(loc="lower left", handlelength=1, borderpad=0, labelspacing=0.2)


def draw(figure: Figure, data: dict[str, Array]) -> None:
    figure.set_size_inches(10, 3.6)
    left, middle, right = figure.subplots(
        1, 3, gridspec_kw={"width_ratios": [1, 1, 1.1], "wspace": 0.06}
    )
    draw_points(left, "pseudorandom", data["pseudorandom_points"], "C4")
    draw_points(middle, "Sobol", data["sobol_points"], "C0")
    draw_errors(right, data)
