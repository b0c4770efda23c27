"""A figure's levels, with the hit points and spells that they bring."""

from msgspec.structs import replace

from game.campaign.tables import careers
from game.core.content import Content, at_level
from game.core.dice import dice
from game.core.scenario import Unit
from game.files.content.creatures import slots_taken, spell_slots
from game.files.content.party import spells_for
from game.rules.characters.enlisting import CON_BONUS

Slot = tuple[str, int]  # a class, and a level of spell


def most_hp(unit: Unit) -> int:
    return int(unit.hp)


def _hp_of_level(unit: Unit, level: int, content: Content) -> int:
    """A full die for the first level, and for each other the mean, rounded up."""
    class_ = content.classes[unit.class_]
    if level > class_.last_die_level:
        return class_.hp_after
    sides = content.species[unit.species].hit_die(class_.hit_die)
    return max(1, (sides if level == 1 else sides // 2 + 1) + at_level(CON_BONUS, unit.con))


def enlisted(unit: Unit, content: Content) -> Unit:
    """The unit with nothing left to roll, and with its spells prepared."""
    levels = range(1, max(unit.level, 1) + 1)
    hp = (
        round(dice(unit.hp).mean)
        if unit.hp
        else sum(_hp_of_level(unit, n, content) for n in levels)
    )
    fixed = replace(unit, hp=str(max(hp, 1)), dex=unit.dex or 10, morale="hero", wounds=0)
    return _with_spells(fixed, content)


def at_least(unit: Unit, level: int, content: Content) -> Unit:
    """An enlisted unit, raised to that level if it is below it."""
    gained = sum(_hp_of_level(unit, n, content) for n in range(unit.level + 1, level + 1))
    raised = replace(unit, level=max(level, unit.level), hp=str(most_hp(unit) + gained))
    return _with_spells(raised, content)


def spell_choices(unit: Unit, slot: Slot, content: Content) -> list[str]:
    """What it could prepare in that slot besides the spells that it has, the usual ones first."""
    (career,), known = careers(slot[0]), spells_for(content, content.classes[slot[0]], slot[1])
    ordered = dict.fromkeys((*(each for each in career.spells if each in known), *known))
    return [spell for spell in ordered if career.repeats or spell not in unit.spells]


def _with_spells(unit: Unit, content: Content) -> Unit:
    taken = slots_taken(unit, content)
    for slot, count in spell_slots(unit, content).items():
        for _ in range(count - taken.count(slot)):
            unit = replace(unit, spells=(*unit.spells, *spell_choices(unit, slot, content)[:1]))
    return unit
