"""Where in the streams a call draws: at a fixed position, or at a generator's next stream."""

from __future__ import annotations

import inspect
import secrets
from typing import Any, SupportsIndex

import numpy as np

from . import _core, _processes
from ._arrays import Array, Size
from ._methods import Methods
from ._output import as_shape
from ._parameters import Seed, seed_word, word
from ._parts import Block, Part, Rows
from ._transforms import NO_BACKWARD_PASS, guarded


class Position(Methods):
    """A place in a stream. It has no state, so the same call always gives the same values.

    `index` counts elements, so a shard that starts at index k is a slice of the whole array.
    """

    __slots__ = ()

    def __init__(self, seed: Seed, stream: SupportsIndex = 0, index: SupportsIndex = 0):
        words = seed_word(seed), word("stream", stream), word("index", index)
        self._source = _core.Source(*words, False)

    @property
    def stream(self) -> int:
        return self._source.stream

    @property
    def index(self) -> int:
        return self._source.index

    def shard(self, shape: Size, start: Size) -> Shard:
        """Each method of the result gives a block of what it would give here with size=shape.

        The block begins at the coordinates `start`, and has the size of that call.
        """
        return Shard(self, Block(as_shape(shape, "shape"), as_shape(start, "start"), self.index))

    def rows(self, ids: Array) -> Shard:
        """Each method of the result gives rows `ids` of an endless array that begins here.

        The size of that call is len(ids), followed by the shape of a row.
        """
        return Shard(self, Rows(ids, self.index))

    def _words(self) -> tuple[int, ...]:
        return self.seed, self.stream, self.index

    def __reduce__(self) -> tuple[Any, ...]:
        return (Position, self._words()) if type(self) is Position else reduce_whole(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._words() == other._words()

    def __hash__(self) -> int:
        return hash(self._words())

    def __repr__(self) -> str:
        return f"Position(seed={self.seed}, stream={self.stream}, index={self.index})"


class Shard(Methods):
    """What `Position.shard` and `Position.rows` return."""

    __slots__ = ("_at",)

    def __init__(self, at: Position, part: Part):
        whole = at._source
        self._at, self._source = at, _core.Source(whole.seed, whole.stream, whole.index, False)
        self._source.part = part

    def __reduce__(self) -> tuple[Any, ...]:
        part = self._source.part
        if isinstance(part, Block):
            return Position.shard, (self._at, part.whole, part.start)
        return Position.rows, (self._at, part and part.ids)


class Generator(Methods):
    """Gives each call a fresh stream. Its whole state is `seed` and `next_stream`.

    Without a seed it takes one from the operating system. Record `seed` to repeat the run.
    """

    __slots__ = ()

    def __init__(self, seed: Seed | None = None, next_stream: SupportsIndex = 0):
        chosen = secrets.randbits(64) if seed is None else seed_word(seed)
        self._source = _core.Source(chosen, word("next_stream", next_stream), 0, True)
        if seed is None:  # a checkpoint that makes it again gets another seed
            self._source.made_in_backward_pass = NO_BACKWARD_PASS

    @classmethod
    def for_owner(cls, seed: Seed, owner: SupportsIndex) -> Generator:
        """For workers that share a seed. Each takes its own owner, below 2**20."""
        return cls(seed, _core.first_stream_of(word("owner", owner)))

    @property
    def next_stream(self) -> int:
        return self._source.stream

    def next(self, streams: SupportsIndex = 1) -> Position:
        """Sets aside one or more streams in a row, and returns the start of the first."""
        return guarded(set_aside, self._source, word("streams", streams))

    def spawn(self, n_children: SupportsIndex) -> list[Generator]:
        """Independent generators, whose seeds are the words of one fresh stream."""
        count = word("n_children", n_children)
        seeds = self.next().integers(0, 2**64 - 1, count, "uint64", endpoint=True)
        return [Generator(seed) for seed in seeds.tolist()]

    def numpy(self) -> np.random.Generator:
        """A generator of NumPy's own, keyed by the seed and by one fresh stream.

        SciPy and pandas accept it, and it has the rest of NumPy's methods.
        """
        at = self.next()
        keys = np.random.SeedSequence(at.seed, spawn_key=divmod(at.stream, 2**32))
        return np.random.Generator(np.random.Philox(keys))

    def _words(self) -> tuple[int, ...]:
        return self.seed, self.next_stream

    def __reduce__(self) -> tuple[Any, ...]:
        if _processes.is_starting_a_process():
            return reduce_whole(self, _processes.share(self._source))
        return (Generator, self._words()) if type(self) is Generator else reduce_whole(self)

    def __repr__(self) -> str:
        return f"Generator(seed={self.seed}, next_stream={self.next_stream})"


def set_aside(source: _core.Source, streams: int) -> Position:
    first = object.__new__(Position)  # its words need no check
    first._source = _core.Source(source.seed, source.take(streams), 0, False)
    return first


def reduce_whole(source: Position | Generator, *shared: _processes.Word) -> tuple[Any, ...]:
    """For a subclass, whose __init__ may take anything, and which has attributes of its own."""
    names = {name for name, _ in inspect.getmembers(type(source), inspect.ismemberdescriptor)}
    slots = {name: getattr(source, name) for name in names - {"_source"} if hasattr(source, name)}
    attributes = getattr(source, "__dict__", None) or None
    state = (attributes, slots) if slots else attributes
    return restore, (type(source), source._words(), *shared), state


def restore(kind: Any, words: tuple[int, ...], shared: _processes.Word | None = None) -> Any:
    """Pickles name this function, so it keeps its name and its place."""
    source = object.__new__(kind)
    (Generator if issubclass(kind, Generator) else Position).__init__(source, *words)
    if shared is not None:
        _processes.join(source._source, shared)
    return source
