"""The report: one HTML page that needs no other file, no network and no script."""

from __future__ import annotations

import base64
from html import escape
from pathlib import Path
from typing import Callable

import charts
import tables
import units
import verdict
from catalogue import FAMILIES, FILLS, IN_KERNEL, family
from markup import Table, html_table
from results import Row, Run, sizes
from seeding.pictures import PICTURES, SIDE, WORDS_PER_ROW

try:
    import drawing
except ImportError:  # an installed gpurand_bench runs whichever python3 it finds
    CAN_DRAW = False
else:
    CAN_DRAW = True

NO_CHARTS = "The charts are left out, because matplotlib is not installed."
SIZE_OF_COSTS = 10**7  # the largest at which even a quick run has every generator
PANEL_WIDTH = 5.2  # inches, which the page scales: three fit a laptop's screen, and one a phone's


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>\n"


def part(title: str, introduction: str, body: str) -> str:
    """Nothing, if no run has a row for it."""
    return body and f"<h3>{escape(title)}</h3>\n{introduction and paragraph(introduction)}{body}"


def folded(summary: str, contents: list[Table]) -> str:
    body = "".join(map(html_table, contents))
    state = "" if CAN_DRAW else " open"
    return body and f"<details{state}><summary>{escape(summary)}</summary>\n{body}</details>\n"


def all_sizes(runs: list[Run], *workloads: str) -> list[int]:
    return sizes(row for run in runs for workload in workloads for row in run.timed(workload))


def figure(caption: str, picture: bytes, kind: str, description: str, below: str = "") -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    image = f'<img src="{source}" alt="{escape(description)}">'
    return f"<figure><figcaption>{escape(caption)}</figcaption>{image}{below}</figure>\n"


def bar_figure(caption: str, chart: charts.BarChart, alongside: list[charts.Bar]) -> str:
    svg = drawing.bar_chart(chart, alongside)
    return figure(caption, svg.encode(), "svg+xml", chart.description)


def panels(title: str, figures: str) -> str:
    return figures and f'<h4>{escape(title)}</h4>\n<div class="panels">\n{figures}</div>\n'


def sweeps(runs: list[Run], workload: str) -> str:
    title, figures = "Values a second against size", ""
    chosen = [(run, lines) for run in runs if CAN_DRAW and (lines := charts.sweep(run, workload))]
    for run, lines in chosen:
        svg = drawing.line_chart(lines, [line for _, others in chosen for line in others])
        figures += figure(run.title, svg.encode(), "svg+xml", f"{title}. {run.title}")
    return panels(title, figures)


def bars(
    title: str,
    runs: list[Run],
    workload: str,
    choose: Callable[[list[Row]], list[charts.Bar]],
    of_costs: bool = False,
) -> str:
    """A panel for each run, at its largest size, and on one scale where the sizes agree.
    Costs are shown at SIZE_OF_COSTS if the run has it, and on a logarithmic scale."""
    chosen, figures = [], ""
    for run in runs:
        if CAN_DRAW and (measured := sizes(run.timed(workload))):
            n = SIZE_OF_COSTS if of_costs and SIZE_OF_COSTS in measured else measured[-1]
            if shown := choose(run.timed(workload, n)):
                chosen.append((run, n, shown))
    for run, n, shown in chosen:
        description = f"{title}. {charts.in_words(shown)}."
        chart = charts.BarChart([("", shown)], description, PANEL_WIDTH, logarithmic=of_costs)
        alongside = [bar for _, other_n, others in chosen if other_n == n for bar in others]
        figures += bar_figure(f"{run.title}, n = {units.count(n)}", chart, alongside)
    return panels(f"{title}, on a logarithmic scale" if of_costs else title, figures)


def ladder(runs: list[Run]) -> str:
    for run in runs:
        if CAN_DRAW and (chart := charts.ladder(run)):
            return f'<div class="ladder">{bar_figure(run.title, chart, [])}</div>\n'
    return ""


def one_verdict(run: Run, stand_in: Run | None) -> str:
    result = verdict.verdict(run, stand_in)
    tables_html = "".join(
        f"<h4>{escape(caption)}</h4>\n{html_table(table)}"
        for caption, table in result.tables.items()
    )
    notes = paragraph(" ".join(result.notes))
    return (
        tables_html and f"<h3>{escape(f'{run.label}. {result.title}')}</h3>\n{tables_html}{notes}"
    )


def verdicts(own: list[Run], recorded: list[Run]) -> str:
    """The reader's runs, then the ladder. The recorded cards are folded away if there are any."""
    stand_in = next(iter(recorded), None)
    shown = "".join(one_verdict(run, stand_in) for run in own or recorded[:1])
    rest = "".join(one_verdict(run, None) for run in (recorded if own else recorded[1:]))
    rest = rest and f"<details><summary>The recorded cards</summary>\n{rest}</details>\n"
    closing = paragraph(
        "Speed is not everything: docs/choosing.md says where cuRAND or a CPU is the better "
        "choice. None of these generators is fit for cryptography."
    )
    return (shown or rest) and shown + ladder(own + recorded) + rest + closing


