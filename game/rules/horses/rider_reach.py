"""The height of the saddle, and a longer weapon."""

from game.core.blow import Blow
from game.core.rule import Rule


class RiderReach(Rule):
    id = "rider-reach"
    title = "A rider's reach"

    def modify(self, blow: Blow) -> None:
        theirs = blow.target.wields
        if not (blow.melee and blow.attacker.mount) or blow.target.mount:
            return
        if not theirs or theirs.weaponless:
            blow.nearly(self.id, "A rider gains nothing against a foe without a weapon")
        elif (theirs.size_rating if theirs.reach else 0) < blow.weapon.size_rating:
            blow.to_hit(self.id, 1, "Rider with the longer weapon")
        else:
            blow.nearly(self.id, "The rider's weapon is not the longer")
