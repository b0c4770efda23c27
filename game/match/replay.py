"""Plays a battle's history again from its opening."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from game.core.commands import Refused
from game.core.dice import RollWanted
from game.core.facts import substance
from game.core.world import Snapshot
from game.files.problems import BadInput, bad
from game.files.saves.store import read_save
from game.match.retelling import retold
from game.systems.battle import Battle, Frame


class Diverged(BadInput):
    """The commands no longer lead to what was recorded."""


class Replay:
    """Every event of a battle, with the state just after it.

    Where today's rules part from the record, the rest is retold from the stored events.
    """

    def __init__(self, battle: Battle) -> None:
        self.frames: list[Frame] = []
        self.parting = ""  # where and how the rules part from the record, if they do
        self.parts_at: int | None = None  # the number of frames before that
        self.repeatable = 0  # the number of commands before that
        events = battle.events
        try:
            for commands, again in enumerate(replayed(battle, film=True)):
                self.repeatable = commands
                told = events[len(self.frames) :]
                self.frames += map(Frame, told, (frame.snapshot for frame in again.frames))
        except Diverged as error:
            self.parting, self.parts_at = str(error), len(self.frames)
            start = self.frames[-1].snapshot if self.frames else battle.opening
            self.frames += retold(battle, start, events[len(self.frames) :])


def verify(path: Path) -> Battle:
    """The saved battle, if its commands lead to its events and its state. Raises BadInput."""
    battle = read_save(path).battle
    *_, again = replayed(battle, path)
    if _position(again.snapshot()) != _position(battle.snapshot()):
        raise _diverged(path, "", "the replay does not end in the saved state")
    return battle


def _position(snapshot: Snapshot) -> object:
    """Its substance, whatever the order of each entity's components."""
    entities = tuple(tuple(sorted(each, key=lambda part: part.slot)) for each in snapshot.entities)
    return substance(replace(snapshot, entities=entities))


def replayed(battle: Battle, file: object = "", film: bool = False) -> Iterator[Battle]:
    """One new battle, at each decision in turn. Raises Diverged."""
    again = Battle(battle.scenario, battle.seed, record=False, film=film, start=battle.opening)
    if substance(again.prologue) != substance(battle.prologue):
        raise _diverged(file, "the opening", "it plays out differently")
    yield again
    for number, played in enumerate(battle.history, 1):
        place = f"command {number}, in round {again.world.round}"
        try:
            events = again.apply(played.command, played.rolls)
        except Refused as error:
            raise _diverged(file, place, f"it is refused: {error}") from error
        except RollWanted as error:
            raise _diverged(file, place, "it takes more dice than were typed in") from error
        if substance(events) != substance(played.events):
            raise _diverged(file, place, "it plays out differently")
        yield again


def _diverged(file: object, place: str, cause: str) -> Diverged:
    mend = "The rules may have changed since it was saved; it can still be watched and played on."
    return Diverged(bad(file, place, f"{cause}. {mend}").problems)
