"""Under each of PyTorch's transforms, a call gives the right result or an error that says why."""

from functools import partial

import pytest

import gpurand

torch = pytest.importorskip("torch", reason="needs PyTorch")

from torch import func  # noqa: E402
from torch.autograd import forward_ad  # noqa: E402
from torch.fx.experimental.proxy_tensor import make_fx  # noqa: E402
from torch.utils.checkpoint import checkpoint  # noqa: E402
from torch.utils.flop_counter import FlopCounterMode  # noqa: E402

pytestmark = [
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
    pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning"),
]
N = 200


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def within(make_context):
    def run(f, x):
        with make_context():
            return f(x)

    return run


def gradient(f, x):
    x = x.clone().requires_grad_()
    f(x).sum().backward()
    return x.grad


def dual(f, x):
    with forward_ad.dual_level():
        return forward_ad.unpack_dual(f(forward_ad.make_dual(x, x))).tangent


def batched(f, x, **options):
    rows = func.vmap(f, **options)(x.expand(3, N))
    assert torch.equal(rows[0], rows[2])
    return rows[0]


def compiled(f, x, **options):
    torch.compiler.reset()
    return torch.compile(f, backend="aot_eager", **options)(x)


def traced(trace):
    def run(f, x):
        recorded = trace(Module(f), x)
        torch.manual_seed(3)
        return recorded(x)

    return run


def summed(f):
    return lambda x: f(x).sum()


def tangent(f, x):
    return func.jvp(f, (x,), (x,))[1]


def checkpointed(f, x, use_reentrant):
    return gradient(partial(checkpoint, f, use_reentrant=use_reentrant), x)


# What a transform must say to a Generator, to a Position and to Dropout. None is the right result.
RIGHT = None, None, None
TRACE = *["a trace or an export|a FunctionalTensor"] * 2, None  # the second in PyTorch 2.5
CHECKPOINT = "a checkpoint", None, None
same = partial(batched, randomness="same")

# Each function is f(x) = x * noise, and x is all ones. So its value and its derivative are both the
# noise, and each of these transforms gives one of them.
TRANSFORMS = {
    "no_grad": (within(torch.no_grad), RIGHT),
    "inference_mode": (within(torch.inference_mode), RIGHT),
    "autocast": (lambda f, x: torch.autocast(x.device.type)(f)(x), RIGHT),
    "a dispatch mode": (within(partial(FlopCounterMode, display=False)), RIGHT),
    "a default device": (within(partial(torch.device, "meta")), RIGHT),
    "backward": (gradient, RIGHT),
    "forward_ad": (dual, RIGHT),
    "grad": (lambda f, x: func.grad(summed(f))(x), RIGHT),
    "vjp": (lambda f, x: func.vjp(f, x)[1](x)[0], RIGHT),
    "jvp": (tangent, RIGHT),
    "jacrev": (lambda f, x: func.jacrev(f)(x).diag(), RIGHT),
    "jacfwd": (lambda f, x: func.jacfwd(f, randomness="same")(x).diag(), RIGHT),
    "jvp of grad": (lambda f, x: tangent(func.grad(lambda y: f(y) @ y / 2), x), RIGHT),
    "functionalize": (lambda f, x: func.functionalize(f)(x), RIGHT),
    "vmap": (batched, ("vmap", None, "vmap")),
    "vmap, same": (same, RIGHT),
    "vmap of grad": (lambda f, x: same(func.grad(summed(f)), x), RIGHT),
    "vmap in chunks": (partial(same, chunk_size=2), ("chunks", None, None)),
    "checkpoint": (partial(checkpointed, use_reentrant=False), CHECKPOINT),
    "reentrant checkpoint": (partial(checkpointed, use_reentrant=True), CHECKPOINT),
    "compile": (compiled, RIGHT),
    "compile, backward": (lambda f, x: gradient(partial(compiled, f), x), RIGHT),
    "compile of jvp": (lambda f, x: compiled(partial(tangent, f), x), RIGHT),
    "compile, one graph": (partial(compiled, fullgraph=True), ("fullgraph=False",) * 2 + (None,)),
    "jit.trace": (traced(partial(torch.jit.trace, check_trace=False)), TRACE),
    "symbolic_trace": (traced(lambda m, x: torch.fx.symbolic_trace(m)), TRACE),
    "make_fx": (traced(lambda m, x: make_fx(m)(x)), TRACE),
    "make_fx, fake": (traced(lambda m, x: make_fx(m, tracing_mode="fake")(x)), TRACE),
    "make_fx, early": (traced(lambda m, x: make_fx(m, pre_dispatch=True)(x)), TRACE),
    "export": (traced(lambda m, x: torch.export.export(m, (x,), strict=False).module()), TRACE),
    "make_fx of jvp": (traced(lambda m, x: make_fx(lambda y: tangent(m, y))(x)), TRACE),
    "linearize": (lambda f, x: func.linearize(f, x)[1](x), (*TRACE[:2], "linearize")),
    "jvp of make_fx": (traced(lambda m, x: partial(dual, make_fx(m)(x))), TRACE),
}
DRAWS = {
    "like": lambda source, x: source.normal(size=N, dtype="float32", like=x),
    "arrays": lambda source, x: source.poisson([9.0] * N, like=x).float(),
    "choice": lambda source, x: source.choice([1.0, 2.0], N, p=[0.25, 0.75], like=x).float(),
}


