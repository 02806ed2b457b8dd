"""Compares a run's rows, and says what follows: first the library against the best of everything
else, then which method to use for each job. The terminal, the report and the docs show the same."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

import units
from catalogue import (
    APPROACHES,
    FILLS,
    FRAMEWORKS,
    OTHER,
    family,
    is_advisable,
    is_library,
    is_on_cpu,
    is_rival,
    matches,
)
from markup import Code, Table, text_table
from results import Row, Run, fastest, sizes
from rivals.workloads import (
    BATCH,
    CACHED,
    LARGE,
    MEDIUM,
    MILLION,
    PERMUTATION_SIZE,
    SAMPLES,
    SHARD,
    SIDE,
    SMALL,
    TOKENS,
)
from tables import NOTHING, costs_of, per_run, share_of_limit, time_of

TIE = 0.03  # rows this close may change places on another card, or with another toolkit
NOT_RECORDED = "not recorded"
PI_DRAWS, PRICE_STEPS = 419_430_400, 1_048_576_000

NAMES = "Methods that start with philox, cpu_philox or quick_engine are this library, gpurand."
WEAK = "The engine of lessons 01 and 02 is too weak for a simulation, so it is never advised."
QUICK = "This quick run is rough. At its small sizes, the fixed cost of a call counts too."


class Job(NamedTuple):
    title: str
    workload: str
    method: str = "philox"
    n: int = LARGE
    rivals: tuple[str, ...] = ("*",)

    def ours(self, run: Run) -> Row | None:
        return run.find(self.workload, self.method, self.n)

    def rival(self, run: Run) -> Row | None:
        """The fastest on the same processor, whatever its quality."""
        return fastest(
            row
            for row in run.timed(self.workload, self.n)
            if is_rival(row.workload, row.method)
            and row.on_cpu == is_on_cpu(self.method)
            and matches(row.method, self.rivals)
        )

    def ratio(self, run: Run) -> float | None:
        ours, rival = self.ours(run), self.rival(run)
        return ours.rate / rival.rate if ours and rival else None


def outcome(ratio: float) -> str:
    """By the ratio as it is printed, so that one figure never has two names."""
    lead = round(ratio - 1, 2)
    return "tie" if abs(lead) <= TIE else "win" if lead > 0 else "loss"


def judged(ratio: float) -> str:
    return f"{units.multiple(ratio)}, {outcome(ratio)}"


def and_sustained(job: Job) -> list[Job]:
    return [job, Job(f"{job.title}, sustained", f"{job.workload}_sustained", job.method)]


FLOATS = [
    Job("uniform float", "uniform_f32"),
    Job("normal float", "normal_f32"),
    Job("fast normal float", "normal_f32", "philox_fast"),
]
DOUBLES = [Job("uniform double", "uniform_f64"), Job("normal double", "normal_f64")]
BULK = [*(each for job in FLOATS for each in and_sustained(job)), *DOUBLES]
MANY_DRAWS = [
    Job("many uniforms in a kernel", "pi", "quick_engine", PI_DRAWS),
    Job("many normals in a kernel", "price_paths", "quick_engine", PRICE_STEPS),
]
GROUPS = {
    "fills": [
        *BULK,
        Job("1,000 uniform floats", "uniform_f32", n=1000),
        Job("dropout", "dropout_f32"),
    ],
    "kernels": [
        *MANY_DRAWS,
        Job("many fast normals in a kernel", "price_paths", "quick_engine_fast", PRICE_STEPS),
        Job("Sobol points in a kernel", "pi_sobol", "sobol_axis", 2**30),
        Job("Poisson counts of small means in a kernel", "poisson_small", "quick_engine"),
        Job("one draw a launch", "brownian", n=MEDIUM),
    ],
    "distributions": [
        Job("exponential", "exponential_f32"),
        Job("log-normal", "log_normal_f32"),
        Job("normal as bfloat16", "normal_bf16"),
        Job("truncated normal", "truncated_normal_f32"),
        Job("gamma", "gamma_f32"),
        Job("Poisson, from a table", "poisson_u32", "philox_table"),
        Job("Poisson, with no table", "poisson_u32"),
        Job("Poisson, a mean for each element", "poisson_mixed"),
        Job("binomial", "binomial_u32"),
        Job("choice by weights", "choice_u32"),
        Job("scrambled Sobol points", "sobol_f32", "sobol_owen"),
        Job("permutation of 10⁸", "permutation", "feistel", PERMUTATION_SIZE),
    ],
    "stand_in": [
        Job(f"stand-in: {title}", workload, method, n, (rivals,))
        for title, workload, method, n, rivals in (
            ("uniform floats", "uniform_f32", "stand_in", LARGE, "curand_*"),
            ("normal floats", "normal_f32", "stand_in", LARGE, "curand_*"),
            ("Poisson counts", "poisson_u32", "stand_in", LARGE, "curand_*"),
            ("uniforms in a kernel", "pi", "stand_in", PI_DRAWS, "curand_*"),
            ("normals in a kernel", "price_paths", "stand_in", PRICE_STEPS, "curand_*"),
            ("Philox's uniforms in a kernel", "pi", "stand_in_philox", PI_DRAWS, "curand_philox"),
        )
    ],
    "python": [
        Job(f"{title} from Python", "normal_f32", "gpurand_torch", n, FRAMEWORKS.patterns)
        for title, n in (("normal floats", LARGE), ("1,000 normal floats", 1000))
    ],
    "torch_calls": [
        Job(f"PyTorch: {title}", f"call_{workload}", "gpurand_torch", n, FRAMEWORKS.patterns)
        for title, workload, n in (
            ("1,000 normals in a new tensor", "normal", SMALL),
            ("1,000 Poisson counts of many means", "poisson", SMALL),
            ("2²⁴ normals, broadcast parameters", "broadcast_normal", SIDE**2),
            ("2²⁴ Bernoullis as floats", "bernoulli", SIDE**2),
            ("dropout and back, 1,000 floats", "dropout", SMALL),
            ("dropout and back, 2²⁴ floats", "dropout", SIDE**2),
            ("a training step of GPT-2", "gpt2_step", prod(BATCH)),
            ("a token from each of 64 rows", "tokens", prod(TOKENS)),
        )
    ],
}
ON_GPU = [job for jobs in GROUPS.values() for job in jobs]
GROUPS["cpu"] = [
    Job(f"{units.count(n)} {title.lower()}", workload, "cpu_philox", n)
    for workload, title in FILLS.items()
    for n in (CACHED, MEDIUM)
]
GROUPS["numpy_calls"] = [
    Job(f"NumPy: {title}", f"call_{workload}", "gpurand_numpy", n, ("cpu_numpy",))
    for title, workload, n in (
        ("one uniform", "random", 1),
        ("one normal", "normal", 1),
        ("one integer", "integers", 1),
        ("1,000 uniforms", "random", SMALL),
        ("1,000 integers", "integers", SMALL),
        ("1,000 choices", "choice", SMALL),
        ("10⁶ integers", "integers", MILLION),
    )
]
# These have no rival, so they are never a win or a loss.
PARTS = [
    Job(title, workload, "gpurand_torch", prod(shape), ("gpurand_plain",))
    for title, workload, shape in (
        ("shard: 1,024 columns of 8,192 × 8,192", "call_shard", SHARD),
        ("rows: 256 scattered rows of 12,288", "call_rows", SAMPLES),
    )
]


def against_numpy(runs: list[Run]) -> list[Job]:
    """Each of the library's rows on one core for which NumPy has one too."""
    jobs = {
        Job(Code(f"{row.workload}/{row.method}"), row.workload, row.method, CACHED, ("cpu_numpy",))
        for run in runs
        for row in run.rows.values()
        if row.on_one_core and is_library(row.method)
    }
    return sorted(job for job in jobs if any(job.ratio(run) for run in runs))


