"""PyTorch's tensors get NumPy's numbers, on the CPU and on a GPU."""

import ctypes
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from cases import (
    AT,
    LAWS,
    TOO_LARGE,
    WITH_PARAMETERS,
    WITH_TYPES,
    OnlyDLPack,
    assert_same,
    call,
    check_bad_weights,
    check_broadcasts,
    check_parts,
    check_too_large,
    check_weights,
    on_gpu,
    varied,
    weight_rows,
)

import gpurand

torch = pytest.importorskip("torch", reason="needs PyTorch")

A_WHILE = 500_000_000  # clock cycles, for which a CUDA stream is kept busy
START = gpurand.Position(1234, 5)
N = 100_003


def assert_holds(tensor, expected, device):
    assert tensor.device.type == device
    assert_same(tensor.detach().cpu().numpy(), expected)


@pytest.mark.parametrize("method, parameters, dtype", WITH_TYPES)
def test_a_tensor_gets_the_bits_of_a_numpy_array(method, parameters, dtype, device):
    expected = call(method, *parameters, size=N, dtype=dtype)
    guarded = torch.ones(N + 2, dtype=getattr(torch, dtype), device=device)
    out = guarded[1:-1]
    assert call(method, *parameters, out=out) is out
    assert_holds(out, expected, device)
    assert guarded[0] == guarded[-1] == 1
    assert_holds(call(method, *parameters, size=N, dtype=out.dtype, like=out), expected, device)


def test_bfloat16_is_the_same_on_each_device(device):
    got = AT.normal(2, 1, out=torch.empty(N, dtype=torch.bfloat16, device=device))
    assert torch.equal(got.cpu(), AT.normal(2, 1, N, dtype="bfloat16", like=torch.empty(0)))
    assert got.float().mean().item() == pytest.approx(2, abs=0.02)
    assert_holds(AT.normal(got), AT.normal(got.cpu().float().numpy()), device)


@pytest.mark.parametrize("method, parameters", WITH_PARAMETERS)
def test_parameters_may_be_tensors_or_host_arrays(method, parameters, device):
    arrays = varied(parameters, 1001)
    tensors = [torch.tensor(array, device=device) for array in arrays]
    assert_holds(call(method, *tensors), call(method, *arrays), device)
    expected = call(method, *arrays, size=(3, 1001))
    assert_holds(call(method, *arrays, size=(3, 1001), like=tensors[0]), expected, device)
    assert_holds(call(method, tensors[0], *arrays[1:], size=(3, 1001)), expected, device)
    firsts = [tensor[0] for tensor in tensors]
    assert_holds(call(method, *firsts, size=5), call(method, *parameters, size=5), device)


def test_choices_and_sobol_points_are_numpys(device):
    like, grid, p = torch.empty(0, device=device), np.arange(12.0).reshape(3, 4), [0.5, 0.25, 0.25]
    items = torch.tensor(grid, device=device)
    for dtype in ("int64", "int32"):
        expected = AT.choice(3, N, p=p, dtype=dtype)
        assert_holds(AT.choice(3, N, p=p, dtype=dtype, like=like), expected, device)
        expected = START.permutation(N, dtype=dtype)
        assert_holds(START.permutation(N, dtype=dtype, like=like), expected, device)
    assert_holds(AT.choice(3, 9, p=torch.tensor(p, device=device)), AT.choice(3, 9, p=p), device)
    assert_holds(AT.choice(grid, (2, 5), like=like), AT.choice(grid, (2, 5)), device)
    assert_holds(AT.choice(items), AT.choice(grid), device)
    assert_holds(START.permutation(items, 1, out=items), START.permutation(grid, 1), device)
    assert_holds(gpurand.sobol(999, 7, 1, 5, like=like), gpurand.sobol(999, 7, 1, 5), device)


@pytest.mark.parametrize("check", [check_weights, check_parts, check_broadcasts])
def test_weights_parts_and_broadcasts_give_numpys_values(check, device):
    check(partial(torch.tensor, device=device), lambda tensor: tensor.cpu().numpy())


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_values_of_16_bits_stay_within_their_bounds(dtype, device):
    out = torch.empty(N, dtype=dtype, device=device)
    for low, high in [(-0.04, 0.04), (0.1, 0.101), (3, np.inf)]:
        values = AT.truncated_normal(0, 0.02, low, high, out=out).double()
        assert low <= values.min() and values.max() <= high
        assert torch.equal(out.cpu(), AT.truncated_normal(0, 0.02, low, high, out=out.cpu() * 0))
    with pytest.raises(ValueError, match="truncated"):
        AT.truncated_normal(0, 1, 1.0001, 1.0002, out=out)
    for scale in (1e-6, 1e4):
        AT.exponential(scale, out=out)
        assert out.min() > 0 and out.isfinite().all()
        assert out.double().mean().item() == pytest.approx(scale, rel=0.02)


