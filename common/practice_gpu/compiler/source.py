"""Finds things in preprocessed C++. It knows brackets, and no more of the language than that."""

from __future__ import annotations

import bisect
import re
from dataclasses import dataclass
from typing import Iterator

LINE_MARKER = re.compile(r'^# (\d+) "(.*)"([ \d]*)$', re.MULTILINE)
# Directives, raw strings, strings and characters. A quote after a digit only groups the digits.
NOT_CODE = re.compile(
    r"""^\#.*|R"(\w*)\((?s:.*?)\)\1"|"(?:\\.|[^"\\\n])*"|(?<![\da-fA-F])'(?:\\.|[^'\\\n])+'""",
    re.MULTILINE,
)
TOKEN = re.compile(r"\w+|::|->|\S")
BRACKET = re.compile(r"[][(){}]")


class Lacks(Exception):
    """The file is good CUDA, but uses something that the practice GPU lacks."""


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    text: str


def is_users(path: str) -> bool:
    """For a file that is no system header. Our library and CCCL keep their PTX to themselves."""
    is_library = "/include/gpurand/" in path or "/include/cccl/" in path
    return not is_library and not path.startswith("<") and not path.endswith("/")


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # The text with its directives and literals blanked out, each to the same length.
        self.code = NOT_CODE.sub(
            lambda found: (" " if found[0][0] == "#" else '"') * len(found[0]), text
        )
        self.markers = list(LINE_MARKER.finditer(text))
        self._marker_ends = [marker.end() for marker in self.markers]

    def _marker_before(self, place: int) -> re.Match[str]:
        return self.markers[bisect.bisect(self._marker_ends, place) - 1]

    def file_at(self, place: int) -> str:
        return self._marker_before(place)[2]

    def line_at(self, place: int) -> int:
        marker = self._marker_before(place)
        return int(marker[1]) + self.text.count("\n", marker.end(), place) - 1

    def in_system_header(self, place: int) -> bool:
        return "3" in self._marker_before(place)[3]

    def in_users_file(self, place: int) -> bool:
        return not self.in_system_header(place) and is_users(self.file_at(place))

    def lacks(self, feature: str, place: int) -> Lacks:
        return Lacks(f"{feature}, which {self.file_at(place)}:{self.line_at(place)} uses")

    def after_group(self, opening: int) -> int:
        """The place after the bracket that closes the one at `opening`."""
        depth = 0
        for bracket in BRACKET.finditer(self.code, opening):
            depth += 1 if bracket[0] in "([{" else -1
            if depth == 0:
                return bracket.end()
        return len(self.code)

    def tokens(self, place: int) -> Iterator[tuple[str, int, int]]:
        """Each with its start and end. A group in brackets is one token: its opening bracket."""
        while token := TOKEN.search(self.code, place):
            place = self.after_group(token.start()) if token[0] in "([{" else token.end()
            yield token[0], token.start(), place

    def body_after(self, place: int) -> tuple[int, int] | None:
        """Of the function whose declaration goes on at `place`, with its braces."""
        in_initialisers, last = False, ""
        for token, start, end in self.tokens(place):
            if token in ";)}":
                return None
            if token == "{" and not (in_initialisers and last not in "({"):
                return start, end
            in_initialisers, last = in_initialisers or token == ":", token
        return None

    def edited(self, edits: list[Edit]) -> str:
        """Each edit keeps the line ends that it covers, so that lines keep their numbers."""
        parts, done = [], 0
        for edit in sorted(edits):
            parts += [self.text[done : edit.start], edit.text]
            if not edit.text.endswith("\n"):
                parts.append("\n" * self.text.count("\n", edit.start, edit.end))
            done = edit.end
        return "".join([*parts, self.text[done:]])