def headline(runs: list[Run]) -> list[Job]:
    """The main jobs, and every other job on a GPU that the library does not win."""

    def is_won(job: Job) -> bool:
        return all(outcome(ratio) == "win" for run in runs if (ratio := job.ratio(run)))

    return [job for job in ON_GPU if job in BULK + MANY_DRAWS or not is_won(job)]


def comparison(runs: list[Run], jobs: list[Job]) -> Table:
    def cells(run: Run, job: Job) -> list[str]:
        ours, rival, ratio = job.ours(run), job.rival(run), job.ratio(run)
        result = judged(ratio) if ratio else ""
        rate = units.rate(ours.rate) if ours else NOT_RECORDED
        return [rate, Code(rival.method) if rival else NOT_RECORDED if ours else "", result]

    lines = [[job.title, *(cell for run in runs for cell in cells(run, job))] for job in jobs]
    return Table(["Job", *per_run(runs, "gpurand", "fastest rival", "ratio")], lines)


def everyday_calls(run: Run) -> Table:
    """In times, since a user waits for a call and not for its items."""
    lines = []
    for job in GROUPS["numpy_calls"] + GROUPS["torch_calls"]:
        if (rival := job.rival(run)) and (ratio := job.ratio(run)):
            times = time_of(job.ours(run)), Code(rival.method), time_of(rival)
            lines.append([job.title, *times, judged(ratio)])
    return Table(["Call", "gpurand", "Fastest rival", "Its time", "Our speed"], lines)


