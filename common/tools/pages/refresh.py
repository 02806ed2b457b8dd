"""Refreshes the quoted code and the tables of exercises in Markdown pages."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from pathlib import Path

from exercise_tables import with_fresh_table
from pages import all_pages
from quotes import with_fresh_quotes


def fresh_text(page: Path) -> str:
    return with_fresh_table(page, with_fresh_quotes(page))


def replace_page(page: Path, text: str) -> None:
    """Whole or not at all, since a full disk must not take the author's own text with it."""
    draft = page.with_name(f"{page.name}.part{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        shutil.copymode(page, draft)
        draft.replace(page)
    finally:
        draft.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="default: every page")
    try:
        fresh = {page: fresh_text(page) for page in parser.parse_args().pages or all_pages()}
    except (OSError, ValueError) as error:
        print(f"docs: {error}", file=sys.stderr)
        sys.exit(2)
    for page, text in fresh.items():
        if text != page.read_text(encoding="utf-8"):
            replace_page(page.resolve(), text)


if __name__ == "__main__":
    main()