@pytest.mark.parametrize("dtype", ["int64", "uint16", "uint32"])
def test_shuffle_moves_a_tensors_rows(dtype, device):
    grid = np.arange(40, dtype=dtype).reshape(20, 2)
    with torch.inference_mode():
        x = torch.tensor(grid, device=device)
    START.shuffle(x)
    assert_holds(x, START.permutation(grid), device)


def test_host_arrays_may_have_types_that_pytorch_lacks(device):
    like, highs, means = torch.empty(0, device=device), [2**64, 5], np.ones(3, np.longdouble)
    assert_holds(AT.integers(highs, dtype="u8", like=like), AT.integers(highs, dtype="u8"), device)
    assert_holds(AT.normal(means, means[0], like=like), AT.normal(1, 1, 3), device)


def test_strided_empty_and_scalar_tensors_are_filled(device):
    whole = torch.zeros(2, 3, 4, 5, device=device)
    channels_last = whole.to(memory_format=torch.channels_last)
    for out in (whole[:, 1], whole.mT, channels_last, whole[:0], whole[0, 0, 0, 0]):
        assert_holds(AT.normal(out=out), AT.normal(size=out.shape, dtype="float32"), device)
    negated = torch.zeros(1, dtype=torch.complex64, device=device).conj().imag
    assert AT.random(out=negated).item() == AT.random(dtype="float32")


def test_what_cannot_be_filled_is_refused(device):
    x = torch.zeros(4, device=device)
    for error, words, out in [
        (ValueError, "gradient", x.clone().requires_grad_()),
        (ValueError, "share their memory", x.expand(3, 4)),
        (ValueError, "dense", x.to_sparse()),
        (ValueError, "share their memory", x.unfold(0, 2, 1)),
        (TypeError, "not int64", x.long()),
    ]:
        with pytest.raises(error, match=words):
            AT.normal(out=out)
    with pytest.raises(ValueError, match="gradient"):
        AT.normal(x.clone().requires_grad_())
    for scale in (-1, [1, 1, -1, 1], torch.tensor(-1.0)):
        with pytest.raises(ValueError, match="deviation"):
            AT.normal(x + 1, scale, out=x)
    assert not x.any()


def test_a_tensor_without_memory_of_its_own_is_refused(device):
    freed = torch.ones(8, device=device)[4:]
    freed.untyped_storage().resize_(0)
    with torch._subclasses.FakeTensorMode() as mode:
        fake = mode.from_tensor(torch.ones(4, device=device))
    for words, tensor in [("Fake", fake), ("freed", freed)]:
        for options in ({"out": tensor}, {"loc": tensor}):
            with pytest.raises((TypeError, ValueError), match=words):
                AT.normal(**options)


def test_a_subclass_and_a_lazy_copy_are_filled(device):
    class Own(torch.Tensor):
        pass

    original = torch.zeros(4, device=device)
    for out in (original.clone().as_subclass(Own), torch._lazy_clone(original)):
        assert_holds(AT.normal(out=out), AT.normal(size=4, dtype="float32"), device)
    assert not original.any()


def test_on_the_meta_device_a_call_is_checked_and_nothing_happens():
    g, meta = gpurand.Generator(1), torch.empty(3, 4, device="meta")
    for method, parameters in [*LAWS, ("choice", (9,)), ("choice", ([1.0, 2.0],))]:
        out = call(method, *parameters, size=(3, 4), like=meta, source=g)
        assert out.is_meta and out.shape == (3, 4)
        for view in (out, out.T):
            assert call(method, *parameters, out=view, source=g) is view
    made = g.poisson(meta, dtype="int32"), g.permutation(meta), g.normal([1, 2], like=meta)
    made += (
        g.choice(4, p=meta),
        g.choice(4, (3, 2), False, meta),
        AT.shard(9, 1).random(2, like=meta),
    )
    assert all(tensor.is_meta for tensor in (*made, gpurand.sobol(3, 4, out=meta)))
    assert g.next_stream == 0
    with pytest.raises(ValueError, match="deviation"):
        g.normal(0, -1, out=meta)
    with pytest.raises(ValueError, match="meta device"):
        g.normal(meta, out=torch.empty(3, 4))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_a_choice_takes_a_softmax_of_16_bits(dtype, device):
    p = torch.tensor([0.0, 0.0, 0.0, -np.inf], dtype=dtype, device=device).softmax(0)
    assert_holds(AT.choice(4, 99, p=p), AT.choice(4, 99, p=[1 / 3] * 3 + [0]), device)
    with pytest.raises(ValueError, match="sum to 1"):
        AT.choice(4, p=2 * p)


