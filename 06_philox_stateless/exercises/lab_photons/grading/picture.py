"""What becomes of the light as the slab grows thicker, and where in one slab it is absorbed."""

from __future__ import annotations

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    figure.set_size_inches(8.4, 3.6)
    ends, layers = figure.subplots(1, 2)
    for suffix, style in (("", "o"), ("_theory", "-")):
        shares = {end: data[end + suffix] for end in ("transmitted", "reflected")}
        shares["absorbed"] = 1 - shares["transmitted"] - shares["reflected"]
        for (end, share), colour in zip(shares.items(), ("C0", "C2", "C3")):
            ends.plot(data["thickness"], share, style, color=colour, label=None if suffix else end)
    ends.set(title="Your photons (dots), theory (lines)", xlabel="thickness", ylabel="share")
    ends.legend()

    width = data["fog_thickness"][0] / len(data["layers"])
    depth = (numpy.arange(len(data["layers"])) + 0.5) * width
    layers.bar(depth, 100 * data["layers"], 0.9 * width, color="C3")
    layers.plot(depth, 100 * data["layers_theory"], color="black", label="theory")
    layers.set(title="Where they are absorbed", xlabel="depth", ylabel="% of all photons")
    layers.legend()
