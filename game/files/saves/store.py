"""Saved games on disk: named ones, autosaves, and the list of both."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec import Struct

from game.files.parsing import limits
from game.files.parsing.locating import is_file, names_in
from game.files.parsing.words import file_stem, one_line, printable
from game.files.paths import data_folder
from game.files.problems import BadInput, bad
from game.files.saves.format import Saved, decode, encode, summary_of
from game.files.writing import write_atomically
from game.systems.battle import Battle

__all__ = [
    "SaveListing",
    "Saved",
    "autosave",
    "is_save",
    "list_saves",
    "read_save",
    "save_named",
    "saves_folder",
    "write_save",
]

KEPT_UNFINISHED = 10  # autosaves of battles that are under way
KEPT_OTHERS = 5  # of those that are over, or in which nobody has moved

_SIGN = re.compile(rb'"shieldbreak"\s*:\s*"save"')
_SNIFFED = 4096
_AUTOSAVE = re.compile(r"autosave_\d+\.json")  # no name of a player's gives an underscore
# Each battle has an autosave of its own, so that beginning one never writes over another.
_autosaves: WeakKeyDictionary[Battle, Path] = WeakKeyDictionary()


class SaveListing(Struct, frozen=True):
    path: Path
    time: float  # when it was written, in seconds since 1970
    auto: bool
    name: str = ""  # the player's, if any
    title: str = ""
    round: int = 0
    sides: tuple[str, ...] = ()  # their names
    begun: bool = False
    finished: bool = False
    result: str = ""  # in words
    winner: str = ""  # the side's name; empty for a draw, too
    damaged: str = ""  # why it cannot be opened

    @property
    def stage(self) -> str:
        if not self.finished:
            return f"Round {max(1, self.round)}"
        verdict = f"Won by {self.winner}" if self.winner else "Drawn"
        return f"{verdict} in round {max(1, self.round)}"


def saves_folder() -> Path:
    return data_folder() / "saves"


def write_save(path: Path, battle: Battle, players: Mapping[str, str], name: str = "") -> None:
    """`players` gives each side's level, or "human". Raises BadInput."""
    try:
        data = encode(battle, players, name)
    except UnicodeError as error:
        raise bad(path, "", "was not written: rename the picture whose path is not text") from error
    if len(data) > limits.SAVE_BYTES:
        raise bad(path, "", "was not written: the battle is too long to save")
    write_atomically(path, data)


def read_save(path: Path, film: bool = False) -> Saved:
    """Raises BadInput, and never changes the file."""
    saved = decode(_read(path), path, film)
    if _AUTOSAVE.fullmatch(path.name) and path.parent.resolve() == saves_folder().resolve():
        _autosaves[saved.battle] = saves_folder() / path.name
    return saved


def save_named(name: str, battle: Battle, players: Mapping[str, str]) -> Path:
    """Replaces only a sound save of the very same name. Raises BadInput."""
    name = one_line(printable(name))[: limits.NAME_LENGTH] or battle.scenario.title
    stem = file_stem(name)
    paths = itertools.chain([saves_folder() / f"{stem}.json"], _numbered(f"{stem}-", 2))
    path = next(path for path in paths if not (old := _listing(path)) or old.name == name)
    write_save(path, battle, players, name)
    return path


def autosave(battle: Battle, players: Mapping[str, str]) -> Path:
    """Over this battle's last autosave, or else in a new file. Raises BadInput."""
    path = _autosaves.get(battle)
    if path and path.parent == saves_folder():
        write_save(path, battle, players)
        return path
    # Never a number used before: a battle whose file was rotated out may yet write it again.
    names = filter(_AUTOSAVE.fullmatch, names_in(saves_folder()))
    last = max((int(re.sub(r"\D", "", name)) for name in names), default=0)
    path = next(_numbered("autosave_", last + 1))
    write_save(path, battle, players)
    _autosaves[battle] = path
    _rotate(path)
    return path


def list_saves() -> list[SaveListing]:
    """Newest first, the damaged ones too."""
    names = (n for n in names_in(saves_folder()) if n.endswith(".json") and not n.startswith("."))
    return _newest_first(names)


def is_save(path: Path) -> bool:
    """Whether the file is meant as a save, sound or not."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                signed = _SIGN.search(stream.read(_SNIFFED))
            return bool(signed) or path.parent.resolve() == saves_folder().resolve()
    return False


def _numbered(stem: str, first: int) -> Iterator[Path]:
    return (saves_folder() / f"{stem}{number}.json" for number in itertools.count(first))


def _newest_first(names: Iterator[str]) -> list[SaveListing]:
    found = filter(None, (_listing(saves_folder() / name) for name in names))
    return sorted(found, key=lambda s: (s.time, len(s.path.name), s.path.name), reverse=True)


def _rotate(newest: Path) -> None:
    autosaves = _newest_first(filter(_AUTOSAVE.fullmatch, names_in(saves_folder())))
    sound = [save for save in autosaves if not save.damaged]
    unfinished = [save for save in sound if save.begun and not save.finished]
    others = [save for save in sound if save not in unfinished]
    for save in unfinished[KEPT_UNFINISHED:] + others[KEPT_OTHERS:]:
        if save.path != newest:
            with contextlib.suppress(OSError):
                save.path.unlink()


def _read(path: Path) -> bytes:
    if not is_file(path):
        raise bad(path, "", "there is no such file: check its name and folder")
    try:
        if path.stat().st_size > limits.SAVE_BYTES:
            raise bad(path, "", f"is too large: a save is at most {limits.SAVE_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise bad(path, "", f"cannot be read: {error.strerror}") from error


def _listing(path: Path) -> SaveListing | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return _described(path, facts.st_mtime, (facts.st_size, facts.st_ino, facts.st_ctime_ns))


@lru_cache(maxsize=1024)
def _described(path: Path, time: float, _version: tuple[int, ...]) -> SaveListing:
    auto = bool(_AUTOSAVE.fullmatch(path.name))
    try:
        summary = summary_of(_read(path), path)
    except BadInput as error:
        reason = f"This file {error.problems[0].message}."
        return SaveListing(path, time, auto, title=printable(path.stem), damaged=reason)
    return SaveListing(
        path,
        time,
        auto,
        name=summary.name,
        title=summary.title,
        round=summary.round,
        sides=summary.sides,
        begun=summary.commands > 0,
        finished=summary.result is not None,
        result=summary.result.text if summary.result else "",
        winner=summary.winner,
    )
