"""Lesson 01's picture: RANDU's planes, and sound and broken seeding as bitmaps."""

from __future__ import annotations

from itertools import combinations, product
from typing import Any

import numpy

# RANDU's points obey 9x - 6y + z = a whole number. The view is nearly along those planes.
SIGHT = numpy.array([2, 3, 0]) + 0.35 * numpy.array([0, 1, 6]) + [0.04, 0, 0]
ACROSS = numpy.cross(SIGHT, [0.3, 0.6, 1])
UP = numpy.cross(ACROSS, SIGHT)
VIEW = numpy.array([axis / numpy.linalg.norm(axis) for axis in (ACROSS, UP)]).T
CORNERS = numpy.array(list(product((0, 1), repeat=3)))


def draw(figure: Any, data: dict[str, Any]) -> None:
    figure.set_size_inches(8, 7.6)
    cubes, bitmaps = figure.subplots(2, 2)

    for axes, name, colour in zip(cubes, ("minstd", "RANDU"), ("C0", "C1")):
        points = data[name].reshape(-1, 3)
        axes.scatter(*(points @ VIEW).T, s=2.5, color=colour, linewidths=0)
        for edge in map(numpy.array, combinations(CORNERS, 2)):
            if abs(edge[0] - edge[1]).sum() == 1:
                axes.plot(*(edge @ VIEW).T, color="C4", linewidth=0.8)
        axes.set(title=f"{len(points):,} points in a cube, from {name}", aspect="equal")
        axes.set_axis_off()

    titles = {
        "one_seed": "One seed, shared out by discard",
        "seed_per_thread": "A seed for each thread",
    }
    for axes, (name, title) in zip(bitmaps, titles.items()):
        side = round(len(data[name]) ** 0.5)
        axes.imshow(data[name].reshape(side, side).T, cmap="gray", interpolation="nearest")
        axes.set(title=title, xlabel="thread", ylabel="draw", xticks=[], yticks=[])