def cost_of_parts(runs: list[Run]) -> Table:
    """Python's shard and rows, each beside a plain fill of the same tensor."""
    runs = [run for run in runs if any(job.ours(run) for job in PARTS)]

    def cells(run: Run, job: Job) -> list[str]:
        part, plain = job.ours(run), run.find(job.workload, job.rivals[0], job.n)
        share = units.percent(part.rate / plain.rate) if part and plain else NOTHING
        return [time_of(part), time_of(plain), share]

    lines = [[job.title, *(c for run in runs for c in cells(run, job))] for job in PARTS if runs]
    return Table(["Part", *per_run(runs, "time", "plain fill", "share of its speed")], lines)


def outcomes_of(run: Run, jobs: list[Job]) -> list[str]:
    return [outcome(ratio) for job in jobs if (ratio := job.ratio(run))]


def in_words(outcomes: list[str]) -> str:
    wins, ties, losses = map(outcomes.count, ("win", "tie", "loss"))
    return f"the library wins {wins}, ties {ties} and loses {losses}"


def score(run: Run, jobs: list[Job]) -> str:
    """Such as "H100: of 12 jobs, the library wins 9, ties 2 and loses 1."."""
    outcomes = outcomes_of(run, jobs)
    if not outcomes:
        return f"{run.label}: {NOT_RECORDED}."
    return f"{run.label}: of {len(outcomes)} jobs, {in_words(outcomes)}."


class Advice(NamedTuple):
    method: str
    reason: str
    caveat: str = ""


def candidates(run: Run, workload: str, n: int | None = None) -> list[Row]:
    return [row for row in run.timed(workload, n) if is_advisable(workload, row.method)]


def caveat_of(best: Row, rows: list[Row]) -> str:
    if best.method in ("philox_fast", "quick_engine_fast"):
        portable = best.method[: -len("_fast")]
        return f"The last digits of {best.method} depend on the card. Those of {portable} don't."
    if family(best.method) is OTHER:
        return f"The speed of {best.method} says nothing of its quality."
    if best.on_cpu and not any(row.method == "cpu_onemkl" for row in rows):
        return "On an Intel CPU, oneMKL can be as fast or faster. This run did not time it."
    return ""


def winner(rows: list[Row]) -> Advice | None:
    """The fastest at the largest size. A tie goes to the library, and within it to the form whose
    numbers are the same on every machine."""
    measured = sizes(rows)
    if not measured:
        return None
    rows = [row for row in rows if row.n == measured[-1]]
    top = max(row.rate for row in rows)
    level = [row for row in rows if outcome(row.rate / top) == "tie"]
    best = max(level, key=lambda r: (is_library(r.method), "_fast" not in r.method, r.rate))

    others = [row for row in rows if row is not best]
    opposed = [row for row in others if is_library(row.method) != is_library(best.method)]
    # The rivals on a CPU have one thread, so all cores are set against one core of the same code.
    other = fastest(opposed if opposed and not best.method.endswith("_openmp") else others)
    if not other:
        against = "with no rival in this run"
    elif outcome(best.rate / other.rate) == "win":
        against = f"{units.multiple(best.rate / other.rate)} {other.method}"
    else:
        against = f"level with {other.method}"
    size = f" at {units.count(best.n)}" if measured[1:] else ""
    return Advice(best.method, f"{units.rate(best.rate)}{size}, {against}", caveat_of(best, rows))


def fastest_at(run: Run, workload: str) -> Advice | None:
    """Without a GPU, only a fill is a job that has several methods."""
    return winner([row for row in candidates(run, workload) if workload in FILLS or not row.on_cpu])


def on_one_core(run: Run, workload: str) -> Advice | None:
    return winner([row for row in candidates(run, workload) if row.on_one_core])


def cpu_against(run: Run, gpu_workload: str) -> Advice | None:
    """Who wins at which size: a CPU's fill of uniform floats, or this workload on the GPU."""
    races = []
    for n in sizes(run.timed(gpu_workload)):
        cpu = fastest(row for row in candidates(run, "uniform_f32", n) if row.on_cpu)
        on_gpu = [row for row in candidates(run, gpu_workload, n) if not row.on_cpu]
        if cpu and (gpu := fastest(on_gpu)):
            races.append((cpu, gpu, on_gpu))
    if not races:
        return None

    cpu_wins = [i for i, (cpu, gpu, _) in enumerate(races) if cpu.rate > gpu.rate]
    if not cpu_wins:
        _, gpu, on_gpu = races[0]
        method = (winner(on_gpu) or gpu).method
        return Advice(method, f"the GPU wins from the smallest size, {units.count(gpu.n)}")
    last = cpu_wins[-1]
    cpu = races[last][0]
    reason = f"the CPU {'wins up to' if len(cpu_wins) == last + 1 else 'last wins at'} "
    reason += units.count(cpu.n)
    if last + 1 < len(races):
        reason += f", the GPU from {units.count(races[last + 1][1].n)}"
    return Advice(cpu.method, reason)


