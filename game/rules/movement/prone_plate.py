"""A point finds the gaps in a fallen man's plate."""

from game.core.blow import Blow
from game.core.rule import Rule
from game.rules.movement.prone import counts_as_prone


class PronePlate(Rule):
    id = "prone-plate"
    title = "Prone in plate"

    def modify(self, blow: Blow) -> None:
        if not (blow.melee and counts_as_prone(blow.target)):
            return
        if blow.world.content.armour[blow.target.armour.id].material != "plate":
            return
        if "piercing" in blow.weapon.types:
            blow.to_hit(self.id, 4, "Piercing the gaps in plate")
        else:
            blow.nearly(self.id, "A piercing weapon would have +4 against one prone in plate")