def rivals(runs: list[Run]) -> str:
    def table(jobs: list[verdict.Job]) -> Table:
        raced = [job for job in jobs if any(map(job.ratio, runs))]
        return verdict.comparison([run for run in runs if any(j.ratio(run) for j in raced)], raced)

    body = part("On the GPU", "", html_table(table(verdict.ON_GPU)))
    body += part(
        "On one CPU core",
        "",
        html_table(table(verdict.GROUPS["cpu"] + verdict.GROUPS["numpy_calls"])),
    )
    body += folded("Every distribution against NumPy", [table(verdict.against_numpy(runs))])
    body += folded("Bursts and sustained work", [tables.sustained(runs)])
    body += folded("Shards", [tables.shards(runs), verdict.cost_of_parts(runs)])
    introduction = paragraph(
        "The rival is the fastest other row of the job, whatever its quality. A ratio within "
        f"{verdict.TIE:.0%} of 1 is a tie. A sustained row follows a second of unbroken work."
    )
    return body and introduction + body


def colour_key(runs: list[Run]) -> str:
    shown = {family(row.method) for run in runs for row in run.rows.values()}
    entries = "".join(
        f'<li><span style="background: {each.colour}"></span>{escape(each.name)}</li>'
        for each in FAMILIES
        if each in shown
    )
    return f'<ul class="key">{entries}</ul>\n' if CAN_DRAW else ""


def throughput(runs: list[Run]) -> str:
    parts = ""
    for workload, title in FILLS.items():
        largest = [tables.job(runs, workload, n) for n in all_sizes(runs, workload)[-1:]]
        body = sweeps(runs, workload)
        body += bars("Values a second at the largest size", runs, workload, charts.fill_rates)
        body += folded("Figures", largest + [tables.sweep(run, workload) for run in runs])
        parts += part(title, "", body)
    introduction = paragraph(
        "A generator that is already set up fills an array. The memory limit is the fastest plain "
        "store of the same bytes. A small call on a GPU is nearly all launch, so there the lines "
        "lie together. A hollow point, or (L2), marks a row that fits the card's L2 cache, and so "
        "measures the cache and not the memory. Bars at the same n share a scale. G/s is 10⁹ "
        "items a second."
    )
    return parts and introduction + colour_key(runs) + parts


def costs(runs: list[Run]) -> str:
    measured = all_sizes(runs, "uniform_f32")
    table_sizes = [SIZE_OF_COSTS] if SIZE_OF_COSTS in measured else measured[-1:]
    before = bars("Set-up time", runs, "uniform_f32", charts.setup_times, of_costs=True)
    before += bars(
        "States in device memory", runs, "uniform_f32", charts.state_sizes, of_costs=True
    )
    before += folded("Figures", [tables.costs(runs, n) for n in table_sizes])

    call_sizes = all_sizes(runs, "first_call", "to_host")
    first = bars("Time of a first call", runs, "first_call", charts.times, of_costs=True)
    first += folded("Figures", [tables.calls(runs, n) for n in call_sizes])
    return part(
        "Before the first number", "What a generator of uniform floats costs once.", before
    ) + part(
        "A first call",
        "Allocation, set-up and one fill. The figures set it against a warm call, and against a "
        "warm call with its copy to pinned host memory.",
        first,
    )


def in_kernel(runs: list[Run]) -> str:
    parts = ""
    for workload, (title, item) in IN_KERNEL.items():
        jobs = [tables.job(runs, workload, n) for n in all_sizes(runs, workload)]
        chart = bars("Items a second", runs, workload, charts.rates)
        parts += part(title, item, chart + folded("Figures", jobs))
    return parts


def seeding_pictures() -> str:
    pictures = "".join(
        figure(each.title, each.path.read_bytes(), "png", each.title, paragraph(each.caption))
        for each in PICTURES
    )
    introduction = paragraph(
        "Each pixel is one thread's first draw, from ./course dump. A row shows "
        f"{SIDE} neighbours, and the next row starts {WORDS_PER_ROW:,} threads on. "
        "The upper square is the value, and the lower one its lowest bit. A pattern proves a "
        "fault. Its absence proves nothing: docs/quality.md has the statistical tests."
    )
    return f'{introduction}<div class="pictures">\n{pictures}</div>\n'


def every_row(runs: list[Run]) -> str:
    introduction = paragraph(
        "A time is the median of one call, and the spread is the repetitions' standard deviation "
        "over their mean. docs/benchmark.md explains each name and the method."
    )
    return introduction + "".join(folded(run.title, [tables.every_row(run)]) for run in runs)


def report(own: list[Run], recorded: list[Run]) -> str:
    runs = own + recorded
    sections = [
        ("advice", "Which one should I use?", verdicts(own, recorded)),
        ("runs", "Runs", html_table(tables.machines(runs))),
        ("rivals", "The library against the rest", rivals(runs)),
        ("throughput", "Throughput", throughput(runs)),
        ("costs", "Set-up and state", costs(runs)),
        ("kernels", "Inside a kernel", in_kernel(runs)),
        ("seeding", "Broken seeding", seeding_pictures()),
        ("rows", "Every row", every_row(runs)),
    ]
    sections = [section for section in sections if section[2]]
    links = "".join(f'<a href="#{name}">{title}</a>\n' for name, title, _ in sections)
    body = "".join(
        f'<section id="{name}">\n<h2>{title}</h2>\n{html}</section>\n'
        for name, title, html in sections
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gpurand: random numbers compared</title>
<style>
{Path(__file__).with_name("report.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<h1>Random numbers compared</h1>
<nav>
{links}</nav>
{"" if CAN_DRAW else paragraph(NO_CHARTS)}{body}</body>
</html>
"""