def test_flushing_subnormals_changes_no_value():
    def draws():
        return AT.gamma(0.01, 1, N, dtype="float32"), AT.normal(0, 1e-41, N, dtype="float32")

    expected = draws()
    assert torch.set_flush_denormal(True)
    try:
        got, is_still_set = draws(), np.float32(1e-30) * np.float32(1e-10) == 0
    finally:
        torch.set_flush_denormal(False)
    assert is_still_set
    assert_same(np.stack(got), np.stack(expected))


@pytest.mark.parametrize("modules", ["gpurand, torch", "torch, gpurand"])
def test_torch_loads_a_saved_generator(modules, tmp_path):
    saved = [gpurand.Generator(2**64 - 1, 3), AT]
    torch.save(saved, tmp_path / "saved")
    program = f"import {modules}; print(torch.load('saved', weights_only=True))"
    printed = subprocess.check_output([sys.executable, "-Bc", program], cwd=tmp_path, text=True)
    assert printed == f"{saved}\n"


def test_autograd_notices_a_fill_of_what_it_has_saved(device):
    weight = torch.nn.Parameter(torch.ones(4, device=device))
    loss = (weight * weight).sum()
    with torch.no_grad():
        assert_holds(AT.normal(out=weight), AT.normal(size=4, dtype="float32"), device)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with torch.inference_mode():
        assert AT.random(out=torch.zeros(4, device=device)).all()


def test_a_tensor_is_filled_through_dlpack_too(device):
    out = torch.zeros(N, device=device)
    AT.normal(out=OnlyDLPack(out))
    assert_holds(out, AT.normal(size=N, dtype="float32"), device)


def test_the_first_program_prints_what_its_page_shows(device):
    package = Path(__file__).resolve().parents[1]
    # As a script, since Python then looks for the package in the script's own folder first.
    printed = subprocess.check_output([sys.executable, "-B", package / "first.py"], text=True)
    assert printed.endswith("True\n")
    for page in "docs/python.md", "07_c_interop/README.md":
        assert printed in (package.parents[1] / page).read_text()


@on_gpu
def test_a_fill_is_queued_in_the_current_cuda_stream_and_does_not_wait(device):
    out, means = torch.zeros(4, N, device=device), np.arange(N, dtype="float32")
    cuda_stream = torch.cuda.Stream()

    def fill():
        out.fill_(np.nan)
        AT.normal(out=out[0])
        AT.normal(means, out=out[1])
        AT.normal(torch.arange(N, device=device), out=out[2])
        gpurand.sobol(N, 1, out=out[3, :, None])
        torch.full((N,), np.nan, device=device)  # takes over memory that parameters were in

    torch.cuda.synchronize()
    with torch.cuda.stream(cuda_stream):
        fill()  # loading a kernel, or taking memory from the driver, may wait
        cuda_stream.synchronize()
        torch.cuda._sleep(A_WHILE)
        fill()
    assert not cuda_stream.query()
    cuda_stream.synchronize()
    shifted, points = AT.normal(means, dtype="float32"), gpurand.sobol(N, 1, dtype="float32")[:, 0]
    expected = [AT.normal(size=N, dtype="float32"), shifted, shifted, points]
    assert_holds(out, np.stack(expected), device)


@on_gpu
def test_weights_ids_and_small_host_arrays_make_no_call_wait(device):
    p, ids = torch.tensor(weight_rows((8, 1000)), device=device), np.arange(8)

    def draw():
        rows = AT.rows(ids.copy())
        return rows.choice(1000, p=p), rows.choice(1000, (8, 3), False, p), AT.choice(p[0], p=p)

    expected = draw()
    torch.cuda.synchronize()
    torch.cuda._sleep(A_WHILE)
    got = draw()
    assert not torch.cuda.current_stream().query()
    assert all(map(torch.equal, got, expected))


@on_gpu
def test_a_bad_row_of_weights_on_the_gpu_is_marked(device):
    check_bad_weights(partial(torch.tensor, device=device), lambda tensor: tensor.cpu().numpy())


