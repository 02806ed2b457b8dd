"""The tables that the report and the docs share."""

from __future__ import annotations

import units
from markup import Code, Table
from results import Row, Run, printable, sizes

NOTHING = "–"


def marked(text: str, row: Row) -> str:
    return f"{text} (L2)" if row.fits_l2 else text


def rate_of(row: Row | None) -> str:
    return marked(units.rate(row.rate), row) if row else NOTHING


def time_of(row: Row | None) -> str:
    return units.duration(row.seconds) if row else NOTHING


def share_of_limit(run: Run, row: Row | None) -> str:
    limit = run.limit(row.workload, row.n) if row and not row.on_cpu else None
    return units.percent(row.rate / limit.rate) if row and limit else NOTHING


def costs_of(row: Row | None) -> list[str]:
    return [
        units.duration(row.setup_seconds) if row and row.setup_seconds else NOTHING,
        units.memory(row.state_bytes) if row and row.state_bytes else NOTHING,
    ]


def per_run(runs: list[Run], first: str, *others: str) -> list[str]:
    return [heading for run in runs for heading in (f"{run.label}: {first}", *others)]


def methods(runs: list[Run], workload: str, n: int) -> list[str]:
    """Fastest first, by their best rate in any run."""
    rows = [row for run in runs for row in run.timed(workload, n)]
    return list(dict.fromkeys(row.method for row in sorted(rows, key=lambda row: -row.rate)))


def machines(runs: list[Run]) -> Table:
    def line(run: Run) -> list[str]:
        card = run.card or f"none: {run.gpu_problem}"
        software = [
            run.driver and f"driver for CUDA {run.driver}",
            run.toolkit and f"toolkit {run.toolkit}",
            run.frameworks,
        ]
        when = f"{run.date}, {'quick' if run.quick else 'full'} run"
        namesakes = sum(other.path.name == run.path.name for other in runs)
        file = Code(printable(run.path.name if namesakes == 1 else str(run.path)))
        return [run.label, card, run.cpu, ", ".join(filter(None, software)), when, file]

    heading = ["Run", "Card", "CPU", "Software", "When", "File"]
    return Table(heading, [line(run) for run in runs], figures=False)


def job(runs: list[Run], workload: str, n: int) -> Table:
    """Every method on one workload and size, with the runs side by side."""
    runs = [run for run in runs if run.timed(workload, n)]
    has_limit = any(run.limit(workload, n) for run in runs)

    def cells(run: Run, method: str) -> list[str]:
        row = run.find(workload, method, n)
        spread = units.percent(row.spread) if row else NOTHING
        return [time_of(row), rate_of(row), *[share_of_limit(run, row)] * has_limit, spread]

    heading = per_run(runs, "time", "rate", *["of limit"] * has_limit, "spread")
    lines = [
        [Code(method), *(cell for run in runs for cell in cells(run, method))]
        for method in methods(runs, workload, n)
    ]
    return Table([f"n = {units.count(n)}", *heading], lines)


def against_the_first(runs: list[Run], rows: list[Row]) -> Table:
    """These rows in each run, with their rates as multiples of the first row's."""
    first = rows[0]
    one_job = all((row.workload, row.n) == (first.workload, first.n) for row in rows)

    def cells(run: Run, wanted: Row) -> list[str]:
        row, base = (run.find(each.workload, each.method, each.n) for each in (wanted, first))
        ratio = units.multiple(row.rate / base.rate) if row and base else NOTHING
        return [time_of(row), rate_of(row), ratio]

    corner = f"{first.workload}, n = {units.count(first.n)}" if one_job else "Row"
    lines = [
        [Code(row.method if one_job else row.name), *(c for run in runs for c in cells(run, row))]
        for row in rows
    ]
    return Table([corner, *per_run(runs, "time", "rate", "× first")], lines)


