"""A thief's blow from nowhere."""

from game.core.blow import Blow
from game.core.content import at_level
from game.core.forecast import Modifier
from game.core.rule import Rule

TIMES = ((1, 2), (5, 3), (9, 4), (13, 5), (17, 6))


class Backstab(Rule):
    id = "backstab"
    title = "Backstab"

    def modify(self, blow: Blow) -> None:
        thief = blow.attacker
        if thief.nature.class_ != "thief" or not blow.melee or blow.weapon.fixed_damage:
            return
        # Only the invisible are still undetected at the end of a charge.
        if thief.undetected and (blow.kind != "charge" or thief.invisible):
            blow.to_hit(self.id, 4, "Backstab")
            blow.multiplier = Modifier(self.id, at_level(TIMES, thief.nature.level), "Backstab")
        elif thief.undetected:
            blow.nearly(self.id, "A charge gives the hidden away: creep close for a backstab")
        else:
            blow.nearly(self.id, "Undetected, this would be a backstab")
