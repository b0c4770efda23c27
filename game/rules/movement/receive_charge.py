"""Spears and their kin, set against a charger."""

from game.core.blow import Blow
from game.core.rule import Rule


class ReceiveCharge(Rule):
    id = "receive-charge"
    title = "Receiving a charge"

    def modify(self, blow: Blow) -> None:
        charged = (blow.target.rider or blow.target).charged
        charging = blow.attack.target_charging or (charged and charged.round == blow.world.round)
        if blow.melee and charging:
            if blow.weapon.receives_charge:
                blow.double_dice(self.id, "Set against the charge")
            else:
                blow.nearly(self.id, "A spear, halberd or pike would double its dice on a charger")
