"""A lance couched on a warhorse."""

from game.core.blow import Blow
from game.core.rule import Rule


class Lance(Rule):
    id = "lance"
    title = "Lance"

    def modify(self, blow: Blow) -> None:
        if not (blow.weapon.lance and blow.kind == "charge"):
            return
        horse = blow.attacker.horse
        if not horse or "warhorse" not in horse.nature.traits:
            blow.nearly(self.id, "A lance doubles its dice only from a medium or heavy warhorse")
        elif blow.attack.slope < 0:
            blow.nearly(self.id, "Uphill, a lance does not double its dice")
        else:
            blow.double_dice(self.id, "Couched lance")
            blow.damage_modifiers = [d for d in blow.damage_modifiers if d.rule != "charge"]
