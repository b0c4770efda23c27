"""Writes that either finish or leave the earlier file as it was."""

import contextlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from game.files.paths import data_folder
from game.files.problems import BadInput, Problem, bad

T = TypeVar("T")

_PREFIX = ".shieldbreak-"
_DRAFT = re.compile(r"\.(shieldbreak-)?[a-z0-9_]{8}\.part")
_STALE = 600  # seconds: a younger draft may be one that another window is writing


def clear_stale_drafts(folder: Path) -> None:
    """Deletes the unfinished files that a game left there when it was killed while writing."""
    with contextlib.suppress(OSError):
        # Early releases did not name their drafts, so those are told only by where they lie.
        own_folder = folder.is_relative_to(data_folder())
        for draft in folder.glob(".*.part" if own_folder else f"{_PREFIX}*.part"):
            if _DRAFT.fullmatch(draft.name) and time.time() - draft.stat().st_mtime > _STALE:
                draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    """Raises BadInput, naming the cause, if the file cannot be written."""
    clear_stale_drafts(path.parent)
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=_PREFIX, suffix=".part")
        draft = Path(name)
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.chmod(0o644)
        when_free(lambda: draft.replace(path))
    except OSError as error:
        if draft is not None:
            with contextlib.suppress(OSError):
                draft.unlink()
        raise bad(path, "", f"cannot be written: {error.strerror or error}") from error


def write_new(files: Mapping[Path, bytes]) -> list[Path]:
    """Writes all of the files, or none and raises BadInput. It overwrites nothing."""
    message = "it is already there, and is never overwritten: choose another folder"
    if taken := [Problem(str(path), "", message) for path in files if os.path.lexists(path)]:
        raise BadInput(taken)
    written: list[Path] = []
    try:
        for path, data in files.items():
            write_atomically(path, data)
            written.append(path)
    except BadInput:
        for path in written:
            with contextlib.suppress(OSError):
                path.unlink()
        raise
    return written


def delete_file(path: Path) -> None:
    """Raises BadInput, naming the cause, if the file is there and cannot be deleted."""
    try:
        when_free(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise bad(path, "", f"cannot be deleted: {error.strerror}") from error


def delete_folder(folder: Path) -> None:
    """Raises BadInput, naming the cause, if the folder and all in it cannot be deleted."""
    try:
        when_free(lambda: shutil.rmtree(folder))
    except OSError as error:
        raise bad(folder, "", f"cannot be deleted: {error.strerror or error}") from error


def when_free(change: Callable[[], T]) -> T:
    """Tries for a second: Windows refuses while a backup or a virus scan has the file open."""
    for _ in range(20):
        with contextlib.suppress(PermissionError):
            return change()
        time.sleep(0.05)
    return change()
