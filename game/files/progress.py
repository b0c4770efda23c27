"""Which lessons the player has finished, kept as JSON in the data folder."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.parsing.limits import TEXT_BYTES
from game.files.paths import data_folder
from game.files.problems import BadInput, bad
from game.files.writing import write_atomically

FORMAT = 1


class _Versioned(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1, le=9999)]


class Progress(_Versioned, frozen=True, forbid_unknown_fields=True):
    finished: tuple[str, ...] = ()  # lessons' ids


def progress_path() -> Path:
    return data_folder() / "progress.json"


def first_start() -> bool:
    """Whether the first lesson has yet to be offered. `note_offered` ends that."""
    try:
        return not progress_path().exists()
    except OSError:
        return False


def note_offered() -> None:
    """Raises BadInput if it cannot be written down."""
    _write(_read()[0].finished)


def note_finished(lesson: str) -> None:
    """Raises BadInput if it cannot be written down."""
    _write(tuple(dict.fromkeys((*_read()[0].finished, lesson))))


def load_progress() -> tuple[Progress, str]:
    """The progress, and what to tell the player if the file could not be used."""
    try:
        return _read()
    except BadInput as error:
        return Progress(FORMAT), str(error)


def _write(finished: tuple[str, ...]) -> None:
    text = msgspec.json.format(msgspec.json.encode(Progress(FORMAT, finished)))
    write_atomically(progress_path(), text + b"\n")


def _read() -> tuple[Progress, str]:
    """Raises BadInput if there is a file that must not be written over."""
    path = progress_path()
    try:
        if not path.exists():
            return Progress(FORMAT), ""
        if path.stat().st_size > TEXT_BYTES:
            return _set_aside(path, "it is far too large")
        text = path.read_text(encoding="utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            why = f"is from a newer Shieldbreak (format {version}), so it is left as it is"
            raise bad(path, "", f"{why}, and lessons finished now will not be remembered")
        return msgspec.json.decode(text, type=Progress), ""
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return _set_aside(path, str(error)[:200])
    except OSError as error:
        raise bad(path, "", f"cannot be read: {error.strerror}") from error


def _set_aside(path: Path, damage: str) -> tuple[Progress, str]:
    number = 1
    while (aside := path.with_stem(f"{path.stem}-damaged-{number}")).exists():
        number += 1
    try:
        path.rename(aside)
    except OSError as error:
        raise bad(path, "", f"is damaged, and cannot be moved: {error.strerror}") from error
    _write(())
    return Progress(FORMAT), f"{path} was damaged ({damage}). It is kept as {aside.name}."
