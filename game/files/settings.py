"""The player's settings, kept as JSON in the data folder."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.records import read_record, write_record

FORMAT = 1
SMALLEST_WINDOW = (1024, 640)

Speed = Literal["slow", "normal", "fast", "instant"]
Answer = Literal["auto", "always", "ask", "never"]
PhaseId = Literal["surprise", "magic", "missile", "melee", "morale", "movement"]
_Width = Annotated[int, Meta(ge=SMALLEST_WINDOW[0], le=16384)]
_Height = Annotated[int, Meta(ge=SMALLEST_WINDOW[1], le=16384)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    ui_scale: Annotated[float, Meta(ge=0.7, le=1.5)] = 1.0
    fullscreen: bool = False
    window: tuple[_Width, _Height] | None = None  # None: chosen to suit the screen
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    muted: bool = False
    speed: Speed = "normal"
    rule_cards: bool = True
    rewind: bool = False
    real_dice: bool = False
    curtain: bool = True
    stop_phases: tuple[PhaseId, ...] = ()
    parry: Answer = "auto"
    meet_charge: Answer = "auto"
    shield_sacrifice: Answer = "auto"
    extra_attack: Answer = "auto"
    keep_attacking: bool = True


def settings_path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, and what to tell the player if the defaults had to stand in for them."""
    try:
        settings, notice = read_record(settings_path(), Settings, FORMAT)
    except BadInput as error:
        settings, notice = None, str(error)
    return settings or Settings(), notice and f"{notice}\nThe default settings are in use."


def save_settings(settings: Settings, since: Settings | None = None) -> None:
    """Raises BadInput if the file cannot be written, or holds something that would be lost.

    With `since`, only what differs from that is changed, so another window's changes are kept.
    """
    stored, _ = read_record(settings_path(), Settings, FORMAT)
    if stored and since:
        changes = asdict(settings).items() - asdict(since).items()
        settings = replace(stored, **dict(changes))
    write_record(settings_path(), settings)
