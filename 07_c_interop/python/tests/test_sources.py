"""Generators and positions: their streams, and their use from threads."""

import copy
import pickle
import pickletools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from cases import AT, LAWS, assert_same, call
from numpy.random import SeedSequence

from gpurand import Generator, Position

MANY = 2**21  # enough for a fill to take a while


def test_each_call_takes_one_fresh_stream():
    g = Generator(7, 100)
    calls = [*LAWS, ("choice", (9,)), ("choice", (list("abcdefghi"),))]
    for stream, (method, parameters) in enumerate(calls, 100):
        expected = call(method, *parameters, size=9, source=Position(7, stream))
        assert_same(call(method, *parameters, size=9, source=g), expected)
    expected = Position(7, g.next_stream).permutation(9)
    assert_same(g.permutation(9), expected)
    g.random(0)
    assert g.next(3) == Position(7, 102 + len(calls))
    assert g.next_stream == 105 + len(calls)


def test_a_pickle_or_a_copy_resumes_the_run():
    g = Generator(2**64 - 1)
    g.normal()
    saved, copied = pickle.loads(pickle.dumps(g)), copy.copy(g)
    assert g.random() == saved.random() == copied.random() != g.random()
    assert {pickle.loads(pickle.dumps(AT)), AT} == {eval(repr(AT))}
    assert AT != Position(AT.seed, AT.stream)


def test_the_pickles_of_format_1_are_read_and_written():
    for stored, source in [
        (b"cgpurand._sources\nGenerator\n(I7\nI3\ntR.", Generator(7, 3)),
        (b"cgpurand._sources\nPosition\n(I7\nI3\nI2\ntR.", Position(7, 3, 2)),
    ]:
        assert pickletools.optimize(pickle.dumps(source, 0)) == stored
        assert repr(pickle.loads(stored)) == repr(source)


class Named(Generator):
    def __init__(self, seed, name="noise"):
        super().__init__(seed)
        self.name = name


class Tagged(Position):
    __slots__ = ("tag",)

    def __init__(self, tag):
        super().__init__(7, 3, 2)
        self.tag = tag


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_of_a_subclass_keeps_its_stream_and_its_attributes(copied):
    g = Named(7, "jitter")
    g.next(5)
    other = copied(g)
    assert (type(other), other.name, other.next_stream) == (Named, "jitter", 5)
    assert other.random() == g.random()
    at = copied(Tagged("a"))
    assert at.tag == "a" and at.random() == Position(7, 3, 2).random()


def test_a_generator_without_a_seed_tells_the_one_that_it_chose():
    g = Generator()
    assert g.seed != Generator().seed
    assert g.random() == eval(f"Generator({g.seed})").random()


def test_owners_share_a_seed_but_no_stream():
    assert Generator.for_owner(7, 3).next() == Position(7, 3 * 2**44)
    with pytest.raises(ValueError, match="owner"):
        Generator.for_owner(7, 2**20)
    with pytest.raises(ValueError, match="left"):
        Generator(7, 2**44 - 1).random()


@pytest.mark.parametrize(
    "make", [partial(Generator, 0), partial(Position, 0), partial(Position, 0, 0)]
)
def test_a_stream_and_an_index_have_64_bits(make):
    for bad in (-1, 2**64):
        with pytest.raises(ValueError, match="between 0 and 2"):
            make(bad)
    with pytest.raises(TypeError):
        make(1.5)
    assert make(np.uint64(5)).random() == make(5).random()


@pytest.mark.parametrize("make", [Generator, Position, lambda seed: Generator.for_owner(seed, 1)])
def test_a_seed_is_anything_that_numpy_takes(make):
    for seed in (0, 2**64 - 1, np.uint64(5), np.array(5)):
        assert make(seed).seed == make(SeedSequence(int(seed))).seed == seed
    for seed in (2**64, 2**127 + 5, [1, 2], (2**70, 0), np.array([1, 2]), range(3)):
        hashed = SeedSequence(seed).generate_state(1, "uint64")[0]
        assert make(seed).seed == make(SeedSequence(seed)).seed == hashed
    children = SeedSequence(5).spawn(2)
    assert len({make(seed).seed for seed in (5, *children)}) == 3
    for error, seed in [
        (ValueError, -1),
        (ValueError, [1, -1]),
        (TypeError, 1.5),
        (TypeError, "1"),
    ]:
        with pytest.raises(error, match="a seed is"):
            make(seed)
    with pytest.raises(TypeError):
        Position(None)


def test_spawn_takes_one_stream_and_gives_generators_that_differ():
    g = Generator(7, 3)
    children = g.spawn(100)
    assert g.next_stream == 4 and g.spawn(0) == []
    seeds = Position(7, 3).integers(2**64, size=100, dtype="uint64")
    assert [child.seed for child in children] == seeds.tolist()
    family = [g, *children, *g.spawn(100), *children[0].spawn(100)]
    assert len({one.random() for one in family}) == len(family)
    with pytest.raises(ValueError, match="n_children"):
        g.spawn(-1)


def test_numpys_generator_depends_on_the_seed_and_on_one_fresh_stream():
    g = Generator(7)
    first, second = g.numpy(), g.numpy()
    assert type(first) is np.random.Generator and g.next_stream == 2
    keyed = np.random.Philox(SeedSequence(7, spawn_key=(0, 1)))
    assert second.random() == np.random.Generator(keyed).random()
    others = [Generator(*words).numpy() for words in [(8, 0), (7, 1), (7, 2**32), (7 + 2**32, 0)]]
    assert len({one.random() for one in (first, *others, *first.spawn(2))}) == 7


def test_threads_that_share_a_generator_get_different_streams():
    g = Generator(7)
    with ThreadPoolExecutor(4) as pool:
        firsts = {row[0] for row in pool.map(g.random, [10000] * 200)}
    assert firsts == {Position(7, stream).random() for stream in range(200)}


def test_another_thread_runs_during_a_fill():
    """With so long an interval, the filling thread loses the GIL only where it gives it up."""
    out, filled, interval = np.empty(MANY), [], sys.getswitchinterval()
    AT.gamma(2, out=out[:1])
    worker = threading.Thread(target=lambda: filled.extend(AT.gamma(2, out=out) for _ in range(5)))
    sys.setswitchinterval(1000)
    try:
        worker.start()
        fills_seen = len(filled)
    finally:
        sys.setswitchinterval(interval)
    worker.join()
    assert fills_seen < len(filled) == 5
