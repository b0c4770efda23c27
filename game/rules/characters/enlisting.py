"""How a unit becomes a figure, before the battle or in it."""

from game.core import components as c
from game.core.content import Ability, Content, Creature, at_level
from game.core.dice import DiceStream, dice
from game.core.figure import Figure
from game.core.scenario import Unit
from game.core.world import World
from game.rules.defence.parry import begin_parrying
from game.rules.judging import conditions
from game.rules.round.first_round import in_reach_of_either
from game.rules.stealth.undetected import share_concealment

CON_BONUS = ((0, -1), (7, 0), (15, 1), (17, 2), (18, 3))  # for each hit die
Parts = list[c.Component]


def morale_dice(content: Content, unit: Unit) -> str:
    """Those of its morale number, or "" if it never checks."""
    grade = content.morale.get(unit.morale)
    return "" if "horse" in unit.traits else grade.dice if grade else unit.morale


def group_key(content: Content, unit: Unit) -> tuple[str, ...]:
    """Alike for those who check morale together, if they come in the same round."""
    kind = (unit.group,) if unit.group else (unit.id, morale_dice(content, unit))
    return unit.side, *kind


def group_for(first: Unit, number: int, members: tuple[int, ...]) -> c.Group:
    kin = not first.group and len(members) > 1
    name = (first.title or "troop") if kin else first.group or first.name
    return c.Group(name, first.side, number, members, kin=kin)


def dex_of(stream: DiceStream, kind: Creature) -> int:
    return kind.dex or (stream.roll("dex", 3, 6) if kind.class_ == "monster" else 10)


def item_from(text: str) -> c.Item:
    name, spell, charges = [*text.split(":"), "", ""][:3]
    return c.Item(name, spell, int(charges) if charges else 1 if spell else 0)


def hit_points(content: Content, stream: DiceStream, kind: Creature) -> int:
    if kind.hp:
        return max(stream.total("hp", dice(kind.hp)), 1)
    class_, bonus = content.classes[kind.class_], at_level(CON_BONUS, kind.con)
    hit_dice = max(min(kind.level, class_.last_die_level), 1)
    sides = content.species[kind.species].hit_die(class_.hit_die)
    sides = sides if kind.level else max(sides // 2, 1)  # under one hit die is half of one
    rolled = sum(max(stream.roll("hp", 1, sides) + bonus, 1) for _ in range(hit_dice))
    return rolled + class_.hp_after * max(kind.level - class_.last_die_level, 0)


def parts_of(content: Content, stream: DiceStream, kind: Creature, name: str, unit: Unit) -> Parts:
    """`kind` is the unit itself, or its horse."""
    is_unit, class_ = kind is unit, content.classes[kind.class_]
    dex = dex_of(stream, kind)
    abilities: dict[Ability, int] = {
        "str": kind.str_, "dex": dex, "con": kind.con,
        "int": kind.int_, "wis": kind.wis, "cha": kind.cha,
    }  # fmt: skip
    hp = hit_points(content, stream, kind)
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
            final=kind.final,
        ),
        c.Health(max(hp - unit.wounds, 1) if is_unit else hp, hp),
        c.Position(unit.at),
        c.Armour("barding" if barded else kind.armour),
    ]
    items = [item_from(text) for text in kind.carries]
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


def endow(world: World, entity: int, creature: Creature) -> None:
    for rule in world.book.by_hook["endows"]:
        for component in rule.endows(creature):
            world.put(entity, component)


def hold_back(world: World, figure: Figure, unit: Unit) -> None:
    """Takes it off the map until it arrives, counting the present round as the first."""
    for each in filter(None, (figure, figure.horse)):
        world.remove(each.id, c.Position)
        world.put(each.id, c.Arriving(world.round + unit.arrives - 1, unit.at))


def opening_state(world: World, entity: int, unit: Unit) -> None:
    figure = world.figures[entity]
    if unit.prone and not (figure.mount or figure.is_horse):
        world.put(figure.id, c.Prone())
    if unit.hidden:
        world.put(figure.id, c.Undetected("hide", world.round + unit.arrives - 1))
        if horse := figure.horse:
            share_concealment(world, figure, horse)
    if unit.parrying and world.uses("parry"):
        world.put(entity, begin_parrying(world, figure))
    if unit.fleeing and not figure.is_horse:
        world.put(figure.id, c.Fleeing("morale", 0))
    for name in (*unit.conditions, "waiting") if unit.waiting else unit.conditions:
        if not conditions.why_not(world, figure, name):
            conditions.begin_in(world, figure, name)
    if unit.engaged and figure.position:
        engage(world, figure)


def engage(world: World, figure: Figure) -> None:
    """Puts it past the first round of its fight with the foes in reach."""
    for foe in world.figures.values():
        if foe.side != figure.side and foe.position and in_reach_of_either(world, figure, foe):
            for one, other in ((figure, foe), (foe, figure)):
                if other.id not in one.engaged.foes:
                    world.put(one.id, c.Engaged((*one.engaged.foes, other.id)))
