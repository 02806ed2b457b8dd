"""Keeps two processes from drawing the same streams from their copies of one Generator.

When a new process gets a copy, the generator gets a word of shared memory. That word holds the
first stream that no copy has taken. A copy may draw only while it stands at that stream.
"""

from __future__ import annotations

import ctypes
import os
import sys
from typing import Any

from . import _core

Page = Any  # an array of words in shared memory
Word = tuple[Page, int]  # a page, and a place in it
WORDS_PER_PAGE = 4096

PAGES: list[Page] = []  # never freed, since a child may outlive its parent's generator
UNUSED: list[Word] = []


def join(source: _core.Source, word: Word) -> None:
    page, place = word
    if not any(page is known for known in PAGES):
        PAGES.append(page)
    source.shared_next = ctypes.addressof(page) + 8 * place


def share(source: _core.Source) -> Word:
    for page in PAGES:
        if 0 <= (place := (source.shared_next - ctypes.addressof(page)) // 8) < WORDS_PER_PAGE:
            return page, place
    if not UNUSED:
        from multiprocessing.sharedctypes import RawArray  # slow to import, and seldom needed

        page = RawArray(ctypes.c_uint64, WORDS_PER_PAGE)
        UNUSED.extend((page, place) for place in range(WORDS_PER_PAGE))
    page, place = word = UNUSED.pop()
    page[place] = source.stream
    join(source, word)
    return word


def share_all() -> None:
    for source in _core.unshared_generators():
        share(source)


def is_starting_a_process() -> bool:
    """Whether multiprocessing is pickling for spawn or forkserver, in place of a fork."""
    context = sys.modules.get("multiprocessing.context")
    return context is not None and context.get_spawning_popen() is not None


os.register_at_fork(before=share_all, after_in_child=UNUSED.clear)