def assert_right_or_refused(transform, make_function, refusal, x):
    if refusal:
        with pytest.raises(Exception, match=refusal):
            transform(make_function(), x)
    else:
        assert torch.equal(transform(make_function(), x), make_function()(x))


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize("source", [gpurand.Generator, gpurand.Position])
@pytest.mark.parametrize("name", TRANSFORMS)
def test_a_draw_is_right_or_refused(name, source, draw, device):
    def make_function():
        random = source(7)
        return lambda x: x * DRAWS[draw](random, x)

    transform, refusals = TRANSFORMS[name]
    refusal = refusals[source is gpurand.Position]
    assert_right_or_refused(transform, make_function, refusal, torch.ones(N, device=device))


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
@pytest.mark.parametrize("name", TRANSFORMS)
def test_dropout_is_right_or_refused(name, dtype, device):
    def make_function():
        torch.manual_seed(3)
        return gpurand.torch.Dropout()

    (transform, refusals), x = TRANSFORMS[name], torch.ones(N, dtype=dtype, device=device)
    is_recorded = "compile" in name or (refusals is TRACE and name != "symbolic_trace")
    if device == "cuda" and is_recorded:  # the key then comes from the GPU's generator
        torch.manual_seed(3)
        expected = torch.ops.gpurand.dropout(x, 0.5, torch.randint(2**63 - 1, (2,), device=device))
        assert torch.equal(transform(make_function(), x), expected)
    else:
        assert_right_or_refused(transform, make_function, refusals[2], x)


def test_rows_that_must_differ_get_their_own_masks_and_no_draws(device):
    x, dropout = torch.ones(N, 3, device=device, requires_grad=True), gpurand.torch.Dropout()
    different = partial(func.vmap, in_dims=1, out_dims=1, randomness="different")
    torch.manual_seed(3)
    y = different(dropout)(x)
    assert len({tuple(column) for column in y.T.tolist()}) == 3 and set(y.flatten().tolist()) == {
        0,
        2,
    }
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], y)
    torch.manual_seed(3)
    assert torch.equal(different(func.grad(summed(dropout)))(x), y)
    torch.manual_seed(3)
    assert torch.equal(different(lambda _: dropout(x[:, 0]))(x), y)
    for source in (gpurand.Generator(7), gpurand.Position(7)):
        with pytest.raises(RuntimeError, match="every row would get the same"):
            different(partial(DRAWS["like"], source))(x)


def test_a_model_that_fx_has_traced_obeys_eval():
    model = torch.nn.Sequential(gpurand.torch.Dropout()).eval()
    recorded, x = torch.fx.symbolic_trace(model), torch.ones(N)
    assert recorded(x).all() and not recorded.train()(x).all() and recorded.eval()(x).all()
    assert not torch.fx.symbolic_trace(gpurand.torch.Dropout())(x).all()


@pytest.mark.parametrize("name", ["forward_ad", "grad", "jvp", "functionalize", "vmap, same"])
def test_a_tensor_that_is_being_transformed_is_neither_read_nor_filled(name, device):
    at = gpurand.Position(7)
    for call in (at.normal, lambda x: at.normal(out=x * 1)):
        with pytest.raises((RuntimeError, ValueError), match="has a tangent|is transforming"):
            TRANSFORMS[name][0](call, torch.ones(N, device=device))


def test_vmap_follows_the_items_of_a_permutation(device):
    at, x = gpurand.Position(7), torch.arange(12.0, device=device).reshape(3, 4)
    assert torch.equal(func.vmap(at.permutation)(x), at.permutation(x, 1))


def test_compiled_calls_give_eager_modes_values_call_after_call(device):
    def steps(g, x):
        out = g.normal(out=torch.empty_like(x))
        picks = g.choice(N, 5, p=x / x.sum())
        points = gpurand.sobol(N, 1, seed=3, like=x)[:, 0]
        shuffled = g.permutation(g.poisson(x * 9) + g.integers(0, x.long() + 5))
        return out + picks.sum() + points + shuffled + g.next().gamma(x) + g.random()

    torch.compiler.reset()
    fast, ours, eager = torch.compile(steps), gpurand.Generator(7), gpurand.Generator(7)
    for scale in (1.0, 2.0, 3.0):
        x = torch.full((N,), scale, device=device)
        assert torch.allclose(fast(ours, x), steps(eager, x), rtol=1e-6, atol=1e-5)
    assert ours.next_stream == eager.next_stream == 21


@pytest.mark.parametrize("use_reentrant", [False, True])
def test_a_checkpoint_refuses_only_what_it_would_get_wrong(use_reentrant):
    g, x = gpurand.Generator(7), torch.ones(N)

    through_checkpoint = partial(checkpointed, x=x, use_reentrant=use_reentrant)

    def with_hook(y):
        z = y * y
        if z.requires_grad:
            z.register_hook(lambda slope: slope * DRAWS["like"](g, slope))
        return z * 1

    expected = DRAWS["like"](gpurand.Position(7), x)
    assert torch.equal(through_checkpoint(with_hook), 2 * expected)
    assert torch.equal(
        through_checkpoint(lambda y: y * DRAWS["like"](gpurand.Generator(7), y)), expected
    )
    for noise in (
        lambda y: DRAWS["like"](g.next(), y),
        lambda y: DRAWS["like"](gpurand.Generator(), y),
        lambda y: torch.tensor(g.normal(size=N)),
        torch.no_grad()(partial(DRAWS["like"], g)),
    ):
        with pytest.raises(RuntimeError, match="a checkpoint"):
            through_checkpoint(lambda y, noise=noise: y * noise(y))


def test_an_operator_of_the_users_own_may_draw_in_a_trace():
    g = gpurand.Generator(7)

    @torch.library.custom_op("test::noise", mutates_args=())
    def noise(x: torch.Tensor) -> torch.Tensor:
        return DRAWS["like"](g, x)

    x = torch.ones(N)
    recorded = make_fx(lambda y: noise(y))(x)
    assert torch.equal(recorded(x), DRAWS["like"](gpurand.Position(7, 1), x))
