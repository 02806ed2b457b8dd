"""Turns __global__, __device__, __shared__ and their like into plain C++."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Iterator

from source import Edit, Source

KEYWORD = re.compile(r"\b__(global|device|host|shared|constant|managed|launch_bounds|noinline)__\b")
TAKE_BRACKETS = {"__attribute__", "alignas", "decltype", "__launch_bounds__", "__typeof__"}
# Two variables are never neighbours, so that an access past the end of one finds no other.
APART = "__attribute__((aligned(65536)))"
# With everything inlined, no unwatched copy of a function can stand in for a watched one.
KERNEL = "__attribute__((flatten, noinline))"


@dataclass
class Variables:
    names: list[tuple[str, int, int]] = field(default_factory=list)
    end: int = 0  # after the semicolon


def variables_after(source: Source, place: int) -> Variables | None:
    """What the declaration declares, or None if that is a function."""
    found, name, last, angles, in_value = Variables(), ("", 0, 0), "", 0, False
    for token, start, end in source.tokens(place):
        if token == ";" or (token == "," and angles == 0 and not in_value):
            found.names.append(name)
            if token == ";":
                found.end = end
                return found
        elif in_value:
            if token == "," and re.match(r"[\s*&]*\w+\s*[,;=[]", source.code[end : end + 200]):
                found.names.append(name)
                in_value = False
        elif token in "<>":
            angles += 1 if token == "<" else -1
        elif angles > 0 or (token == "(" and last in TAKE_BRACKETS):
            pass
        elif token == "operator":
            return None
        elif token == "(":
            inside = source.code[start:end]
            if pointer := re.match(r"\(\s*\*\s*(?:const\s+)?(\w+)\s*[)[]", inside):
                name, in_value = (
                    (pointer[1], start + pointer.start(1), start + pointer.end(1)),
                    True,
                )
            elif not re.match(r"\(\s*-?\d", inside):
                return None
        elif token == "=":
            in_value = True
        elif token.isidentifier() and token not in TAKE_BRACKETS:
            name = token, start, end
        last = token
    return None


def words_around(source: Source, place: int, end: int) -> set[str]:
    before = re.split(r"[;{}]", source.code[max(place - 200, 0) : place])[-1]
    return set(re.findall(r"\w+", before + " " + re.split(r"[=[]", source.code[place:end])[0]))


def dynamic_shared(source: Source, keyword: re.Match[str], variables: Variables) -> Iterator[Edit]:
    """extern __shared__ float name[] becomes a pointer to the launch's shared memory."""
    start = source.code.rfind("extern", 0, variables.names[0][1])
    yield Edit(start, start + len("extern"), "")
    yield Edit(keyword.start(), keyword.end(), "")
    for name, begin, end in variables.names:
        brackets = re.compile(r"\s*\[\s*\]((?:\s*\[[^]]*\])*)").match(source.code, end)
        if not brackets:
            raise source.lacks("an extern __shared__ variable that is no array", begin)
        pointer = f"(*const {name}){brackets[1]} = (decltype({name}))practice::dynamic_shared"
        yield Edit(begin, brackets.end(), pointer.replace("\n", " "))


def declared(source: Source, variables: Variables, space: str) -> Edit:
    """An initialiser runs both inside a function and outside one."""
    calls = (
        f" [[maybe_unused]] const int practice_{start} ="
        f' practice::declare(&{name}, sizeof {name}, "{name}", practice::Space::{space});'
        for name, start, _ in variables.names
    )
    return Edit(variables.end, variables.end, "".join(calls))


def variable_edits(source: Source, keyword: re.Match[str], variables: Variables) -> Iterator[Edit]:
    space, words = keyword[1], words_around(source, keyword.start(), variables.end)
    replacement = ""
    if space == "shared" and "extern" in words:
        yield from dynamic_shared(source, keyword, variables)
        return
    if space == "device" and words & {"__shared__", "__constant__", "__managed__"}:
        pass  # the other keyword says where it lies
    elif source.in_system_header(keyword.start()) and space != "shared":
        if space == "constant":
            yield declared(source, variables, "table")
    elif "template" in words:
        raise source.lacks(f"templates of {keyword[0]} variables", keyword.start())
    elif not words & {"extern", "constexpr"}:
        replacement = f"static {APART}" if space == "shared" and "static" not in words else APART
        yield declared(source, variables, space)
    yield Edit(keyword.start(), keyword.end(), replacement)


def launch_bounds(source: Source, keyword: re.Match[str]) -> Iterator[Edit]:
    _, start, end = next(source.tokens(keyword.end()))
    yield Edit(keyword.start(), end, "")
    if body := source.body_after(end):
        check = f"practice::require_launch_bounds{source.code[start:end]};".replace("\n", " ")
        yield Edit(body[0] + 1, body[0] + 1, check)


def refuse_ptx(source: Source, place: int) -> None:
    if body := source.body_after(place):
        statement = re.compile(r'\b(?:asm|__asm|__asm__)\b[\s\w]*\((?!\s*"")')
        for found in statement.finditer(source.text, *body):
            if source.code[found.start()] not in ' "':
                raise source.lacks("inline PTX", found.start())


def declaration_edits(source: Source) -> Iterator[Edit]:
    for keyword in KEYWORD.finditer(source.code):
        word, start, end = keyword[1], keyword.start(), keyword.end()
        if word == "launch_bounds":
            yield from launch_bounds(source, keyword)
        elif word == "noinline":  # the standard library has the word inside __attribute__
            if source.code[end : end + 80].lstrip()[:1] not in "),]":
                yield Edit(start, end, "")
        elif word not in ("host", "global") and (variables := variables_after(source, end)):
            yield from variable_edits(source, keyword, variables)
        else:
            if word != "host" and source.in_users_file(start):
                refuse_ptx(source, end)
            yield Edit(start, end, KERNEL if word == "global" else "")
