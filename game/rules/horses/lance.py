"""A lance couched on a warhorse."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "lance"
_LIGHT_HORSE = label(
    ID, "light-horse", "A lance doubles its dice only from a medium or heavy warhorse"
)
_UPHILL = label(ID, "uphill", "Uphill, a lance does not double its dice")
_COUCHED = label(ID, "couched", "Couched lance")


class Lance(Rule):
    id = ID
    title = "Lance"
    blows = ("charge",)

    def modify(self, blow: Blow) -> None:
        if not blow.weapon.lance:
            return
        horse = blow.attacker.horse
        if not horse or "warhorse" not in horse.nature.traits:
            blow.nearly(_LIGHT_HORSE)
        elif blow.attack.slope < 0:
            blow.nearly(_UPHILL)
        else:
            blow.double_dice(_COUCHED)
            blow.damage_modifiers = [d for d in blow.damage_modifiers if d.rule != "charge"]
