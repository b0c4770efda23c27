"""A point finds the gaps in a fallen man's plate."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.rule import Rule

ID = "prone-plate"
_PIERCING = label(ID, "piercing", "Piercing the gaps in plate")
_NOT_PIERCING = label(
    ID, "not-piercing", "A piercing weapon would have +4 against one prone in plate"
)


class PronePlate(Rule):
    id = ID
    title = "Prone in plate"
    blows = ("melee", "charge")

    def modify(self, blow: Blow) -> None:
        if not blow.target.prone:
            return
        if blow.world.content.armour[blow.target.armour.id].material != "plate":
            return
        if "piercing" in blow.weapon.types and blow.weapon not in blow.attacker.nature.attacks:
            blow.to_hit(4, _PIERCING)
        else:
            blow.nearly(_NOT_PIERCING)
