"""Writes a file whole or not at all. A file that is replaced keeps its mode."""

from __future__ import annotations

import os
import shutil
from pathlib import Path


class BadInput(Exception):
    """Its text is the whole message for the user."""


def replace_file(path: Path, text: str) -> None:
    try:
        target = Path(os.path.realpath(path))  # a link keeps pointing at the file
        if target.exists() and not target.is_file():
            raise BadInput(f"cannot write '{path}': it is not a plain file")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Beside the target, because only a rename within one file system is atomic.
        draft = target.with_name(f"{target.name}.part{os.getpid()}")
        try:
            with draft.open("w", encoding="utf-8") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write '{path}': {error.strerror}") from error
