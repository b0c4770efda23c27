"""Contact silences bows, crossbows and slings."""

from game.core.commands import Refusal
from game.core.content import Row
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts

ID = "missiles-in-melee"
_SILENCED = Refusal(ID, "Nobody can shoot while in contact with a foe.")


class MissilesInMelee(Rule):
    id = ID
    title = "No shooting in contact"
    restricts = ("shoot", "second_shot")

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        return _SILENCED if contacts(world, figure) else None
