"""CuPy's arrays get NumPy's numbers, and its kernels can use the library's headers."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from cases import (
    AT,
    TOO_LARGE,
    WITH_PARAMETERS,
    WITH_TYPES,
    assert_same,
    call,
    check_bad_weights,
    check_broadcasts,
    check_parts,
    check_too_large,
    check_weights,
    need_gpu,
    varied,
)

import gpurand

cupy = pytest.importorskip("cupy", reason="needs CuPy")

START = gpurand.Position(1234, 5)
N = 100_003
KEEP_BUSY = """extern "C" __global__ void keep_busy() {
  for (const long long start = clock64(); clock64() - start < 500000000;) {}
}"""


@pytest.fixture(autouse=True)
def gpu():
    need_gpu(cupy.cuda.is_available())


@pytest.mark.parametrize("method, parameters, dtype", WITH_TYPES)
def test_an_array_gets_the_bits_of_a_numpy_array(method, parameters, dtype):
    expected = call(method, *parameters, size=N, dtype=dtype)
    guarded = cupy.asarray(np.ones(N + 2, dtype))
    out = guarded[1:-1]
    assert call(method, *parameters, out=out) is out
    one = np.ones(1, dtype)
    assert_same(guarded.get(), np.concatenate([one, expected, one]))
    assert_same(call(method, *parameters, size=N, dtype=dtype, like=out).get(), expected)


@pytest.mark.parametrize("method, parameters", WITH_PARAMETERS)
def test_parameters_may_be_on_the_gpu_or_on_the_host(method, parameters):
    arrays = varied(parameters, 1001)
    copies = [cupy.asarray(array) for array in arrays]
    assert_same(call(method, *copies).get(), call(method, *arrays))
    got = call(method, *arrays, size=(3, 1001), like=copies[0])
    assert_same(got.get(), call(method, *arrays, size=(3, 1001)))


@pytest.mark.parametrize("case", TOO_LARGE)
def test_a_parameter_gives_the_cpus_value_or_marks_it_as_too_large(case):
    check_too_large(*case, cupy.asarray, cupy.asnumpy)


def test_choices_and_sobol_points_are_numpys():
    like, grid, p = cupy.empty(0), np.arange(12.0).reshape(3, 4), [0.5, 0.25, 0.25]
    assert_same(AT.choice(grid, N, p=p, like=like).get(), AT.choice(grid, N, p=p))
    assert_same(START.permutation(cupy.asarray(grid), 1).get(), START.permutation(grid, 1))
    assert_same(gpurand.sobol(999, 7, 1, 5, like=like).get(), gpurand.sobol(999, 7, 1, 5))


@pytest.mark.parametrize("check", [check_weights, check_bad_weights, check_parts, check_broadcasts])
def test_weights_parts_and_broadcasts_give_numpys_values(check):
    check(cupy.asarray, cupy.asnumpy)


def test_a_strided_array_is_filled_and_a_broadcast_one_refused():
    out = cupy.empty((5, 7)).T
    assert_same(AT.normal(out=out).get(), AT.normal(size=(7, 5)))
    with pytest.raises(ValueError, match="share their memory"):
        AT.normal(out=cupy.broadcast_to(out[0], (3, 5)))


def test_a_parameter_of_another_framework_is_refused():
    torch = pytest.importorskip("torch", reason="needs PyTorch")
    need_gpu(torch.cuda.is_available())
    with pytest.raises(TypeError, match="same framework"):
        AT.normal(torch.ones(3, device="cuda"), out=cupy.empty(3))


def test_a_fill_is_queued_in_the_current_cuda_stream_and_does_not_wait():
    keep_busy, means = cupy.RawKernel(KEEP_BUSY, "keep_busy"), np.arange(N, dtype="float64")
    with cupy.cuda.Stream(non_blocking=True) as cuda_stream:
        out = cupy.empty((2, N))
        for _ in range(2):  # in the first round, loading a kernel or taking memory may wait
            cuda_stream.synchronize()
            keep_busy((1,), (1,), ())
            out.fill(np.nan)
            AT.normal(out=out[0])
            AT.normal(means, out=out[1])
            cupy.empty(N).fill(np.nan)  # takes over the memory that the means were in
        assert not cuda_stream.done
        assert_same(out.get(), np.stack([AT.normal(size=N), AT.normal(means)]))


def test_a_raw_kernel_draws_what_a_fill_draws(capsys):
    runpy.run_path(str(Path(__file__).resolve().parents[1] / "raw_kernel.py"))
    assert capsys.readouterr().out == "True\n"
