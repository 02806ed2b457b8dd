"""What the tests of the different kinds of array share."""

import os
from math import inf, nan

import numpy as np
import pytest

import gpurand

AT = gpurand.Position(1234, 5, 3)

# For each method: parameters, its exact law from scipy.stats, and parameters that it must refuse.
REAL_METHODS = {
    "random": ((), lambda stats, *ends: stats.uniform(*ends), []),
    "uniform": ((-1.5, 4.0), lambda stats, a, b: stats.uniform(a, b - a), [(1, 0), (0, inf)]),
    "standard_normal": ((), lambda stats, *moments: stats.norm(*moments), []),
    "normal": ((3.0, 0.5), lambda stats, m, s: stats.norm(m, s), [(0, -1), (nan, 1)]),
    "truncated_normal": (
        (1.0, 2.0, 0.5, 4.0),
        lambda stats, m, s, a, b: stats.truncnorm((a - m) / s, (b - m) / s, m, s),
        [(0, 1, 2, -2)],
    ),
    "lognormal": ((0.25, 0.5), lambda stats, m, s: stats.lognorm(s, scale=np.exp(m)), [(0, -1)]),
    "standard_exponential": ((), lambda stats, *start_and_scale: stats.expon(*start_and_scale), []),
    "standard_gamma": ((2.5,), lambda stats, a: stats.gamma(a), [(-1,)]),
    "exponential": ((2.5,), lambda stats, scale: stats.expon(scale=scale), [(-1,)]),
    "gamma": ((2.5, 3.0), lambda stats, a, s: stats.gamma(a, scale=s), [(-1, 1), (1, nan)]),
    "beta": ((0.5, 4.0), lambda stats, a, b: stats.beta(a, b), [(0, 1)]),
}
COUNT_METHODS = {
    "integers": (
        (-7, 1000),
        lambda stats, low, high: stats.randint(low, high),
        [(5, 5), (0, 2**63 + 1), (0, -(2**63))],
    ),
    "poisson": ((40.0,), lambda stats, mean: stats.poisson(mean), [(-1,), (1e30,)]),
    "binomial": (
        (100, 0.25),
        lambda stats, n, p: stats.binom(n, p),
        [(-1, 0.5), (2**70, 0.5), (5, 1.5)],
    ),
    "bernoulli": ((0.25,), lambda stats, p: stats.bernoulli(p), [(nan,)]),
}
METHODS = REAL_METHODS | COUNT_METHODS
EXACT = {method: law for method, (_, law, _) in METHODS.items()}
BAD = [(method, each) for method, (_, _, bad) in METHODS.items() for each in bad]
REALS = [(method, row[0]) for method, row in REAL_METHODS.items()]
COUNTS = [(method, row[0]) for method, row in COUNT_METHODS.items()]
LAWS = REALS + COUNTS
WITH_PARAMETERS = [(method, parameters) for method, parameters in LAWS if parameters]
OF_16_BITS = [name for name in REAL_METHODS if not name.endswith(("lognormal", "gamma", "beta"))]
WITH_TYPES = [
    *[(*law, dtype) for law in REALS for dtype in ("float64", "float32")],
    *[(*law, "float16") for law in REALS if law[0] in OF_16_BITS],
    *[(*law, dtype) for law in COUNTS for dtype in ("int64", "int32")],
    ("integers", (0, 256), "uint8"),
    ("bernoulli", (0.25,), "bool"),
    ("bernoulli", (0.25,), "float32"),
    ("choice", (1000,), "int64"),
]


def call(method, *parameters, source=AT, **options):
    return getattr(source, method)(*parameters, **options)


def varied(parameters, n):
    """An array in place of each parameter, every element of which is valid."""
    steps = np.arange(n) % 3
    return [value + steps * (1 if isinstance(value, int) else 0.125) for value in parameters]


# Bounds and means that are too large for the result in places: the method, its arrays as (values,
# type), the result's type, and which elements are too large. Those get all their bits set on a GPU.
TOO_LARGE = [
    ("integers", [([2**31, 2**31 + 1, 9, -(2**63)], "int64")], "int32", [0, 1, 0, 1]),
    ("integers", [([2**32, 2**32 + 7, 0], "int64")], "uint32", [0, 1, 1]),
    ("integers", [([256, 300], "int32")], "uint8", [0, 1]),
    ("integers", [([2**63, 2**63 + 1, 9], "uint64")], "int64", [0, 1, 0]),
    ("integers", [([-5, -(2**40)], "int64"), ([0, 9], "uint64")], "int32", [0, 1]),
    ("integers", [([5, -1], "int64"), ([2**64 - 1] * 2, "uint64")], "uint64", [0, 1]),
    (
        "binomial",
        [([2**31 - 1, 3 * 10**9, 2**32 + 5], "int64"), ([1.0] * 3, "float32")],
        "int32",
        [0, 1, 1],
    ),
    ("poisson", [([3e9, 2e9, 7], "float32")], "int32", [1, 0, 0]),
]


def check_too_large(method, arrays, dtype, too_large, to_gpu, to_host):
    arrays, is_bad = [np.array(*array) for array in arrays], np.array(too_large, bool)
    with pytest.raises(ValueError):
        call(method, *arrays, dtype=dtype)
    tamed = [np.where(is_bad, array[~is_bad][0], array) for array in arrays]
    expected = call(method, *tamed, size=(50, is_bad.size), dtype=dtype)
    expected[:, is_bad] = ~expected.dtype.type(0)
    got = call(method, *map(to_gpu, arrays), size=expected.shape, dtype=dtype)
    assert_same(to_host(got), expected)


