"""gpurand.torch.Dropout."""

import pickle

import numpy as np
import pytest
from cases import on_gpu

import gpurand

torch = pytest.importorskip("torch", reason="needs PyTorch")
checkpoint = pytest.importorskip("torch.utils.checkpoint").checkpoint

Dropout = gpurand.torch.Dropout
TYPES = [torch.float64, torch.float32, torch.float16, torch.bfloat16]
N = 10_001


def ones(device, dtype=torch.float32):
    return torch.ones(N, dtype=dtype, device=device, requires_grad=True)


def assert_half_dropped(y):
    assert set(y.tolist()) == {0, 2}
    assert (y == 0).sum().item() == pytest.approx(N / 2, abs=5 * 50)


def assert_unrelated(masks):
    for i, one in enumerate(masks):
        assert_half_dropped(one)
        for other in masks[:i]:
            assert_half_dropped(2 * (one == other))


@pytest.mark.parametrize("dtype", TYPES)
def test_the_gradient_has_the_mask_of_its_own_forward_pass(dtype, device):
    w, v, dropout = ones(device, dtype), ones(device, dtype), Dropout(0.5)
    first, second = dropout(w), dropout(v)
    (v + second).sum().backward()
    (w + first).sum().backward()
    assert first.dtype == dtype
    assert_unrelated([first, second])
    assert torch.equal(w.grad, 1 + first) and torch.equal(v.grad, 1 + second)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_seed_gives_the_librarys_mask_on_any_device_and_layout(dtype, device):
    torch.manual_seed(3)
    dropped = gpurand.Position(*torch.randint(2**63 - 1, (2,)).tolist()).bernoulli(0.75, (50, 60))
    x = torch.arange(3000.0).reshape(60, 50).T.to(device, dtype)
    torch.manual_seed(3)
    with torch.device(device):
        y = Dropout(0.75)(x)
    assert torch.equal(y.cpu(), torch.where(torch.tensor(dropped == 1), 0, 4 * x.cpu()))


@pytest.mark.parametrize("dtype", TYPES)
def test_channels_stay_last_and_get_the_same_mask(dtype, device):
    x, results = torch.ones(2, 3, 4, 5, dtype=dtype, device=device), []
    for layout in (torch.contiguous_format, torch.channels_last):
        torch.manual_seed(3)
        results.append(Dropout()(x.contiguous(memory_format=layout)))
        assert results[-1].is_contiguous(memory_format=layout)
    assert torch.equal(*results)
    assert Dropout()(x.mT).is_contiguous()


def test_doubles_are_scaled_as_doubles(device):
    x = torch.full((99,), 0.1, dtype=torch.float64, device=device)
    assert set(Dropout(0.3)(x).tolist()) == {0, 0.1 * (1 / 0.7)}
    assert not Dropout(1)(x * np.inf).any()


@on_gpu
def test_ranks_that_differ_in_the_gpus_seed_get_different_masks(device):
    def mask(gpu_seed):
        torch.manual_seed(3)
        torch.cuda.manual_seed(gpu_seed)
        return Dropout()(ones(device)).cpu()

    assert_unrelated([mask(3), mask(4), mask(5), mask(2**64 - 1)])
    assert torch.equal(mask(4), mask(4))
    assert_gradient_fits(checkpointed, ones(device))
    torch.manual_seed(3)
    assert torch.equal(Dropout()(ones("cpu")), mask(3))


@pytest.mark.parametrize("dtype", TYPES)
def test_the_backward_pass_keeps_16_bytes(dtype, device):
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: saved.append(t.nbytes), lambda t: t):
        y = Dropout()(ones(device, dtype))
    assert saved == []
    kept = torch.utils._pytree.tree_leaves(vars(y.grad_fn))
    assert [each.nbytes for each in kept if torch.is_tensor(each)] == [16]


def test_a_hook_that_compresses_saved_tensors_leaves_the_mask_alone(device):
    x, pack = ones(device), lambda t: (t.bfloat16(), t.dtype)
    with torch.autograd.graph.saved_tensors_hooks(pack, lambda packed: packed[0].to(packed[1])):
        y = Dropout()(x)
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], y)


