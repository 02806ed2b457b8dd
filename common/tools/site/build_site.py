"""Builds the course as a web site, and puts it in place only when it is whole."""

from __future__ import annotations

import argparse
import contextlib
import fcntl
import os
import sys
import tempfile
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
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


def write_site(out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # Two builds take turns, until each one's process ends. The lock is on the folder that stays.
    with contextlib.suppress(OSError):  # some network file systems have no locks
        fcntl.flock(os.open(out.parent, os.O_RDONLY), fcntl.LOCK_EX)
    earlier = earlier_site(out)
    with tempfile.TemporaryDirectory(prefix=".site-", dir=out.parent) as scratch:
        new = Path(scratch, "new")
        config = load_config(str(HERE / "mkdocs.yml"), site_dir=str(new))
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
        (new / MANIFEST).write_text("\n".join(sorted(contents(new))), encoding="utf-8")
        replace_site(out, new, earlier)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./course site", description=__doc__)
    parser.add_argument("--out", metavar="DIR", default=str(ROOT / "build/site"))
    name = parser.parse_args().out
    if not name:
        parser.exit(2, "site: --out needs a folder's name\n")
    out = Path(name).expanduser().resolve()
    sys.path.append(str(ROOT))  # for common.tools.pages
    try:
        write_site(out)
    except Unusable as reason:
        parser.exit(2, f"site: cannot use {out}: {reason}; name a new or empty folder\n")
    except MkDocsException as error:
        parser.exit(1, f"site: {error}\n")
    except OSError as error:
        parser.exit(2, f"site: cannot write {out}: {error}\n")
    print(out / "index.html")


if __name__ == "__main__":
    main()
