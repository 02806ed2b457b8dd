"""Draws ./course try --picture, from the data that runtime/picture.cpp writes."""

from __future__ import annotations

import math
import os
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy
from matplotlib.colors import ListedColormap

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools/figures"))
from figure_style import encoded, in_rows, new_figure

SECTOR = 32
MAP_ROWS, MAP_COLUMNS = 16, 16
LARGEST_SQUARE = 256


@dataclass
class Launch:
    title: str = ""
    widths: list[int] = field(default_factory=list)  # of a 2-D grid and its blocks, in threads
    totals: list[int] = field(default_factory=list)  # stores, sectors and bytes
    writes: list[tuple[int, int, bytes]] = field(default_factory=list)  # offset, thread and value
    stores: list[list[tuple[int, int]]] = field(default_factory=list)  # each lane's offset and size


def read(data: Path) -> Launch:
    launch = Launch()
    for line in data.read_text("utf-8", errors="replace").splitlines():
        name, _, rest = line.partition(" ")
        if name == "title":
            launch.title = rest
            continue
        numbers = [int(word) for word in rest.split()]
        if name == "totals":
            launch.totals = numbers
        elif name == "launch":
            launch.widths = numbers
        elif name == "written":
            launch.writes.append((numbers[0], numbers[1], bytes(numbers[2:])))
        else:
            launch.stores.append(list(zip(numbers[::2], numbers[1::2])))
    return launch


def element_type(writes: list[tuple[int, int, bytes]]) -> Any:
    """A store has a size but no type. Other bits, read as floats, are mostly huge or tiny."""
    size = min(len(value) for _, _, value in writes)
    raw = b"".join(value[:size] for _, _, value in writes)
    for real in (numpy.dtype("f4"), numpy.dtype("f8")):
        if size % real.itemsize == 0:
            with numpy.errstate(invalid="ignore"):
                sizes = numpy.abs(numpy.frombuffer(raw, real))
                sizes = sizes[sizes != 0]
                if numpy.count_nonzero((sizes > 1e-15) & (sizes < 1e15)) >= 0.98 * len(sizes):
                    return real
    return numpy.dtype(f"i{size}" if size in (1, 2, 8) else "i4" if size % 4 == 0 else "u1")


def elements(launch: Launch) -> tuple[int, Any, Any]:
    """The first element that was written, and from there each one's thread and value, or NaN."""
    kind = element_type(launch.writes)
    first = launch.writes[0][0] // kind.itemsize
    threads, values = numpy.full((2, LARGEST_SQUARE**2), numpy.nan)
    end = 0
    for offset, thread, value in launch.writes:
        start, count = offset // kind.itemsize - first, len(value) // kind.itemsize
        if start + count <= len(values):
            end = start + count
            threads[start:end] = thread
            values[start:end] = numpy.frombuffer(value, kind, count)
    return first, threads[:end], values[:end]


def draw_threads(axes: Any, first: int, threads: Any) -> None:
    grid = in_rows(threads[: MAP_ROWS * MAP_COLUMNS], min(MAP_COLUMNS, len(threads)))
    axes.imshow(grid % 8, cmap="Pastel2", vmin=0, vmax=7, aspect="auto", interpolation="nearest")
    size = 9 if numpy.nanmax(grid) < 1000 else 6
    for (row, column), thread in numpy.ndenumerate(grid):
        if not numpy.isnan(thread):
            axes.text(column, row, f"{thread:.0f}", ha="center", va="center", size=size)
    rows = range(0, len(grid), max(len(grid) // 4, 1))
    axes.set_yticks(rows, [f"{first + MAP_COLUMNS * row:,}" for row in rows])
    axes.set(title="Which thread wrote\nwhich element", xticks=[])
    axes.set(ylabel="element", xlabel="each cell holds its thread's number in the grid")


def row_length(launch: Launch, threads: Any) -> int:
    """That of the user's image, for a 2-D launch. Else a power of two, so repeats form stripes."""
    if launch.widths:
        grid, block = launch.widths
        # An image's second row starts with the thread below thread 0, however many stood idle.
        below = numpy.flatnonzero(threads == block)
        return int(below[0]) if len(below) and 0 < below[0] <= grid else grid
    return int(2 ** math.ceil(math.log2(len(threads)) / 2))


def draw_noise(axes: Any, values: Any, side: int) -> None:
    finite = values[numpy.isfinite(values)]
    low, high = numpy.percentile(finite, [0.5, 99.5]) if len(finite) else (0, 1)
    square = in_rows(values, side)
    axes.imshow(square, cmap="gray", vmin=low, vmax=high, aspect="auto", interpolation="nearest")
    axes.set(title="What they wrote,\nas a noise square", facecolor="#fde7d6")
    axes.set(xticks=[], yticks=[], xlabel=f"{len(values):,} values, in rows of {side}")


def draw_sectors(axes: Any, launch: Launch) -> None:
    shares = []
    for store in launch.stores:
        touched = {byte for offset, size in store for byte in range(offset, offset + size)}
        sectors = numpy.unique([byte // SECTOR for byte in touched], return_counts=True)
        shares.append(sectors[1] / SECTOR)
    grid = numpy.full((len(shares), max(32, *map(len, shares))), numpy.nan)
    for row, share in zip(grid, shares):
        row[: len(share)] = share == 1
    colours = ListedColormap(["C1", "C0"])
    axes.pcolormesh(grid, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=1)
    stores, sectors_in_all, size = launch.totals
    axes.set(title="The 32-byte sectors\nof each warp's store", ylabel="store", yticks=[])
    axes.set_ylim(max(len(grid), 8), 0)
    axes.set_xlabel(
        "blue is filled, orange partly wasted\n"
        f"{sectors_in_all / stores:.1f} a store, where {math.ceil(size / stores / SECTOR)} would do"
    )


def save(data: Path, file: Path) -> None:
    launch = read(data)
    first, threads, values = elements(launch)
    figure = new_figure(13, 5)
    figure.suptitle(textwrap.fill(launch.title, 110), parse_math=False)
    who, what, sectors = figure.subplots(1, 3, width_ratios=(4, 3, 3))
    draw_threads(who, first, threads)
    draw_noise(what, values, row_length(launch, threads))
    draw_sectors(sectors, launch)
    part = file.with_name(f"{file.name}.part{os.getpid()}")
    try:
        part.write_bytes(encoded(figure, file.suffix[1:].lower()))
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)
