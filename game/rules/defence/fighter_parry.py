"""A fighter parries better as he rises, and with a shield he parries missiles."""

from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World

ID = "fighter-parry"
FIGHTER_PARRY = Rule.plain(ID, "A fighter's parry")


def parries_as_fighter(world: World, figure: Figure) -> bool:
    return figure.nature.is_a("fighter") and world.uses(ID)
