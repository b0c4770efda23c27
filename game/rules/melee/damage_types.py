"""The right weapon for the armour."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "damage-types"
_BLUDGEONING = label(ID, "bludgeoning", "Bludgeoning against plate")
_PIERCING = label(ID, "piercing", "Piercing against mail")
_SLASHING = label(ID, "slashing", "Slashing against light armour")


class DamageTypes(Rule):
    id = ID
    title = "Damage types"
    optional = True

    def modify(self, blow: Blow) -> None:
        worn = blow.world.content.armour[blow.target.armour.id].material
        types = blow.weapon.types
        if worn == "plate" and "bludgeoning" in types:
            blow.to_hit(1, _BLUDGEONING)
        elif worn == "mail" and "piercing" in types:
            blow.to_hit(1, _PIERCING)
        elif worn in ("leather", "none") and "slashing" in types:
            blow.to_damage(1, _SLASHING)
