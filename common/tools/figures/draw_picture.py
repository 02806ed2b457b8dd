"""Draws a program's picture, and writes it to standard output.

Each line of standard input is a name and then numbers, or NAME=TEXT. The script defines
`draw(figure, data)`, which gets an empty matplotlib figure in the course's style, and a NumPy array
or a list of texts for each name.
"""

from __future__ import annotations

import argparse
import runpy
import sys
from collections import defaultdict

import numpy
from figure_style import encoded, new_figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script")
    parser.add_argument("format")
    arguments = parser.parse_args()

    values: dict[str, list[str]] = defaultdict(list)
    texts: dict[str, list[str]] = defaultdict(list)
    for line in sys.stdin.read().splitlines():
        name, is_text, text = line.partition("=")
        if is_text:
            texts[name].append(text)
        else:
            name, *numbers = line.split()
            values[name] += numbers
    figure = new_figure()
    data = {name: numpy.array(numbers, dtype=float) for name, numbers in values.items()}
    runpy.run_path(arguments.script)["draw"](figure, {**data, **texts})
    sys.stdout.buffer.write(encoded(figure, arguments.format))


if __name__ == "__main__":
    main()
