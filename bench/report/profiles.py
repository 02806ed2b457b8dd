"""Nsight Compute's readings of the ladder's rungs: recording them, and their table in a page."""

from __future__ import annotations

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import units
from files import BadInput, replace_file
from markup import Code, Table, markdown_table, markdown_text
from rivals.workloads import LARGE, MEDIUM

RECORDED = Path(__file__).resolve().parents[1] / "profiles/h100.json"

# Each method's size, and a part of its kernel's name.
RUNGS = {
    "thrust_discard": (LARGE, "ValueAt"),
    "state_per_element": (MEDIUM, "draw_one_each"),
    "state_in_place": (LARGE, "draw_in_place"),
    "state_local_copy": (LARGE, "draw_from_copy"),
    "state_pool": (LARGE, "draw_from_pool"),
    "philox_per_element": (LARGE, "fill_from_counter"),
    "philox": (LARGE, "fill_kernel"),
}
METRICS = {
    "nanoseconds": "gpu__time_duration.sum",
    "compute_percent": "sm__throughput.avg.pct_of_peak_sustained_elapsed",
    "memory_percent": "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
    "dram_percent": "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed",
    "dram_bytes": "dram__bytes.sum",
    "instructions": "smsp__thread_inst_executed.sum",
}


def table(methods: list[str], path: Path = RECORDED) -> str:
    recorded = json.loads(path.read_bytes())
    for method in methods or [""]:
        if method not in recorded["rungs"]:
            raise BadInput(f"there is no recorded profile of '{method}'")
    rungs = [recorded["rungs"][method] for method in methods]

    def percent(key: str) -> list[str]:
        return [f"{rung[key]:.0f}%" for rung in rungs]

    def for_each_value(key: str) -> list[str]:
        return [units.digits(rung[key] / rung["n"]) for rung in rungs]

    lines = [
        ["Values", *(units.count(rung["n"]) for rung in rungs)],
        ["Duration", *(units.duration(rung["nanoseconds"] / 1e9) for rung in rungs)],
        ["Values a second", *(units.rate(rung["n"] / rung["nanoseconds"] * 1e9) for rung in rungs)],
        ["Compute (SM) Throughput", *percent("compute_percent")],
        ["Memory Throughput", *percent("memory_percent")],
        ["DRAM Throughput", *percent("dram_percent")],
        ["Instructions for each value", *for_each_value("instructions")],
        ["DRAM bytes for each value", *for_each_value("dram_bytes")],
    ]
    text = markdown_table(Table(["Reading", *map(Code, methods)], lines))
    return f"{text}\nOne launch of each, on an {markdown_text(recorded['card'])}.\n"


def parse_reading(text: str) -> tuple[str, dict[str, float]]:
    """The card and the metrics, from ncu's three rows: names, units and values."""
    rows = list(csv.DictReader(line for line in text.splitlines() if line.startswith('"')))
    if len(rows) != 2:
        raise BadInput(f"ncu profiled no kernel: {text.strip()}")
    figures = {key: float(rows[1][name].replace(",", "")) for key, name in METRICS.items()}
    return rows[1]["device__attribute_display_name"], figures


def record(bench: Path) -> dict[str, Any]:
    rungs = {}
    for method, (n, kernel) in RUNGS.items():
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "ncu.csv")
            command = ["ncu", "--clock-control", "none", "--csv", "--page", "raw"]
            command += ["--print-units", "base", "--log-file", str(log), "--launch-count", "1"]
            command += ["--kernel-name-base", "demangled", "--kernel-name", f"regex:{kernel}"]
            command += ["--metrics", ",".join(METRICS.values()), str(bench), "--out", folder]
            command += [f"--benchmark_filter=^uniform_f32/{method}/{n}(/|$)"]
            command += ["--benchmark_repetitions=1"]
            errors = subprocess.run(command, capture_output=True, text=True).stderr
            card, figures = parse_reading(log.read_text(encoding="utf-8") + errors)
        rungs[method] = {"n": n, **figures}
    return {"card": card, "rungs": rungs}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course profile", description=__doc__)
    parser.add_argument("--bench", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--out", type=Path, default=Path("profile.json"), metavar="FILE")
    arguments = parser.parse_args()
    try:
        replace_file(arguments.out, json.dumps(record(arguments.bench), indent=1) + "\n")
        print(table(list(RUNGS), arguments.out), end="", flush=True)
    except (BadInput, OSError) as error:
        print(f"profile: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
