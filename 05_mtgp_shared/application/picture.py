"""Draws lesson 05's application: three lattices, and two chains that forget how they started."""

from __future__ import annotations

import math
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

Array = Any  # of NumPy

LATTICES = [
    ("cold", "Cold: most spins agree"),
    ("critical", "Critical: patches of every size"),
    ("hot", "Hot: only small patches"),
]


def draw_lattice(axes: Axes, spins: Array, title: str, temperature: float) -> None:
    colours = ListedColormap(["#fde9c8", "C0"])  # down and up
    lattice = spins.reshape(math.isqrt(spins.size), -1)
    axes.imshow(lattice, cmap=colours, vmin=-1, vmax=1, interpolation="nearest")
    axes.set(title=title, xlabel=f"temperature {temperature:.3g}", xticks=[], yticks=[])
    axes.set_frame_on(False)


def draw_chains(axes: Axes, data: dict[str, Array]) -> None:
    sweeps = numpy.arange(1, data["from_all_up"].size + 1)
    axes.plot(sweeps, data["from_random"], color="C3", label="from random spins")
    axes.plot(sweeps, data["from_all_up"], color="C2", label="from all spins up")
    axes.axhline(data["exact_energy"][0], color="black", lw=1, ls="--", label="exact mean")
    axes.set_title(
        f"At temperature {data['chain_temperature'][0]:g}, a chain soon forgets its start"
    )
    axes.set(xlabel="sweeps", ylabel="energy per spin", xlim=(0, sweeps[-1]))
    axes.legend(loc="lower right", ncol=3, borderpad=0)


def draw(figure: Figure, data: dict[str, Array]) -> None:
    figure.set_size_inches(9, 5.6)
    top, bottom = figure.subfigures(2, 1, height_ratios=[3.4, 2.2])
    for axes, (name, title), temperature in zip(top.subplots(1, 3), LATTICES, data["temperatures"]):
        draw_lattice(axes, data[name], title, temperature)
    draw_chains(bottom.subplots(), data)
