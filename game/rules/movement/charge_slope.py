"""Charging up or down a hill."""

from game.core.blow import Blow
from game.core.board import sign
from game.core.facts import label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World

ID = "charge-slope"
_DOWNHILL = label(ID, "downhill", "Downhill")
_UPHILL = label(ID, "uphill", "Uphill, a charge loses its +1 to hit and +1 damage")


def slope(world: World, charger: Figure, target: Figure) -> int:
    """1 downhill, -1 uphill, 0 on the level."""
    if not world.uses(ID):
        return 0
    drop = world.board.elevation_at(charger.at) - world.board.elevation_at(target.at)
    return sign(drop)


def extra_squares(world: World, charger: Figure, target: Figure) -> int:
    return int(slope(world, charger, target) > 0)


class ChargeSlope(Rule):
    id = ID
    title = "Charging on a slope"
    blows = ("charge",)

    def modify(self, blow: Blow) -> None:
        if blow.attack.slope > 0:
            blow.to_damage(1, _DOWNHILL)
        elif blow.attack.slope < 0:
            blow.modifiers = [each for each in blow.modifiers if each.rule != "charge"]
            blow.damage_modifiers = [d for d in blow.damage_modifiers if d.rule != "charge"]
            blow.nearly(_UPHILL)
