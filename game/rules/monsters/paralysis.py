"""A ghoul's touch."""

from game.core.blow import Blow
from game.core.components import Held
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.magic.helpless import is_undead, overcome
from game.rules.rolls.checks import save


class Paralysis(Rule):
    id = "paralysis"
    title = "Paralysis"

    def modify(self, blow: Blow) -> None:
        if blow.weapon.paralyses and not (blow.target.held or is_undead(blow.target)):
            check = save(blow.world, blow.target, ("paralysis",))
            blow.note(self.id, f"Held on a failed save. {check}")

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        target = world.figures[attack.target]
        if not attack.weapon.paralyses or not target.present or target.held or is_undead(target):
            return
        if not save(world, target, ("paralysis",)).roll(world, target, self.id):
            overcome(world, target, Held(), self.id)
