"""A scenario's units become entities: hit points, DEX and morale are rolled here."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from game.core import components as c
from game.core.content import Ability, Content, Creature, at_level
from game.core.dice import Cup, CupState, derive, dice
from game.core.scenario import Scenario, Unit
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.defence.parry import begin_parrying
from game.rules.round.first_round import in_reach_of_either
from game.rules.stealth.undetected import share_concealment

CON_BONUS = ((0, -1), (7, 0), (15, 1), (17, 2), (18, 3))  # for each hit die
_OPENING_ROLLS = ("hp", "dex", "tie", "morale_number")
_TIES = 1000  # sides of the die that parts equal DEX
Parts = list[c.Component]


def muster(scenario: Scenario, seed: int) -> World:
    """The opening position, with nothing yet pending. Unit n of the scenario is entity n + 1."""
    cup, content = Cup(CupState(seed, staged=scenario.dice)), scenario.content
    entities = [_figure(content, cup, unit, unit.name, unit) for unit in scenario.units]
    for rider, unit in enumerate(scenario.units, 1):
        if unit.mount:
            kind = content.creatures[unit.mount]
            horse = _figure(content, cup, kind, f"{unit.name}'s horse", unit)
            entities.append([*horse, c.Ridden(rider)])
            entities[rider - 1].append(c.Mount(len(entities)))
    _rank(cup, entities)
    entities += ([group] for group in _groups(scenario, cup))
    entities += ([c.Position(item.at), c.Loose(_item(item.id))] for item in scenario.items)
    entities += ([c.Holding(n)] for n, o in enumerate(scenario.objectives) if o.kind == "hold")
    opening = Snapshot(tuple(map(tuple, entities)), (), cup.state())
    world = World(scenario, book_for(scenario.rules), opening)
    for entity, unit in enumerate(scenario.units, 1):
        _opening_state(world, entity, unit)
    return world


class _Lot(Cup):
    """One figure's dice, with a stream for each purpose, so that no roll disturbs another."""

    def __init__(self, lot: int, noted: dict[str, list[int]]) -> None:
        self._lot, self._noted = lot, noted
        self._cups: dict[str, Cup] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        fresh = Cup(CupState(derive(self._lot, crc32(purpose.encode()))))
        if total := self._cups.setdefault(purpose, fresh).roll(purpose, number, sides):
            self._noted.setdefault(purpose, []).append(total)
        return total


def settled(scenario: Scenario, lots: Sequence[int], nerve: int) -> Scenario:
    """The scenario that musters alike under any seed. What is rolled for a unit follows from its
    lot alone: its hit points and DEX are written in, and the rest is staged. `nerve` is the
    lot of the morale numbers.
    """
    content, units = scenario.content, []
    noted: dict[str, list[int]] = {}
    for unit, lot in zip(scenario.units, lots, strict=True):
        cup = _Lot(lot, {})
        units.append(replace(unit, hp=str(_hit_points(content, cup, unit)), dex=_dex(cup, unit)))
        _Lot(lot, noted).roll("tie", 1, _TIES)
    for unit, lot in zip(scenario.units, lots, strict=True):
        if unit.mount:
            cup = _Lot(derive(lot, 1), noted)
            _figure(content, cup, content.creatures[unit.mount], "", unit)
            cup.roll("tie", 1, _TIES)
    for group in _groups(scenario, Cup(CupState(0))):
        first = units[group.members[0] - 1]
        lot = derive(nerve, crc32(f"{first.side} {first.group or first.id}".encode()))
        _groups(replace(scenario, units=(first,)), _Lot(lot, noted))
    staged = {purpose: tuple(noted.get(purpose, ())) for purpose in _OPENING_ROLLS}
    dice_ = {purpose: totals for purpose, totals in (scenario.dice | staged).items() if totals}
    return replace(scenario, units=tuple(units), dice=dice_)


def _dex(cup: Cup, kind: Creature) -> int:
    return kind.dex or (cup.roll("dex", 3, 6) if kind.class_ == "monster" else 10)


def _item(text: str) -> c.Item:
    name, spell, charges = [*text.split(":"), "", ""][:3]
    return c.Item(name, spell, int(charges) if charges else 1 if spell else 0)


