"""Draws the charts of charts.py as SVG, on a white ground that a dark page can show too."""

from __future__ import annotations

import io
import math
import warnings
from itertools import groupby
from typing import Any, Sequence

import matplotlib
import units
from charts import Bar, BarChart, Line
from matplotlib.figure import Figure
from matplotlib.patches import Patch

# In inches, for type of 11 points.
LETTER, FIGURE_LETTER, MARGIN = 0.09, 0.1, 0.1
BAR, BETWEEN_LABELS, TEXT_LINE = 0.22, 0.09, 0.36

matplotlib.rcdefaults()  # a user's own settings may ask for TeX, or for white text
matplotlib.rcParams.update(
    {
        "font.size": 11,
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
        "svg.fonttype": "none",  # text stays text
        "svg.hashsalt": "gpurand",  # the same chart gives the same bytes
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#888888",
        "grid.color": "#e6e6e6",
        "legend.frameon": False,
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser's fonts draw the text


def literal(text: str, longest: int = 80) -> str:
    """matplotlib reads what lies between two dollar signs as a formula."""
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("$", r"\$")


def as_svg(figure: Any, description: str | None = None) -> str:
    text = io.StringIO()
    metadata = {"Date": None, "Creator": None, "Description": description}
    figure.savefig(text, format="svg", metadata=metadata)
    return text.getvalue()


def bar_chart(chart: BarChart, alongside: Sequence[Bar] = ()) -> str:
    """Each bar has its label before it and its figure after it, so there are no axes to read.
    Charts drawn with the same `alongside` have the same scale."""
    every = [*alongside, *(bar for _, bars in chart.panels for bar in bars)]
    letters = min(max(len(bar.label) for bar in every), int(chart.width / 2 / LETTER))
    left = 3 * MARGIN + LETTER * letters
    panel_width = (chart.width - left) / len(chart.panels)
    room = max(panel_width - 2 * MARGIN - FIGURE_LETTER * max(len(b.figure) for b in every), 0.5)
    values = [bar.value for bar in every if bar.value] or [1]
    top, floor = max(values), min(values) / 3

    def length(bar: Bar) -> float:
        if chart.logarithmic and bar.value:
            return room * math.log(bar.value / floor, top / floor)
        return max(room * bar.value / top, 0.015)

    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))  # in inches, from the upper left corner
    axes.set_axis_off()

    def write(x: float, y: float, text: str, **style: Any) -> None:
        axes.text(x, y, text, va="center", **style)

    write(chart.width / 2, 0.25, literal(chart.title), ha="center", size=13, weight="bold")
    for i, (heading, bars) in enumerate(chart.panels):
        x, y = left + i * panel_width, BETWEEN_LABELS + (0.4 if chart.title else 0)
        if heading:
            write(x, y + MARGIN, literal(heading, int(panel_width / FIGURE_LETTER)))
            y += TEXT_LINE
        for label, group in groupby(bars, lambda bar: bar.label):
            first_y = y
            for bar in group:
                axes.barh(y + BAR / 2, length(bar), 0.93 * BAR, x, color=bar.colour)
                write(x + length(bar) + MARGIN, y + BAR / 2, bar.figure, weight="bold")
                y += BAR
            if i == 0:
                write(left - MARGIN, (first_y + y) / 2, literal(label, letters), ha="right")
            y += BETWEEN_LABELS

    if chart.note:
        write(chart.width / 2, y + 0.15, literal(chart.note), ha="center", size=9.5, color="#555")
    if chart.key:
        handles = [Patch(color=colour, label=label) for label, colour in chart.key]
        figure.legend(handles=handles, loc="lower center", ncol=len(handles))
    height = y + (TEXT_LINE if chart.note or chart.key else 0)
    figure.set_size_inches(chart.width, height)
    axes.set(xlim=(0, chart.width), ylim=(height, 0))
    return as_svg(figure, chart.description)


def decades(values: Sequence[float]) -> list[int]:
    """About eight exponents of ten, or fewer, around the values."""
    low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1
    step = math.ceil((high - low) / 8)
    return list(range(low, high + step, step))


def line_chart(lines: list[Line], alongside: list[Line]) -> str:
    """Rate against size. Charts drawn with the same `alongside` have the same axes."""
    plot_height, axis_height, legend_height = 2.9, 0.7, 0.23 * math.ceil(len(lines) / 2)
    height = MARGIN + plot_height + axis_height + legend_height
    figure = Figure(figsize=(4.9, height))
    axes = figure.add_axes((0.18, 1 - (plot_height + MARGIN) / height, 0.79, plot_height / height))
    axes.set(xscale="log", yscale="log", xlabel="values in one call")
    axes.minorticks_off()
    axes.grid(True)

    handles = []
    for line in lines:
        ns, rates = [row.n for row in line.rows], [row.rate for row in line.rows]
        style = {"color": line.colour, "marker": line.marker, "markersize": 5.5}
        handles += axes.plot(ns, rates, linestyle=line.dashes, linewidth=1.7, **style)
        cached = [i for i, row in enumerate(line.rows) if row.fits_l2]
        axes.plot(ns, rates, linestyle="", markevery=cached, markerfacecolor="white", **style)

    rows = [row for line in alongside for row in line.rows]
    ns, rates = [row.n for row in rows], [row.rate for row in rows]
    xs, ys = ([10**exponent for exponent in decades(values)] for values in (ns, rates))
    axes.set_xticks([float(x) for x in xs])
    axes.set_xticklabels([units.count(x) for x in xs])
    axes.set_yticks([float(y) for y in ys])
    axes.set_yticklabels([units.rate(y).replace(".00", "").replace(".0 ", " ") for y in ys])
    axes.set(xlim=(min(ns) / 2, max(ns) * 2.0), ylim=(min(rates) / 2, max(rates) * 2))
    # The space keeps a label that starts with an underscore, which matplotlib would leave out.
    labels = [" " + literal(line.label, longest=20) for line in lines]
    figure.legend(handles, labels, loc="lower center", ncol=2, labelspacing=0.35)
    return as_svg(figure)
