"""Which lessons the player has finished, kept as JSON in the data folder."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.files.parsing.locating import is_file
from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.records import read_record, write_record

FORMAT = 1


class Progress(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    finished: tuple[str, ...] = ()  # lessons' ids


def progress_path() -> Path:
    return data_folder() / "progress.json"


def first_start() -> bool:
    """Whether the first lesson has yet to be offered. `note_offered` ends that."""
    return not is_file(progress_path())


def note_offered() -> None:
    """Raises BadInput if it cannot be written down."""
    write_record(progress_path(), _read()[0])


def note_finished(lesson: str) -> None:
    """Raises BadInput if it cannot be written down."""
    finished = dict.fromkeys((*_read()[0].finished, lesson))
    write_record(progress_path(), Progress(FORMAT, tuple(finished)))


def load_progress() -> tuple[Progress, str]:
    """The progress, and what to tell the player if the file could not be used."""
    try:
        return _read()
    except BadInput as error:
        return Progress(FORMAT), str(error)


def _read() -> tuple[Progress, str]:
    progress, notice = read_record(progress_path(), Progress, FORMAT)
    if notice:  # an empty record takes its place, or this would seem a first start
        write_record(progress_path(), Progress(FORMAT))
    return progress or Progress(FORMAT), notice
