"""Shards and chosen rows hold the values of the whole array."""

import pickle

import numpy as np
import pytest
from cases import AT, assert_same, check_parts, weight_rows

import gpurand


def test_each_method_gives_parts_of_its_whole():
    check_parts(np.array, np.asarray)


def test_any_block_of_any_array_is_a_slice_of_it():
    pick = np.random.default_rng(1)
    for _ in range(500):
        shape = pick.integers(1, 5, pick.integers(0, 5))
        start = pick.integers(0, shape) * pick.integers(0, 2, shape.size)
        size = np.where(
            pick.random(shape.size) < 0.5, shape - start, pick.integers(shape - start + 1)
        )
        expected = AT.random(shape, "float32")[(..., *map(slice, start, start + size))]
        assert_same(AT.shard(shape, start).random(size, "float32"), expected)


def test_parts_reach_the_end_of_a_stream():
    at, last = gpurand.Position(7), gpurand.Position(7, 0, 2**64 - 2).random(2)
    corner = at.shard((2**32, 2**32), (2**32 - 2, 2**32 - 2)).random((2, 2))
    assert_same(corner[1], last)
    assert_same(at.rows([2**62 - 1]).random((1, 4))[0, 2:], last)


def test_parameters_and_weights_belong_to_the_part():
    means, p, ids = AT.uniform(0, 50, (9, 8)), weight_rows((9, 20)), [7, 2, 2]
    assert_same(AT.shard((9, 8), (0, 3)).poisson(means[:, 3:5]), AT.poisson(means)[:, 3:5])
    assert_same(AT.rows(ids).normal(means[0], size=(3, 8)), AT.normal(means[0], size=(9, 8))[ids])
    assert_same(AT.rows(ids).choice(20, (3, 5), p=p[0]), AT.choice(20, (9, 5), p=p[0])[ids])
    assert_same(AT.shard(9, 4).choice(20, p=p[4:6]), AT.choice(20, p=p)[4:6])
    for replace in (True, False):
        whole = AT.choice(20, (9, 3), replace, p)
        assert_same(AT.rows(ids).choice(20, (3, 3), replace, p[ids]), whole[ids])


def test_a_part_fills_a_strided_or_an_empty_array_and_pickles():
    whole = AT.normal(size=(6, 4))
    for part in (AT.shard((6, 4), (2, 0)), AT.rows(range(2, 5))):
        assert_same(pickle.loads(pickle.dumps(part)).normal(out=np.empty((4, 3)).T), whole[2:5])
    assert AT.rows([]).normal(size=(0, 4)).shape == (0, 4)
    assert AT.shard((6, 4), (6, 0)).normal(size=(0, 4)).shape == (0, 4)


def test_what_is_no_part_is_refused():
    block, rows = AT.shard((6, 4), (2, 1)), AT.rows([5, 1])
    for error, words, bad_call in [
        (ValueError, "each axis", lambda: AT.shard((6, 4), 2)),
        (ValueError, "start must not be negative", lambda: AT.shard(6, -1)),
        (ValueError, "end of the stream", lambda: AT.shard((2**32, 2**32), (0, 0))),
        (ValueError, "no block", lambda: block.random((4, 4))),
        (ValueError, "no block", lambda: block.random(4)),
        (ValueError, "no block", lambda: block.random()),
        (ValueError, "number of ids, 2", lambda: rows.random((3, 4))),
        (ValueError, "number of ids, 2", lambda: rows.random()),
        (ValueError, "one is -1", lambda: AT.rows([0, -1]).random(2)),
        (ValueError, "between 0 and", lambda: AT.rows([2**62]).random((1, 4))),
        (ValueError, "one axis", lambda: AT.rows([[1]])),
        (TypeError, "integers", lambda: AT.rows([1.0])),
        (TypeError, "integers", lambda: AT.rows([True, False])),
        (ValueError, "depend on each other", lambda: rows.permutation(2)),
        (ValueError, "depend on each other", lambda: rows.choice(2, 2, False, [0.5, 0.5])),
    ]:
        with pytest.raises(error, match=words):
            bad_call()
