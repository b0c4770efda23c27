"""A saved game as bytes, and back. Loading takes the snapshot as it is and replays nothing."""

import hashlib
import operator
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from game.core.commands import Command
from game.core.components import Component
from game.core.dice import DiceState
from game.core.events import Event, Result
from game.core.facts import Fact
from game.core.scenario import Scenario
from game.core.world import Snapshot, Step
from game.files.parsing.locating import SHIPPED, is_file, map_path, path_from
from game.files.parsing.words import one_line, printable
from game.files.paths import MAPS
from game.files.problems import BadInput, bad
from game.files.saves.checks import Unsound, check_saved
from game.files.saves.format_1 import from_format_1
from game.files.settings import Answer, PhaseId
from game.systems.battle import Battle, PlayedCommand, Rolls

FORMAT = 2

Seat = Literal["human", "random", "easy", "normal", "hard"]
C = TypeVar("C")
S = TypeVar("S")
E = TypeVar("E")


class Standing(Struct, frozen=True, omit_defaults=True):
    """One side's orders, and its own standing answers. Those that are None follow the settings."""

    stop_phases: tuple[PhaseId, ...] | None = None
    parry: Answer | None = None
    meet_charge: Answer | None = None
    shield_sacrifice: Answer | None = None
    extra_attack: Answer | None = None
    keep_attacking: bool | None = None
    always_first: bool = False  # it never offers the first go
    orders: tuple[dict[str, Any], ...] = ()  # `match/orders` reads them
    asked: bool = False  # its player had been stopped for the decision, though under orders


class Saved(NamedTuple):
    battle: Battle
    players: dict[str, str]
    standing: dict[str, Standing]


class Outcome(Struct, frozen=True):
    """A result as a list shows it."""

    winner: str
    how: str
    text: str


class Summary(Struct, frozen=True):
    """What a list of saves shows."""

    name: str  # the player's own, if any
    title: str
    round: int
    sides: tuple[str, ...]
    commands: int
    result: Outcome | None
    winner: str = ""  # the name of the side


class _Stamp(Struct):
    shieldbreak: Literal["save"]
    format: int


class _Envelope(_Stamp):
    checksum: str
    summary: Raw
    battle: Raw


# msgspec picks a class by its tag only from a union, so these mirror Snapshot and Entry.
class _Snapshot(Struct, Generic[C, S]):
    entities: tuple[tuple[C, ...], ...]
    stack: tuple[S, ...]
    dice: DiceState
    round: int
    phase: str
    result: Result | None


class _PlayedCommand(Struct, Generic[E]):
    side: str
    command: Command
    events: tuple[E, ...]
    rolls: Rolls | None = None
    sealed: bool = False


class _Body(Struct, Generic[C, S, E]):
    seed: int
    players: dict[str, Seat]
    scenario: Scenario
    opening: _Snapshot[C, S]
    prologue: tuple[E, ...]
    history: list[_PlayedCommand[E]]
    current: _Snapshot[C, S]
    standing: dict[str, Standing] = {}


def kinds_of(base: type[Struct]) -> Iterator[type[Struct]]:
    """Every class that derives from `base`: a new rule's are saved without being listed."""
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


@lru_cache(maxsize=1)
def _decoder(*families: tuple[type[Struct], ...]) -> msgspec.json.Decoder[Any]:
    *unions, facts = (reduce(operator.or_, kinds) for kinds in families)

    def read_note(kind: type, fields: object) -> object:
        return msgspec.convert(fields, facts, dec_hook=read_note)

    body: Any = _Body
    return msgspec.json.Decoder(body[tuple(unions)], dec_hook=read_note)


def checksum(summary: bytes, body: bytes) -> str:
    digest = hashlib.sha256(summary)
    digest.update(body)
    return digest.hexdigest()


