"""Reads a player's file as bytes or as text, within a limit on its size."""

import stat
from pathlib import Path

import charset_normalizer

from game.files.problems import bad

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises BadInput if the file is missing, unreadable or larger than `limit` bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe might never finish being read
            raise bad(path, "", "is a folder or device, not a file: name the file itself")
        if status.st_size > limit:
            raise bad(path, "", f"is larger than the limit of {limit // 2**20} MB: make it smaller")
        return path.read_bytes()
    except (FileNotFoundError, ValueError):
        raise bad(path, "", "there is no such file: check its name and folder") from None
    except OSError as error:
        raise bad(path, "", f"cannot be read: {error.strerror}") from error


def decode(raw: bytes) -> str | None:
    """The text in whichever encoding an editor saved it, or None if it is not text."""
    # The usual threshold takes a sketch's punctuation for noise, and the library's ranking
    # now and then puts Windows-1252 above valid UTF-8.
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1.0)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return None if best is None or "\0" in str(best) else str(best)
