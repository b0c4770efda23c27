"""Plays a battle's history again from its opening."""

from collections.abc import Iterator
from pathlib import Path

from game.core.commands import Refused
from game.core.dice import RollWanted
from game.files.problems import BadInput, bad
from game.files.saves.store import read_save
from game.systems.battle import Battle, Frame


class Diverged(BadInput):
    """The commands no longer lead to what was recorded."""


def frames_of(battle: Battle) -> Iterator[Frame]:
    """Every event, with the state just after it. Raises Diverged after the last sound one."""
    for again in _replayed(battle, "", film=True):
        yield from again.frames


def verify(path: Path) -> Battle:
    """The saved battle, if its commands lead to its events and its state. Raises BadInput."""
    battle = read_save(path).battle
    *_, again = _replayed(battle, path, film=False)
    if again.snapshot() != battle.snapshot():
        raise _diverged(path, "", "the replay does not end in the saved state")
    return battle


def _replayed(battle: Battle, file: object, film: bool) -> Iterator[Battle]:
    """One new battle, at each decision in turn."""
    again = Battle(battle.scenario, battle.seed, record=False, film=film, start=battle.opening)
    if again.prologue != battle.prologue:
        raise _diverged(file, "the opening", "it plays out differently")
    yield again
    for number, entry in enumerate(battle.history, 1):
        place = f"command {number}, in round {again.world.round}"
        try:
            events = again.apply(entry.command, entry.rolls)
        except Refused as error:
            raise _diverged(file, place, f"it is refused: {error}") from error
        except RollWanted as error:
            raise _diverged(file, place, "it takes more dice than were typed in") from error
        if tuple(events) != entry.events:
            raise _diverged(file, place, "it plays out differently")
        yield again


def _diverged(file: object, place: str, cause: str) -> Diverged:
    mend = "The rules may have changed since it was saved; it can still be played on."
    return Diverged(bad(file, place, f"{cause}. {mend}").problems)
