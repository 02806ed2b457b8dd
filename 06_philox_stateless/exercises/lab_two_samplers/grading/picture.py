"""The tail's histogram under its exact curve, an alias table, and the items that it picked."""

from __future__ import annotations

import math

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray

COLOURS = ["C0", "black", "C1", "C2", "C3", "C4"]  # one for each item


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    tail, table, picks = figure.subplots(1, 3)
    a = data["a"][0]
    x = numpy.linspace(a, a + 1, 41)
    area = math.sqrt(math.pi / 2) * math.erfc(a / math.sqrt(2))
    tail.hist(data["tail"], x, density=True)
    tail.plot(x, numpy.exp(-x * x / 2) / area, color="black", label="exact law")
    tail.set(title=f"Normal values above {a:g}", xlabel="x", ylabel="density")
    tail.legend()

    for column, (share, alias) in enumerate(zip(data["own_share"], data["alias"])):
        for item, bottom, height in ((column, 0, share), (int(alias), share, 1 - share)):
            table.bar(column, height, bottom=bottom, color=COLOURS[item])
            if height > 0.07:
                table.text(column, bottom + height / 2, item, c="white", ha="center", va="center")
    items = numpy.arange(len(data["chances"]))
    table.set(title="Your alias table", xlabel="column", ylabel="share of the words", xticks=items)

    picks.bar(items, [numpy.mean(data["picks"] == item) for item in items], color=COLOURS)
    picks.plot(items, data["chances"], "_", color="black", markersize=24, label="exact law")
    picks.set(title="What it picks", xlabel="item", ylabel="share", xticks=items, ylim=(0, 0.55))
    picks.legend()
