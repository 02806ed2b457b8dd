"""Turns each launch into a call. include/practice/launch.hpp shows the result."""

from __future__ import annotations

import re
from typing import Iterator

from source import Edit, Source

# Some editors put spaces between the brackets, and nvcc accepts that.
OPENING = re.compile(r"<\s*<\s*<")
CLOSING = re.compile(r">\s*>\s*>(?=\s*\()")
BY_POINTER = re.compile(r"\bcudaLaunchKernel(?:_ptsz)?\s*\(")
CAST = re.compile(r"\(\s*(?:const\s+)?void\s*\*\s*\)|\w+_cast\s*<\s*(?:const\s+)?void\s*\*\s*>")
OPENERS = {")": "(", "]": "[", ">": "<"}


def start_of_kernel(code: str, place: int) -> int:
    """Walks back over a name such as space::kernel<float, 4> or table[i]."""

    def skip_spaces(at: int) -> int:
        while code[at - 1].isspace():
            at -= 1
        return at

    while True:
        place = skip_spaces(place)
        closer = code[place - 1]
        if closer in OPENERS:
            depth = 0
            while (depth := depth + {closer: 1, OPENERS[closer]: -1}.get(code[place - 1], 0)) > 0:
                place -= 1
            place -= 1
            if closer != ")":
                continue
        end_of_word = place
        while code[place - 1].isalnum() or code[place - 1] == "_":
            place -= 1
        if code[place:end_of_word] in ("else", "return", "do"):
            return end_of_word
        before = skip_spaces(place)
        joiner = re.search(r"(::|\.|->)$", code[before - 2 : before])
        if not joiner:
            return place
        place = before - len(joiner[0])
        if not re.match(r"[\w>)\]]", code[place - 1]):  # a name that starts with ::
            return place


def launch_edits(source: Source) -> Iterator[Edit]:
    code = source.code
    for opening in OPENING.finditer(code):
        closing = CLOSING.search(code, opening.end())
        if not closing or code[opening.start() - 20 : opening.start()].rstrip().endswith(
            "operator"
        ):
            continue
        start = start_of_kernel(code, opening.start())
        kernel = " ".join(code[start : opening.start()].split())
        call = f"[=](auto&... practice_a) {{ {kernel}(practice_a...); }}"
        pick = f"[&](auto practice_p) -> decltype(practice_p({kernel})) {{ return {{}}; }}"
        yield Edit(start, opening.end(), f' practice::launcher("kernel {kernel}", {call}, {pick}, ')
        yield Edit(closing.start(), closing.end(), ")")

    for found in BY_POINTER.finditer(code):
        if source.in_system_header(found.start()):
            continue
        comma = next(start for token, start, _ in source.tokens(found.end()) if token == ",")
        cast = CAST.search(code, found.end(), comma)
        end = cast.end() if cast else found.end()
        name = re.findall(r"\w+", code[end:comma])[0]
        name = "a kernel" if name == "kernel" else f"kernel {name}"
        yield Edit(found.start(), end, f'practice::launch_kernel("{name}", ')
