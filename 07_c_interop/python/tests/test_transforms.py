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
    assert options.get("randomness") != "different"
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


TRACE, VMAP, CHECKPOINT = "a trace or an export", "vmap", "a checkpoint"
GRAPH = "(?i)graph|trace|unsupported"  # in PyTorch's own words

# Each function is f(x) = x * noise, and x is all ones. So its value and its derivative are both the
# noise. A row has a transform that gives either, and what it must say to a Generator, to a Position
# and to Dropout. None stands for the right result.
TRANSFORMS = {
    "no_grad": (within(torch.no_grad), None, None, None),
    "inference_mode": (within(torch.inference_mode), None, None, None),
    "autocast": (lambda f, x: within(partial(torch.autocast, x.device.type))(f, x), None, None, None),
    "a dispatch mode": (within(partial(FlopCounterMode, display=False)), None, None, None),
    "a default device": (within(partial(torch.device, "meta")), None, None, None),
    "backward": (gradient, None, None, None),
    "forward_ad": (dual, None, None, None),
    "grad": (lambda f, x: func.grad(summed(f))(x), None, None, None),
    "vjp": (lambda f, x: func.vjp(f, x)[1](x)[0], None, None, None),
    "jvp": (lambda f, x: func.jvp(f, (x,), (x,))[1], None, None, None),
    "jacrev": (lambda f, x: func.jacrev(f)(x).diag(), None, None, None),
    "jacfwd": (lambda f, x: func.jacfwd(f, randomness="same")(x).diag(), None, None, None),
    "jvp of grad": (
        lambda f, x: func.jvp(func.grad(lambda y: (f(y) * y).sum() / 2), (x,), (x,))[1], None, None, None),
    "functionalize": (lambda f, x: func.functionalize(f)(x), None, None, None),
    "vmap": (batched, VMAP, None, VMAP),
    "vmap, same": (partial(batched, randomness="same"), None, None, None),
    "vmap of grad": (lambda f, x: batched(func.grad(summed(f)), x, randomness="same"), None, None, None),
    "vmap in chunks": (partial(batched, randomness="same", chunk_size=2), "chunks", None, None),
    "checkpoint": (
        lambda f, x: gradient(partial(checkpoint, f, use_reentrant=False), x), CHECKPOINT, None, None),
    "reentrant checkpoint": (
        lambda f, x: gradient(partial(checkpoint, f, use_reentrant=True), x), CHECKPOINT, None, None),
    "compile": (compiled, None, None, None),
    "compile, backward": (lambda f, x: gradient(partial(compiled, f), x), None, None, None),
    "compile of jvp": (lambda f, x: compiled(lambda y: func.jvp(f, (y,), (y,))[1], x), None, None, None),
    "compile, one graph": (partial(compiled, fullgraph=True), GRAPH, GRAPH, None),
    "jit.trace": (traced(partial(torch.jit.trace, check_trace=False)), TRACE, TRACE, None),
    "symbolic_trace": (traced(lambda m, x: torch.fx.symbolic_trace(m)), TRACE, TRACE, None),
    "make_fx": (traced(lambda m, x: make_fx(m)(x)), TRACE, TRACE, None),
    "make_fx, fake": (traced(lambda m, x: make_fx(m, tracing_mode="fake")(x)), TRACE, TRACE, None),
    "make_fx, early": (traced(lambda m, x: make_fx(m, pre_dispatch=True)(x)), TRACE, TRACE, None),
    "export": (
        traced(lambda m, x: torch.export.export(m, (x,), strict=False).module()), TRACE, TRACE, None),
    "jvp of make_fx": (traced(lambda m, x: partial(dual, make_fx(m)(x))), TRACE, TRACE, None),
}  # fmt: skip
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

    transform, refusal = TRANSFORMS[name][0], TRANSFORMS[name][1 + (source is gpurand.Position)]
    assert_right_or_refused(transform, make_function, refusal, torch.ones(N, device=device))


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
@pytest.mark.parametrize("name", TRANSFORMS)
def test_dropout_is_right_or_refused(name, dtype, device):
    def make_function():
        torch.manual_seed(3)
        return gpurand.torch.Dropout()

    (transform, *_, refusal), x = TRANSFORMS[name], torch.ones(N, dtype=dtype, device=device)
    is_recorded = "compile" in name or (TRANSFORMS[name][1] is TRACE and name != "symbolic_trace")
    if device == "cuda" and is_recorded:  # the key then comes from the GPU's generator
        torch.manual_seed(3)
        expected = torch.ops.gpurand.dropout(x, 0.5, torch.randint(2**63 - 1, (2,), device=device))
        assert torch.equal(transform(make_function(), x), expected)
    else:
        assert_right_or_refused(transform, make_function, refusal, x)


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

    def through_checkpoint(f):
        return gradient(partial(checkpoint, f, use_reentrant=use_reentrant), x)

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
        with pytest.raises(RuntimeError, match=CHECKPOINT):
            through_checkpoint(lambda y, noise=noise: y * noise(y))


def test_an_operator_of_the_users_own_may_draw_in_a_trace():
    g = gpurand.Generator(7)

    @torch.library.custom_op("test::noise", mutates_args=())
    def noise(x: torch.Tensor) -> torch.Tensor:
        return DRAWS["like"](g, x)

    x = torch.ones(N)
    recorded = make_fx(lambda y: noise(y))(x)
    assert torch.equal(recorded(x), DRAWS["like"](gpurand.Position(7, 1), x))
