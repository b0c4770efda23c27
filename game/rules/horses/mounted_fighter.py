"""A fighter on horseback is hard to hit from the ground."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "mounted-fighter"
_ON_FOOT = label(ID, "on-foot", "On foot against a mounted fighter")
_NO_FIGHTER = label(ID, "no-fighter", "Only a fighter is harder to hit on horseback")


class MountedFighter(Rule):
    id = ID
    title = "Mounted fighter"

    def modify(self, blow: Blow) -> None:
        rider = blow.target
        if not rider.mount or blow.attacker.mount or blow.attacker.ridden:
            return
        if rider.nature.is_a("fighter"):
            blow.to_hit(-2, _ON_FOOT)
        else:
            blow.nearly(_NO_FIGHTER)
