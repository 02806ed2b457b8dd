"""The capstone's picture: the learner's mean queues through a day, beside the exact ones."""

from __future__ import annotations

from typing import Any


def draw(figure: Any, data: dict[str, Any]) -> None:
    axes = figure.subplots()
    names = "minutes", "means", "errors", "theory"
    towns = zip(data["arrive"], *(data[name].reshape(len(data["arrive"]), -1) for name in names))
    for number, (arrive, minutes, means, errors, theory) in enumerate(towns):
        colour, hours = f"C{number}", minutes / 60
        axes.plot([0, *hours], [0, *theory], color=colour, alpha=0.5)
        axes.errorbar(hours, means, 2 * errors, fmt="o", color=colour, markersize=4, capsize=3)
        axes.text(8.2, theory[-1], f"arrive = {arrive:.2f}", color=colour, va="center")
    axes.set(xlabel="hours since the shops opened", ylabel="mean queue", xlim=(0, 9.6))
    axes.set(xticks=range(9), title="Your shops, with two standard errors. The lines are exact.")
