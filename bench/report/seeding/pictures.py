"""Pictures of sound and broken seeding, drawn from the words of gpurand_dump.

They are the same on every machine, so they are kept here, and a report needs no build.
A test holds them equal to the dump. Run this file to draw them again.
"""

from __future__ import annotations

import argparse
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

SIDE = 96
WORDS_PER_ROW = 4096  # one launch of control_same_stream
GAP = 4
WHITE = 255


class Picture(NamedTuple):
    source: str
    bits: int
    title: str
    caption: str

    @property
    def path(self) -> Path:
        return Path(__file__).resolve().parent / f"{self.source}.png"


PICTURES = [
    Picture("philox", 32, "Sound: Philox", "One seed, and a counter for each value."),
    Picture("state_per_element", 32, "Sound: XORWOW", "One seed, and a subsequence a thread."),
    Picture(
        "control_xorwow_thread_seed",
        32,
        "Broken: XORWOW",
        "The thread's number as its seed. Faint streaks above, and plain stripes below.",
    ),
    Picture(
        "control_minstd_thread_seed",
        31,
        "Broken: Thrust's engine",
        "The thread's number as its seed. The first draws form a ramp.",
    ),
    Picture(
        "control_same_stream",
        32,
        "Broken: Philox",
        "The same stream at every launch of 4,096 threads. Each row repeats the one before.",
    ),
]


def greys(dump: Path, picture: Picture) -> list[list[int]]:
    """A square of the words' top bytes, above a square of their lowest bits."""
    command = [str(dump), picture.source, "--unpacked", "--count", str(SIDE * WORDS_PER_ROW)]
    data = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout
    rows = [struct.unpack_from(f"<{SIDE}I", data, 4 * WORDS_PER_ROW * i) for i in range(SIDE)]
    values = [[word >> (picture.bits - 8) for word in row] for row in rows]
    lowest_bits = [[WHITE * (word & 1) for word in row] for row in rows]
    return values + [[WHITE] * SIDE] * GAP + lowest_bits


def main() -> None:
    import numpy
    from matplotlib.image import imsave

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path, help="build/bin/gpurand_dump")
    dump = parser.parse_args().dump.resolve()
    for picture in PICTURES:
        pixels = numpy.dstack([greys(dump, picture)] * 3).astype(numpy.uint8)
        imsave(picture.path, pixels, metadata={"Software": None})


if __name__ == "__main__":
    main()
