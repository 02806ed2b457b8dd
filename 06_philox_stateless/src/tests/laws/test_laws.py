"""Holds every fill to its exact law at the parameters of rows.py, and rejects near misses.

Usage: test_laws.py cpu|gpu [LOG2_DRAWS]. COURSE_BUILD names the build folder."""

import ctypes
import itertools
import os
import sys
from concurrent.futures import ThreadPoolExecutor

SKIPPED = 77
FALSE_ALARM = 1e-9  # of one test. With under 1,000 of them, a sound library fails once in 10^6.
IN_PRACTICE = os.environ.get("COURSE_GPU") == "practice"
LOG2_DRAWS = {"cpu": 19, "gpu": 15 if IN_PRACTICE else 24}
NEAR_MISS_DRAWS = 2**23  # enough to see a skew of 0.01

os.environ["OMP_NUM_THREADS"] = "1"  # the rows run side by side

import numpy as np  # noqa: E402
from fit import p_values  # noqa: E402
from rows import all_rows  # noqa: E402

where = sys.argv[1]
draws = 2 ** int(sys.argv[2] if sys.argv[2:] else LOG2_DRAWS[where])

doubles, size = np.ctypeslib.ndpointer(float), ctypes.c_size_t
library = ctypes.CDLL(os.path.join(os.environ["COURSE_BUILD"], "tests", "liblaw_draws.so"))
library.name_of_fill.restype = ctypes.c_char_p
library.has_gpu.restype = library.draw.restype = ctypes.c_bool
library.draw.argtypes = [
    ctypes.c_int,
    doubles,
    size,
    ctypes.c_uint64,
    ctypes.c_bool,
    doubles,
    size,
]
if where == "gpu" and not library.has_gpu():
    print("this build needs a card, and there is no usable one")
    sys.exit(1 if os.environ.get("COURSE_REQUIRE_GPU") == "1" else SKIPPED)

names = itertools.takewhile(bool, map(library.name_of_fill, itertools.count()))
numbers = {name.decode().replace("gpurand::", ""): i for i, name in enumerate(names)}
rows = all_rows()
without_rows = set(numbers) - {row.name for row in rows}
assert not without_rows, f"rows.py has no law for {without_rows}"


def faults(stream, row):
    # A near miss needs too many draws for the practice GPU. The test on the CPU has them all.
    near_miss = None if IN_PRACTICE else row.near_miss
    n = max(draws, NEAR_MISS_DRAWS) if near_miss else draws
    parameters, sample = np.array(row.parameters, float), np.empty(n)
    title = f"{row.name}{parameters[:4].tolist()}"
    number = numbers[row.name]
    assert library.draw(number, parameters, len(parameters), stream, where == "gpu", sample, n), (
        title
    )
    for test, p in p_values(sample, row.law).items():
        if not p > FALSE_ALARM:
            yield f"{title} misses its law in {test}: p = {p:.2g}"
    if near_miss:
        sample = near_miss(np.random.default_rng(stream), NEAR_MISS_DRAWS)
        if not min(p_values(sample, row.law).values()) <= FALSE_ALARM:
            yield f"{title} lets the near miss {near_miss.__name__} pass"


with ThreadPoolExecutor(min(16, len(os.sched_getaffinity(0)))) as pool:
    found = sum(pool.map(list, itertools.starmap(faults, enumerate(rows))), [])
print(
    *found,
    f"{len(rows)} rows of {draws:,} draws on the {where.upper()}: {len(found)} faults",
    sep="\n",
)
sys.exit(bool(found))
