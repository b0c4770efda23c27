"""Oil, holy water and acid, and the burning that follows."""

from game.core.blow import Blow
from game.core.components import Burn, Burning
from game.core.events import Became
from game.core.forecast import Attack, Modifier
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.damage import inflict

ID = "flasks"
_SPLASH = (Modifier(ID, 9, "A flask ignores armour"),)


class Flasks(Rule):
    id = ID
    title = "Flasks"

    def modify(self, blow: Blow) -> None:
        if blow.weapon.missile == "flask":
            blow.ac_parts = _SPLASH
        if blow.weapon.lingers:
            blow.note(ID, f"{blow.weapon.damage} more at the end of the next round")

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        weapon, target = attack.weapon, world.figures[attack.target]
        if weapon.lingers and damage and target.present:
            burn = Burn(world.round + 1, weapon.damage, weapon.element, attack.attacker)
            target.put(Burning((*(target.burning.burns if target.burning else ()), burn)))
            world.emit(Became("burning", rule=ID, actor=target.id))

    def round_ends(self, world: World) -> None:
        for figure in world.figures.values():
            if not figure.burning:
                continue
            burns = figure.burning.burns
            figure.remove(Burning)
            if later := tuple(burn for burn in burns if burn.round > world.round):
                figure.put(Burning(later))
            for burn in burns:
                if burn.round <= world.round and figure.present:
                    inflict(world, burn.source, figure.id, burn.dice, ID, burn.element)
