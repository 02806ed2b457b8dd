"""Choices, permutations and Sobol points."""

from collections import deque

import numpy as np
import pytest
from cases import AT, assert_same, weight_rows

import gpurand

NUMPY = np.random.default_rng(0)
START = gpurand.Position(AT.seed, AT.stream)
P = [0.1, 0.2, 0.3, 0.4]
GRID = np.arange(24.0).reshape(2, 4, 3)


@pytest.mark.parametrize("a", [4, np.int8(4), list("abcd"), GRID[0], range(4)])
@pytest.mark.parametrize("size", [None, 0, 3, (2, 2)])
@pytest.mark.parametrize("options", [{}, {"replace": False}, {"p": P}, {"p": P, "replace": False}])
def test_a_choice_has_numpys_type_and_shape(a, size, options):
    got, expected = (source.choice(a, size, **options) for source in (START, NUMPY))
    assert type(got) is type(expected)
    assert (np.shape(got), np.array(got).dtype) == (np.shape(expected), np.array(expected).dtype)


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_items_are_taken_along_the_axis(axis):
    count = GRID.shape[axis]
    expected = np.take(GRID, AT.choice(count, (5, 2)), axis)
    assert_same(AT.choice(GRID, (5, 2), axis=axis), expected)
    assert_same(AT.choice(GRID, axis=axis, out=np.empty_like(expected)), expected)
    assert_same(START.permutation(GRID, axis), np.take(GRID, START.permutation(count), axis))


@pytest.mark.parametrize("dtype", ["int64", "int32", "uint8"])
def test_an_item_of_weight_0_is_never_chosen(dtype):
    counts = np.bincount(AT.choice(6, 40000, p=[0, 0, 0.25, 0, 0.75, 0], dtype=dtype), minlength=6)
    assert counts[[0, 1, 3, 5]].sum() == 0
    assert counts[2] == pytest.approx(10000, abs=5 * 87)


def test_each_row_of_p_gives_the_item_at_which_its_sums_pass_a_uniform():
    p = weight_rows((50, 300))
    sums = p.cumsum(1, "float64")
    expected = [np.searchsorted(row / row[-1], u) for row, u in zip(sums, AT.random((50, 4)))]
    assert_same(AT.choice(300, (50, 4), p=p), np.array(expected))
    assert_same(AT.choice(300, p=p), AT.choice(300, (50, 1), p=p)[:, 0])
    assert_same(AT.choice(300, p=p.reshape(5, 10, 300)), AT.choice(300, p=p).reshape(5, 10))
    assert AT.choice(list("abc"), p=np.eye(3)[::-1].tolist()).tolist() == list("cba")
    assert AT.choice(300, p=p[:0]).shape == (0,)


def test_a_weighted_sample_is_won_by_the_smallest_exponentials_over_weights():
    p = weight_rows((50, 300))
    with np.errstate(divide="ignore"):
        expected = np.argsort(AT.exponential(size=p.shape) / p)[:, :20]
    assert_same(AT.choice(300, (50, 20), False, p), expected)
    assert_same(AT.choice(300, 20, False, p[0]), expected[0])
    assert AT.choice(300, replace=False, p=p[0]) == expected[0, 0]
    assert AT.choice(3, 2, False, [5e-324, 0, 1]).tolist() == [2, 0]


def test_a_long_weighted_shuffle_is_in_the_exact_order_of_its_times():
    # Keys with room for an item's 21 bits would tie some 800 times here.
    n = 2**20 + 1
    expected = np.argsort(AT.exponential(size=n))
    assert_same(AT.choice(n, n, False, np.full(n, 1 / n)), expected)
    assert_same(AT.choice(n, 5, False, np.full(n, 1 / n)), expected[:5])


def test_a_weighted_sample_has_the_law_of_drawing_one_item_after_another():
    n, p = 200_000, np.array(P)
    first, second = AT.choice(4, (n, 2), False, np.tile(p, (n, 1))).T
    counts = np.bincount(4 * first + second, minlength=16).reshape(4, 4)
    expected = n * np.outer(p / (1 - p), p) * (1 - np.eye(4))
    assert (abs(counts - expected) <= 5 * np.sqrt(expected)).all()


def test_shuffle_gives_arrays_and_lists_the_order_of_permutation():
    for axis in (0, 1, -1):
        x = GRID.copy()
        assert START.shuffle(x, axis) is None
        assert_same(x, START.permutation(GRID, axis))
    for x in (list(range(20)), deque(range(20)), bytearray(range(20))):
        START.shuffle(x)
        assert list(x) == START.permutation(20).tolist()
    START.shuffle([])


@pytest.mark.parametrize("n", [0, 1, 5, 1000])
def test_a_permutation_holds_each_number_once(n):
    order = START.permutation(n)
    assert_same(np.sort(order), np.arange(n))
    assert_same(START.permutation(n, out=np.empty(n, "int32")), order.astype("int32"))


