"""Whether the parts of a save fit together. The checksum catches accidents; this, the rest."""

from collections.abc import Collection, Iterable, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import astuple

from game.core import components as c
from game.core.board import TERRAIN
from game.core.content import Ability, Enchantment, SpellKind, WeaponKind
from game.core.dice import dice
from game.core.edges import on_map
from game.core.events import Corrected, Event
from game.core.forecast import Attack, Forecast
from game.core.inflictions import infliction
from game.core.scenario import PHASES, Battlefield, Scenario, Unit
from game.core.steps import Question
from game.core.world import Snapshot
from game.files.content.creatures import check_creature
from game.files.parsing import limits
from game.files.parsing.report import Report
from game.files.scenarios.setup_checks import check_scenario
from game.rules.ending.objectives import Holding
from game.rules.horses.mounted import Provoked
from game.rules.magic.enchantments import Enchanted
from game.rules.missiles.flasks import Burn
from game.rules.monsters.charm import Charmed
from game.rules.monsters.grab import Grip, Wriggle
from game.rules.movement.move import Walk
from game.systems.sequences import BeginBattle, BeginRound, EndRound

_EVERY_FIGURE_HAS = {c.Identity, c.Allegiance, c.Nature, c.Quickness, c.Health, c.Armour}
_PHASES = (*PHASES, "setup", "initiative", "action")
_ABILITIES = len(get_args(Ability))
_MOST = 1000  # levels, or feet of movement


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
    count = len(scenario.units) + len(scenario.riders)
    figures = range(1, count + 1)
    everybody = set(figures)
    content = scenario.content
    _check_parts((*content.weapons.values(), *content.spells.values()), scenario, figures)
    for snapshot in snapshots:
        # A judge's figures come after whatever else there is.
        added = (
            n for n, parts in enumerate(snapshot.entities, 1) if c.Identity in map(type, parts)
        )
        _check_snapshot(scenario, snapshot, present := {*figures, *added})
        everybody |= present
    events = list(events)
    _check_parts(tuple(e for e in events if isinstance(e, Corrected)), scenario, everybody)
    named = {entity for event in events for entity in (event.actor, event.target)}
    _require(named <= {0, *everybody}, "an event names a figure that is not there")


def _check_field(field: Battlefield) -> None:
    width, height = len(field.terrain[0]) if field.terrain else 0, len(field.terrain)
    _require(width and max(width, height) <= limits.MAP_SIDE, "the map is empty or too large")
    for rows in (field.terrain, field.elevation, field.scenery or field.terrain):
        _require([len(row) for row in rows] == [width] * height, "the map's rows are uneven")
    _require(set().union(*field.terrain) <= set(TERRAIN), "the map has an unknown terrain")
    _require(all(on_map(edge, width, height) for edge, _ in field.edges), "a wall is off the map")


def _check_snapshot(scenario: Scenario, snapshot: Snapshot, figures: Collection[int]) -> None:
    _require(len(snapshot.entities) >= max(figures, default=0), "figures are missing")
    _require(snapshot.phase in _PHASES, "the phase is unknown")
    _require(1 <= snapshot.round <= limits.ROUNDS + 1, "the round is out of range")
    goes_on = any(isinstance(step, BeginBattle | BeginRound | EndRound) for step in snapshot.stack)
    _require(goes_on or snapshot.result, "the battle has neither a result nor a next step")
    for entity, parts in enumerate(snapshot.entities, 1):
        kinds = [type(part) for part in parts]
        whole = kinds[:1] == [c.Identity] and _EVERY_FIGURE_HAS.issubset(kinds)
        _require(whole if entity in figures else c.Identity not in kinds, "a figure is incomplete")
    doors = [part.edge for parts in snapshot.entities for part in parts if isinstance(part, c.Door)]
    _require(sorted(doors) == sorted(scenario.field.board.doors), "the doors are not the map's")
    _check_parts((snapshot.entities, snapshot.stack), scenario, figures)


def _check_parts(value: object, scenario: Scenario, figures: Collection[int]) -> None:
    if isinstance(value, Struct):
        _require(_fits(value, scenario, figures), f"a {type(value).__name__} is wrong")
        value = astuple(value)
    for part in value if isinstance(value, tuple) else ():
        _check_parts(part, scenario, figures)


def _are_dice(*texts: str) -> bool:
    try:
        return all(dice(text) for text in texts if text)
    except ValueError:
        return False


def _are_inflictions(entries: Iterable[str]) -> bool:
    try:
        return all(infliction(entry) for entry in entries)
    except ValueError:
        return False


def _fits(part: Struct, scenario: Scenario, figures: Collection[int]) -> bool:
    content, board = scenario.content, scenario.field.board
    match part:
        case c.Position(at) | c.Arriving(at=at):
            return board.holds(at)
        case Unit():
            check_creature(part, content, (report := Report()).in_file())
            return not report.problems
        case c.Door(holder=holder):
            return not holder or holder in figures
        case c.Allegiance(side):
            return any(side == known.id for known in scenario.sides)
        case c.Nature(class_, level, abilities, move=move):
            plausible = 0 <= level <= _MOST and 0 <= move <= _MOST
            known = part.species in content.species
            return (
                plausible and known and class_ in content.classes and len(abilities) == _ABILITIES
            )
        case c.Health(hp, most):
            return 0 <= hp <= most and most > 0
        case c.Armour(armour):
            return armour in content.armour
        case c.Weapon(item):
            return item.id in content.weapons
        case c.Item(thing, spell):
            known = thing in content.weapons or thing in content.items
            return known and (not spell or spell in content.spells)
        case c.Magic(spells, powers):
            return all(spell in content.spells for spell in spells + powers)
        case Enchanted(spells, decoys):
            return 0 <= decoys < _MOST and all(spell in content.spells for spell in spells)
        case Holding(objective):
            return 0 <= objective < len(scenario.objectives)
        case c.Mount(one) | c.Ridden(one) | Question(one) | Wriggle(one):
            return one in figures
        case Charmed(by):
            return not by or by in figures
        case c.Group(members=others) | Provoked(others):
            return all(other in figures for other in others)
        case c.Engaged(foes, met):
            return all(other in figures for other in foes + met)
        case Walk(mover, route):
            return mover in figures and all(map(board.holds, route))
        case Attack(attacker, target, at=first, target_at=second):
            placed = all(board.holds(at) for at in (first, second) if at)
            return placed and attacker in figures and target in figures
        case Forecast(attacker, target, damage=damage):
            return attacker in figures and target in figures and _are_dice(damage)
        case WeaponKind(damage=damage) | SpellKind(dice=damage):
            return _are_dice(damage) and _are_inflictions(part.inflicts)
        case Grip(by, damage):
            return by in figures and _are_dice(damage)
        case Burn(dice=damage):
            return _are_dice(damage)
        case Enchantment(decoys=damage):
            return _are_dice(damage)
    return True
