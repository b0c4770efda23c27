"""Oil, holy water and acid, and the burning that follows."""

from typing import Self

from msgspec import Struct

from game.core.blow import Blow
from game.core.components import Condition
from game.core.content import Element
from game.core.dice import dice
from game.core.facts import label
from game.core.forecast import Attack, modifier
from game.core.rule import Rule
from game.core.states import State
from game.core.world import Processor, World
from game.rules.rolls.damage import inflict

ID = "flasks"
_SPLASH = (modifier(9, label(ID, "splash", "A flask ignores armour")),)
_LINGERS = label(ID, "lingers", "{name} more at the end of the next round")


class Burn(Struct, frozen=True):
    round: int  # at whose end it is suffered
    dice: str
    element: Element
    source: int


class Burning(Condition, frozen=True):
    burns: tuple[Burn, ...] = ()
    state = State(
        "burning", ID, "Takes more damage at the end of a round.", ("is burning", "are burning"),
        "More damage as the next round ends.", rank=35, sound="fire", spray="fire",
    )  # fmt: skip

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return ()


class Burns(Processor):
    def run(self, world: World) -> None:
        for figure, burning in world.figures_with(Burning):
            world.remove(figure.id, Burning)
            if later := tuple(burn for burn in burning.burns if burn.round > world.round):
                world.put(figure.id, Burning(later))
            for burn in burning.burns:
                if burn.round <= world.round and figure.present:
                    inflict(world, burn.source, figure.id, burn.dice, ID, burn.element)


class Flasks(Rule):
    id = ID
    title = "Flasks"
    processors = (Burns(),)

    def modify(self, blow: Blow) -> None:
        weapon = blow.weapon
        if weapon.missile == "flask":
            blow.ac_parts = _SPLASH
        if weapon.lingers and not blow.harmless:
            blow.also(_LINGERS.of(weapon.damage), damage=dice(weapon.damage).mean)

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        weapon, target = attack.weapon, world.figures[attack.target]
        if weapon.lingers and damage and target.present:
            burn = Burn(world.round + 1, weapon.damage, weapon.element, attack.attacker)
            world.become(target, Burning((*(target.get(Burning) or Burning()).burns, burn)), ID)
