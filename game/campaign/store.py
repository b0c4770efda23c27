"""Campaigns on disk. Each is one file, with its battle beside it as an ordinary saved game."""

import contextlib
import hashlib
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from game.campaign.state import Campaign
from game.files.parsing import limits
from game.files.parsing.locating import is_file, names_in
from game.files.parsing.text import read_bytes
from game.files.parsing.words import file_names, one_line, printable
from game.files.paths import warbands_folder
from game.files.problems import BadInput, bad
from game.files.scenarios.catalog import SAVED_CAMPAIGN
from game.files.writing import delete_file, write_atomically

FORMAT = 1
_MOST_BYTES = 16 * limits.TEXT_BYTES


class _Stamp(Struct):
    shieldbreak: Literal["campaign"]
    format: int


class _Envelope(_Stamp):
    checksum: str
    campaign: Raw


def encode(campaign: Campaign) -> bytes:
    body = msgspec.json.encode(campaign)
    envelope = _Envelope("campaign", FORMAT, hashlib.sha256(body).hexdigest(), Raw(body))
    return msgspec.json.encode(envelope) + b"\n"


def decode(data: bytes, file: object) -> Campaign:
    """Raises BadInput. The campaign's own file, which it holds, is not read until it is needed."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Stamp).format
        if version > FORMAT:
            newer = f"format {str(version)[:12]}; this one reads {FORMAT}"
            raise bad(file, "", f"was saved by a newer Shieldbreak ({newer}): update the game")
        envelope = msgspec.json.decode(data, type=_Envelope)
        body = msgspec.json.format(envelope.campaign, indent=-1)  # indenting does not spoil it
        if hashlib.sha256(body).hexdigest() == envelope.checksum:
            return msgspec.json.decode(body, type=Campaign)
        cause = "it has been changed since it was saved"
    except msgspec.ValidationError as error:
        cause = one_line(printable(str(error)[:200]))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        cause = "it is cut short, or is not JSON"
    raise bad(file, "", f"is a damaged campaign ({cause}): put back a copy, if you have one")


def _free_path(name: str) -> Path:
    paths = (warbands_folder() / each for each in file_names(name, SAVED_CAMPAIGN))
    return next(path for path in paths if not is_file(path))


class Slot:
    """A campaign and its file. Another window's play is never written over."""

    def __init__(self, path: Path, campaign: Campaign, data: bytes = b"") -> None:
        self.path, self.campaign, self._data = path, campaign, data

    @classmethod
    def new(cls, campaign: Campaign) -> "Slot":
        """It has a file once it is saved."""
        return cls(_free_path(campaign.name), campaign)

    @classmethod
    def open(cls, path: Path) -> "Slot":
        """Raises BadInput, and never changes the file."""
        data = read_bytes(path, _MOST_BYTES)
        return cls(path, decode(data, path), data)

    @property
    def battle_path(self) -> Path:
        return battle_beside(self.path)

    def save(self) -> None:
        """Raises BadInput. If the file holds something else by now, it takes a new one."""
        try:
            data = encode(self.campaign)
        except UnicodeError as error:
            why = "was not written: move the campaign to a folder whose name is text"
            raise bad(self.path, "", why) from error
        if data == self._data:
            return
        if is_file(self.path) and read_bytes(self.path, _MOST_BYTES) not in (self._data, data):
            self.path = _free_path(self.campaign.name)
        write_atomically(self.path, data)
        self._data = data


def battle_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}-battle.json")


class Listing(NamedTuple):
    path: Path
    time: float
    campaign: Campaign | None
    damage: BadInput | None = None


def list_campaigns() -> list[Listing]:
    """Newest first, the damaged ones too."""
    found = []
    for name in names_in(warbands_folder())[: limits.LIST_LENGTH]:
        if (path := warbands_folder() / name).suffix == SAVED_CAMPAIGN:
            with contextlib.suppress(OSError):
                found.append(_listing(path, path.stat().st_mtime))
    return sorted(found, key=lambda each: each.time, reverse=True)


def latest_unfinished(saved: list[Listing]) -> Listing | None:
    return next((s for s in saved if s.campaign and s.campaign.stage != "ended"), None)


def _listing(path: Path, time: float) -> Listing:
    try:
        campaign = Slot.open(path).campaign
        _ = campaign.plot
    except BadInput as error:
        return Listing(path, time, None, error)
    return Listing(path, time, campaign)


def delete_campaign(path: Path) -> None:
    """Raises BadInput."""
    delete_file(path)
    delete_file(battle_beside(path))
