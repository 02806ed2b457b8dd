"""Where in the streams a call draws: at a fixed position, or at a generator's next stream."""

from __future__ import annotations

import inspect
import secrets
from typing import Any, SupportsIndex

from . import _core, _processes
from ._methods import Methods
from ._parameters import word
from ._transforms import NO_BACKWARD_PASS, guarded


class Position(Methods):
    """A place in a stream. It has no state, so the same call always gives the same values.

    `index` counts elements, so a shard that starts at index k is a slice of the whole array.
    """

    __slots__ = ()

    def __init__(self, seed: SupportsIndex, stream: SupportsIndex = 0, index: SupportsIndex = 0):
        words = word("seed", seed), word("stream", stream), word("index", index)
        self._source = _core.Source(*words, False)

    @property
    def stream(self) -> int:
        return self._source.stream

    @property
    def index(self) -> int:
        return self._source.index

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


class Generator(Methods):
    """Gives each call a fresh stream. Its whole state is `seed` and `next_stream`.

    Without a seed it takes one from the operating system. Record `seed` to repeat the run.
    """

    __slots__ = ()

    def __init__(self, seed: SupportsIndex | None = None, next_stream: SupportsIndex = 0):
        chosen = secrets.randbits(64) if seed is None else word("seed", seed)
        self._source = _core.Source(chosen, word("next_stream", next_stream), 0, True)
        if seed is None:  # a checkpoint that makes it again gets another seed
            self._source.made_in_backward_pass = NO_BACKWARD_PASS

    @classmethod
    def for_owner(cls, seed: SupportsIndex, owner: SupportsIndex) -> Generator:
        """For workers that share a seed. Each takes its own owner, below 2**20."""
        return cls(seed, _core.first_stream_of(word("owner", owner)))

    @property
    def next_stream(self) -> int:
        return self._source.stream

    def next(self, streams: SupportsIndex = 1) -> Position:
        """Sets aside one or more streams in a row, and returns the start of the first."""
        return guarded(set_aside, self._source, word("streams", streams))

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
