"""The right weapon for the armour."""

from game.core.blow import Blow
from game.core.rule import Rule


class DamageTypes(Rule):
    id = "damage-types"
    title = "Damage types"
    optional = True

    def modify(self, blow: Blow) -> None:
        worn = blow.world.content.armour[blow.target.armour.id].material
        types = blow.weapon.types
        if worn == "plate" and "bludgeoning" in types:
            blow.to_hit(self.id, 1, "Bludgeoning against plate")
        elif worn == "mail" and "piercing" in types:
            blow.to_hit(self.id, 1, "Piercing against mail")
        elif worn in ("leather", "none") and "slashing" in types:
            blow.to_damage(self.id, 1, "Slashing against light armour")
