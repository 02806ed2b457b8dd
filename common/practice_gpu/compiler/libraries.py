"""Puts a line at the start of some functions of libraries, so that they are watched or counted."""

from __future__ import annotations

import re
from typing import Iterator

from declarations import declared, variables_after
from source import Edit, Lacks, Source


def draw(call: str) -> str:
    return f"const practice::Draw practice_draw = practice::{call};"


def set_up(generator: str) -> str:
    return f"practice::set_up(practice::Generator::{generator}, seed, subsequence, offset);"


THREAD = "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x"
# A function's name, the type of its state, and the line. All other draws go through these.
CURAND = [
    ("curand", "curandStateXORWOW_t", draw("xorwow_draw(*state)")),
    ("curand_MRG32k3a", "curandStateMRG32k3a_t", draw("mrg32k3a_draw(*state)")),
    ("curand", "curandStatePhilox4_32_10_t", draw("philox_draw(*state, 1)")),
    ("curand4", "curandStatePhilox4_32_10_t", draw("philox_draw(*state, 4)")),
    ("curand", "curandStateMtgp32_t", draw(f"mtgp32_draw(*state, {THREAD})")),
    ("curand_init", "curandStateXORWOW_t", set_up("xorwow")),
    ("curand_init", "curandStateMRG32k3a_t", set_up("mrg32k3a")),
    ("curand_init", "curandStatePhilox4_32_10_t", set_up("philox")),
    ("__curand_matvec_inplace", "int", "return practice::jump_in_place(vector, matrix);"),
]
# The library's stand-in tells of its words by its own hook.
STAND_IN = [
    ("curand_init", "curandStateXORWOW_t", set_up("jumping_engine")),
    ("curand_init", "curandStateMRG32k3a_t", set_up("jumping_engine")),
    ("curand_init", "curandStatePhilox4_32_10_t", set_up("philox")),
]
# Here kernels take the host's branch of cuRAND's headers, and so read the host's tables.
HOST_TABLE = re.compile(r"int (?=(?:mrg32k3a\w+Host|precalc_xorwow\w+_host)\s*\[)")
# MTGP32 has a barrier on each side of this, but only for a card. It is wrong without them.
MTGP32_ADVANCE = re.compile(r"if \([\w.]+ == 0\)\s*\{\s*state->offset = [^}]*\}")

# cuRAND's Philox, and the library's, which calls itself once for each round.
PHILOX = {
    r"uint4 curand_Philox4x32_10\s*\(\s*uint4 c,[^()]*\)\s*\{": "true",
    r"block\(philox4x32\)\([^()]*\) \{": "Rounds == 1 && !__builtin_is_constant_evaluated()",
}

POLICY = re.compile(r"\((?=\s*const\s+thrust::detail::execution_policy_base<\w+>\s*&\s*(\w+))")
COPY = re.compile(
    r"\b(?:copy|copy_n|two_system_copy|two_system_copy_n|get_value|assign_value|iter_swap)\s*\("
)


def curand_edits(source: Source) -> Iterator[Edit]:
    is_stand_in = "gpurand_kind" in source.code
    if "curandStateMtgp32_t" in source.code and any(
        marker[2].endswith("/curand_mtgp32_kernel.h") for marker in source.markers
    ):
        advances = [
            a for a in MTGP32_ADVANCE.finditer(source.code) if source.in_system_header(a.end())
        ]
        if not advances:
            raise Lacks("a way to run MTGP32 in this version of cuRAND")
        for advance in advances:
            yield from (Edit(place, place, "__syncthreads();") for place in advance.span())
    if not any(marker[2].endswith("/curand_kernel.h") for marker in source.markers):
        return
    for name, state, line in STAND_IN if is_stand_in else CURAND:
        found = re.search(rf"{name}\s*\([^(){{}};]*\b{state}\s*\*\s*\w+\s*\)\s*{{", source.code)
        if not found:
            raise Lacks(f"a way to watch {name} in this version of cuRAND")
        yield Edit(found.end(), found.end(), line)
    for table in HOST_TABLE.finditer(source.code):
        if variables := variables_after(source, table.end()):
            yield declared(source, variables, "table")


def philox_edits(source: Source) -> Iterator[Edit]:
    for heading, condition in PHILOX.items():
        if found := re.search(heading, source.code):
            yield Edit(
                found.end(), found.end(), f"if ({condition}) practice::count_philox_block();"
            )


def thrust_edits(source: Source) -> Iterator[Edit]:
    if "execution_policy_base" not in source.code:
        return
    calls = [(found.end() - 1, "__func__") for found in COPY.finditer(source.code)]
    calls += [(found.start(), f"__func__, {found[1]}") for found in POLICY.finditer(source.code)]
    for start, arguments in dict(calls[::-1]).items():
        if "/thrust/" not in source.file_at(start):
            continue
        end = source.after_group(start)
        body = re.compile(r"\s*\{").match(source.code, end)
        heading = re.split(r"[;{}]", source.code[start - 400 : start])[-1]
        if body and source.in_system_header(start) and "constexpr" not in heading:
            call = f"const practice::ThrustCall practice_call({arguments});"
            yield Edit(body.end(), body.end(), call)
