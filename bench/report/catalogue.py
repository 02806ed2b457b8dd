"""What the report knows of the benchmark's names. Rows with other names are shown all the same."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import NamedTuple

FILLS = {
    "uniform_f32": "Uniform floats",
    "normal_f32": "Normal floats",
    "uniform_f64": "Uniform doubles",
    "normal_f64": "Normal doubles",
}

# A title, and what one item is.
IN_KERNEL = {
    "pi": (
        "Many draws in one kernel: π",
        "An item is a uniform float, used on the spot. Here curand_ is cuRAND's device API.",
    ),
    "pi_sobol": (
        "Sobol points in one kernel: π",
        "An item is a coordinate, used on the spot. Here curand_ is cuRAND's device API.",
    ),
    "price_paths": (
        "One normal a step: a price's path",
        "An item is a normal float, used on the spot. Here curand_ is cuRAND's device API.",
    ),
    "poisson_small": (
        "Poisson counts of small means in one kernel",
        "An item is a count with a mean near 0.5. Here curand_ is cuRAND's device API.",
    ),
    "mtgp_draws": ("MTGP32 draws", "An item is a word, drawn and not stored."),
    "ising": ("The Ising model", "An item is one site's update."),
    "brownian": (
        "One draw a launch: the Brownian step",
        "An item is one particle's step. curand_philox calls curand_init anew at each step.",
    ),
    "own_loop": (
        "Your own loop on the CPU",
        "An item is a normal double, drawn alone. cpu_std_random is that of <random>.",
    ),
    "dropout_f32": (
        "Dropout",
        "An item is an element. state_pool does less than the others: it only stores zeros.",
    ),
}

# The methods of each lesson, and the rungs from rand() to the limit.
APPROACHES = {
    "01 Thrust's engine, CPU": ("cpu_rand", "cpu_engine", "cpu_openmp"),
    "02 Thrust's engine, GPU": ("thrust_*",),
    "03 cuRAND's host API": ("curand_*", "cpu_curand_*"),
    "04 cuRAND's device API": ("state_*", "device_*"),
    "05 MTGP32": ("mtgp_*",),
    "06 stateless Philox": ("philox", "cpu_philox", "cpu_philox_openmp"),
    "07 the same from C": ("philox_c",),
}
LADDER = {
    "cpu_rand": "rand()",
    "cpu_engine": "an engine of your own",
    "cpu_openmp": "all CPU cores",
    "thrust_discard": "the GPU, a jump for each value",
    "state_per_element": "a cuRAND state for each value",
    "thrust_chunk": "a jump for eight values",
    "curand_xorwow": "cuRAND's default generator",
    "curand_philox": "cuRAND's Philox",
    "thrust_leapfrog": "leapfrog",
    "state_pool": "a pool of states",
    "philox": "no state at all: this library",
    "limit_store": "the memory limit",
}


class Family(NamedTuple):
    name: str
    colour: str  # most are Okabe and Ito's, which colour-blind readers can tell apart
    patterns: tuple[str, ...]


LIBRARY_METHODS = (
    "philox",
    "philox_*",
    "quick_engine*",
    "sobol_*",
    "feistel*",
    "gpurand_*",
    "stand_in*",
)

LIMIT = Family("memory limit", "#222222", ("limit_*",))
CPU = Family("CPU", "#999999", ("cpu_*",))
LIBRARY = Family("gpurand", "#0072b2", LIBRARY_METHODS)
CURAND = Family("cuRAND", "#d55e00", ("curand_*", "per_call_*", "sobol32"))
STATES = Family(
    "cuRAND's device API", "#e69f00", ("state_*", "stored_states", "init_*", "device_*")
)
MTGP = Family("MTGP32", "#009e73", ("mtgp_*",))
THRUST = Family("Thrust's engine", "#cc79a7", ("thrust_*", "minstd"))
FRAMEWORKS = Family(
    "PyTorch, Triton and CuPy", "#56b4e9", ("torch", "torch_by_hand", "triton", "cupy")
)
OTHER = Family("your own", "#5b3a29", ("*",))
FAMILIES = (LIBRARY, CURAND, STATES, MTGP, THRUST, CPU, FRAMEWORKS, LIMIT, OTHER)

# Charted and tabled, but never recommended.
NOT_ADVISED = (
    "limit_*",
    # Thrust's engine and rand() are too weak for a simulation.
    *THRUST.patterns,
    "cpu_rand",
    "cpu_engine",
    "cpu_openmp",
    "cpu_copy_*",
    "curand_xorwow_seeded",  # cuRAND itself warns of this ordering's quality
    "per_call_*",
    # The same numbers as philox, by a teaching step or from another language.
    "philox_per_element",
    "philox_four_at_once",
    "philox_c",
    "gpurand_*",
    "stand_in*",  # the library behind cuRAND's names, for a program that is already written
    # The same calls as philox and cpu_philox, on a shard or in place.
    "*_index_1",
    "*_pointer_1",
    "philox_rows",
    "cpu_philox_in_place",
    "philox_warp_counter",  # its numbers depend on the launch shape
    "*sobol_plain",  # its rival is scrambled
)


def matches(method: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(method, pattern) for pattern in patterns)


def family(method: str) -> Family:
    return next(each for each in FAMILIES if matches(method, each.patterns))


def is_on_cpu(method: str) -> bool:
    return method.startswith("cpu_") or method == "gpurand_numpy"


def is_library(method: str) -> bool:
    return matches(method[len("cpu_") :] if method.startswith("cpu_") else method, LIBRARY_METHODS)


def does_less(workload: str, method: str) -> bool:
    return (workload, method) == ("dropout_f32", "state_pool")  # it only stores zeros


def is_rival(workload: str, method: str) -> bool:
    """Whatever else does the same job, on the GPU or on one CPU core."""
    other_jobs = ("limit_*", "cpu_openmp", "cpu_copy_*")
    return not (is_library(method) or matches(method, other_jobs) or does_less(workload, method))


def is_advisable(workload: str, method: str) -> bool:
    repeats_values = method == "curand_xorwow_dynamic" and "normal" in workload
    return not (matches(method, NOT_ADVISED) or repeats_values or does_less(workload, method))
