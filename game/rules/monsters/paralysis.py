"""A ghoul's touch."""

from game.core.content import WeaponKind
from game.core.facts import label
from game.core.inflictions import Infliction
from game.rules.magic.helpless import Held
from game.rules.monsters.affliction import Affliction

ID = "paralysis"
Held.state.caused_by(ID, log=("is paralysed", "are paralysed"), name="paralysed")


class Paralysis(Affliction):
    id = ID
    title = "Paralysis"
    condition = Held()
    hazard = "paralysis"
    verb = "paralyses"
    outcome = label(ID, "paralysed", "Paralysed for the rest of the battle")

    def terms(self, weapon: WeaponKind) -> Infliction | None:
        return super().terms(weapon) or (Infliction(ID) if weapon.paralyses else None)
