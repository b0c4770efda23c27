"""A fighter on horseback is hard to hit from the ground."""

from game.core.blow import Blow
from game.core.rule import Rule


class MountedFighter(Rule):
    id = "mounted-fighter"
    title = "Mounted fighter"

    def modify(self, blow: Blow) -> None:
        rider = blow.target.rider or blow.target
        if not rider.mount or blow.attacker.mount or blow.attacker.ridden:
            return
        if rider.nature.class_ == "fighter":
            blow.to_hit(self.id, -2, "On foot against a mounted fighter")
        else:
            blow.nearly(self.id, "Only a fighter is harder to hit on horseback")
