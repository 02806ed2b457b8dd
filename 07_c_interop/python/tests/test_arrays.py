"""Filling NumPy's arrays, and other arrays through DLPack."""

import array
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from cases import AT, LAWS, OnlyDLPack, assert_same, call

import gpurand


@pytest.mark.parametrize("method, parameters", [*LAWS, ("choice", (9,))])
def test_exactly_the_elements_of_out_are_written(method, parameters):
    expected = call(method, *parameters, size=55)
    guarded = np.full(57, 77, expected.dtype)
    out = guarded[1:-1]
    assert call(method, *parameters, out=out) is out
    assert_same(guarded, np.concatenate([[77], expected, [77]]))


def test_a_fill_makes_no_copy():
    out, strided = np.empty(10**5), np.empty(2 * 10**5)[::2]
    peaks = []
    for target in (out, strided):
        tracemalloc.start()
        AT.normal(0, 1, target.shape, out=target)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[0] < out.nbytes / 10 < peaks[1]


@pytest.mark.parametrize("view", [np.transpose, lambda a: a[::2, 1:], lambda a: a[::-1]])
def test_a_strided_array_is_filled_in_row_major_order(view):
    whole = np.zeros((4, 6))
    out = AT.normal(out=view(whole))
    assert_same(out, AT.normal(size=out.shape))
    assert np.count_nonzero(whole) == out.size


def test_a_misaligned_array_serves_as_output_and_as_parameter():
    odd = np.zeros(81, "uint8")[1:].view("float64")
    assert_same(AT.random(out=odd), AT.random(10))
    assert_same(AT.normal(odd), AT.normal(AT.random(10)))


def test_a_parameter_may_be_out_but_not_overlap_it():
    x = np.arange(10.0)
    expected = AT.normal(x)
    assert_same(AT.normal(x, out=x), expected)
    with pytest.raises(ValueError, match="overlap"):
        AT.normal(x[:-1], out=x[1:])


def test_the_type_is_that_of_out_then_dtype_and_never_that_of_like():
    single = np.empty(3, "float32")
    for size in (None, 3):
        with pytest.raises(TypeError, match="dtype is float64, but out holds float32"):
            AT.normal(size=size, out=single, dtype="float64")
    assert AT.normal(size=2, like=single).dtype == "float64"
    for dtype in ("f4", np.float32, single.dtype):
        assert AT.normal(size=2, dtype=dtype).dtype == "float32"
        assert AT.normal(out=single, dtype=dtype) is single


@pytest.mark.parametrize("method, parameters", [*LAWS, ("choice", (9,)), ("choice", ([1, 2],))])
def test_like_without_a_size_is_refused(method, parameters):
    with pytest.raises(ValueError, match="size=like.shape"):
        call(method, *parameters, like=np.empty(3))
    for options in ({"like": np.empty(3), "size": ()}, {"like": np.empty(())}):
        assert call(method, *parameters, **options) == call(method, *parameters)


def test_an_output_whose_elements_share_their_memory_is_refused():
    row = np.zeros(12)
    for shape, strides in [((3, 4), (0, 8)), ((3, 4), (8, 8)), ((4,), (4,)), ((2, 3), (64, 32))]:
        with pytest.raises(ValueError, match="share their memory"):
            AT.normal(out=np.lib.stride_tricks.as_strided(np.zeros(20), shape, strides))
    interleaved = np.lib.stride_tricks.as_strided(row, (3, 2), (16, 24))
    assert_same(AT.normal(out=interleaved), AT.normal(size=(3, 2)))


def test_a_fill_keeps_a_mask_and_refuses_masked_parameters():
    for step in (1, 2):
        masked = np.ma.array(np.zeros(4), mask=[1, 0, 0, 0])[::step]
        AT.normal(out=masked)
        assert_same(masked.data, AT.normal(size=masked.size))
        assert masked.mask.tolist() == [True] + [False] * (masked.size - 1)
    with pytest.raises(ValueError, match="masked"):
        AT.normal(masked)


def test_a_producer_that_hands_over_a_copy_is_refused():
    class Copies(OnlyDLPack):
        def __dlpack__(self, **options):
            return self.array.copy().__dlpack__(**options)

    class KeepsOneCopy(OnlyDLPack):
        def __dlpack__(self, copy=None, **options):
            if copy is False:
                raise BufferError
            return super().__dlpack__(**options)

    for producer in (Copies, KeepsOneCopy):
        with pytest.raises(ValueError, match="exports a copy"):
            AT.normal(out=producer(np.zeros(4)))


def test_what_cannot_be_filled_is_refused():
    frozen = np.zeros(4)
    frozen.flags.writeable = False
    for error, words, out in [
        (ValueError, "read-only", frozen),
        (TypeError, "not int64", np.zeros(4, "int64")),
        (TypeError, "not complex128", np.zeros(4, complex)),
        (TypeError, "not >f8", np.zeros(4, ">f8")),
        (TypeError, "this list", [0.0] * 4),
        (TypeError, "this bytes", bytes(32)),
        (TypeError, "writable", OnlyDLPack(frozen)),
        (TypeError, "not int32", OnlyDLPack(np.zeros(4, "int32"))),
        (ValueError, "contiguous", OnlyDLPack(np.zeros((2, 2)).T)),
    ]:
        with pytest.raises(error, match=words):
            AT.normal(out=out)
    assert not frozen.any()
    with pytest.raises(ValueError, match="out has shape"):
        AT.normal(size=5, out=np.zeros(4))
    with pytest.raises(TypeError, match="must make an array"):
        AT.normal(size=5, like=OnlyDLPack(np.zeros(4)))


def test_any_dlpack_array_or_buffer_is_filled():
    counts = np.zeros((3, 4), "int64")
    AT.poisson([1, 10, 100, 1000], out=OnlyDLPack(counts[1:]))
    assert_same(counts[1:], AT.poisson([1, 10, 100, 1000], (2, 4)))
    assert not counts[0].any()
    assert list(AT.random(out=array.array("f", [0] * 5))) == AT.random(5, "float32").tolist()


def test_the_package_imports_no_framework_and_has_its_headers_and_types():
    program = "import gpurand, sys; gpurand.Generator(1).random(3); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-B", "-c", program], text=True).split()
    assert "numpy" in modules and not {"torch", "cupy", "scipy"} & set(modules)
    assert Path(gpurand.get_include(), "gpurand/quick_engine.hpp").is_file()
    assert Path(gpurand.__file__).with_name("py.typed").is_file()
    assert not hasattr(gpurand, "tensorflow")
