"""The workshop's slides are in the site as a page to read, and as decks to present."""

from __future__ import annotations

import html
import re
import subprocess
import tempfile
from pathlib import Path

from mkdocs.exceptions import PluginError

from common.tools.pages.pages import ROOT

SLIDES = ROOT / "docs/workshop/slides.md"
# A timetable's heading, and the name in the command that stands under it.
TIMETABLE = re.compile(
    r"^## (.*)\n(?:(?!## ).*\n)*?\./course slides --timetable (.*)", re.MULTILINE
)


def decks() -> list[tuple[str, str, list[str]]]:
    """Each deck's title, the name of its file, and the options that render it."""
    timetables = TIMETABLE.findall(SLIDES.with_name("timetables.md").read_text(encoding="utf-8"))
    own = [(title, f"deck-{name}.html", ["--timetable", name]) for title, name in timetables]
    return [*own, ("All the slides", "deck.html", [])]


def top_of_page() -> str:
    buttons = " ".join(
        f'<a class="md-button md-button--primary" href="{html.escape(file)}">'
        f"{html.escape(title)}</a>"
        for title, file, _ in decks()
    )
    return (
        "<h1>Slides</h1><p>This page shows all of the workshop's slides, one below the other. "
        'To present them, choose the deck of your <a href="timetables.html">timetable</a>.</p>'
        f"<p>{buttons}</p>"
    )


def rendered(options: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "deck.html")
        command = [SLIDES.with_name("render_slides.sh"), *options, "--out", deck]
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        if result.returncode != 0:
            raise PluginError(" ".join(result.stderr.split()))
        return deck.read_text(encoding="utf-8")


def rendered_decks() -> dict[str, str]:
    """Each deck, under its address in the site."""
    return {f"docs/workshop/{file}": rendered(options) for _, file, options in decks()}
