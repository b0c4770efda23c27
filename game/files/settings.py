"""The player's settings, kept as JSON in the data folder."""

import contextlib
import itertools
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.files.parsing.limits import TEXT_BYTES
from game.files.paths import data_folder
from game.files.problems import BadInput, bad
from game.files.writing import write_atomically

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


class _Header(Struct):
    format: int


class _Damaged(Exception):
    pass


def settings_path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, and what to tell the player if the defaults had to stand in for them."""
    try:
        settings, note = _read_or_set_aside(settings_path())
    except BadInput as error:
        settings, note = Settings(), str(error)
    return settings, note and f"{note}\nThe default settings are in use."


def save_settings(settings: Settings) -> None:
    """Raises BadInput if the file cannot be written, or holds something that would be lost."""
    path = settings_path()
    data = msgspec.json.encode(settings)
    try:
        msgspec.json.decode(data, type=Settings)
    except msgspec.ValidationError as error:
        raise bad(path, "", f"was not written: {error}") from error
    _read_or_set_aside(path)
    write_atomically(path, msgspec.json.format(data) + b"\n")


def _read_or_set_aside(path: Path) -> tuple[Settings, str]:
    try:
        with path.open("rb") as stream:
            data = stream.read(TEXT_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ""
    except OSError as error:
        raise bad(path, "", f"cannot be read: {error.strerror}.") from error
    try:
        return _decode(path, data), ""
    except _Damaged as damage:
        names = (path.with_name(f"settings-damaged-{n}.json") for n in itertools.count(1))
        try:
            aside = path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            why = f"is damaged ({damage}), and cannot be moved aside: {error.strerror}."
            raise bad(path, "", why) from error
        return Settings(), f"{path} is damaged ({damage}). It has been kept as {aside.name}."


def _decode(path: Path, data: bytes) -> Settings:
    if len(data) > TEXT_BYTES:
        raise _Damaged("it is far too large")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).format
        if version <= FORMAT:
            return msgspec.json.decode(text, type=Settings)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _Damaged(str(error)[:200]) from error
    copy = path.with_name("settings-newer.json")
    # The file itself is never touched, so failing to copy it loses nothing.
    with contextlib.suppress(BadInput):
        write_atomically(copy, data)
    raise bad(
        path,
        "",
        f"is from a newer Shieldbreak (format {str(version)[:12]}; this one reads {FORMAT}). "
        "It is left as it is, so changes will last only until you quit.",
    )
