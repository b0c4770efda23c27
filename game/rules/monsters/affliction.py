"""What the powers share that a hit carries: the target saves, or comes into a condition."""

from game.core.blow import Blow
from game.core.components import Condition
from game.core.content import Hazard, WeaponKind
from game.core.facts import Note
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.magic.helpless import is_undead, overcome
from game.rules.rolls.checks import save, unless


class Affliction(Rule):
    """An attack has it if the rule's id is among those that it `inflicts`."""

    condition: Condition
    hazard: Hazard
    verb: str  # what such an attack does, such as "paralyses"
    outcome: Note  # for one who fails the save

    def carried_by(self, weapon: WeaponKind) -> bool:
        return self.id in weapon.inflicts

    def spares(self, figure: Figure) -> bool:
        """Whether it can do nothing to this figure."""
        return is_undead(figure) or bool(figure.get(type(self.condition)))

    def afflict(self, world: World, attack: Attack) -> None:
        """The save has failed."""
        overcome(world, world.figures[attack.target], self.condition, self.id)

    def modify(self, blow: Blow) -> None:
        if self.carried_by(blow.weapon) and not self.spares(blow.target):
            check = save(blow.world, blow.target, (self.hazard,))
            blow.also(unless(check, self.outcome), 1 - check.chance, state=self.condition.state.id)

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        target = world.figures[attack.target]
        if not self.carried_by(attack.weapon) or not target.present or self.spares(target):
            return
        if not save(world, target, (self.hazard,)).roll(world, target, self.id):
            self.afflict(world, attack)


def afflictions(world: World, weapon: WeaponKind) -> list[Affliction]:
    """Those in force that a hit with this carries."""
    return [r for r in world.book.rules if isinstance(r, Affliction) and r.carried_by(weapon)]
