"""Generators and positions: their streams, and their use from threads."""

import copy
import pickle
import pickletools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from cases import AT, LAWS, assert_same, call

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


@pytest.mark.parametrize("make", [Generator, Position, lambda index: Position(0, 0, index)])
def test_a_word_has_64_bits(make):
    for bad in (-1, 2**64):
        with pytest.raises(ValueError, match="between 0 and 2"):
            make(bad)
    with pytest.raises(TypeError):
        make(1.5)
    assert make(np.uint64(5)).random() == make(5).random()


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
