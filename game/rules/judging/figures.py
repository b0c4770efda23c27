"""Figures that a judge brings into a battle, makes anew, or takes out of it."""

from msgspec.structs import replace

from game.core import components as c
from game.core.dice import DiceState, DiceStream, derive, dice
from game.core.figure import Figure
from game.core.scenario import Unit
from game.core.world import World
from game.rules.characters import enlisting
from game.rules.horses.mounted import leave_saddle, take_saddle
from game.rules.morale.fleeing import group_of

REMOVED = "removed"


def _own_dice(world: World) -> DiceStream:
    """A figure's making is no roll of the battle's: nobody is asked for it, and it undoes."""
    return DiceStream(DiceState(derive(world.dice.state().stream, len(world.figures))))


def add(world: World, unit: Unit) -> Figure:
    content, stream = world.content, _own_dice(world)
    parts = enlisting.parts_of(content, stream, unit, unit.name, unit)
    figure = _create(world, [*parts, c.Enlisted(unit, world.round + unit.arrives - 1)])
    if unit.mount:
        kind, name = content.creatures[unit.mount], f"{unit.name}'s horse"
        horse = _create(world, enlisting.parts_of(content, stream, kind, name, unit))
        take_saddle(world, figure, horse)
        enlisting.endow(world, horse.id, kind)
    if unit.late:
        enlisting.hold_back(world, figure, unit)
    enlisting.opening_state(world, figure.id, unit)
    enlisting.endow(world, figure.id, unit)
    _join_group(world, figure, unit)
    return figure


def _create(world: World, parts: enlisting.Parts) -> Figure:
    figure = world.figures[world.create(*parts, c.Quickness(len(world.figures)))]
    _rank(world, figure)
    return figure


def _rank(world: World, figure: Figure) -> None:
    """Puts it in the order of DEX, after its equals."""
    others = sorted(set(world.figures.values()) - {figure}, key=lambda f: f.quickness.rank)
    place = sum(f.nature.abilities["dex"] >= figure.nature.abilities["dex"] for f in others)
    for rank, each in enumerate([*others[:place], figure, *others[place:]]):
        if each.quickness.rank != rank:
            world.put(each.id, c.Quickness(rank))


def _came_in(figure: Figure) -> int:
    return enlisted.round if (enlisted := figure.get(c.Enlisted)) else 0


def _join_group(world: World, figure: Figure, unit: Unit) -> None:
    content = world.content
    if not (rolled := enlisting.morale_dice(content, unit)):
        return
    key = enlisting.group_key(content, unit)
    for entity, group in world.having(c.Group):
        first = world.figures[group.members[0]]
        like = world.unit_of(first)
        if (
            like
            and _came_in(first) == _came_in(figure)
            and key == enlisting.group_key(content, like)
        ):
            grown = enlisting.group_for(like, group.number, (*group.members, figure.id))
            world.put(entity, replace(group, name=grown.name, members=grown.members, kin=grown.kin))
            return
    group = enlisting.group_for(unit, _own_dice(world).total("", dice(rolled)), (figure.id,))
    # A leader who fell before it came is no shock to it.
    lost = sum(
        f.side == unit.side and f.allegiance.leader and f.fallen for f in world.figures.values()
    )
    world.create(replace(group, leaders_mourned=lost))


def _leave_group(world: World, figure: Figure) -> None:
    if not (found := group_of(world, figure)):
        return
    entity, group = found
    if members := tuple(each for each in group.members if each != figure.id):
        world.put(entity, replace(group, members=members))
    else:
        world.remove(entity, c.Group)


def remove(world: World, figure: Figure) -> None:
    """With its horse. It is no loss to its group, which goes on as if it had never been there."""
    if rider := figure.rider:
        leave_saddle(world, rider)
    _leave_group(world, figure)
    for each in filter(None, (figure, figure.horse)):
        world.put(each.id, c.Gone(REMOVED))
        world.put(each.id, c.Allegiance(each.side))
        for kind in (c.Position, c.Undetected, c.Arriving, c.Down):
            world.remove(each.id, kind)


def _make(world: World, unit: Unit) -> dict[type[c.Component], c.Component]:
    """The components that a unit's side, make and kit come to."""
    parts = enlisting.parts_of(world.content, _own_dice(world), unit, unit.name, unit)
    parts += (part for rule in world.book.by_hook["endows"] for part in rule.endows(unit))
    return {type(part): part for part in parts if not isinstance(part, c.Health | c.Position)}


def remake(world: World, figure: Figure, was: Unit, now: Unit) -> None:
    """What the two have in common is left as the battle has made it."""
    old, new = _make(world, was), _make(world, now)
    for kind in old | new:
        if kind not in new:
            world.remove(figure.id, kind)
        elif old.get(kind) != new[kind]:
            world.put(figure.id, new[kind])
    world.put(figure.id, c.Enlisted(now, _came_in(figure)))
    if partner := figure.horse or figure.rider:
        world.put(partner.id, replace(partner.allegiance, side=figure.side))
    if horse := figure.horse if was.barding != now.barding else None:
        world.put(horse.id, c.Armour("barding" if now.barding else "none"))
    if was.dex != now.dex:
        _rank(world, figure)
    if (was.side, was.group, was.morale) != (now.side, now.group, now.morale):
        _leave_group(world, figure)
        _join_group(world, figure, now)
    if now.engaged and not was.engaged:
        enlisting.engage(world, figure)
    elif was.engaged and not now.engaged:
        for each, engaged in world.figures_with(c.Engaged):
            foes = (foe for foe in engaged.foes if figure.id not in (foe, each.id))
            world.put(each.id, replace(engaged, foes=tuple(foes)))
    world.invalidate()
