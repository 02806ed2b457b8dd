#!/usr/bin/env python3
"""Reads an exercise's other_answers.txt: wrong and right answers, as edits of its solution.

As a program, it writes all of them into one source file, each in a namespace of its own, so that
an exercise costs one compilation however many answers it has. COURSE_ANSWER chooses one to run.
"""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from names import Unusable

FILE = "grading/other_answers.txt"
DIRECTIVE = re.compile(r"#(?:include|define) .*\n")


@dataclass
class Answer:
    title: str
    fails: str | None = None  # the claim of the check that must reject it; none for a right one
    edits: list[tuple[list[str], list[str]]] = field(default_factory=list)

    def applied_to(self, text: str) -> str:
        """An edit may name any part of a line, and its spaces match any white space, or none."""
        for old, new in self.edits:
            pattern = r"\s*".join(map(re.escape, " ".join(old).split()))
            pattern = pattern.replace(re.escape("[...]"), "(?s:.*?)")
            places = list(re.finditer(pattern, text))
            if len(places) != 1:
                raise Unusable(f"'{self.title}' finds {len(places)} places for: {' '.join(old)}")
            text = text[: places[0].start()] + "\n".join(new) + text[places[0].end() :]
        return text


def read(folder: Path) -> tuple[list[str], list[Answer]]:
    """The names of the functions that the checker calls, and the answers."""
    entries: list[str] = []
    answers: list[Answer] = []
    last_key = ""
    for number, line in enumerate((folder / FILE).read_text("utf-8").splitlines(), 1):
        key, _, rest = line.partition(" ")
        if key == "entries:":
            entries = rest.split()
        elif key in ("wrong:", "right:"):
            answers.append(Answer(rest))
        elif key == "fails:" and last_key == "wrong:":
            answers[-1].fails = rest
        elif key == "-" and last_key in ("fails:", "right:", "+"):
            answers[-1].edits.append(([rest], []))
        elif (key, last_key) in (("-", "-"), ("+", "-"), ("+", "+")):
            answers[-1].edits[-1][key == "+"].append(rest)
        elif key not in ("", "#"):
            raise Unusable(f"{folder / FILE}:{number}: this line is out of place: {line}")
        last_key = key
    return entries, answers


def forwarder(name: str, solution: str, count: int) -> str:
    """A function with the solution's signature, which calls the chosen answer's."""
    definition = re.search(rf"^\w.*\b{name}\(([^{{]*)\) {{", solution, re.MULTILINE)
    if not definition:
        raise Unusable(f"solution.cu does not define {name}")
    arguments = ", ".join(re.findall(r"(\w+)(?:,|$)", definition[1]))
    functions = ", ".join(f"answer_{i}::{name}" for i in range(count))
    signature = definition[0].replace("__host__ __device__ ", "")  # the checker runs on the host
    return (
        f"{signature}\n  static decltype(&answer_0::{name}) all[] = {{{functions}}};\n"
        f'  return all[std::atoi(std::getenv("COURSE_ANSWER"))]({arguments});\n}}\n'
    )


def combined_source(folder: Path) -> str:
    solution = re.sub(r"//.*", "", (folder / "grading/solution.cu").read_text("utf-8"))
    entries, answers = read(folder)
    texts = [answer.applied_to(solution) for answer in answers]
    directives = dict.fromkeys(DIRECTIVE.findall("".join([solution, *texts])))
    parts = [*directives, "#include <cstdlib>\n"]
    for i, text in enumerate(texts):
        body = DIRECTIVE.sub("", text).replace('extern "C" ', "")  # C names have no namespace
        parts.append(f"// {answers[i].title}\nnamespace answer_{i} {{\n{body}}}\n")
    return "".join(parts + [forwarder(name, solution, len(texts)) for name in entries])


if __name__ == "__main__":
    exercise_folder, output = map(Path, sys.argv[1:])
    try:
        output.write_text(combined_source(exercise_folder), "utf-8")
    except Unusable as problem:
        sys.exit(f"{exercise_folder.name}: {problem}")
