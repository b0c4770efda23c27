"""Whether the parts of a save fit together. The checksum catches accidents; this, the rest."""

from collections.abc import Collection, Iterable, Sequence

from game.core import components as c
from game.core.board import TERRAIN
from game.core.events import Event
from game.core.scenario import Battlefield, Scenario
from game.core.steps import Question
from game.core.world import Snapshot
from game.files import limits
from game.files.setup_checks import check_scenario

_EVERY_FIGURE_HAS = {c.Identity, c.Allegiance, c.Nature, c.Quickness, c.Health, c.Armour}


class Unsound(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unsound(otherwise)


def check_saved(
    scenario: Scenario, snapshots: Sequence[Snapshot], events: Iterable[Event], sides: Iterable[str]
) -> None:
    """Raises Unsound, with the first thing that is wrong."""
    _check_field(scenario.field)
    _require(set(sides) <= {side.id for side in scenario.sides}, "a player has no side")
    if problems := check_scenario(scenario):
        raise Unsound(str(problems[0]))
    count = len(scenario.units) + sum(bool(unit.mount) for unit in scenario.units)
    figures = range(1, count + 1)
    for snapshot in snapshots:
        _check_snapshot(scenario, snapshot, figures)
    named = {entity for event in events for entity in (event.actor, event.target)}
    _require(named <= {0, *figures}, "an event names a figure that is not there")


def _check_field(field: Battlefield) -> None:
    width, height = len(field.terrain[0]) if field.terrain else 0, len(field.terrain)
    _require(width and max(width, height) <= limits.MAP_SIDE, "the map is empty or too large")
    for rows in (field.terrain, field.elevation, field.scenery or field.terrain):
        _require([len(row) for row in rows] == [width] * height, "the map's rows are uneven")
    _require(set().union(*field.terrain) <= set(TERRAIN), "the map has an unknown terrain")


def _check_snapshot(scenario: Scenario, snapshot: Snapshot, figures: Collection[int]) -> None:
    _require(len(snapshot.entities) >= len(figures), "figures are missing")
    for entity, parts in enumerate(snapshot.entities, 1):
        if entity in figures:
            whole = set(map(type, parts)) >= _EVERY_FIGURE_HAS and type(parts[0]) is c.Identity
            _require(whole, f"figure {entity} is incomplete")
        for part in parts:
            _require(_fits(part, scenario, figures), f"entity {entity} has a wrong {part.slot}")
    asked = {step.actor for step in snapshot.stack if isinstance(step, Question)}
    _require(asked <= set(figures), "a decision is for a figure that is not there")
    _require(snapshot.stack or snapshot.result, "the battle has neither a result nor a next step")


def _fits(part: c.Component, scenario: Scenario, figures: Collection[int]) -> bool:
    content = scenario.content
    match part:
        case c.Position(at):
            return scenario.field.board.holds(at)
        case c.Allegiance(side):
            return any(side == known.id for known in scenario.sides)
        case c.Nature(class_):
            return class_ in content.classes
        case c.Armour(armour):
            return armour in content.armour
        case c.Weapon(item):
            return item.id in content.weapons
        case c.Magic(spells, powers):
            return all(spell in content.spells for spell in spells + powers)
        case c.Mount(other) | c.Ridden(other):
            return other in figures
        case c.Group(members=others) | c.Provoked(others):
            return all(other in figures for other in others)
    return True
