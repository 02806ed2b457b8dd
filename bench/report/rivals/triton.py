# mypy: ignore-errors
"""Fills of floats in Triton's fastest plain form: four values from each Philox block.

A kernel's annotations are Triton's own, and not types that mypy can read.
"""

import itertools

import triton
import triton.language as tl

COUNTERS_PER_PROGRAM = 512
seeds = itertools.count(1234)  # a fresh one for each call


# Triton would otherwise compile the kernel again for a seed that is a multiple of 16.
@triton.jit(do_not_specialize=["seed"])
def fill_kernel(out, n, seed, NORMAL: tl.constexpr, COUNTERS: tl.constexpr):
    first = tl.program_id(0) * COUNTERS
    lanes = tl.arange(0, COUNTERS)
    if NORMAL:
        a, b, c, d = tl.randn4x(seed, first + lanes)
    else:
        a, b, c, d = tl.rand4x(seed, first + lanes)
    index = 4 * first + lanes  # 32 bits, which hold the benchmark's largest n
    tl.store(out + index, a, mask=index < n)
    tl.store(out + index + COUNTERS, b, mask=index + COUNTERS < n)
    tl.store(out + index + 2 * COUNTERS, c, mask=index + 2 * COUNTERS < n)
    tl.store(out + index + 3 * COUNTERS, d, mask=index + 3 * COUNTERS < n)


def fill(out, normal):
    n = out.numel()
    programs = (n - 1) // (4 * COUNTERS_PER_PROGRAM) + 1
    fill_kernel[(programs,)](out, n, next(seeds), NORMAL=normal, COUNTERS=COUNTERS_PER_PROGRAM)
