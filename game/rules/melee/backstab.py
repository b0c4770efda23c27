"""A thief's blow from nowhere."""

from game.core.blow import Blow
from game.core.content import at_level
from game.core.facts import label
from game.core.forecast import modifier
from game.core.rule import Rule

TIMES = ((1, 2), (5, 3), (9, 4), (13, 5), (17, 6))
ID = "backstab"
_BACKSTAB = label(ID, "backstab", "Backstab")
_CHARGING = label(ID, "charging", "A charge gives the hidden away: creep close for a backstab")
_SEEN = label(ID, "seen", "No backstab: the thief is in plain view")


class Backstab(Rule):
    id = ID
    title = "Backstab"
    blows = ("melee", "charge")

    def modify(self, blow: Blow) -> None:
        thief = blow.attacker
        if not thief.nature.is_a("thief") or blow.weapon.fixed_damage:
            return
        # Only the invisible are still undetected at the end of a charge.
        if thief.undetected and (blow.kind != "charge" or thief.invisible):
            blow.to_hit(4, _BACKSTAB)
            blow.multiplier = modifier(at_level(TIMES, thief.nature.level), _BACKSTAB)
        elif thief.undetected:
            blow.nearly(_CHARGING)
        else:
            blow.nearly(_SEEN)
