"""Refreshes the pages' tables and charts from the runs in bench/results/.

A block lies between the lines `<!-- KIND -->` and `<!-- /KIND -->`, and KINDS lists the kinds.
`results` opens with the names of its rows, each of which must have been recorded:
`<!-- results: uniform_f32/philox/10000 uniform_f32/curand_philox/10000 -->`. `comparison` opens
with a group of verdict.py, and `profile` with its methods. A `chart` has the bars of the first
recorded run that has them all:

    <!-- chart: figures/speeds.svg
    The chart's title
    uniform_f32/cpu_rand/10000000 | the bar's label | an optional link
    -->
    <!-- /chart -->

`rungs` is a table of such rows, each with its share of the limit and its set-up. Any further
columns are copied from the opening:

    <!-- rungs: Rung | Period
    uniform_f32/thrust_leapfrog/268435456 | leapfrog | two billion
    -->
    <!-- /rungs -->

`tally` is one sentence with the first run's wins, ties and losses. `estimate` opens with a line of
`CARD | GB/s` for each card. Those that were recorded give the share that the others are to reach.
"""

from __future__ import annotations

import argparse
import re
import runpy
import sys
from html import escape
from pathlib import Path
from typing import Callable

import charts
import drawing
import profiles
import tables
import verdict
from charts import BarChart
from estimate import estimate
from files import BadInput, replace_file
from markup import Table, markdown_table, markdown_text
from results import RECORDED, Row, Run, printable, recorded_runs

ROOT = Path(__file__).resolve().parents[2]


def table_or_note(table: Table) -> str:
    return markdown_table(table) if table.rows else "These rows are not recorded yet.\n"


def chosen_rows(runs: list[Run], words: str) -> str:
    def named(name: str) -> Row:
        for run in runs:
            if (row := run.rows.get(name)) and row.rate:
                return row
        raise BadInput(f"no recorded run has timed the row '{name}'")

    rows = [named(name) for name in words.split() or [""]]
    text = markdown_table(tables.against_the_first(runs, rows))
    if any(row.on_cpu for row in rows):
        hosts = " and ".join(dict.fromkeys(run.cpu for run in runs))
        text += f"\nThe CPU is that of the card's host: {markdown_text(hosts)}.\n"
    if "(L2)" in text:
        text += "\n(L2) marks a row that fits the card's L2 cache.\n"
    return text


def comparison(runs: list[Run], group: str) -> str:
    if group not in verdict.GROUPS:
        raise BadInput(f"no comparison '{group}'; choose from {', '.join(verdict.GROUPS)}")
    return markdown_table(verdict.comparison(runs, verdict.GROUPS[group]))


def with_scores(runs: list[Run], shown: list[verdict.Job], scored: list[verdict.Job]) -> str:
    scores = "".join(f"- {markdown_text(verdict.score(run, scored))}\n" for run in runs)
    return f"{table_or_note(verdict.comparison(runs, shown))}\n{scores}"


def tally(runs: list[Run], _: str) -> str:
    for run in runs:
        if outcomes := verdict.outcomes_of(run, verdict.ON_GPU):
            card = markdown_text(run.label)
            return f"Of {len(outcomes)} jobs on an {card}, {verdict.in_words(outcomes)}.\n"
    raise BadInput("no recorded run has timed the library and a rival on a GPU")


def against_numpy(runs: list[Run], _: str) -> str:
    jobs = verdict.against_numpy(runs)
    worst = sorted(jobs, key=lambda job: min(filter(None, map(job.ratio, runs))))[:5]
    return with_scores(runs, worst, jobs)


def cells_of(lines: list[str]) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def first_run_with(runs: list[Run], names: list[str]) -> Run:
    for run in runs:
        missing = [name for name in names if name not in run.rows or not run.rows[name].rate]
        if not missing:
            return run
    raise BadInput(f"no recorded run has timed every row of a block, such as '{missing[0]}'")


def parse_chart(runs: list[Run], words: str) -> tuple[str, BarChart, list[str]]:
    """Its file, the chart, and its links."""
    lines = [line.strip() for line in words.splitlines()]
    bars = cells_of(lines[2:])
    if not bars or not lines[0].endswith(".svg") or any(len(bar) not in (2, 3) for bar in bars):
        raise BadInput("a chart needs its .svg file, a title, and lines of 'ROW | label'")
    links = [f"[{markdown_text(bar[1])}]({bar[2]})" for bar in bars if bar[2:]]
    run = first_run_with(runs, [name for name, *_ in bars])
    labelled = [(run.rows[name], label) for name, label, *_ in bars]
    return lines[0], charts.steps(lines[1], run, labelled), links


def chart_block(runs: list[Run], words: str) -> str:
    file, chart, links = parse_chart(runs, words)
    image = f"![{markdown_text(chart.description)}]({file})\n"
    return image + ("\nThe rungs: " + " ·\n".join(links) + "\n" if links else "")


