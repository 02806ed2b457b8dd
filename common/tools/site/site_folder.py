"""Puts a new site in the place of an earlier one, whole or not at all, and deletes nothing else."""

from __future__ import annotations

import contextlib
import fcntl
import os
import tempfile
from pathlib import Path
from typing import Callable, Iterator

# Lists what a build wrote, so that the next build can tell that it deletes nothing else.
MANIFEST = ".gpurand-site"


class Unusable(Exception):
    """Why the site must not take the place of a folder."""


def contents(folder: Path) -> dict[str, int]:
    """Everything in the folder, with the time of its last change."""
    return {str(path.relative_to(folder)): path.lstat().st_mtime_ns for path in folder.rglob("*")}


def earlier_site(out: Path) -> dict[str, int]:
    """The contents of `out`, if the site may replace them."""
    if out.exists() and not out.is_dir():
        raise Unusable("it is not a folder")
    if out in (Path.cwd(), *Path.cwd().parents):
        raise Unusable("the site replaces that folder, and you are in it")
    found, manifest = contents(out), out / MANIFEST
    ours = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    if others := found.keys() - {MANIFEST, *ours}:
        raise Unusable(f"it holds {min(others)}, which is no part of an earlier site")
    return found


def replace_site(out: Path, new: Path, earlier: dict[str, int]) -> None:
    """Looks at `out` again once it is moved aside, where nothing more can arrive by its name."""
    old = new.parent.with_name(f"{new.parent.name}-old")  # not in the scratch folder, which goes
    out.mkdir(exist_ok=True)
    try:
        out.rename(old)
        found = contents(old)
        if arrived := [name for name in found if found[name] != earlier.get(name)]:
            raise Unusable(f"{max(arrived)} was written there during the build")
        new.rename(out)
    finally:
        if old.exists() and not out.exists():
            old.rename(out)
    for path in sorted((old / name for name in found), reverse=True):
        (path.rmdir if path.is_dir() and not path.is_symlink() else path.unlink)()
    old.rmdir()


@contextlib.contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    lock = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network file systems have no locks
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


def write_site(out: Path, build_into: Callable[[Path], None]) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    with turn_at(out.parent):  # two builds take turns at the folder that stays
        earlier = earlier_site(out)
        with tempfile.TemporaryDirectory(prefix=".site-", dir=out.parent) as scratch:
            new = Path(scratch, "new")
            build_into(new)
            (new / MANIFEST).write_text("\n".join(sorted(contents(new))), encoding="utf-8")
            replace_site(out, new, earlier)