def test_it_stands_in_for_pytorchs(device):
    x = ones(device)
    assert isinstance(Dropout(), torch.nn.Dropout) and not Dropout().state_dict()
    assert repr(pickle.loads(pickle.dumps(Dropout(0.25)))) == repr(torch.nn.Dropout(0.25))
    assert Dropout().eval()(x) is x and Dropout(0)(x) is x
    assert not Dropout(1)(x * np.inf).any()
    assert Dropout()(x[:0]).shape == (0,) and Dropout()(x[0]).shape == ()
    y = x * 1
    assert Dropout(inplace=True)(y) is y
    assert_half_dropped(y)
    assert torch.equal(torch.autograd.grad(y.sum(), x)[0], y)
    for p in (-0.1, 1.1, np.nan):
        with pytest.raises(ValueError, match="probability"):
            Dropout(p)
    with pytest.raises(TypeError, match="not int64"):
        Dropout()(x.long())


def test_a_gradient_may_be_strided_negated_or_batched(device):
    x = ones(device)
    y, wide = Dropout()(x), torch.rand(N, 2, device=device)
    for upstream in (wide[:, 0], wide[0, 0].expand(N), wide[:, 0].contiguous()._neg_view()):
        assert torch.equal(torch.autograd.grad(y, x, upstream, retain_graph=True)[0], upstream * y)
    assert torch.equal(torch.autograd.grad(y, x, wide.T, is_grads_batched=True)[0], wide.T * y)


def test_a_gradient_has_a_gradient(device):
    x = ones(device)
    y = Dropout()(x)
    (slope,) = torch.autograd.grad((y * y).sum(), x, create_graph=True)
    assert torch.equal(torch.autograd.grad(slope.sum(), x)[0], 2 * y * y)


def squared_twice_dropped(x):
    """Its backward pass needs values from the forward pass, which a checkpoint computes again."""
    return Dropout()(Dropout()(x) ** 2)


def checkpointed(x, use_reentrant=False):
    return checkpoint(squared_twice_dropped, x, use_reentrant=use_reentrant)


def assert_gradient_fits(function, x):
    y = function(x)
    Dropout()(x)  # another draw comes between the two passes
    y.sum().backward()
    assert (y != 0).sum().item() == pytest.approx(N / 4, abs=5 * 44)
    assert torch.equal(x.grad, 2 * y)


@pytest.mark.parametrize("use_reentrant", [False, True])
def test_a_checkpoint_makes_the_same_masks_again(use_reentrant, device):
    assert_gradient_fits(lambda x: checkpointed(x, use_reentrant), ones(device))


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 3, 1, 2), (3, 2, 1, 0)])
def test_the_operator_keeps_pytorchs_rules(order, device):
    x = torch.randn(2, 3, 4, 5, device=device).permute(order).requires_grad_()
    results = torch.library.opcheck(torch.ops.gpurand.dropout, (x, 0.5, torch.tensor([1, 2])))
    assert set(results.values()) == {"SUCCESS"}


def test_it_compiles_to_one_graph(device):
    dropout = Dropout()

    @torch.compile(fullgraph=True)
    def twice(x):
        return dropout(x), dropout(x)

    x = ones(device)
    torch.manual_seed(3)
    masks = [*twice(x), *twice(x)]
    assert_unrelated(masks)
    (masks[0] + 10 * masks[1]).sum().backward()
    assert torch.equal(x.grad, masks[0] + 10 * masks[1])
    torch.manual_seed(3)
    assert torch.equal(twice(x)[1], masks[1])


def test_a_checkpoint_compiles(device):
    assert_gradient_fits(torch.compile(checkpointed, fullgraph=True), ones(device))


@on_gpu
def test_each_replay_of_a_graph_gets_a_new_mask_and_its_gradient(device):
    dropout, graph, cuda_stream = Dropout(), torch.cuda.CUDAGraph(), torch.cuda.Stream()
    with torch.cuda.stream(cuda_stream):
        x = ones(device)
        torch.autograd.grad(dropout(x).sum(), x)
    with torch.cuda.graph(graph, stream=cuda_stream):
        y = dropout(x)
        (gradient,) = torch.autograd.grad(y.sum(), x)

    def replay():
        graph.replay()
        assert torch.equal(gradient, y)
        return y.detach().clone()

    torch.manual_seed(3)
    masks = [replay() for _ in range(3)]
    assert_unrelated(masks)
    torch.manual_seed(3)
    assert torch.equal(replay(), masks[0])


@on_gpu
def test_the_compilers_own_graphs_get_new_masks(device):
    compiled, masks = torch.compile(Dropout(), fullgraph=True, mode="reduce-overhead"), []
    for _ in range(4):
        x = ones(device)
        y = compiled(x)
        masks.append(y.detach().clone())
        y.sum().backward()
        assert torch.equal(x.grad, masks[-1])
    assert_unrelated(masks)