def sweep(run: Run, workload: str) -> Table:
    """The time of a call by size, for each method that ran at a size below the largest."""
    rows = run.timed(workload)
    columns = sizes(rows)

    def cell(method: str, n: int) -> str:
        row = run.find(workload, method, n)
        return marked(units.duration(row.seconds), row) if row else NOTHING

    swept = sorted({row.method for row in rows if row.n < columns[-1]})
    lines = [[Code(method), *(cell(method, n) for n in columns)] for method in swept]
    return Table([f"{run.label}: time at n =", *map(units.count, columns)], lines)


def costs(runs: list[Run], n: int) -> Table:
    """What each way of making n uniform floats costs before its first number."""
    runs = [run for run in runs if run.timed("uniform_f32", n)]
    lines = [
        [Code(method), *(c for run in runs for c in costs_of(run.find("uniform_f32", method, n)))]
        for method in sorted(methods(runs, "uniform_f32", n))
    ]
    costly = [line for line in lines if set(line[1:]) != {NOTHING}]
    return Table([f"n = {units.count(n)}", *per_run(runs, "set-up", "state")], costly)


def calls(runs: list[Run], n: int) -> Table:
    """A first call against a warm one, and against a warm one with its copy to the host."""
    runs = [run for run in runs if run.timed("first_call", n) or run.timed("to_host", n)]

    def cells(run: Run, method: str) -> list[str]:
        return [time_of(run.find(w, method, n)) for w in ("first_call", "uniform_f32", "to_host")]

    names = dict.fromkeys(methods(runs, "first_call", n) + methods(runs, "to_host", n))
    lines = [[Code(name), *(cell for run in runs for cell in cells(run, name))] for name in names]
    return Table([f"n = {units.count(n)}", *per_run(runs, "first call", "warm", "to host")], lines)


def sustained(runs: list[Run]) -> Table:
    """Each sustained row beside the same row in bursts."""

    def cells(run: Run, workload: str, method: str, n: int) -> list[str]:
        burst, steady = (run.find(workload + end, method, n) for end in ("", "_sustained"))
        if not burst or not steady:
            return [NOTHING] * 3
        return [rate_of(burst), rate_of(steady), units.percent(steady.rate / burst.rate)]

    lines = [
        [Code(f"{workload}/{method}"), *(c for r in runs for c in cells(r, workload, method, n))]
        for workload in ("uniform_f32", "normal_f32")
        for n in sizes(row for run in runs for row in run.timed(f"{workload}_sustained"))
        for method in methods(runs, f"{workload}_sustained", n)
    ]
    return Table(["Row", *per_run(runs, "in bursts", "sustained", "share")], lines)


def shards(runs: list[Run]) -> Table:
    """The speed of each shard, as a share of the aligned call's."""
    ends = ("_index_1", "_pointer_1")
    aligned = {
        (row.workload, row.method[: -len(ends[0])], row.n)
        for run in runs
        for row in run.rows.values()
        if row.method.endswith(ends[0])
    }

    def cell(run: Run, workload: str, method: str, n: int, end: str) -> str:
        whole, shard = run.find(workload, method, n), run.find(workload, method + end, n)
        return units.percent(shard.rate / whole.rate) if whole and shard else NOTHING

    lines = [
        [Code("/".join(key[:2])), *(cell(run, *key, end) for run in runs for end in ends)]
        for key in sorted(aligned)
    ]
    return Table(["Row", *per_run(runs, "from index 1", "odd pointer")], lines)


def every_row(run: Run) -> Table:
    def line(row: Row) -> list[str]:
        if not row.rate:
            return [Code(row.name), *[NOTHING] * 6, row.why_skipped]
        speed = [units.duration(row.seconds), units.rate(row.rate), share_of_limit(run, row)]
        note = "L2" if row.fits_l2 else ""
        return [Code(row.name), *speed, *costs_of(row), units.percent(row.spread), note]

    rows = sorted(run.rows.values(), key=lambda row: (row.workload, row.n, -row.rate))
    heading = ["Row", "Time", "Rate", "Of limit", "Set-up", "State", "Spread", "Note"]
    return Table(heading, [line(row) for row in rows])
