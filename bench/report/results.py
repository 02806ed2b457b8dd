"""Reads the results files that docs/benchmark.md describes."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Iterable

from catalogue import is_on_cpu
from files import BadInput

FORMAT = "1"
RECORDED = Path(__file__).resolve().parents[1] / "results"
ROW_NAME = re.compile(r"([^/]+)/([^/]+)/([0-9]{1,20})(?:/.*)?")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
SMALLEST, LARGEST = 1e-9, 1e21  # beyond any real figure, and within what a chart can scale


@dataclass(frozen=True)
class Row:
    workload: str
    method: str
    n: int
    seconds: float = 0
    rate: float = 0  # items a second; 0 in a skipped row
    spread: float = 0
    setup_seconds: float = 0
    state_bytes: float = 0
    fits_l2: bool = False
    why_skipped: str = ""

    @property
    def name(self) -> str:
        return f"{self.workload}/{self.method}/{self.n}"

    @property
    def on_cpu(self) -> bool:
        return is_on_cpu(self.method)

    @property
    def on_one_core(self) -> bool:
        return self.on_cpu and not self.method.endswith("_openmp")

    @property
    def is_limit(self) -> bool:
        return self.method.startswith("limit_")

    @property
    def is_curand(self) -> bool:
        return self.method.startswith("curand_")


@dataclass(frozen=True)
class Run:
    path: Path
    card: str
    gpu_problem: str
    cpu: str
    driver: str
    toolkit: str
    date: str
    quick: bool
    frameworks: str  # the versions that time_frameworks.py timed
    rows: dict[str, Row]
    label: str = ""  # tells the run from the others in a table's heading

    @property
    def title(self) -> str:
        return f"{self.label}: {self.card or 'CPU only'}"

    def timed(self, workload: str, n: int | None = None) -> list[Row]:
        """The workload's rows at one size or at all, fastest first."""
        rows = [row for row in self.rows.values() if row.workload == workload and row.rate]
        return sorted((row for row in rows if n in (None, row.n)), key=lambda row: -row.rate)

    def find(self, workload: str, method: str, n: int) -> Row | None:
        row = self.rows.get(f"{workload}/{method}/{n}")
        return row if row and row.rate else None

    def limit(self, workload: str, n: int) -> Row | None:
        return fastest(row for row in self.timed(workload, n) if row.is_limit)


def fastest(rows: Iterable[Row]) -> Row | None:
    return max(rows, key=lambda row: row.rate, default=None)


def sizes(rows: Iterable[Row]) -> list[int]:
    return sorted({row.n for row in rows})


def printable(text: str) -> str:
    """One line that UTF-8 and XML can both hold."""
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def text_field(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise ValueError(f"{key} is not a string")
    return printable(value)


def parse_row(fields: Any) -> Row:
    name = text_field(fields, "run_name") if isinstance(fields, dict) else ""
    parts = ROW_NAME.fullmatch(name)
    if not parts:
        raise ValueError(f"the row '{name}' is not named workload/method/n")
    row = Row(parts[1], parts[2], int(parts[3]))
    if "items_per_second" not in fields:
        return replace(row, why_skipped=text_field(fields, "label") or "skipped")

    def number(key: str, least: float = 0) -> float:
        value = fields.get(key, 0)
        if type(value) not in (int, float) or not least <= value <= LARGEST:  # NaN fails too
            raise ValueError(f"{key} of {name} is not a number from {least:g} to {LARGEST:g}")
        return float(value) if value >= SMALLEST else 0.0

    if fields.get("time_unit") != "ns":
        raise ValueError(f"time_unit of {name} is not ns")
    if row.n == 0:
        return replace(row, why_skipped="no items")
    return replace(
        row,
        seconds=number("real_time", SMALLEST) / 1e9,
        rate=number("items_per_second", SMALLEST),
        spread=number("spread"),
        setup_seconds=number("setup_seconds"),
        state_bytes=number("state_bytes"),
        fits_l2=number("fits_l2") == 1,
    )


def parse_run(path: Path, document: Any) -> Run:
    context = document.get("context") if isinstance(document, dict) else None
    if not isinstance(context, dict) or "gpurand_format" not in context:
        raise ValueError("not a results file of ./course bench: it has no gpurand_format")
    version = text_field(context, "gpurand_format")
    if version != FORMAT:
        raise ValueError(f"format '{version}' needs a newer gpurand; this one reads {FORMAT}")
    entries = document.get("benchmarks")
    if not isinstance(entries, list) or not entries:
        raise ValueError("it has no rows")
    rows: dict[str, Row] = {}
    for row in map(parse_row, entries):
        if rows.setdefault(row.name, row) is not row:
            raise ValueError(f"it has two rows named {row.name}")
    return Run(
        path=path,
        card=text_field(context, "card"),
        gpu_problem=text_field(context, "gpu_problem"),
        cpu=text_field(context, "cpu"),
        driver=text_field(context, "driver"),
        toolkit=text_field(context, "toolkit"),
        date=text_field(context, "date").partition("T")[0],
        quick=text_field(context, "quick") == "true",
        frameworks=text_field(context, "frameworks"),
        rows=rows,
    )


def read_run(path: Path) -> Run:
    try:
        return parse_run(path, json.loads(path.read_bytes()))
    except OSError as error:
        raise BadInput(f"cannot read '{path}': {error.strerror}") from error
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"cannot use '{path}': it is cut short or not JSON ({error})") from error
    except ValueError as error:
        raise BadInput(f"cannot use '{path}': {error}") from error


def with_frameworks_merged(runs: list[Run]) -> list[Run]:
    """A file of time_frameworks.py joins the first run on its card that has none, or is a run.
    One without a card has only CPU rows, and joins a run on any."""
    merged = [run for run in runs if not run.frameworks]
    for extra in (run for run in runs if run.frameworks):
        for i, run in enumerate(merged):
            if extra.card in (run.card, "") and not run.frameworks:
                rows = {**extra.rows, **run.rows}
                merged[i] = replace(run, frameworks=extra.frameworks, rows=rows)
                break
        else:
            merged.append(extra)
    return merged


def recorded_runs(folder: Path = RECORDED) -> list[Run]:
    """Each is labelled after its file: h100.json is H100."""
    runs = with_frameworks_merged([read_run(path) for path in sorted(folder.glob("*.json"))])
    return [replace(run, label=printable(run.path.stem.upper())) for run in runs]
