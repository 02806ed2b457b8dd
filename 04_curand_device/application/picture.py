"""Draws lesson 04's application: one scene, rendered with sound and with broken seeding."""

from __future__ import annotations

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray

GAMMA = 2.2  # a screen shows a value v with the brightness v ** GAMMA
LEVELS = 20  # finer shades would be lost in the noise, and make the file larger
PANELS = [
    ("sound", "A subsequence for each pixel", "The errors are a fine, even grain.", "C0"),
    ("broken", "The same numbers in every pixel", "The errors form false shadows.", "C1"),
]


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    figure.set_size_inches(8.4, 3.5)
    width = int(data["width"][0])
    for axes, (name, title, caption, colour) in zip(figure.subplots(1, 2), PANELS):
        shades = data[name].reshape(-1, width, 3).clip(0, 1) ** (1 / GAMMA)
        axes.imshow(numpy.round(shades * LEVELS) / LEVELS, interpolation="nearest")
        axes.set_title(title, color=colour, fontsize=15)
        axes.set_xlabel(caption, fontsize=13)
        axes.set(xticks=[], yticks=[], frame_on=False)