def encode(
    battle: Battle,
    players: Mapping[str, str],
    name: str = "",
    standing: Mapping[str, Standing] = {},
) -> bytes:
    scenario, current = battle.scenario, battle.snapshot()
    names, result = scenario.side_titles, current.result
    sides, winner = tuple(names.values()), names.get(result.winner, "") if result else ""
    outcome = Outcome(result.winner, result.how, result.text) if result else None
    summary = msgspec.json.encode(
        Summary(name, scenario.title, current.round, sides, len(battle.history), outcome, winner)
    )
    body = msgspec.json.encode(
        {
            "seed": battle.seed,
            "players": dict(players),
            "scenario": _with_map(scenario, _portable(scenario.field.map)),
            # A battle that kept no history can be replayed only from where it stands.
            "opening": battle.opening if battle.record else current,
            "prologue": battle.prologue if battle.record else (),
            "history": battle.history,
            "current": current,
            **({"standing": dict(standing)} if standing else {}),
        }
    )
    envelope = _Envelope("save", FORMAT, checksum(summary, body), Raw(summary), Raw(body))
    return msgspec.json.encode(envelope) + b"\n"


def summary_of(data: bytes, file: object) -> Summary:
    """Checks that the save is whole, without reading the battle. Raises BadInput."""
    return _unwrap(data, file)[0]


def decode(data: bytes, file: object, film: bool = False) -> Saved:
    """Raises BadInput."""
    families = (tuple(kinds_of(base)) for base in (Component, Step, Event, Fact))
    try:
        _, raw, version = _unwrap(data, file)
        body = _decoder(*families).decode(from_format_1(raw) if version == 1 else raw)
        scenario = _with_map(body.scenario, _found(body.scenario.field.map))
        opening, current = Snapshot(**asdict(body.opening)), Snapshot(**asdict(body.current))
        history = [PlayedCommand(**asdict(entry)) for entry in body.history]
        events = [*body.prologue, *(event for entry in history for event in entry.events)]
        check_saved(scenario, (opening, current), events, [*body.players, *body.standing])
        battle = Battle(scenario, body.seed, film=film, start=current)
        if decision := battle.decision:
            _ = decision.prompt, decision.threat  # what a reaction answers must still be pending
    except (msgspec.DecodeError, UnicodeError, RecursionError, Unsound) as error:
        raise _damaged(file, str(error)) from error
    except (
        LookupError,
        TypeError,
        AttributeError,
        ValueError,
        ArithmeticError,
        StopIteration,
    ) as error:
        raise _damaged(file, f"its parts do not fit together: {error!r}") from error
    battle.opening, battle.prologue, battle.history = opening, body.prologue, history
    return Saved(battle, body.players, body.standing)


def _unwrap(data: bytes, file: object) -> tuple[Summary, bytes, int]:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Stamp).format
        if version > FORMAT:
            raise bad(
                file,
                "",
                f"was saved by a newer Shieldbreak (format {str(version)[:12]}; this one reads "
                f"{FORMAT}): update the game to open it",
            )
        envelope = msgspec.json.decode(data, type=_Envelope)
        summary, body = bytes(envelope.summary), bytes(envelope.battle)
        if checksum(summary, body) != envelope.checksum:
            # Indenting a save, or changing its line ends, does not spoil it.
            summary, body = (msgspec.json.format(part, indent=-1) for part in (summary, body))
            if checksum(summary, body) != envelope.checksum:
                raise _damaged(file, "it has been changed since it was saved")
        if version < 1:
            raise _damaged(file, "it has no known format")
        return msgspec.json.decode(summary, type=Summary), body, version
    except msgspec.ValidationError as error:
        raise _damaged(file, str(error)) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _damaged(file, "it is cut short, or is not JSON") from error


def _damaged(file: object, cause: str) -> BadInput:
    cause = one_line(printable(cause[:200]))
    return bad(file, "", f"is a damaged save ({cause}): open an earlier one")


def _with_map(scenario: Scenario, path: str) -> Scenario:
    if path == scenario.field.map:
        return scenario
    return replace(scenario, field=replace(scenario.field, map=path))


def _portable(path: str) -> str:
    """A shipped map is saved by name, since the game may be installed elsewhere next time."""
    named = path and path_from(MAPS, Path(path))
    return named if named.startswith(SHIPPED) else path.encode(errors="replace").decode()


def _found(path: str) -> str:
    """The map gives only the look of the ground, so a save does without one that has gone."""
    found = map_path(path, MAPS) if path.startswith(SHIPPED) else Path(path)
    return str(found) if is_file(found) else ""
