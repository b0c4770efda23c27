"""Weapons, armour and shields that have a bonus, which may be a minus."""

from collections.abc import Iterator

from game.core.blow import Blow
from game.core.facts import Note, label
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear.kit import uses_shield
from game.rules.rolls.to_hit import armour_counts

ID = "magic-arms"

_MAGIC = label(ID, "magic", "Magic {name}")
_CURSED = label(ID, "cursed", "Cursed {name}")
_SWORD = label(ID, "sword", "A magic sword changes the roll to hit, but not the damage")


def _why(bonus: int, name: str) -> Note:
    return (_MAGIC if bonus > 0 else _CURSED).of(name)


class MagicArms(Rule):
    id = ID
    title = "Magic and silver arms"
    fixed = True

    def modify(self, blow: Blow) -> None:
        if not (bonus := blow.weapon.bonus):
            return
        blow.to_hit(bonus, why := _why(bonus, "weapon"))
        if blow.weapon.sword:
            blow.nearly(_SWORD)
        else:
            blow.to_damage(bonus, why)

    def guards(self, world: World, figure: Figure) -> Iterator[Modifier]:
        bonus = world.content.armour[figure.armour.id].bonus
        if bonus and armour_counts(world, figure):
            yield modifier(-bonus, _why(bonus, "armour"))
        bonus = figure.shield.bonus if figure.shield and not figure.nature.final else 0
        if bonus and uses_shield(world, figure):
            yield modifier(-bonus, _why(bonus, "shield"))
