"""Saved games on disk: named ones, autosaves, and the list of both."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import asdict

from game.files.parsing import limits
from game.files.parsing.locating import is_file, names_in
from game.files.parsing.words import file_names, one_line, printable
from game.files.paths import data_folder
from game.files.problems import BadInput, bad
from game.files.saves.format import Saved, Standing, Summary, decode, encode, summary_of
from game.files.writing import write_atomically
from game.systems.battle import Battle

KEPT_UNFINISHED = 10  # autosaves of battles that are under way
KEPT_OTHERS = 5  # of those that are over, or in which nobody has moved

_SIGN = re.compile(rb'"shieldbreak"\s*:\s*"save"')
_SNIFFED = 4096
_AUTOSAVE = re.compile(r"autosave_\d+\.json")  # no name of a player's gives an underscore
# Each battle has an autosave of its own, so that beginning one never writes over another.
# The hash is of the file as this window last read or wrote it: another may have it open too.
_autosaves: WeakKeyDictionary[Battle, tuple[Path, int]] = WeakKeyDictionary()


class SaveListing(Summary, frozen=True, kw_only=True):
    path: Path
    time: float  # when it was written, in seconds since 1970
    damaged: str = ""  # why it cannot be opened

    @property
    def auto(self) -> bool:
        return bool(_AUTOSAVE.fullmatch(self.path.name))

    @property
    def begun(self) -> bool:
        return self.commands > 0

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def stage(self) -> str:
        if not self.finished:
            return f"Round {max(1, self.round)}"
        verdict = f"Won by {self.winner}" if self.winner else "Drawn"
        return f"{verdict} in round {max(1, self.round)}"


def saves_folder() -> Path:
    return data_folder() / "saves"


def write_save(
    path: Path,
    battle: Battle,
    players: Mapping[str, str],
    name: str = "",
    standing: Mapping[str, Standing] = {},
) -> bytes:
    """`players` gives each side's level, or "human". Returns what it wrote. Raises BadInput."""
    try:
        data = encode(battle, players, name, standing)
    except UnicodeError as error:
        raise bad(path, "", "was not written: rename the picture whose path is not text") from error
    if len(data) > limits.SAVE_BYTES:
        raise bad(path, "", "was not written: the battle is too long to save")
    write_atomically(path, data)
    return data


def read_save(path: Path, film: bool = False) -> Saved:
    """Raises BadInput, and never changes the file."""
    saved = decode(data := _read(path), path, film)
    if _AUTOSAVE.fullmatch(path.name) and path.parent.resolve() == saves_folder().resolve():
        _autosaves[saved.battle] = saves_folder() / path.name, hash(data)
    return saved


def save_named(
    name: str, battle: Battle, players: Mapping[str, str], standing: Mapping[str, Standing] = {}
) -> Path:
    """Replaces only a sound save of the very same name. Raises BadInput."""
    name = one_line(printable(name))[: limits.NAME_LENGTH] or battle.scenario.title
    paths = (saves_folder() / each for each in file_names(name, ".json"))
    path = next(path for path in paths if not (old := _listing(path)) or old.name == name)
    write_save(path, battle, players, name, standing)
    return path


def autosave(
    battle: Battle, players: Mapping[str, str], standing: Mapping[str, Standing] = {}
) -> Path:
    """Saves over this battle's last autosave, or else in a new file. Raises BadInput.

    Another window's play is never written over. If it has gone further the same way, its save
    stands; if it has gone another way, this battle gets a file of its own.
    """
    path, known = _autosaves.get(battle, (Path(), 0))
    if path.parent == saves_folder():
        other, ours = None, not is_file(path)
        with contextlib.suppress(BadInput):  # what cannot be read is left alone
            ours = ours or hash(data := _read(path)) == known
            other = None if ours else decode(data, path).battle
        if other and _leads_to(battle, other):
            return path
        if ours or (other and _leads_to(other, battle)):
            _autosaves[battle] = path, hash(write_save(path, battle, players, "", standing))
            return path
    # Never a number used before: a battle whose file was rotated out may yet write it again.
    names = filter(_AUTOSAVE.fullmatch, names_in(saves_folder()))
    last = max((int(re.sub(r"\D", "", name)) for name in names), default=0)
    path = saves_folder() / f"autosave_{last + 1}.json"
    _autosaves[battle] = path, hash(write_save(path, battle, players, "", standing))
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


def _leads_to(earlier: Battle, later: Battle) -> bool:
    """Whether `later` is the same battle, at the same decision or played on from it."""
    if (earlier.scenario.title, earlier.opening) != (later.scenario.title, later.opening):
        return False
    played = [[(each.command, each.rolls) for each in b.history] for b in (earlier, later)]
    return played[0] == played[1][: len(played[0])]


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
    try:
        summary, damaged = summary_of(_read(path), path), ""
    except BadInput as error:
        summary = Summary("", printable(path.stem), 0, (), 0, None)
        damaged = f"This file {error.problems[0].message}."
    return SaveListing(**asdict(summary), path=path, time=time, damaged=damaged)