def rungs_block(runs: list[Run], words: str) -> str:
    heading, *rungs = cells_of(words.split("\n"))
    if not rungs or any(len(rung) != 1 + len(heading) for rung in rungs):
        raise BadInput("rungs need their headings, and lines of 'ROW | a cell for each heading'")
    run = first_run_with(runs, [name for name, *_ in rungs])

    def line(name: str, label: str, *others: str) -> list[str]:
        row = run.rows[name]
        return [label, tables.share_of_limit(run, row), tables.costs_of(row)[0], *others]

    heading[1:1] = [f"Of the {run.label}'s limit", "Set-up"]
    return markdown_table(Table(heading, [line(*rung) for rung in rungs], figures=False))


def estimate_block(runs: list[Run], words: str) -> str:
    cards = cells_of(words.split("\n"))
    if not all(len(card) == 2 and re.fullmatch("[1-9][0-9]*", card[1]) for card in cards):
        raise BadInput("an estimate needs lines of 'CARD | its bandwidth in GB/s'")
    return estimate(runs, {name: int(bandwidth) for name, bandwidth in cards})


# Each kind's text, from the recorded runs and what follows the colon in its opening.
KINDS: dict[str, Callable[[list[Run], str], str]] = {
    "cards": lambda runs, _: markdown_table(tables.machines(runs)),
    "verdict": lambda runs, _: f"```text\n{verdict.verdict(runs[0]).text}```\n",
    "headline": lambda runs, _: with_scores(runs, verdict.headline(runs), verdict.ON_GPU),
    "tally": tally,
    "estimate": estimate_block,
    "comparison": comparison,
    "sustained": lambda runs, _: table_or_note(tables.sustained(runs)),
    "shards": lambda runs, _: table_or_note(tables.shards(runs)),
    "parts": lambda runs, _: table_or_note(verdict.cost_of_parts(runs)),
    "numpy": against_numpy,
    "results": chosen_rows,
    "chart": chart_block,
    "rungs": rungs_block,
    "profile": lambda _, words: profiles.table(words.split()),
}

# A fenced block matches first, so that a page can show these comments as an example.
BLOCK = re.compile(
    r"^```.*?^```$"
    rf"|^(?P<opening><!-- (?P<kind>{'|'.join(KINDS)})(?::\s*(?P<words>[^>]*?))?\s+-->) *$"
    r"(?P<rest>(?:(?!<!--).)*^<!-- /(?P=kind) -->)?",
    re.MULTILINE | re.DOTALL,
)


def read_pages(runs: list[Run]) -> tuple[dict[Path, str], dict[Path, BarChart]]:
    """The fresh text of each page that is out of date, and the charts of all pages."""
    stale, all_charts = {}, {ROOT / "docs/headline.svg": charts.headline(runs)}

    def fresh_block(block: re.Match[str]) -> str:
        kind, words = block["kind"], block["words"] or ""
        if not kind:
            return block[0]
        if not block["rest"]:
            raise BadInput(f"{block['opening']} has no <!-- /{kind} --> after it")
        if kind == "chart":
            file, chart, _ = parse_chart(runs, words)
            all_charts[page.parent / file] = chart
        return f"{block['opening']}\n\n{KINDS[kind](runs, words)}\n<!-- /{kind} -->"

    for page in runpy.run_path(str(ROOT / "common/tools/pages/pages.py"))["all_pages"]():
        try:
            text = page.read_text(encoding="utf-8")
            if (fresh := BLOCK.sub(fresh_block, text)) != text:
                stale[page] = fresh
        except (BadInput, OSError, UnicodeDecodeError) as error:
            raise BadInput(f"{page.relative_to(ROOT)}: {error}") from error
    return stale, all_charts


def is_fresh(path: Path, chart: BarChart) -> bool:
    """By its figures, since its bytes change with matplotlib's version."""
    figures = f">{escape(chart.description, quote=False)}<"
    return path.exists() and figures in path.read_text(encoding="utf-8")


def update(check_only: bool) -> int:
    runs = recorded_runs()
    if not runs:
        raise BadInput(f"no recorded runs in '{RECORDED}'")
    stale, all_charts = read_pages(runs)  # all of them first, so that an error changes no page
    if check_only:
        paths = [*stale, *(path for path, each in all_charts.items() if not is_fresh(path, each))]
        for path in paths:
            print(f"{path.relative_to(ROOT)} is stale; run ./course docs", file=sys.stderr)
        return 1 if paths else 0

    drawn = {path: drawing.bar_chart(chart) for path, chart in all_charts.items()}
    stale = read_pages(runs)[0]  # drawing is slow, and a page may have been saved meanwhile
    for path, text in {**stale, **drawn}.items():
        replace_file(path, text)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="only name what is stale")
    try:
        return update(parser.parse_args().check)
    except BadInput as error:
        print(f"docs: {printable(str(error))}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
