"""Fills a lesson's table of exercises, between `<!-- exercises -->` and `<!-- /exercises -->`."""

from __future__ import annotations

import re
from pathlib import Path

TABLE = re.compile(r"^(<!-- exercises -->\n).*?^(<!-- /exercises -->)$", re.MULTILINE | re.DOTALL)
KINDS = {"LAB": "lab", "EXTRA": "extra", "CAPSTONE": "capstone"}
HEADING = re.compile(r"# (?P<title>.*)\n\n.*: (?P<minutes>[\w ]+) minutes\.")


def table(lesson: Path) -> str:
    cmake = (lesson / "exercises/CMakeLists.txt").read_text(encoding="utf-8")
    lines = ["| Exercise | Kind | NAME | Minutes |", "|---|---|---|--:|"]
    for name, option in re.findall(r"^course_exercise\((\w+) ?(\w*)", cmake, re.MULTILINE):
        kind = KINDS.get(option, "kernel puzzle" if name.startswith("kernel_") else "repair")
        page = f"exercises/{name}/README.md"
        heading = HEADING.match((lesson / page).read_text(encoding="utf-8"))
        if not heading:
            raise ValueError(f"{lesson / page} must open with its title and its minutes")
        lines.append(f"| [{heading['title']}]({page}) | {kind} | `{name}` | {heading['minutes']} |")
    return "\n".join(lines)


def with_fresh_table(page: Path, text: str) -> str:
    return TABLE.sub(lambda block: f"{block[1]}\n{table(page.parent)}\n\n{block[2]}", text)
