"""Everyday calls on tensors: ours against PyTorch's, and our shards against our plain fill."""

from __future__ import annotations

import math
from functools import partial
from importlib import import_module
from typing import Any, Callable

from rivals import gpt
from rivals import workloads as w
from rivals.calls import Race
from rivals.torch import require_dropout
from rivals.workloads import NORMAL, SMALL, Call, require, require_draws, require_law

torch: Any = import_module("torch")
gpurand: Any = import_module("gpurand")

DEVICE = "cuda"
OURS, THEIRS, BY_HAND, PLAIN = "gpurand_torch", "torch", "torch_by_hand", "gpurand_plain"


def wait() -> None:
    torch.cuda.synchronize()


def names(**others: Any) -> dict[str, Any]:
    return {"torch": torch, "g": gpurand.Generator(w.SEED), **others}


def floats(out: Any, *shape: int) -> Any:
    found = out.dtype, out.device.type, out.shape
    require(found == (torch.float32, DEVICE, shape), "the type, the device and the shape")
    return out


def new_normals() -> Race:
    def check(call: Call) -> None:
        require_draws(lambda: floats(call(), SMALL), SMALL, NORMAL)

    x = torch.empty(SMALL, device=DEVICE)
    statements = {
        OURS: f"g.normal(size={SMALL}, dtype=torch.float32, like=x)",
        THEIRS: f"torch.randn({SMALL}, device=device)",
    }
    return Race(SMALL, statements, names(x=x, device=x.device), check)


def poisson() -> Race:
    def check(call: Call) -> None:
        require(not (call() % 1).any(), "whole numbers")
        require_draws(lambda: (call() - means) / means.sqrt(), SMALL, NORMAL)  # by two moments

    means = torch.linspace(1, 100, SMALL, device=DEVICE)
    statements = {OURS: "g.poisson(means)", THEIRS: "torch.poisson(means)"}
    return Race(SMALL, statements, names(means=means), check)


def broadcast_normals() -> Race:
    def check(call: Call) -> None:
        def standard() -> Any:
            return ((floats(call(), side, side) - loc) / scale).flatten()

        require_draws(standard, side**2, NORMAL)

    side = w.SIDE
    loc = torch.linspace(-100, 100, side, device=DEVICE).unsqueeze(1)
    scale = torch.linspace(0.5, 2, side, device=DEVICE)
    statements = {
        OURS: "g.normal(loc, scale, dtype=torch.float32)",
        THEIRS: "torch.normal(loc, scale)",
        BY_HAND: f"torch.addcmul(loc, scale, torch.randn({side}, {side}, device=device))",
    }
    return Race(side**2, statements, names(loc=loc, scale=scale, device=loc.device), check)


def refilled(t: Any, call: Call) -> Any:
    """Poisoned first, so that a statement can't pass on what its rival wrote."""
    t.fill_(math.nan)
    call()
    return t


def bernoulli() -> Race:
    def check(call: Call) -> None:
        require_draws(partial(refilled, t, call), len(t), w.law_of("bernoulli", len(t)))

    t = torch.empty(w.SIDE**2, device=DEVICE)
    statements = {OURS: f"g.bernoulli({w.RATE}, out=t)", THEIRS: f"t.bernoulli_({w.RATE})"}
    return Race(len(t), statements, names(t=t), check)


def dropout(n: int) -> Race:
    """backward() would also add the gradient to x.grad, which a layer inside a model never does."""

    def check(call: Call) -> None:
        y, (gradient,) = call()
        require_dropout(y.detach(), x.detach())
        require_dropout(gradient, upstream)
        require(torch.equal(y == 0, gradient == 0), "both passes have one mask")
        require(not torch.equal(y, call()[0]), "a second call gives another mask")

    x, upstream = (torch.empty(n, device=DEVICE).uniform_(1, 2) for _ in range(2))
    layers = {"ours": gpurand.torch.Dropout(w.RATE), "theirs": torch.nn.Dropout(w.RATE)}
    text = "(y := {}(x)), torch.autograd.grad(y, x, upstream)"
    statements = {OURS: text.format("ours"), THEIRS: text.format("theirs")}
    return Race(n, statements, names(x=x.requires_grad_(), upstream=upstream, **layers), check, 16)


