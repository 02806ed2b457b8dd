"""Builds the course as a web site, and puts it in place only when it is whole."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

import repository
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from site_folder import Unusable, write_site

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def build_into(folder: Path, address: str | None) -> None:
    from contents import Contents  # only now, as it needs the course's folder on the path

    config = load_config(str(HERE / "mkdocs.yml"), site_dir=str(folder))
    config.extra["contents"] = Contents(address)  # for hooks.py
    config.plugins.on_startup(command="build", dirty=False)
    build(config)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./course site", description=__doc__)
    parser.add_argument("--out", metavar="DIR", default=str(ROOT / "build/site"))
    parser.add_argument(
        "--repository",
        metavar="URL",
        type=repository.parsed,
        help="the course's address, for the front page's git clone and its links",
    )
    arguments = parser.parse_args()
    if not arguments.out:
        parser.exit(2, "site: --out needs a folder's name\n")
    out = Path(os.path.expanduser(arguments.out)).resolve()  # Path's raises for an unknown ~user
    sys.path.append(str(ROOT))  # for common.tools.pages
    try:
        write_site(out, lambda folder: build_into(folder, arguments.repository))
    except Unusable as reason:
        parser.exit(2, f"site: cannot use {out}: {reason}; name a new or empty folder\n")
    except MkDocsException as error:
        parser.exit(1, f"site: {error}\n")
    except OSError as error:
        parser.exit(2, f"site: cannot write {out}: {error}\n")
    print(out / "index.html")


if __name__ == "__main__":
    main()
