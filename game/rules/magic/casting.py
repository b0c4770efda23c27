"""What stops a spell or a scroll. Devices and inborn powers do not care."""

from collections.abc import Iterator

from game.core.commands import Refusal
from game.core.content import Row, SpellKind
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.rolls.damage import HURT

ID = "casting"


_CANNOT = State("cannot cast", ID, icon="magic", badge=False)


class Casting(Rule):
    id = ID
    title = "Casting under attack"
    restricts = ("chant",)

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        if HURT in figure.spent.marks:
            return Refusal(ID, "One who has been hurt this round cannot cast or read a scroll.")
        if isinstance(using, SpellKind) and not using.in_contact and contacts(world, figure):
            return Refusal(ID, "One who is in contact with a foe cannot cast or read a scroll.")
        return None

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        spells = figure.magic.spells if figure.ready and not figure.spent.attack else ()
        refusals = [self.forbids(world, figure, "chant", world.content.spells[s]) for s in spells]
        if refusals and all(refusals) and refusals[0]:
            yield Status(_CANNOT, refusals[0].reason)
