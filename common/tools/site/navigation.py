"""The order of the pages, which "next" and "previous" follow. Every page gets a place."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from contents import read, source_name, title

from common.tools.pages.pages import ROOT

LESSONS = sorted(ROOT.glob("0[1-9]_*/README.md"))
WORKSHOP = ROOT / "docs/workshop"
# A click on a section's name opens its README. Every other README is listed under its own title.
SECTION_PAGES = {ROOT / "README.md", *LESSONS, WORKSHOP / "README.md"}

# The pages that the first column of a table links to, and the exercises that CMake is told of.
TABLE_ROW = re.compile(r"^\| *\[[^\]]*\]\(([^)#]+)", re.MULTILINE)
EXERCISE = re.compile(r"^course_exercise\((\w+)", re.MULTILINE)


def navigation(pages: list[Path]) -> list[dict[str, Any]]:
    """MkDocs' `nav` setting."""
    left = sorted(pages)

    def take(folder: Path, first: list[str]) -> list[dict[str, str]]:
        """The folder's pages that have no place yet: those named, and then the others."""
        named = [(folder / name).resolve() for name in first]
        chosen = [page for page in dict.fromkeys(named + left) if page in left]
        chosen = [page for page in chosen if folder in page.parents]
        left[:] = [page for page in left if page not in chosen]
        return [{title(page): source_name(page)} for page in chosen]

    left.remove(ROOT / "README.md")
    lessons = []
    for page in LESSONS:
        names = EXERCISE.findall(read(page.parent / "exercises/CMakeLists.txt"))
        exercises = [f"exercises/{name}/README.md" for name in names]
        own_pages = sorted(own.name for own in page.parent.glob("*.md"))
        lessons.append({title(page): take(page.parent, ["README.md", *own_pages, *exercises])})
    teaching = take(WORKSHOP, ["README.md", *TABLE_ROW.findall(read(WORKSHOP / "README.md"))])
    reference = take(ROOT, TABLE_ROW.findall(read(ROOT / "README.md")))
    return [
        {"Start here": source_name(ROOT / "README.md")},
        {"Lessons": lessons},
        {"Reference": reference},
        {"Teaching a workshop": teaching},
    ]