def weight_rows(shape):
    """Probabilities as float32, of which about a fifth are 0."""
    weights = np.maximum(AT.random(shape) - 0.2, 0) ** 4
    weights[..., -3:] += 0.01
    return (weights / weights.sum(-1, keepdims=True)).astype("float32")


def check_weights(to_gpu, to_host):
    """Both the choices that need no table give the CPU's result."""
    for shape, size, replace in [
        ((64, 12_801), None, True),
        ((999, 5), (999, 7), True),
        ((2, 3, 300), None, True),
        ((12_801,), 500, False),
        ((2, 70_001), (2, 9000), False),  # which needs a whole sort
        ((64, 1001), (64, 9), False),
    ]:
        p, items = weight_rows(shape), np.arange(shape[-1]) / 2
        for a, dtype in [(shape[-1], None), (shape[-1], "int32"), (items, None)]:
            for given in (p, p / p.sum(-1, "float64", keepdims=True)):
                got = AT.choice(a, size, replace, to_gpu(given), dtype=dtype)
                assert_same(to_host(got), AT.choice(a, size, replace, given, dtype=dtype))
            got = AT.choice(a, size, replace, p, dtype=dtype, like=to_gpu(np.empty(1)))
            assert_same(to_host(got), AT.choice(a, size, replace, p, dtype=dtype))


def check_bad_weights(to_gpu, to_host):
    p = to_gpu(np.array([[0, 9, 1e-30], [1, -1, 1], [0, 0, 0], [nan, 1, 1], [0, 0, 1]]))
    assert to_host(AT.choice(3, p=p)).tolist() == [1, -1, -1, -1, 2]
    assert to_host(AT.choice(3, (5, 2), False, p)).tolist() == [[1, 2]] + [[-1, -1]] * 4
    long = np.ones((3, 2**16))
    long[1, 7], long[2, 7] = -1, 0
    shuffled = to_host(AT.choice(2**16, long.shape, False, to_gpu(long)))
    assert (shuffled == -1).all(1).tolist() == [False, True, True]
    assert to_host(AT.choice([False] * 3, p=p)).tolist() == [False, True, True, True, False]
    assert to_host(AT.choice(3, p=p, dtype="uint8")).tolist() == [1, 255, 255, 255, 2]
    items = to_host(AT.choice([[1.0], [2.0], [3.0]], p=p))
    np.testing.assert_array_equal(items, [[2], [nan], [nan], [nan], [3]])


def check_parts(to_gpu, to_host):
    like, ids = to_gpu(np.empty(0)), np.array([40, 3, 3, 0, 17])
    for method, parameters in [*LAWS, ("choice", (9,))]:
        whole = call(method, *parameters, size=(41, 6, 35))
        for start, size in [
            ((2, 0, 7), (30, 6, 21)),
            ((1, 2, 3), (4, 3, 2)),
            ((9, 0, 0), (2, 6, 35)),
        ]:
            got = call(
                method, *parameters, size=size, like=like, source=AT.shard(whole.shape, start)
            )
            block = tuple(slice(a, a + n) for a, n in zip(start, size))
            assert_same(to_host(got), whole[block])
        for given in (ids, to_gpu(ids), to_gpu(ids.astype("int32")), to_gpu(ids.repeat(2))[::2]):
            got = call(method, *parameters, size=(5, 6, 35), like=like, source=AT.rows(given))
            assert_same(to_host(got), whole[ids])
    corner = AT.shard((4, 4, 4, 4), (1, 2, 1, 2)).random((2, 2, 3, 2), like=like)
    assert_same(to_host(corner), AT.random((4, 4, 4, 4))[1:3, 2:, 1:, 2:])
    assert_same(to_host(AT.rows(to_gpu(ids)).random((5, 2))), AT.random((41, 2))[ids])


def check_broadcasts(to_gpu, to_host):
    shape = 5, 7, 33
    for given in [(33,), (7, 1), (5, 1, 1), (5, 7, 1), (5, 1, 33), (1,), shape]:
        for dtype in ("float32", "float64"):
            values = AT.uniform(0.1, 0.9, given, dtype=dtype)
            full = np.broadcast_to(values, shape).astype("float64").ravel()
            for method in ("normal", "exponential", "poisson", "bernoulli"):
                got = call(method, to_gpu(values), size=shape)
                assert_same(to_host(got), call(method, full).reshape(shape))
    x = AT.normal(size=(4, 999))
    expected, out = AT.normal(x[1], size=x.shape), to_gpu(x)
    assert_same(to_host(AT.normal(out[1], out=out)), expected)


def assert_same(got, expected):
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
    assert got.tobytes() == expected.tobytes()


def need_gpu(is_there):
    if not (is_there and gpurand.built_with_cuda):
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_GPU") == "1" else pytest.skip
        stop("only a card runs PyTorch's and CuPy's CUDA arrays, and there is no usable one")


def on_gpu(test):
    return pytest.mark.gpu(pytest.mark.parametrize("device", ["cuda"], indirect=True)(test))


class OnlyDLPack:
    """An array of a framework that the package doesn't know."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()
