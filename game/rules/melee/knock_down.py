"""A heavy blow may floor its target."""

from game.core.blow import Blow
from game.core.content import WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.movement.prone import knock_prone
from game.rules.rolls.checks import ability_check, unless

DAMAGE = 5
_FLOORS = label("knock-down", "floors", f"{DAMAGE} or more damage knocks prone")


def _could(weapon: WeaponKind, target: Figure) -> bool:
    heavy = weapon.weight == "heavy" or weapon.missile == "crossbow"
    return heavy and target.present and target.size == 1 and not (target.prone or target.is_horse)


class KnockDown(Rule):
    id = "knock-down"
    title = "Knock-down"
    optional = True

    def modify(self, blow: Blow) -> None:
        if _could(blow.weapon, blow.target) and not blow.harmless:
            check = ability_check(blow.world, blow.target, "dex")
            blow.also(unless(check, _FLOORS), 1 - check.chance, state="prone")

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        target = world.figures[attack.target]
        if damage < DAMAGE or not _could(attack.weapon, target):
            return
        if not ability_check(world, target, "dex").roll(world, target, self.id):
            knock_prone(world, target, self.id)
