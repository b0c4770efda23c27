"""The small JSON files that the game keeps for itself. None is ever lost to a newer one."""

import itertools
from pathlib import Path
from typing import TypeVar

import msgspec

from game.files.parsing.limits import TEXT_BYTES
from game.files.parsing.locating import is_file
from game.files.parsing.text import decode, read_bytes
from game.files.problems import bad
from game.files.writing import when_free, write_atomically

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: int


def read_record(path: Path, kind: type[T], newest: int) -> tuple[T | None, str]:
    """The record if there is one, and a notice for the player if it was damaged and moved aside.

    Raises BadInput if the file must not be written over: it is unreadable, or of a later format.
    """
    if not is_file(path):
        return None, ""
    try:
        text = decode(read_bytes(path, TEXT_BYTES)) if path.stat().st_size <= TEXT_BYTES else ""
        version = msgspec.json.decode(text or "", type=_Header).format
        if version <= newest:
            return msgspec.json.decode(text or "", type=kind), ""
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        damage = f"is damaged ({str(error)[:200]})"
        names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        try:
            when_free(lambda: path.rename(aside))
        except OSError as error:
            raise bad(path, "", f"{damage}, and cannot be moved: {error.strerror}.") from error
        return None, f"{path} {damage}. It has been kept as {aside.name}."
    newer = f"is from a newer Shieldbreak (format {str(version)[:12]}; this one reads {newest})"
    raise bad(path, "", f"{newer}. It is left as it is, so changes will not be remembered.")


def write_record(path: Path, record: msgspec.Struct) -> None:
    """Raises BadInput if the file cannot be written, or would not be read back."""
    data = msgspec.json.encode(record)
    try:
        msgspec.json.decode(data, type=type(record))
    except msgspec.ValidationError as error:
        raise bad(path, "", f"was not written: {error}") from error
    write_atomically(path, msgspec.json.format(data) + b"\n")