def training_step() -> Race:
    def check(call: Call) -> None:
        first, *_, last = (call().item() for _ in range(4))
        require(0 < last < first < 2 * math.log(gpt.VOCABULARY), "the loss falls")

    ours, theirs = (gpt.Training(each.Dropout, DEVICE) for each in (gpurand.torch, torch.nn))
    with torch.no_grad():
        require(all(each.loss() != each.loss() for each in (ours, theirs)), "dropout is on")
    statements = {OURS: "ours.step()", THEIRS: "theirs.step()"}
    logit_bytes = 4 * gpt.VOCABULARY
    return Race(
        ours.tokens.numel(), statements, names(ours=ours, theirs=theirs), check, logit_bytes
    )


def tokens() -> Race:
    """Each row has Zipf's probabilities, in an order of its own. The probability of all the tokens
    that are likelier than the chosen one, with half of its own, is then nearly uniform."""
    rows, count = w.TOKENS
    zipf = 1 / torch.arange(1, count + 1, dtype=torch.float64, device=DEVICE)
    zipf /= zipf.sum()
    likelier = zipf.cumsum(0) - zipf / 2
    ranks = torch.rand(rows, count, device=DEVICE).argsort()
    calls = math.ceil(SMALL / rows)

    def check(call: Call) -> None:
        def uniforms() -> Any:
            chosen = torch.stack([call().flatten() for _ in range(calls)], 1)
            require(len(chosen) == rows, "a token for each row")
            require(0 <= chosen.min() and chosen.max() < count, "in range")
            return likelier[ranks.gather(1, chosen)].flatten()

        require_draws(uniforms, rows * calls, w.UNIFORM)

    statements = {
        OURS: f"g.choice({count}, p=p)",
        THEIRS: "torch.multinomial(p, 1)",
        BY_HAND: "(p / torch.empty_like(p).exponential_()).argmax(-1)",
    }
    return Race(rows * count, statements, names(p=zipf.float()[ranks]), check)


def against_plain(text: str, at: Any, part: Any, **others: Any) -> Race:
    """`part` is what the statement must give, made by plain fills alone."""
    t = torch.empty(part.shape, device=DEVICE)
    statements = {OURS: text, PLAIN: "at.normal(out=t)"}

    def check(call: Call) -> None:
        require_law(refilled(t, call).flatten(), NORMAL)

    race = Race(t.numel(), statements, names(at=at, t=t, **others), check)
    require(torch.equal(refilled(t, race.call(OURS)), part), "a part equals that of the whole")
    return race


def shard() -> Race:
    at, (side, columns) = gpurand.Position(w.SEED), w.SHARD
    whole = at.normal(out=torch.empty(side, side, device=DEVICE))
    text = f"at.shard(({side}, {side}), (0, {columns})).normal(out=t)"
    return against_plain(text, at, whole[:, columns : 2 * columns])


def chosen_rows() -> Race:
    at, (count, length) = gpurand.Position(w.SEED), w.SAMPLES
    ids = torch.randint(w.MILLION, (count,), device=DEVICE)
    part = torch.empty(count, length, device=DEVICE)
    for row, number in zip(part, ids.tolist()):
        gpurand.Position(w.SEED, index=number * length).normal(out=row)
    return against_plain("at.rows(ids).normal(out=t)", at, part, ids=ids)


def races() -> list[tuple[str, Callable[[], Race]]]:
    torch.manual_seed(w.SEED)
    return [
        ("call_normal", new_normals),
        ("call_poisson", poisson),
        ("call_broadcast_normal", broadcast_normals),
        ("call_bernoulli", bernoulli),
        ("call_dropout", partial(dropout, SMALL)),
        ("call_dropout", partial(dropout, w.SIDE**2)),
        ("call_tokens", tokens),
        ("call_shard", shard),
        ("call_rows", chosen_rows),
        ("call_gpt2_step", training_step),
    ]
