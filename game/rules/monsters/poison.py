"""A venomous bite or sting."""

from game.core.components import Condition
from game.core.facts import label
from game.core.states import State
from game.rules.monsters.affliction import Affliction, Exposure
from game.rules.rolls.damage import fall

ID = "poison"


class Poisoned(Condition, frozen=True):
    state = State(
        "poisoned", ID, "Felled by poison, and out of the fight unless healed.",
        log=("succumbs to poison", "succumb to poison"), icon="poison",
        prevents=("fighting",), ended_by=("healing",), worth=-1,
    )  # fmt: skip


class Poison(Affliction):
    id = ID
    title = "Poison"
    condition = Poisoned()
    hazard = "poison"
    verb = "poisons"
    outcome = label(ID, "falls", "Falls to 0 hit points")

    def afflict(self, exposure: Exposure) -> None:
        super().afflict(exposure)
        fall(exposure.world, exposure.victim, exposure.source.id)
