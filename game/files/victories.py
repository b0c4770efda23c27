"""The battles that the player has won against the computer, kept as JSON in the data folder."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.core.scenario import Goal
from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.records import read_record, write_record

FORMAT = 1


class Victory(Struct, frozen=True, forbid_unknown_fields=True):
    battle: str  # the scenario's id
    title: str  # files in different folders may have the same id
    side: str
    side_name: str
    level: str  # of the weakest computer among the foes
    goals: tuple[Goal, ...] = ()  # those that it met


class _Victories(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    won: tuple[Victory, ...] = ()


def victories_path() -> Path:
    return data_folder() / "victories.json"


def load_victories() -> tuple[tuple[Victory, ...], str]:
    """The victories, and what to tell the player if the file could not be used."""
    try:
        record, notice = read_record(victories_path(), _Victories, FORMAT)
    except BadInput as error:
        return (), str(error)
    return record.won if record else (), notice


def note_victory(victory: Victory) -> None:
    """Raises BadInput if it cannot be written down."""
    record, _ = read_record(victories_path(), _Victories, FORMAT)
    won = dict.fromkeys((*(record.won if record else ()), victory))
    write_record(victories_path(), _Victories(FORMAT, tuple(won)))
