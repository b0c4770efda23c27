"""A scenario's units become entities: hit points, DEX and morale are rolled here."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from game.core import components as c
from game.core.content import Ability, Content, Creature, at_level
from game.core.dice import DiceState, DiceStream, derive, dice
from game.core.figure import Figure
from game.core.scenario import Scenario, Unit
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.defence.parry import begin_parrying
from game.rules.ending.objectives import Holding
from game.rules.round.first_round import in_reach_of_either
from game.rules.stealth.undetected import share_concealment

CON_BONUS = ((0, -1), (7, 0), (15, 1), (17, 2), (18, 3))  # for each hit die
_OPENING_ROLLS = ("hp", "dex", "tie", "morale_number")
_TIES = 1000  # sides of the die that parts equal DEX
Parts = list[c.Component]


def muster(scenario: Scenario, seed: int, *, everybody: bool = False) -> World:
    """The opening position, with nothing yet pending. Unit n of the scenario is entity n + 1.

    `everybody` puts later arrivals on the map too, for editing them or asking their odds.
    """
    stream, content = DiceStream(DiceState(seed, staged=scenario.dice)), scenario.content
    entities = [_figure(content, stream, unit, unit.name, unit) for unit in scenario.units]
    for rider, unit in enumerate(scenario.units, 1):
        if unit.mount:
            kind = content.creatures[unit.mount]
            horse = _figure(content, stream, kind, f"{unit.name}'s horse", unit)
            entities.append([*horse, c.Ridden(rider)])
            entities[rider - 1].append(c.Mount(len(entities)))
    _rank(stream, entities)
    entities += ([group] for group in _groups(scenario, stream))
    entities += ([c.Position(item.at), c.Loose(_item(item.id))] for item in scenario.items)
    entities += ([Holding(n)] for n, o in enumerate(scenario.objectives) if o.kind == "hold")
    opening = Snapshot(tuple(map(tuple, entities)), (), stream.state())
    world = World(scenario, book_for(scenario.rules), opening)
    for entity, unit in enumerate(scenario.units, 1):
        if unit.late and not everybody:
            _hold_back(world, world.figures[entity], unit)
    for entity, unit in enumerate(scenario.units, 1):
        _opening_state(world, entity, unit)
        _endow(world, entity, unit)
        if mount := world.figures[entity].mount:
            _endow(world, mount.horse, content.creatures[unit.mount])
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
            replace(unit, hp=str(_hit_points(content, stream, unit)), dex=_dex(stream, unit))
        )
        _FigureDice(lot, noted).roll("tie", 1, _TIES)
    for unit, lot in zip(scenario.units, lots, strict=True):
        if unit.mount:
            stream = _FigureDice(derive(lot, 1), noted)
            _figure(content, stream, content.creatures[unit.mount], "", unit)
            stream.roll("tie", 1, _TIES)
    for group in _groups(scenario, DiceStream(DiceState(0))):
        first = units[group.members[0] - 1]
        lot = derive(morale_lot, crc32(f"{first.side} {first.group or first.id}".encode()))
        _groups(replace(scenario, units=(first,)), _FigureDice(lot, noted))
    staged = {purpose: tuple(noted.get(purpose, ())) for purpose in _OPENING_ROLLS}
    all_staged = {purpose: totals for purpose, totals in (scenario.dice | staged).items() if totals}
    return replace(scenario, units=tuple(units), dice=all_staged)


def _dex(stream: DiceStream, kind: Creature) -> int:
    return kind.dex or (stream.roll("dex", 3, 6) if kind.class_ == "monster" else 10)


def _item(text: str) -> c.Item:
    name, spell, charges = [*text.split(":"), "", ""][:3]
    return c.Item(name, spell, int(charges) if charges else 1 if spell else 0)


def _hit_points(content: Content, stream: DiceStream, kind: Creature) -> int:
    if kind.hp:
        return max(stream.total("hp", dice(kind.hp)), 1)
    class_, bonus = content.classes[kind.class_], at_level(CON_BONUS, kind.con)
    hit_dice = max(min(kind.level, class_.last_die_level), 1)
    sides = content.species[kind.species].hit_die(class_.hit_die)
    sides = sides if kind.level else max(sides // 2, 1)  # under one hit die is half of one
    rolled = sum(max(stream.roll("hp", 1, sides) + bonus, 1) for _ in range(hit_dice))
    return rolled + class_.hp_after * max(kind.level - class_.last_die_level, 0)


def _figure(content: Content, stream: DiceStream, kind: Creature, name: str, unit: Unit) -> Parts:
    """`kind` is the unit itself, or its horse."""
    is_unit, class_ = kind is unit, content.classes[kind.class_]
    dex = _dex(stream, kind)
    abilities: dict[Ability, int] = {
        "str": kind.str_, "dex": dex, "con": kind.con,
        "int": kind.int_, "wis": kind.wis, "cha": kind.cha,
    }  # fmt: skip
    hp = _hit_points(content, stream, kind)
    barded = "horse" in kind.traits and (unit.barding or kind.barding)
    parts: Parts = [
        c.Identity(
            name, kind.id, kind.title or class_.title, kind.look, kind.picture, kind.tactics
        ),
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
            magic_saves=kind.magic_saves,
            species=kind.species,
        ),
        c.Health(max(hp - unit.wounds, 1) if is_unit else hp, hp),
        c.Position(unit.at),
        c.Armour("barding" if barded else kind.armour),
    ]
    items = [_item(text) for text in kind.carries]
    if kind.weapon and content.weapons[kind.weapon].id != "fist":
        parts.append(c.Weapon(c.Item(kind.weapon)))
    if kind.shield:
        parts.append(c.Shield(bonus=kind.shield_bonus))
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


def _rank(stream: DiceStream, entities: list[Parts]) -> None:
    dexes = [next(p.abilities["dex"] for p in e if isinstance(p, c.Nature)) for e in entities]
    ties = [stream.roll("tie", 1, _TIES) for _ in entities]
    order = sorted(range(len(entities)), key=lambda n: (-dexes[n], -ties[n]))
    for rank, index in enumerate(order):
        entities[index].append(c.Quickness(rank))


def _groups(scenario: Scenario, stream: DiceStream) -> list[c.Group]:
    grouped: dict[tuple[object, ...], list[tuple[int, Unit, str]]] = {}
    for entity, unit in enumerate(scenario.units, 1):
        grade = scenario.content.morale.get(unit.morale)
        morale_dice = grade.dice if grade else unit.morale
        if morale_dice and "horse" not in unit.traits:
            key = (unit.side, unit.group) if unit.group else (unit.side, unit.id, morale_dice)
            grouped.setdefault((unit.arrives, *key), []).append((entity, unit, morale_dice))
    groups = []
    for members in grouped.values():
        _, first, morale_dice = members[0]
        kin = not first.group and len(members) > 1
        name = (first.title or "troop") if kin else first.group or first.name
        number = stream.total("morale_number", dice(morale_dice))
        entities = tuple(entity for entity, *_ in members)
        groups.append(c.Group(name, first.side, number, entities, kin=kin))
    return groups


def _endow(world: World, entity: int, creature: Creature) -> None:
    for rule in world.book.by_hook["endows"]:
        for component in rule.endows(creature):
            world.put(entity, component)


def _hold_back(world: World, figure: Figure, unit: Unit) -> None:
    for each in filter(None, (figure, figure.horse)):
        world.remove(each.id, c.Position)
        world.put(each.id, c.Arriving(unit.arrives, unit.at))


def _opening_state(world: World, entity: int, unit: Unit) -> None:
    figure = world.figures[entity]
    if unit.prone and not (figure.mount or figure.is_horse):
        world.put(figure.id, c.Prone())
    if unit.hidden:
        world.put(figure.id, c.Undetected("hide", unit.arrives))
        if horse := figure.horse:
            share_concealment(world, figure, horse)
    if unit.parrying and world.uses("parry"):
        world.put(entity, begin_parrying(world, figure))
    if unit.fleeing and not figure.is_horse:
        world.put(figure.id, c.Fleeing("morale", 0))
    if not (unit.engaged and figure.position):
        return
    for foe in world.figures.values():
        if foe.side != figure.side and foe.position and in_reach_of_either(world, figure, foe):
            for one, other in ((figure, foe), (foe, figure)):
                if other.id not in one.engaged.foes:
                    world.put(one.id, c.Engaged((*one.engaged.foes, other.id)))
