"""A battle's present position as a scenario, and the corrections that lead to an edited one."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from game.core import components as c
from game.core import corrections as k
from game.core.board import Square
from game.core.content import Creature
from game.core.edges import DOOR_STATES
from game.core.figure import Figure
from game.core.scenario import PHASES, Battlefield, GroundItem, Scenario, Unit
from game.core.world import World
from game.rules.gear.kit import loose_items
from game.rules.ground.squares import footing, open_gait
from game.rules.judging import conditions
from game.rules.morale.fleeing import group_of

# The conditions for which a unit has a field of its own.
_FLAGS = ("prone", "parrying", "hidden", "fleeing", "waiting")
# What other corrections than a remaking see to.
_NOT_MAKE: dict[str, Any] = dict.fromkeys(_FLAGS, False) | {
    "at": (0, 0), "hp": "1", "wounds": 0, "conditions": ()
}  # fmt: skip


class Position(NamedTuple):
    scenario: Scenario  # in which the present round is the first
    figures: tuple[int, ...]  # the battle's entity for each unit
    left_out: tuple[str, ...]  # the names of the conditions that no scenario can state


def position_of(world: World) -> Position:
    scenario, grid = world.scenario, world.board.grid
    figures = [f for f in world.figures.values() if not (f.gone or f.ridden)]
    units, taken = [], 0
    for figure in figures:
        unit = _unit(world, figure)
        # In mid-move it may be in a friend's square, one to come may be bound for a wall, and
        # a rider may have fallen where only his mount could go.
        free = footing(world, figure) & ~grid.overlapping(taken * figure.present, figure.size)
        at = world.board.nearest(unit.at, free, figure.size, open_gait(world, figure)) or unit.at
        taken |= grid.block(*at, figure.size, figure.size) * figure.present
        units.append(replace(unit, at=at))
    lying = (each for each in loose_items(world) if grid.bit(each[1]) & grid.standing(1))
    stated = conditions.on_offer(world.content)
    left_out = (
        each.state.id
        for figure in figures
        for each in figure.conditions
        if each.state.tone == "harm" and each.state.id not in stated
    )
    now = replace(
        scenario,
        id="",
        field=_field(world),
        sides=tuple(replace(side, deploy=None) for side in scenario.sides),
        units=tuple(units),
        items=tuple(GroundItem(_thing(world, item), at) for _, at, item in lying),
        rules=scenario.rules
        if world.phase == "setup"
        else replace(scenario.rules, surprise="none"),
        phase=next((phase for phase in PHASES if phase == world.phase), "surprise"),
        dice={},
        goals=(),
    )
    return Position(now, tuple(f.id for f in figures), tuple(dict.fromkeys(left_out)))


def _field(world: World) -> Battlefield:
    """The ground, with each door as it stands. One that is held is only shut."""
    field, doors = world.scenario.field, {door.edge: door.state for door in world.doors.values()}
    return field.with_edges(dict(field.edges) | doors) if doors else field


def _all_shut(field: Battlefield) -> Battlefield:
    return field.with_edges({e: "shut" if kind in DOOR_STATES else kind for e, kind in field.edges})


def _thing(world: World, item: c.Item) -> str:
    device = item.spell and world.content.items[item.id].use == "device"
    return f"{item.key}:{item.charges}" if device else item.key


def _unit(world: World, figure: Figure) -> Unit:
    content, nature, horse = world.content, figure.nature, figure.horse
    row = content.creatures.get(figure.identity.creature, Creature())
    made = world.unit_of(figure) or replace(Unit(**asdict(row)), barding=False)
    stated = conditions.on_offer(content)
    names = [name for name in conditions.names_of(figure) if name in stated]
    barded = (horse or figure).armour.id == "barding"
    group = group_of(world, figure)
    return replace(
        made,
        **{flag: flag in names for flag in _FLAGS},
        conditions=tuple(name for name in names if name not in _FLAGS),
        name=figure.name,
        side=figure.side,
        leader=figure.allegiance.leader,
        at=figure.arriving.at if figure.arriving else figure.at,
        arrives=max(figure.arriving.round - world.round + 1, 2) if figure.arriving else 1,
        engaged=bool(figure.engaged.foes),
        level=nature.level,
        dex=nature.abilities["dex"],
        hp=str(figure.health.most),
        wounds=figure.health.most - max(figure.health.hp, 1),
        morale=str(group[1].number) if group else made.morale,
        armour=made.armour if figure.armour.id == "barding" else figure.armour.id,
        barding=barded,
        mount=horse.identity.creature if horse else "",
        weapon=figure.weapon.item.id if figure.weapon else "",
        shield=bool(figure.shield),
        shield_bonus=figure.shield.bonus if figure.shield else 0,
        carries=tuple(_thing(world, item) for item in figure.carries.items),
        ammunition=max(figure.ammunition.counts.values(), default=made.ammunition),
        spells=figure.magic.spells,
        powers=figure.magic.powers,
    )


def correctable(was: Scenario, now: Scenario) -> bool:
    """Whether the two differ only in what a judge can correct: figures, items and doors."""
    return _all_shut(was.field) == _all_shut(now.field) and all(
        getattr(was, part) == getattr(now, part) for part in ("sides", "rules", "objectives")
    )


def corrections(
    was: Position, now: Scenario, figures: Mapping[int, int]
) -> tuple[k.Correction, ...]:
    """Those that make the battle's position into `now`, whose hit points must be numbers.

    `figures` gives the battle's entity for each of its units that has one, by the unit's place.
    """
    before = dict(zip(was.figures, was.scenario.units, strict=True))
    kept = {
        entity: unit
        for place, entity in figures.items()
        if _same_figure(before[entity], unit := now.units[place])
    }
    found: list[k.Correction] = [k.RemoveFigure(entity) for entity in before if entity not in kept]
    found += (
        k.MoveFigure(entity, unit.at)
        for entity, unit in kept.items()
        if unit.at != before[entity].at
    )
    for entity, unit in kept.items():
        found += _changes(entity, before[entity], unit)
    found += (k.AddFigure(u) for place, u in enumerate(now.units) if figures.get(place) not in kept)
    doors = sorted(set(now.field.edges) - set(was.scenario.field.edges))
    found += (k.SetDoor(edge, state) for edge, state in doors if state in DOOR_STATES)
    old, new = _by_square(was.scenario), _by_square(now)
    found += (k.SetItems(at, new.get(at, ())) for at in old | new if old.get(at) != new.get(at))
    return tuple(found)


def _same_figure(was: Unit, now: Unit) -> bool:
    return (was.mount, was.arrives) == (now.mount, now.arrives)


def _states(unit: Unit) -> list[str]:
    return [*(flag for flag in _FLAGS if getattr(unit, flag)), *unit.conditions]


def _changes(entity: int, was: Unit, now: Unit) -> Iterator[k.Correction]:
    if replace(was, **_NOT_MAKE) != replace(now, **_NOT_MAKE):
        yield k.RemakeFigure(entity, was, now)
    old, new = _states(was), _states(now)
    # Getting up ends some of them, and leaves a figure prone.
    yield from (k.SetCondition(entity, name, False) for name in old if name not in (*new, "down"))
    if was.down > now.down or (was.hp, was.wounds) != (now.hp, now.wounds):
        hp = 0 if was.down and now.down else max(int(now.hp) - now.wounds, 1)
        yield k.SetHealth(entity, hp, int(now.hp) * (now.hp != was.hp))
    if was.down > now.down:
        old = [*old, "prone"]
        if not (now.prone or "horse" in now.traits):
            yield k.SetCondition(entity, "prone", False)
    yield from (k.SetCondition(entity, name) for name in new if name not in old)


def _by_square(scenario: Scenario) -> dict[Square, tuple[str, ...]]:
    found: dict[Square, tuple[str, ...]] = {}
    for item in scenario.items:
        found[item.at] = (*found.get(item.at, ()), item.id)
    return found
