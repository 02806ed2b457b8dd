"""Refreshes the pages' tables and charts from the runs in bench/results/."""

from __future__ import annotations

import argparse
import runpy
import sys
from html import escape
from pathlib import Path

import headline
from doc_blocks import charts_of, with_fresh_blocks
from files import replace_file
from page_charts import Chart
from results import RECORDED, BadInput, Run, printable, recorded_runs

ROOT = Path(__file__).resolve().parents[2]
HEADLINE = ROOT / "docs/headline.svg"


def read_pages(runs: list[Run]) -> tuple[dict[Path, str], dict[Path, Chart]]:
    """The fresh text of each page that is out of date, and the charts of all pages."""
    stale, charts = {}, {}
    for page in runpy.run_path(str(ROOT / "common/tools/pages/pages.py"))["all_pages"]():
        try:
            text = page.read_text(encoding="utf-8")
            fresh = with_fresh_blocks(text, runs)
        except (BadInput, OSError, UnicodeDecodeError) as error:
            raise BadInput(f"{page.relative_to(ROOT)}: {error}") from error
        if fresh != text:
            stale[page] = fresh
        charts.update({page.parent / chart.file: chart for chart in charts_of(text, runs)})
    return stale, charts


def is_fresh(chart: Path, description: str) -> bool:
    """By its figures, since its bytes change with matplotlib's version."""
    figures = f">{escape(description, quote=False)}<"
    return chart.exists() and figures in chart.read_text(encoding="utf-8")


def update(check_only: bool) -> int:
    runs = recorded_runs()
    if not runs:
        raise BadInput(f"no recorded runs in '{RECORDED}'")
    stale, charts = read_pages(runs)  # all of them first, so that an error changes no page
    if check_only:
        descriptions = {path: chart.description for path, chart in charts.items()}
        descriptions[HEADLINE] = headline.description(runs)
        paths = [*stale, *(path for path, text in descriptions.items() if not is_fresh(path, text))]
        for path in paths:
            print(f"{path.relative_to(ROOT)} is stale; run ./course docs", file=sys.stderr)
        return 1 if paths else 0

    try:
        import headline_chart
        import page_chart_drawing
    except ImportError:
        print("The charts are left as they are: matplotlib is not installed.", file=sys.stderr)
    else:
        drawn = {path: page_chart_drawing.draw(chart) for path, chart in charts.items()}
        drawn[HEADLINE] = headline_chart.draw(runs)
        stale = {**read_pages(runs)[0], **drawn}  # drawing is slow, and a page may have been saved
    for path, text in stale.items():
        replace_file(path, text)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only name what is stale")
    try:
        return update(parser.parse_args().check)
    except BadInput as error:
        print(f"docs: {printable(str(error))}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
