"""The distributions' methods behave as NumPy's do, and give the library's numbers."""

import ctypes as c
import inspect
import os
from math import inf, nan

import numpy as np
import pytest
from cases import (
    AT,
    BAD,
    LAWS,
    REALS,
    WITH_PARAMETERS,
    WITH_TYPES,
    assert_same,
    call,
    check_broadcasts,
    varied,
)

import gpurand
from gpurand._draw import FILLS

NUMPY = np.random.default_rng(0)
IN_NUMPY = [law for law in LAWS if hasattr(NUMPY, law[0])]
IN_C = {"uniform": "uniform_each", "normal": "normal_each", "lognormal": "log_normal"}


def struct(*values):
    fields = [(f"field{i}", type(value)) for i, value in enumerate(values)]
    return type("Struct", (c.Structure,), {"_fields_": fields})(*values)


def number(value):
    return struct(value, c.c_void_p())


def doubles(*values):
    return [number(c.c_double(value)) for value in values]


@pytest.mark.parametrize(
    "method, parameters, dtype, function, arguments",
    [
        ("random", (), "float32", "uniform_f32", (c.c_float(0), c.c_float(1))),
        ("uniform", (2, 5), "float64", "uniform_f64", (c.c_double(2), c.c_double(5))),
        ("normal", (2, 5), "float32", "normal_f32", (c.c_float(2), c.c_float(5))),
        ("normal", (2, 5), "float16", "normal_f16", [number(c.c_float(x)) for x in (2, 5)]),
        *[
            (method, given, "float64", f"{IN_C.get(method, method)}_f64", doubles(*given))
            for method, given in REALS
            if method in FILLS and len(given) == len(FILLS[method]["float64"][2])
        ],
        ("poisson", (30,), "int64", "poisson_i64", doubles(30)),
        ("binomial", (9, 0.5), "int32", "binomial_u32", [number(c.c_uint32(9)), *doubles(0.5)]),
        ("integers", (-3, 9), "int64", "integers_i64", [*map(number, map(c.c_int64, (-3, 9))), 0]),
        ("bernoulli", (0.3,), "uint8", "bernoulli_u8", (c.c_double(0.3),)),
    ],
)
def test_the_values_are_those_of_the_c_library(method, parameters, dtype, function, arguments):
    library, expected = c.CDLL(os.environ["COURSE_LIBRARY"]), np.empty(1001, dtype)
    at = struct(*map(c.c_uint64, (AT.seed, AT.stream, AT.index)))
    on_cpu = struct(c.c_int(1), c.c_void_p(), c.c_void_p())
    out = c.c_void_p(expected.ctypes.data), c.c_size_t(expected.size)
    assert getattr(library, f"gpurand_{function}")(at, *arguments, *out, on_cpu) == 0
    assert_same(call(method, *parameters, size=1001, dtype=dtype), expected)


def test_each_listed_distribution_has_a_method_that_is_tested():
    assert set(FILLS) <= set(dict(LAWS))


def test_the_first_floats_of_seed_0_come_from_the_known_philox_block():
    words = np.array([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8])
    assert gpurand.Generator(0).random(4, "float32").tolist() == list((words >> 8) / 2**24)


@pytest.mark.parametrize("method", [*dict(IN_NUMPY), "choice", "permutation", "shuffle"])
def test_the_arguments_have_numpys_names_order_and_defaults(method):
    def positional(function):
        found = inspect.signature(function).parameters.values()
        return [
            (p.name, None if p.name == "dtype" else p.default)
            for p in found
            if p.kind is not p.KEYWORD_ONLY
        ]

    try:
        expected = positional(getattr(NUMPY, method))
    except ValueError:
        pytest.skip("this NumPy has no signatures")
    assert positional(getattr(AT, method)) == expected


@pytest.mark.parametrize("method, parameters", IN_NUMPY)
@pytest.mark.parametrize("size", [None, (), 0, 1, np.int32(3), (2, 0), [2, 3], np.array([2, 2])])
def test_the_result_has_numpys_type_and_shape(method, parameters, size):
    got, expected = (call(method, *parameters, size=size, source=s) for s in (AT, NUMPY))
    assert type(got) is type(expected)
    assert (np.shape(got), np.result_type(got)) == (np.shape(expected), np.result_type(expected))