def test_a_sample_without_replacement_is_a_slice_of_the_permutation():
    order = START.permutation(1000)
    assert (order != np.arange(1000)).sum() > 990
    assert_same(AT.choice(1000, 50, replace=False), order[AT.index :][:50])
    huge = START.choice(2**60, 100, replace=False)
    assert len(set(huge)) == 100 and huge.max() > 2**59


def test_an_array_is_shuffled_in_place_only_when_it_is_out():
    x = np.arange(50.0)
    shuffled = START.permutation(x)
    assert_same(x, np.arange(50.0))
    assert START.permutation(x, out=x) is x
    assert_same(x, shuffled)


@pytest.mark.parametrize("hard_mask", [False, True])
def test_a_mask_moves_with_its_items(hard_mask):
    x = np.ma.array(np.arange(50), mask=np.arange(50) % 3 == 0, hard_mask=hard_mask)
    order = START.permutation(50)
    into_empty = START.permutation(x, out=np.ma.empty(50, int))
    for got in (START.permutation(x), into_empty, START.permutation(x, out=x)):
        assert_same(got.data, order)
        assert_same(got.mask, order % 3 == 0)
    assert AT.choice(np.ma.array([1, 2], mask=True)) is np.ma.masked
    with pytest.raises(ValueError, match="masked"):
        START.permutation(x, out=np.empty(50, int))


def test_a_bad_choice_is_refused_and_uses_no_stream():
    g, frozen = gpurand.Generator(1), np.frombuffer(bytes(16), "int64")
    for error, words, bad_call in [
        (ValueError, "fewer than 2", lambda: g.choice(2, 2, False, [1, 0])),
        (ValueError, "fewer than 2", lambda: g.choice(2, (2, 2), False, [[0.5, 0.5], [1, 0]])),
        (ValueError, "sum to 1", lambda: g.choice(2, p=[[0.5, 0.5], [1, 1]])),
        (ValueError, "negative", lambda: g.choice(2, p=[[0.5, 0.5], [-1, 2]])),
        (ValueError, "must begin with", lambda: g.choice(2, 3, p=np.eye(2))),
        (ValueError, "read-only", lambda: g.choice(2, None, False, np.eye(2), out=frozen)),
        (ValueError, "read-only", lambda: g.shuffle(frozen)),
        (TypeError, "this tuple", lambda: g.shuffle((1, 2))),
        (TypeError, "without an axis", lambda: g.shuffle(np.array(3))),
        (NotImplementedError, "axis 0", lambda: g.shuffle([[1, 2]], 1)),
        (ValueError, "needs 4 items, but there are only 3", lambda: g.choice(3, 4, replace=False)),
        (ValueError, "needs 8 items", lambda: AT.permutation(5)),
        (ValueError, "sum to 1", lambda: g.choice(2, p=[1, 3])),
        (ValueError, "sum to 1", lambda: g.choice(2, p=[np.nan, 1])),
        (ValueError, "weight", lambda: g.choice(2, p=[-1, 2])),
        (ValueError, "each of 3", lambda: g.choice(3, p=[0.5, 0.5])),
        (ValueError, "choose from", lambda: g.choice(0)),
        (ValueError, "choose from", lambda: g.choice([])),
        (ValueError, "integer or a sequence", lambda: g.choice(2.5)),
        (IndexError, "axis 3", lambda: g.permutation(GRID, 3)),
        (ValueError, "uint8", lambda: g.permutation(300, dtype="uint8")),
        (ValueError, "int64", lambda: g.choice(2**64)),
        (ValueError, "shape", lambda: g.permutation(3, out=np.empty(4, int))),
        (ValueError, "shape", lambda: g.permutation(GRID, out=np.empty((2, 4)))),
        (TypeError, "not int64", lambda: g.choice(GRID[0, 0], out=np.empty(4, int))),
    ]:
        with pytest.raises(error, match=words):
            bad_call()
    assert g.next_stream == 0


def test_sobol_points_start_at_0_and_from_any_index():
    points = gpurand.sobol(8, 3)
    assert points[:4].tolist() == [[0, 0, 0], [0.5] * 3, [0.75, 0.25, 0.25], [0.25, 0.75, 0.75]]
    assert_same(gpurand.sobol(5, 3, index=3), points[3:])
    assert_same(gpurand.sobol(8, 3, out=np.empty((3, 8), "float32").T), points.astype("float32"))
    assert gpurand.sobol(0, 3).shape == (0, 3)


def test_a_seed_scrambles_sobol_points_and_keeps_them_even():
    one, other = (gpurand.sobol(256, 5, seed) for seed in (0, 1))
    assert (one != other).all() and one[0].all()
    assert (np.sort((one * 256).astype(int), axis=0).T == np.arange(256)).all()
    normals = gpurand.sobol(256, 5, 0, normal=True)
    assert_same(np.argsort(normals, axis=0), np.argsort(one, axis=0))
    assert normals.std() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "arguments", [(4, 0), (4, 21202), (0, 2**32 + 1), (-1, 2), (4, 2, -1), (4, 2, None, 2**32 - 3)]
)
def test_bad_sobol_arguments_are_refused(arguments):
    with pytest.raises(ValueError):
        gpurand.sobol(*arguments)