@on_gpu
def test_a_parameter_of_another_cuda_stream_outlives_the_kernel(device):
    means, cuda_stream = torch.ones(N, device=device), torch.cuda.Stream()
    out = AT.normal(means, dtype="float32")
    torch.cuda.synchronize()
    with torch.cuda.stream(cuda_stream):
        torch.cuda._sleep(A_WHILE)
        AT.normal(means, out=out)
    del means
    litter = [torch.full((N,), np.nan, device=device) for _ in range(20)]
    torch.cuda.synchronize()
    assert litter[0].isnan().all()
    assert_holds(out, AT.normal(1, 1, N, dtype="float32"), device)


@on_gpu
def test_a_fill_allocates_nothing(device):
    out, means = torch.empty(N, dtype=torch.int64, device=device), torch.ones(N).double().cuda()
    singles = means.float()
    before = torch.cuda.memory_stats()["allocation.all.allocated"]
    AT.poisson(means, out=out)
    AT.normal(out=means)
    AT.poisson(singles[:7], out=out[:700].view(100, 7))
    AT.shard((N, 9), (0, 1)).normal(out=singles[:800].view(100, 8))
    AT.rows(out[:100]).normal(out=singles[:800].view(100, 8))
    START.permutation(N, out=out)
    assert torch.cuda.memory_stats()["allocation.all.allocated"] == before


@on_gpu
def test_a_new_thread_can_fill_and_is_left_without_a_context(device):
    out = torch.empty(N, device=device)
    driver, context = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(1)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(2):
            pool.submit(gpurand.Generator(1234, 5).random, out=out.zero_()).result()
        assert pool.submit(driver.cuCtxGetCurrent, ctypes.byref(context)).result() == 0
    assert context.value is None
    assert_holds(out, START.random(N, "float32"), device)


@on_gpu
def test_a_bad_element_on_the_gpu_gives_nan_and_another_device_is_refused(device):
    shapes = torch.tensor([1.0, -1.0], device=device)
    assert AT.gamma(shapes).isnan().tolist() == [False, True]
    for out in (np.empty(2), torch.empty(2)):
        with pytest.raises(ValueError, match="on GPU 0, but the result is on the CPU"):
            AT.gamma(shapes, out=out)


@on_gpu
@pytest.mark.parametrize("case", TOO_LARGE)
def test_a_parameter_gives_the_cpus_value_or_marks_it_as_too_large(case, device):
    check_too_large(*case, lambda a: torch.tensor(a, device=device), lambda t: t.cpu().numpy())


@pytest.mark.parametrize("case", TOO_LARGE)
def test_so_does_a_cpu_tensor_that_poses_as_unreadable(case, monkeypatch):
    for module in (gpurand._counts, gpurand._draw, gpurand._parameters):
        monkeypatch.setattr(module, "is_on_gpu", torch.is_tensor)
    check_too_large(*case, torch.tensor, torch.Tensor.numpy)


@on_gpu
def test_equal_bounds_on_the_gpu_give_that_bound(device):
    ends = torch.tensor([2.0, -3.0], device=device)
    for dtype in (torch.float32, torch.bfloat16):
        assert AT.uniform(ends, ends, dtype=dtype).tolist() == [2, -3]
        assert AT.uniform(2, 2, 2, dtype=dtype, like=ends).tolist() == [2, 2]


@on_gpu
def test_a_graph_keeps_the_host_arrays_that_it_reads(device):
    out, graph, means = torch.zeros(N, device=device), torch.cuda.CUDAGraph(), np.ones(N, "float32")
    AT.normal(means, out=out)
    torch.cuda.synchronize()
    with torch.cuda.graph(graph):
        AT.normal(means, out=out)
    litter = [torch.full((N,), np.nan).pin_memory() for _ in range(5)]
    graph.replay()
    assert litter[0].isnan().all()
    assert_holds(out, AT.normal(means, dtype="float32"), device)


@on_gpu
def test_a_graph_may_hold_a_position_but_not_a_generator(device):
    out, graph, g = torch.zeros(N, device=device), torch.cuda.CUDAGraph(), gpurand.Generator(1)
    with torch.cuda.graph(graph):
        AT.random(out=out)
        with pytest.raises(RuntimeError, match="every replay"):
            g.random(out=out)
    graph.replay()
    assert_holds(out, AT.random(N, "float32"), device)
    assert g.next_stream == 0
