"""A touch or a gaze that turns flesh to stone."""

from game.core.components import Condition
from game.core.facts import label
from game.core.states import State
from game.rules.monsters.affliction import Affliction, Exposure
from game.rules.rolls.damage import fall

ID = "petrify"


class Petrified(Condition, frozen=True):
    state = State(
        "petrified", ID, "Stone, and out of the fight. No healing will mend it in this battle.",
        ("turns to stone", "turn to stone"), caption="Stone!", spray="dust", rank=1,
        prevents=("fighting", "healing"), ended_by=(), hides=("down",), worth=-1, fitness=0,
    )  # fmt: skip


class Petrify(Affliction):
    id = ID
    title = "Petrifying"
    condition = Petrified()
    hazard = "paralysis"
    verb = "petrifies"
    outcome = label(ID, "stone", "Turns to stone")
    spares_undead = False

    def afflict(self, exposure: Exposure) -> None:
        super().afflict(exposure)
        fall(exposure.world, exposure.victim, exposure.source.id)
