"""What stops a spell or a scroll. Devices and inborn powers do not care."""

from game.core.commands import Refusal
from game.core.content import SpellKind
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.rolls.damage import HURT

ID = "casting"


class Casting(Rule):
    id = ID
    title = "Casting under attack"


def spoiled(world: World, figure: Figure, spell: SpellKind) -> Refusal | None:
    if not world.uses(ID):
        return None
    if HURT in figure.spent.marks:
        return Refusal(ID, "One who has been hurt this round cannot cast or read a scroll.")
    if not spell.in_contact and contacts(world, figure):
        return Refusal(ID, "One who is in contact with a foe cannot cast or read a scroll.")
    return None