def _hit_points(content: Content, cup: Cup, kind: Creature) -> int:
    if kind.hp:
        return max(cup.total("hp", dice(kind.hp)), 1)
    class_, bonus = content.classes[kind.class_], at_level(CON_BONUS, kind.con)
    hit_dice = max(min(kind.level, class_.last_die_level), 1)
    # Under one hit die is half of one.
    sides = class_.hit_die if kind.level else max(class_.hit_die // 2, 1)
    rolled = sum(max(cup.roll("hp", 1, sides) + bonus, 1) for _ in range(hit_dice))
    return rolled + class_.hp_after * max(kind.level - class_.last_die_level, 0)


def _figure(content: Content, cup: Cup, kind: Creature, name: str, unit: Unit) -> Parts:
    """`kind` is the unit itself, or its horse."""
    is_unit, class_ = kind is unit, content.classes[kind.class_]
    dex = _dex(cup, kind)
    abilities: dict[Ability, int] = {
        "str": kind.str_, "dex": dex, "con": kind.con,
        "int": kind.int_, "wis": kind.wis, "cha": kind.cha,
    }  # fmt: skip
    hp = _hit_points(content, cup, kind)
    barded = "horse" in kind.traits and (unit.barding or kind.barding)
    parts: Parts = [
        c.Identity(name, kind.id, kind.title or class_.title, kind.look, kind.picture),
        c.Allegiance(unit.side, is_unit and unit.leader),
        c.Nature(
            class_=kind.class_,
            level=kind.level,
            abilities=abilities,
            ac=kind.ac,
            move=kind.move,
            traits=kind.traits,
            skills=tuple(dict.fromkeys(class_.skills + kind.skills)),
            attacks=kind.attacks,
            regenerates=kind.regenerates,
            scarred_by=kind.scarred_by,
            magic_saves=kind.magic_saves,
        ),
        c.Health(max(hp - unit.wounds, 1) if is_unit else hp, hp),
        c.Position(unit.at),
        c.Armour("barding" if barded else kind.armour),
    ]
    items = [_item(text) for text in kind.carries]
    if kind.weapon and content.weapons[kind.weapon].id != "fist":
        parts.append(c.Weapon(c.Item(kind.weapon)))
    if kind.shield:
        parts.append(c.Shield())
    if items:
        parts.append(c.Carries(tuple(items)))
    if kind.spells or kind.powers:
        parts.append(c.Magic(kind.spells, kind.powers))
    counts = {
        weapon.ammunition: (
            content.items[weapon.ammunition].quiver if kind.ammunition is None else kind.ammunition
        )
        for weapon in map(content.weapons.get, (kind.weapon, *kind.carries))
        if weapon and weapon.ammunition
    }
    return [*parts, c.Ammunition(counts)] if counts else parts


def _rank(cup: Cup, entities: list[Parts]) -> None:
    dexes = [next(p.abilities["dex"] for p in e if isinstance(p, c.Nature)) for e in entities]
    ties = [cup.roll("tie", 1, _TIES) for _ in entities]
    order = sorted(range(len(entities)), key=lambda n: (-dexes[n], -ties[n]))
    for rank, index in enumerate(order):
        entities[index].append(c.Quickness(rank))


def _groups(scenario: Scenario, cup: Cup) -> list[c.Group]:
    grouped: dict[tuple[str, ...], list[tuple[int, Unit, str]]] = {}
    for entity, unit in enumerate(scenario.units, 1):
        grade = scenario.content.morale.get(unit.morale)
        nerve = grade.dice if grade else unit.morale
        if nerve and "horse" not in unit.traits:
            key = (unit.side, unit.group) if unit.group else (unit.side, unit.id, nerve)
            grouped.setdefault(key, []).append((entity, unit, nerve))
    groups = []
    for members in grouped.values():
        _, first, nerve = members[0]
        title = first.group or (
            first.name if len(members) == 1 else f"{first.title or 'troop'} group"
        )
        number = cup.total("morale_number", dice(nerve))
        groups.append(c.Group(title, first.side, number, tuple(entity for entity, *_ in members)))
    return groups


def _opening_state(world: World, entity: int, unit: Unit) -> None:
    figure = world.figures[entity]
    if unit.prone and not (figure.mount or figure.is_horse):
        figure.put(c.Prone())
    if unit.hidden:
        figure.put(c.Undetected("hide", 1))
        if horse := figure.horse:
            share_concealment(figure, horse)
    if unit.parrying and world.uses("parry"):
        begin_parrying(world, figure)
    if unit.fleeing and not figure.is_horse:
        figure.put(c.Fleeing("morale", 0))
    if not unit.engaged:
        return
    for foe in world.figures.values():
        if foe.side != figure.side and in_reach_of_either(world, figure, foe):
            for one, other in ((figure, foe), (foe, figure)):
                if other.id not in one.engaged.foes:
                    one.put(c.Engaged((*one.engaged.foes, other.id)))