@pytest.mark.parametrize("method, parameters, dtype", WITH_TYPES)
def test_a_value_depends_on_its_place_in_row_major_order(method, parameters, dtype):
    whole = call(method, *parameters, size=60, dtype=dtype)
    assert whole.dtype == dtype and len(set(whole)) > 1
    assert_same(call(method, *parameters, size=(3, 4, 5), dtype=dtype), whole.reshape(3, 4, 5))
    later = gpurand.Position(AT.seed, AT.stream, AT.index + 17)
    assert_same(call(method, *parameters, out=np.empty(43, dtype), source=later), whole[17:])
    assert call(method, *parameters, dtype=dtype) == whole[0]


@pytest.mark.parametrize("method, parameters", WITH_PARAMETERS)
def test_each_element_gets_its_own_parameters(method, parameters):
    arrays = varied(parameters, 30)
    got = call(method, *arrays)
    for i in range(30):
        assert got[i] == call(method, *(array[i] for array in arrays), size=30)[i]
    assert_same(call(method, *(array.tolist() for array in arrays)), got)


@pytest.mark.parametrize("method, parameters", LAWS)
def test_the_short_ways_give_the_values_of_the_general_one(method, parameters):
    general = call(
        method, *map(np.array, parameters), size=9, out=call(method, *parameters, size=9)
    )
    assert_same(call(method, *parameters, size=9), general)
    assert call(method, *parameters) == general[0]
    assert call(method, *(np.array(value)[()] for value in parameters)) == general[0]


def test_the_standard_laws_are_those_of_scale_1():
    for method in ("zig", "inv"):
        assert_same(AT.standard_exponential(9, method=method), AT.exponential(1, 9))
    assert_same(AT.standard_gamma(0.5, 9, "float32"), AT.gamma(0.5, 1, 9, dtype="float32"))


def test_parameters_broadcast():
    check_broadcasts(np.array, np.asarray)
    loc, scale = np.arange(3, dtype=">i2").reshape(3, 1), np.arange(8.0)[::-2]
    full = [np.broadcast_to(array, (2, 3, 4)).astype(float).ravel() for array in (loc, scale)]
    assert_same(AT.normal(loc, scale, (2, 3, 4)), AT.normal(*full).reshape(2, 3, 4))
    assert AT.normal(loc, scale).shape == (3, 4)
    assert AT.normal([1.0]).shape == (1,)
    assert AT.binomial([], 0.5).shape == (0,)
    assert type(AT.normal(np.float32(1), np.array(2))) is float
    for size in [3, (3, 1), (4, 4), ()]:
        with pytest.raises(ValueError, match="broadcast"):
            AT.normal(loc, scale, size)


@pytest.mark.parametrize("method, parameters", BAD)
@pytest.mark.parametrize("in_array", [False, True])
def test_a_bad_parameter_writes_nothing_and_uses_no_stream(method, parameters, in_array):
    good = dict(LAWS)[method]
    out = call(method, *good, size=2)
    before, g = out.copy(), gpurand.Generator(1)
    if in_array:
        parameters = [np.array(pair, object).tolist() for pair in zip(good, parameters)]
    with pytest.raises(ValueError):
        call(method, *parameters, out=out, source=g)
    with pytest.raises(ValueError):
        call(method, *parameters, source=g)
    assert_same(out, before)
    assert g.next_stream == 0


