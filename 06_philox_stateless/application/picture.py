"""Above, Brownian paths with sound and with broken seeding. Below, the four shapes."""

from __future__ import annotations

from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

BARS = "#9cc3e8"


def draw_paths(axes: Axes, data: dict[str, Any], name: str, title: str) -> None:
    """The data holds x and y for each particle, step after step."""
    places = data[name].reshape(-1, int(data["particles"][0]), 2)
    for particle in range(places.shape[1]):
        x, y = places[:, particle].T
        axes.plot(x, y, color=f"C{particle}", linewidth=1.4)
        axes.plot(x[-1], y[-1], "o", color=f"C{particle}", markersize=8)
    radius = data["typical_distance"][0]
    axes.add_patch(Circle((0, 0), radius, fill=False, linestyle="--", linewidth=1.3, zorder=3))
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_title(title, fontsize=14)
    axes.set_xlabel("x (the circle is the typical distance)")
    axes.set_ylabel("y")


def draw_shape(axes: Axes, data: dict[str, Any], name: str, title: str) -> None:
    """Bars for the values drawn, and a line for the slope of the exact CDF."""
    x, cdf = data[f"{name}_x"], data[f"{name}_cdf"]
    edges = numpy.linspace(x[0], x[-1], 7 if name == "die" else 21)
    middles, widths = (edges[:-1] + edges[1:]) / 2, numpy.diff(edges)
    drawn = numpy.histogram(data[name], edges)[0] / len(data[name]) / widths
    axes.bar(middles, drawn, widths * 0.85, color=BARS, label="drawn")
    if name == "die":
        chances = numpy.diff(numpy.interp(edges, x, cdf))
        axes.hlines(chances, middles - 0.43, middles + 0.43, color="black")
        axes.set_xticks(middles)
    else:
        axes.plot(x, numpy.gradient(cdf, x), color="black", label="exact")
    axes.set_title(title, fontsize=14)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)


def draw(figure: Figure, data: dict[str, Any]) -> None:
    figure.set_size_inches(10, 7.4)
    above, below = figure.subfigures(2, 1, height_ratios=[4, 3], hspace=0.05)

    above.suptitle("Five particles, 100 random kicks each", fontsize=16, fontweight="bold")
    sound, broken = above.subplots(1, 2)
    draw_paths(sound, data, "paths", "A fresh stream at each step: they wander")
    draw_paths(broken, data, "stuck_paths", "Always one stream: they fly straight")

    below.suptitle("From uniform numbers to any shape", fontsize=16, fontweight="bold")
    panels = below.subplots(1, 4)
    draw_shape(panels[0], data, "exponential", "Inverse CDF:\nexponential")
    draw_shape(panels[1], data, "normal", "Box-Muller:\nnormal")
    draw_shape(panels[2], data, "arch", "Rejection:\nan arch")
    draw_shape(panels[3], data, "die", "Alias table:\na loaded die")
    panels[0].legend()
