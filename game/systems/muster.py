"""A scenario's units become entities: hit points, DEX and morale are rolled here."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from game.core import components as c
from game.core.content import Content, Creature
from game.core.dice import DiceState, DiceStream, derive, dice
from game.core.edges import DOOR_STATES
from game.core.scenario import Scenario
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.characters.enlisting import (
    Parts,
    dex_of,
    endow,
    group_for,
    group_key,
    hit_points,
    hold_back,
    item_from,
    morale_dice,
    opening_state,
    parts_of,
)
from game.rules.ending.objectives import Holding

_OPENING_ROLLS = ("hp", "dex", "tie", "morale_number")
_TIES = 1000  # sides of the die that parts equal DEX


def muster(scenario: Scenario, seed: int, *, everybody: bool = False) -> World:
    """The opening position, with nothing yet pending. Unit n of the scenario is entity n + 1.

    `everybody` puts later arrivals on the map too, for editing them or asking their odds.
    """
    stream, content = DiceStream(DiceState(seed, staged=scenario.dice)), scenario.content
    entities = [parts_of(content, stream, unit, unit.name, unit) for unit in scenario.units]
    for horse, rider in scenario.riders.items():
        unit = scenario.units[rider - 1]
        parts = parts_of(
            content, stream, content.creatures[unit.mount], f"{unit.name}'s horse", unit
        )
        entities.append([*parts, c.Ridden(rider)])
        entities[rider - 1].append(c.Mount(horse))
    _rank(stream, entities)
    entities += ([group] for group in _groups(scenario, stream))
    entities += ([c.Position(item.at), c.Loose(item_from(item.id))] for item in scenario.items)
    entities += ([Holding(n)] for n, o in enumerate(scenario.objectives) if o.kind == "hold")
    entities += ([c.Door(edge, kind)] for edge, kind in scenario.field.edges if kind in DOOR_STATES)
    opening = Snapshot(tuple(map(tuple, entities)), (), stream.state())
    world = World(scenario, book_for(scenario.rules), opening)
    for entity, unit in enumerate(scenario.units, 1):
        if unit.late and not everybody:
            hold_back(world, world.figures[entity], unit)
    for entity, unit in enumerate(scenario.units, 1):
        opening_state(world, entity, unit)
        endow(world, entity, unit)
        if mount := world.figures[entity].mount:
            endow(world, mount.horse, content.creatures[unit.mount])
    world.needs_judging = False
    return world


class _FigureDice(DiceStream):
    """One figure's dice, with a stream for each purpose, so that no roll disturbs another."""

    def __init__(self, lot: int, noted: dict[str, list[int]]) -> None:
        self._lot, self._noted = lot, noted
        self._streams: dict[str, DiceStream] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        fresh = DiceStream(DiceState(derive(self._lot, crc32(purpose.encode()))))
        if total := self._streams.setdefault(purpose, fresh).roll(purpose, number, sides):
            self._noted.setdefault(purpose, []).append(total)
        return total


class _AverageDice(DiceStream):
    """Dice that keep their running total at its mean, rounded up."""

    def __init__(self) -> None:
        self._halves = 1

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        total, self._halves = divmod(self._halves + number * (sides + 1), 2)
        return total


def average_hit_points(content: Content, kind: Creature) -> int:
    return hit_points(content, _AverageDice(), kind)


def settled(scenario: Scenario, lots: Sequence[int], morale_lot: int) -> Scenario:
    """The scenario that musters alike under any seed. What is rolled for a unit follows from its
    lot alone: its hit points and DEX are written in, and the rest is staged. `morale_lot` is the
    lot of the morale numbers.
    """
    content, units = scenario.content, []
    noted: dict[str, list[int]] = {}
    for unit, lot in zip(scenario.units, lots, strict=True):
        stream = _FigureDice(lot, {})
        units.append(
            replace(unit, hp=str(hit_points(content, stream, unit)), dex=dex_of(stream, unit))
        )
        _FigureDice(lot, noted).roll("tie", 1, _TIES)
    for unit, lot in zip(scenario.units, lots, strict=True):
        if unit.mount:
            stream = _FigureDice(derive(lot, 1), noted)
            parts_of(content, stream, content.creatures[unit.mount], "", unit)
            stream.roll("tie", 1, _TIES)
    for group in _groups(scenario, DiceStream(DiceState(0))):
        first = units[group.members[0] - 1]
        lot = derive(morale_lot, crc32(f"{first.side} {first.group or first.id}".encode()))
        _groups(replace(scenario, units=(first,)), _FigureDice(lot, noted))
    staged = {purpose: tuple(noted.get(purpose, ())) for purpose in _OPENING_ROLLS}
    all_staged = {purpose: totals for purpose, totals in (scenario.dice | staged).items() if totals}
    return replace(scenario, units=tuple(units), dice=all_staged)


def _rank(stream: DiceStream, entities: list[Parts]) -> None:
    dexes = [next(p.abilities["dex"] for p in e if isinstance(p, c.Nature)) for e in entities]
    ties = [stream.roll("tie", 1, _TIES) for _ in entities]
    order = sorted(range(len(entities)), key=lambda n: (-dexes[n], -ties[n]))
    for rank, index in enumerate(order):
        entities[index].append(c.Quickness(rank))


def _groups(scenario: Scenario, stream: DiceStream) -> list[c.Group]:
    content, groups = scenario.content, []
    grouped: dict[tuple[object, ...], list[int]] = {}
    for entity, unit in enumerate(scenario.units, 1):
        if morale_dice(content, unit):
            grouped.setdefault((unit.arrives, *group_key(content, unit)), []).append(entity)
    for members in grouped.values():
        first = scenario.units[members[0] - 1]
        number = stream.total("morale_number", dice(morale_dice(content, first)))
        groups.append(group_for(first, number, tuple(members)))
    return groups
