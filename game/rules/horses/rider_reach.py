"""The height of the saddle, and a longer weapon."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "rider-reach"
_UNARMED = label(ID, "unarmed", "A rider gains nothing against a foe without a weapon")
_LONGER = label(ID, "longer", "Rider with the longer weapon")
_NO_LONGER = label(ID, "no-longer", "No +1 for the rider: the foe's weapon is no shorter")


class RiderReach(Rule):
    id = ID
    title = "A rider's reach"
    blows = ("melee", "charge")

    def modify(self, blow: Blow) -> None:
        theirs = blow.target.wields
        if not blow.attacker.mount or blow.target.mount:
            return
        if not theirs or theirs.weaponless:
            blow.nearly(_UNARMED)
        elif (theirs.size_rating if theirs.reach else 0) < blow.weapon.size_rating:
            blow.to_hit(1, _LONGER)
        else:
            blow.nearly(_NO_LONGER)
