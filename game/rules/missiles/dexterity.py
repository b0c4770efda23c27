"""A steady or a clumsy hand with missiles."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

DEFT = 13
CLUMSY = 8
_DEX = label("dexterity", "dex", "DEX {number}")


class Dexterity(Rule):
    id = "dexterity"
    title = "Dexterity and missiles"
    blows = ("missile",)

    def modify(self, blow: Blow) -> None:
        dex = blow.attacker.nature.abilities["dex"]
        if dex >= DEFT:
            blow.to_hit(1, _DEX.of(number=dex))
        elif dex <= CLUMSY:
            blow.to_hit(-1, _DEX.of(number=dex))