def all_advice(run: Run) -> dict[str, Advice]:
    """By job. The other distributions share an entry, but for those that the library loses."""
    given = {
        **{f"An array of {title.lower()}": fastest_at(run, w) for w, title in FILLS.items()},
        "A small array": cpu_against(run, "uniform_f32"),
        "Numbers that the host uses": cpu_against(run, "to_host"),
        "A first call, with set-up": fastest_at(run, "first_call"),
        "Many uniforms in a kernel": fastest_at(run, "pi"),
        "Many normals in a kernel": fastest_at(run, "price_paths"),
        "One draw a launch": fastest_at(run, "brownian"),
        "Dropout": fastest_at(run, "dropout_f32"),
        "Uniforms on one CPU core": on_one_core(run, "uniform_f32"),
        "Normals on one CPU core": on_one_core(run, "normal_f32"),
    }
    raced = sorted({job.workload for job in GROUPS["distributions"] if job.ratio(run)})
    others = {each: advice for each in raced if (advice := fastest_at(run, each))}
    lost = {each: advice for each, advice in others.items() if not is_library(advice.method)}
    if won := len(others) - len(lost):
        reason = f"first or level in {won} of the {len(others)} that have a rival"
        given["Other distributions"] = Advice("the library", reason)
    return {job: advice for job, advice in {**given, **lost}.items() if advice}


def best_fill(run: Run, patterns: tuple[str, ...]) -> Row | None:
    """The fastest fill of uniform floats at the largest size, and on the GPU if one ran there."""
    rows = [row for row in run.timed("uniform_f32") if matches(row.method, patterns)]
    return max(rows, key=lambda row: (not row.on_cpu, row.n, row.rate), default=None)


def approaches(run: Run, stand_in: Run | None) -> Table:
    """Without a GPU, a recorded card stands beside the run."""

    def line(approach: str, patterns: tuple[str, ...]) -> list[str]:
        row = best_fill(run, patterns)
        if row:
            cells = [Code(row.method), units.count(row.n), units.rate(row.rate)]
        else:
            on_cpu_too = any(pattern.startswith("cpu_") for pattern in patterns)
            cells = ["not run" if run.card or on_cpu_too else "needs a GPU", NOTHING, NOTHING]
        if run.card:
            cells += [share_of_limit(run, row), *costs_of(row if row and row.state_bytes else None)]
        elif stand_in:
            recorded = best_fill(stand_in, patterns)
            cells.append(units.rate(recorded.rate) if recorded else NOTHING)
        return [approach, *cells]

    extra = ["Of limit", "Set-up", "State"] if run.card else [stand_in.label] if stand_in else []
    any_ran = any(best_fill(run, patterns) for patterns in APPROACHES.values())
    lines = [line(*each) for each in APPROACHES.items()] if any_ran else []
    return Table(["Lesson", "Its fastest method", "Values", "Rate", *extra], lines)


class Verdict(NamedTuple):
    title: str
    tables: dict[str, Table]  # by caption
    notes: list[str]

    @property
    def text(self) -> str:
        tables = [f"{caption}:\n{text_table(table)}" for caption, table in self.tables.items()]
        notes = self.notes if tables else ["None of this run's rows is a candidate for a job."]
        return "\n".join([f"{self.title}\n", *tables, *notes, ""])


def verdict(run: Run, stand_in: Run | None = None) -> Verdict:
    given = all_advice(run)
    lines = [[job, Code(advice.method), advice.reason] for job, advice in given.items()]
    tables = {
        "The seven approaches, filling an array with uniform floats": approaches(run, stand_in),
        "Which to use": Table(["Job", "Use", "Why"], lines, figures=False),
        "Python, as people call it": everyday_calls(run),
        "What a part of an array costs in Python": cost_of_parts([run]),
    }
    caveats = dict.fromkeys(advice.caveat for advice in given.values() if advice.caveat)
    where = run.card or f"{run.cpu or 'a CPU'}, with no GPU"
    return Verdict(
        f"The verdict on {where}",
        {caption: table for caption, table in tables.items() if table.rows},
        [NAMES, *caveats, *[QUICK] * run.quick, WEAK, "G/s is 10⁹ values a second."],
    )
