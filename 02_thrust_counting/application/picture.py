"""Lesson 02's picture: the darts, and the estimate of pi closing in."""

from __future__ import annotations

from typing import Any

import numpy


def draw(figure: Any, data: dict[str, Any]) -> None:
    board, closing_in = figure.subplots(1, 2, width_ratios=(2, 3))

    x, y = data["coordinates"].reshape(-1, 2).T
    hit = x * x + y * y < 1
    board.scatter(x, y, s=7, c=numpy.where(hit, "C0", "C1"), linewidths=0)
    angle = numpy.linspace(0, numpy.pi / 2)
    board.plot(numpy.cos(angle), numpy.sin(angle), color="black", linewidth=1)
    board.set(xlim=(0, 1), ylim=(0, 1), xticks=(0, 1), yticks=(0, 1), aspect="equal")
    board.set_title(f"{hit.sum():,} of {len(hit):,} darts hit")

    darts, estimate, error = data["darts"], data["estimate"], data["standard_error"]
    band = (estimate - 2 * error, estimate + 2 * error)
    closing_in.fill_between(darts, *band, alpha=0.2, label="± 2 standard errors")
    closing_in.plot(darts, estimate, label="estimate")
    closing_in.axhline(numpy.pi, color="black", linewidth=1, linestyle="--", label="π")
    closing_in.set(xscale="log", xlabel="darts thrown", xlim=(darts[0], darts[-1]))
    closing_in.set_title("100 times the darts, a tenth of the error")
    closing_in.legend()