def test_other_bad_arguments_are_named():
    for error, words, bad_call in [
        (ValueError, "element 2", lambda: AT.exponential([1, 2, -3])),
        (ValueError, "finite", lambda: AT.normal(1e300, dtype="float32")),
        (ValueError, "finite", lambda: AT.normal([1e300], dtype="float32")),
        (ValueError, "negative", lambda: AT.random((2, -1))),
        (ValueError, "whole number", lambda: AT.integers(2.5)),
        (ValueError, "whole number", lambda: AT.integers(np.float64(2.5), size=3)),
        (ValueError, "too large", lambda: AT.normal(10**400)),
        (ValueError, "method", lambda: AT.standard_exponential(method="box")),
        (ValueError, "int32", lambda: AT.poisson(3e9, 4, dtype="int32")),
        (ValueError, "whole number", lambda: AT.binomial(nan, 0.5)),
        (ValueError, "int32", lambda: AT.poisson(3e9, dtype="int32")),
        (ValueError, "int32", lambda: AT.binomial(2**31, 0.5, dtype="int32")),
        (ValueError, "exceeds", lambda: gpurand.Position(0, 0, 2**64 - 1).random(2)),
        (TypeError, "integer", lambda: AT.random(2.5)),
        (TypeError, "integers", lambda: AT.binomial([2.5], 0.5)),
        (TypeError, "real numbers", lambda: AT.normal("1")),
        (TypeError, "real numbers", lambda: AT.normal(1j)),
        (TypeError, "real numbers", lambda: AT.normal(None)),
        (TypeError, "not int64", lambda: AT.normal(dtype=int)),
        (TypeError, "not float16", lambda: AT.gamma(1, dtype="float16")),
        (TypeError, "bfloat16", lambda: AT.normal(dtype="bfloat16")),
    ]:
        with pytest.raises(error, match=words):
            bad_call()


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16"])
def test_a_uniform_between_equal_bounds_is_that_bound(dtype):
    g = gpurand.Generator(1)
    for end in (2, 0, -0.1):
        assert_same(g.uniform(end, end, out=np.empty(9, dtype)), np.full(9, end, dtype))
    assert g.next_stream == 3
    mixed = AT.uniform(2, [2, 3], dtype=dtype)
    assert mixed.tolist() == [2, AT.uniform(2, 3, 2, dtype=dtype)[1]]
    with pytest.raises(ValueError, match="finite"):
        AT.uniform(inf, inf, dtype=dtype)


def test_the_edges_that_numpy_accepts():
    for low, high, size in [(0, 0, 0), (0, None, (2, 0)), (5, -5, 0), ([], 0, None)]:
        assert_same(AT.integers(low, high, size), NUMPY.integers(low, high, size))
    assert AT.normal(2, 0) == 2
    assert AT.exponential(0) == AT.gamma(0) == AT.gamma(1, 0) == AT.poisson(0) == 0
    assert AT.lognormal(0, 0) == 1
    assert AT.binomial([0, 7, 7], [0.5, 0, 1]).tolist() == [0, 0, 7]
    assert AT.truncated_normal(0, 1, 5, inf, 100).min() >= 5


@pytest.mark.parametrize("dtype", [f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)])
def test_integers_reach_both_ends_of_their_type(dtype):
    least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
    every = AT.integers(least, most + 1, 200, dtype)
    assert every.dtype == dtype and int(every.max()) - int(every.min()) > (most - least) * 0.9
    assert_same(AT.integers(least, most, 200, dtype, endpoint=True), every)
    assert_same(AT.integers([least], [most + 1], 200, dtype), every)
    assert set(AT.integers(most - 1, most + 1, 50, dtype).tolist()) == {most - 1, most}
    for low, high in [(least - 1, most), (least, most + 2), ([least - 1], most)]:
        with pytest.raises(ValueError, match=f"out of bounds for {dtype}"):
            AT.integers(low, high, dtype=dtype)


def test_integers_take_one_bound_and_an_endpoint():
    assert set(AT.integers(3, size=99)) == {0, 1, 2}
    assert set(AT.integers(3.0, size=99, endpoint=True)) == {0, 1, 2, 3}
    assert AT.integers(5, 5, endpoint=True) == 5
    assert [type(AT.integers(2, dtype=given)) for given in (int, bool)] == [int, bool]
    assert_same(AT.integers(-5, np.zeros(9, "uint8")), AT.integers(-5, 0, 9))
    assert set(AT.integers(2, size=99, dtype=bool)) == {False, True}
    with pytest.raises(ValueError, match="low < high"):
        AT.integers(np.zeros(2, "uint8"))
