"""A terror that puts its victim to flight."""

from game.core.components import Fleeing
from game.core.facts import label
from game.rules.magic.helpless import overcome
from game.rules.monsters.affliction import Affliction, Exposure

ID = "fear"
Fleeing.state.caused_by(
    ID, rule=ID, name="frightened", log=("flees in terror", "flee in terror"), icon="fear",
    means="Runs for the edge, and does not fight. No rally reaches it, but remove fear does.",
    refusal=(ID, "is fleeing in terror"), caption="Terror!",
)  # fmt: skip


class Fear(Affliction):
    id = ID
    title = "Fear"
    condition = Fleeing()
    hazard = "spell"
    verb = "frightens"
    outcome = label(ID, "flees", "Flees in terror")
    spares_horses = True

    def afflict(self, exposure: Exposure) -> None:
        overcome(exposure.world, exposure.victim, Fleeing(ID, exposure.world.round), ID)
