"""The bytes that each rung moves, and the speeds: the learner's, or else those of the benchmark."""

from __future__ import annotations

import json
from pathlib import Path

import numpy
from matplotlib.figure import Figure
from numpy.typing import NDArray

RUNGS = ["1 state_per_element", "2 in_chunks", "3 side_by_side", "4 four_at_once", "5 any_address"]
RESULTS = Path(__file__).resolve().parents[4] / "bench/results/h100.json"
# The benchmark's rows that work as rungs 1, 3 and 4 do.
RECORDED_ROWS = ["state_per_element", None, "state_local_copy", "state_pool", None]


def recorded_rate(row: str) -> float:
    results = json.loads(RESULTS.read_text("utf-8"))["benchmarks"]
    rates = {result["name"]: result.get("items_per_second") for result in results}
    return float(rates[f"uniform_f32/{row}/{2**28}_median"])


def draw(figure: Figure, data: dict[str, NDArray[numpy.float64]]) -> None:
    traffic, speed = figure.subplots(1, 2, sharey=True)
    traffic.barh(RUNGS, data["sector_bytes"], label="sectors of the array")
    states = traffic.barh(RUNGS, data["state_bytes"], left=data["sector_bytes"], label="states")
    totals = data["sector_bytes"] + data["state_bytes"]
    traffic.bar_label(states, [f"{total:.1f}" for total in totals], padding=3)
    traffic.set(title="Your fills, counted", xlabel="bytes for each value", xlim=(0, 120))
    traffic.legend()

    if "rates" in data:
        title, limit, rates = "Your fills, on your card", data["limit"][0], list(data["rates"])
    else:
        title, limit = "The lesson's fills, on an H100", recorded_rate("limit_store")
        rates = [recorded_rate(row) if row else 0 for row in RECORDED_ROWS]
    speed.barh(RUNGS, [rate / 1e9 for rate in rates], color="C2")
    for rung, rate in zip(RUNGS, rates):
        label = f" {rate / 1e9:.0f} " if rate else " not recorded"
        side, colour = ("right", "white") if rate > limit / 2 else ("left", "black")
        speed.text(rate / 1e9, rung, label, ha=side, va="center", color=colour)
    speed.axvline(limit / 1e9, color="C4", linestyle=":", zorder=0)
    speed.set(title=title, xlabel="billions of values a second", xlim=(0, 1.1 * limit / 1e9))
