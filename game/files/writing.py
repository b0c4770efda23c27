"""Writes that either finish or leave the earlier file as it was."""

import contextlib
import os
import tempfile
from pathlib import Path

from game.files.problems import bad


def write_atomically(path: Path, data: bytes) -> None:
    """Raises BadInput, naming the cause, if the file cannot be written."""
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        draft = Path(name)
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.chmod(0o644)
        draft.replace(path)
    except OSError as error:
        if draft is not None:
            with contextlib.suppress(OSError):
                draft.unlink()
        raise bad(path, "", f"cannot be written: {error.strerror or error}") from error
