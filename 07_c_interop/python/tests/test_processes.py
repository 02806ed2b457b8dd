"""Generators in child processes: no two copies give the same numbers."""

import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

from gpurand import Generator, Position

MANY = 2**21  # enough for a fill to use its threads
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
REFUSED = "another process has drawn"

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
each_start = pytest.mark.parametrize("start", ["fork", "spawn", "forkserver"])


def last_normal(g):
    return g.normal(size=MANY)[-1]


def report(g, pipe):
    try:
        with pytest.raises(ValueError):  # which must leave the stream to the next call
            g.normal(0, -1)
        pipe.send([g.random(), g.random()])
    except RuntimeError as refusal:
        pipe.send(str(refusal))


def drawn_by_child(start, g):
    context = multiprocessing.get_context(start)
    ours, theirs = context.Pipe()
    child = context.Process(target=report, args=(g, theirs))
    child.start()
    child.join(120)
    assert child.exitcode == 0
    return ours.recv()


@each_start
def test_child_processes_fill_after_their_parent_has(start):
    expected = [last_normal(Generator.for_owner(7, owner)) for owner in range(2)]
    with multiprocessing.get_context(start).Pool(2) as pool:
        results = pool.map_async(last_normal, [Generator.for_owner(7, owner) for owner in range(2)])
        assert results.get(timeout=120) == expected


@each_start
def test_one_child_may_go_on_with_a_generator_and_then_nobody_else(start):
    g, untouched = Generator(7), Generator(8)
    g.random()
    assert drawn_by_child(start, g) == [Position(7, 1).random(), Position(7, 2).random()]
    assert REFUSED in drawn_by_child(start, g)
    for draw in (g.random, g.next, lambda: g.permutation(3)):
        with pytest.raises(RuntimeError, match=REFUSED):
            draw()
    assert untouched.random() == Position(8).random()
    assert drawn_by_child(start, untouched)[0] == Position(8, 1).random()
    assert drawn_by_child(start, Position(9)) == drawn_by_child(start, Position(9))


@pytest.mark.parametrize("workers", [1, 2])
def test_a_loader_whose_workers_share_a_generator_is_refused(workers, monkeypatch):
    data = pytest.importorskip("torch.utils.data", reason="needs PyTorch")
    monkeypatch.syspath_prepend(EXAMPLES)
    from torch_loader import Noise

    loader = data.DataLoader(Noise(), num_workers=workers, multiprocessing_context="fork")
    with pytest.raises(RuntimeError, match=REFUSED):
        list(loader) + list(loader)


def test_the_recipe_for_a_loader_never_repeats_and_follows_the_seed():
    pytest.importorskip("torch", reason="needs PyTorch")
    command = [sys.executable, "-B", EXAMPLES / "torch_loader.py"]
    first, again = (subprocess.check_output(command).split() for _ in range(2))
    assert first == again and len(set(first)) == 8
