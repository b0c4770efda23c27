"""Spears and their kin, set against a charger."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "receive-charge"
_HAS_CHARGED = label(ID, "has-charged", "Target has charged")
_SET = label(ID, "set", "Set against the charge")
_WRONG_WEAPON = label(
    ID, "wrong-weapon", "A spear, halberd or pike would double its dice on a charger"
)


class ReceiveCharge(Rule):
    id = ID
    title = "Receiving a charge"
    blows = ("melee", "charge")

    def modify(self, blow: Blow) -> None:
        charged = (blow.target.rider or blow.target).charged
        charging = blow.attack.target_charging or (charged and charged.round == blow.world.round)
        if charging:
            if blow.weapon.receives_charge:
                blow.double_dice(_SET if blow.kind == "meet-charge" else _HAS_CHARGED)
            else:
                blow.nearly(_WRONG_WEAPON)
