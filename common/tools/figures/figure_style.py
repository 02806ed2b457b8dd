"""The look of every figure of data: large type for a projector, and a white ground for a dark page.

The colours are "C0" (blue, for what is sound), "C1" (orange, for what is broken or slow), "C2"
(green), "C3" (purple) and "C4" (grey). People who confuse red with green can tell them apart.
"""

from __future__ import annotations

import io
from typing import Any

import matplotlib
import numpy
from matplotlib.figure import Figure

STYLE = {
    "axes.prop_cycle": "cycler(color=['0b63b6', 'd4590b', '12876f', '8551b8', '6b7280'])",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 13,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.use": True,
    "figure.facecolor": "white",
    "font.size": 12,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "svg.hashsalt": "gpurand",  # the same data then gives the same file
}


def new_figure(width: float = 9, height: float = 4) -> Figure:
    matplotlib.rcParams.update(STYLE)
    return Figure(figsize=(width, height), dpi=100)


def in_rows(values: Any, columns: int) -> Any:
    """An array as a grid to draw. NaNs, which stay blank, complete its last row."""
    return numpy.append(values, [numpy.nan] * (-len(values) % columns)).reshape(-1, columns)


def encoded(figure: Figure, file_format: str) -> bytes:
    """The file's bytes, without the date and the version that would change at every drawing."""
    options: dict[str, dict[str, Any]] = {
        "svg": {"metadata": {"Date": None, "Creator": None}},
        "png": {"metadata": {"Software": None}},
    }
    file = io.BytesIO()
    figure.savefig(file, format=file_format, **options.get(file_format, {}))
    return file.getvalue()
