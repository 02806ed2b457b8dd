"""The network's loss on the examples that it learns from, and on others, as training goes on."""

from __future__ import annotations

from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def draw_losses(axes: Axes, data: dict[str, Any], run: str, title: str) -> None:
    for name, colour in (("held_out", "C1"), ("training", "C0")):
        losses = data[f"{run}_{name}"]
        steps = numpy.arange(len(losses)) * data["steps_between_losses"][0]
        axes.plot(steps, losses, color=colour, linewidth=2.4)
        axes.annotate(
            f"{losses[-1]:.2f}",
            (steps[-1], losses[-1]),
            xytext=(0, 14 if name == "held_out" or losses[-1] < 0.1 else -20),
            horizontalalignment="right",
            textcoords="offset points",
            verticalalignment="center",
            color=colour,
            fontsize=14,
            fontweight="bold",
        )
    axes.axhline(data["noise_loss"][0], color="C4", linestyle="--", linewidth=1.3, zorder=0)
    axes.set_title(title, fontsize=15)
    axes.set_xlabel("training steps", fontsize=13)


def draw(figure: Figure, data: dict[str, Any]) -> None:
    figure.set_size_inches(10, 4.8)
    plain, dropout = figure.subplots(1, 2, sharey=True)
    draw_losses(plain, data, "plain", "Without dropout:\nit learns the noise by heart")
    draw_losses(dropout, data, "dropout", "With dropout:\nit stays good on new examples")
    plain.set_ylabel("loss (mean squared error)", fontsize=13)
    plain.set_ylim(0, 1.15 * max(data["plain_held_out"].max(), data["plain_training"].max()))
    labels = ["held-out examples", "training examples", "the noise alone"]
    dropout.legend(dropout.lines, labels, loc="upper right", fontsize=13)
