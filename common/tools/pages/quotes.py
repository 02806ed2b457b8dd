"""Fills the code quotations of Markdown pages from the real files.

A page says `<!-- quote: FILE#NAME -->` before a fenced block. The block gets the lines of FILE
between the comments `[NAME]` and `[/NAME]`, or without #NAME the whole file. To quote less, and put
no comment in FILE, add `from "WORDS" to "WORDS"`, which name the first line and the last.
Without `to`, the quotation runs to the end.
"""

from __future__ import annotations

import re
import textwrap
from pathlib import Path

QUOTE = re.compile(
    r"^(?P<opening><!-- quote: (?P<file>[^#\s]+)(?:#(?P<name>\S+))?"
    r'(?: from "(?P<first>[^"]+)"(?: to "(?P<last>[^"]+)")?)? -->\s*^```\w*\n).*?^```$',
    re.MULTILINE | re.DOTALL,
)
MARKER = re.compile(r"\s*(?://|#|!|/\*) \[(/?[\w-]+)\](?: \*/)?\s*")


def region(source: Path, name: str | None) -> str:
    lines = source.read_text(encoding="utf-8").splitlines(keepends=True)
    markers = {m[1]: i for i, line in enumerate(lines) if (m := MARKER.fullmatch(line))}
    if name is not None:
        if name not in markers or f"/{name}" not in markers:
            raise ValueError(f"{source} has no region [{name}] ... [/{name}]")
        lines = lines[markers[name] : markers[f"/{name}"]]
    return textwrap.dedent("".join(line for line in lines if not MARKER.fullmatch(line)))


def quoted(source: Path, quote: re.Match[str]) -> str:
    text = region(source, quote["name"])
    if quote["first"] is None:
        return text
    last = re.escape(quote["last"]) + r".*\n" if quote["last"] else r"\Z"
    lines = re.search(rf"^(?=.*{re.escape(quote['first'])})(?s:.*?){last}", text, re.MULTILINE)
    if not lines:
        raise ValueError(f"{source} has no lines for {quote['opening'].splitlines()[0]}")
    return textwrap.dedent(lines[0])


def with_fresh_quotes(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    fresh, count = QUOTE.subn(
        lambda quote: f"{quote['opening']}{quoted(page.parent / quote['file'], quote)}```", text
    )
    if count != len(re.findall(r"^<!-- quote:", text, re.MULTILINE)):
        raise ValueError(f"{page} has a quote comment without a fenced block after it")
    return fresh
