"""Draws ./course check NAME --picture: the learner's map on the left, the expected one beside."""

from __future__ import annotations

import math
import textwrap
from typing import Any

import numpy
from figure_style import in_rows
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

SIDES = {"your": "Yours", "expected": "Expected"}
CLOSE_UP_COLUMNS = 8
# In the order of the marks in map_views.cpp.
MARK_COLOURS = ["#d7e7f7", "#e2d5f0", "#f5e69b", "#f7bf99", "#d1d5db", "#f08a8a"]
MARKS = {"cmap": ListedColormap(MARK_COLOURS), "vmin": -0.5, "vmax": len(MARK_COLOURS) - 0.5}


def draw_close_up(axes: Any, data: dict[str, Any], side: str) -> None:
    elements = data["close_up"].astype(int)
    marks = data["marks"][elements] if side == "your" else numpy.zeros(len(elements))
    axes.pcolormesh(in_rows(marks, CLOSE_UP_COLUMNS), edgecolors="white", linewidth=2, **MARKS)
    labels = zip(elements, data[f"{side}_writers"], data[f"{side}_numbers"])
    for place, (element, writer, number) in enumerate(labels):
        row, column = divmod(place, CLOSE_UP_COLUMNS)
        lines = [*textwrap.wrap(writer, 11), *textwrap.wrap(number, 11, break_long_words=False)]
        axes.text(column + 0.06, row + 0.06, f"[{element}]", va="top", size=8, color="#374151")
        axes.text(column + 0.5, row + 0.6, "\n".join(lines), ha="center", va="center", size=8.5)
    axes.invert_yaxis()
    axes.set_title(f"{SIDES[side]}, close up: element, thread and number")
    axes.set_axis_off()


def draw_whole(axes: Any, values: Any, title: str, **colours: Any) -> Any:
    # Rows of a power of two, so that whatever repeats with a warp or a block forms stripes.
    columns = min(len(values), max(32, 2 ** math.ceil(math.log2(len(values)) / 2 + 0.5)))
    grid = in_rows(values, columns)
    rows = range(0, len(grid), math.ceil(len(grid) / 4))
    axes.set_yticks(rows, [f"{row * columns:,}" for row in rows])
    axes.set(title=f"{title}, in rows of {columns}", xticks=[], facecolor="white")
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color("#9ca3af")
    return axes.imshow(grid, aspect="auto", interpolation="nearest", **colours)


def draw_both(figure: Any, row: Any, data: dict[str, Any], what: str, cmap: str) -> None:
    both = numpy.concatenate([data[f"{side}_{what}"] for side in SIDES])
    known = both[numpy.isfinite(both)]
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    for axes, side in zip(row, SIDES):
        values, title = data[f"{side}_{what}"], f"{SIDES[side]}: the {what} of all elements"
        image = draw_whole(axes, values, title, cmap=cmap, vmin=low, vmax=max(high, low + 1e-9))
        if numpy.isnan(values).all():
            words = "any thread will do" if side == "expected" else "none"
            axes.text(0.5, 0.5, words, ha="center", va="center", transform=axes.transAxes)
    figure.colorbar(image, ax=row, pad=0.01)


def draw(figure: Any, data: dict[str, Any]) -> None:
    heights = [0.85 * math.ceil(len(data["close_up"]) / CLOSE_UP_COLUMNS)]
    if len(data["marks"]) > len(data["close_up"]):
        heights += [2, 2, 2]
    figure.set_size_inches(15, 1.6 + sum(heights))
    figure.suptitle(f"Which thread wrote which number to the array `{data['array'][0]}`?", size=16)
    close, *whole = figure.subplots(len(heights), 2, height_ratios=heights, squeeze=False)
    for axes, side in zip(close, SIDES):
        draw_close_up(axes, data, side)
    if whole:
        draw_both(figure, whole[0], data, "threads", "viridis")
        draw_both(figure, whole[1], data, "values", "cividis")
        draw_whole(whole[2][0], data["marks"], "Where the two differ", **MARKS)
        whole[2][1].set_axis_off()
    key = [Patch(color=colour, label=name) for colour, name in zip(MARK_COLOURS, data["meanings"])]
    figure.legend(handles=key, loc="lower center", ncol=len(key))
    figure.supxlabel(" ")  # keeps room for the key
