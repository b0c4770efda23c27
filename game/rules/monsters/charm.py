"""An enchantment under which its victim stands idle."""

from collections.abc import Iterator

from game.core.components import Condition
from game.core.facts import label
from game.core.figure import Figure
from game.core.states import State, Status
from game.core.world import World
from game.rules.magic.helpless import overcome
from game.rules.monsters.affliction import Affliction, Exposure

ID = "charm"
_FREED = State(
    "uncharmed", "", log=("shakes off the charm", "shake off the charm"), caption="Charm ends",
    tone="boon", undoes=("charmed",),
)  # fmt: skip


class Charmed(Condition, frozen=True):
    by: int = 0
    state = State(
        "charmed", ID, "", ("is charmed", "are charmed"), "Idle until hurt, or the charmer falls.",
        spray="gold", rank=14, prevents=("choosing", "acting", "contact", "fighting"),
        ended_by=("falling", "damage"), ending=_FREED.id, worth=-0.7, fitness=0.2,
    )  # fmt: skip


class Charm(Affliction):
    id = ID
    title = "Charm"
    condition = Charmed()
    hazard = "spell"
    verb = "charms"
    outcome = label(ID, "idle", "Stands idle")
    spares_horses = True

    def afflict(self, exposure: Exposure) -> None:
        overcome(exposure.world, exposure.victim, Charmed(exposure.source.id), ID)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if charmed := figure.get(Charmed):
            name = world.figures[charmed.by].name if charmed.by else "the charmer"
            text = f"Stands idle until it is hurt, or until {name} falls or leaves the field."
            yield Status(Charmed.state, text, f"by {name}")

    def judge(self, world: World) -> None:
        for figure, charmed in world.figures_with(Charmed):
            charmer = world.figures[charmed.by or figure.id]
            if figure.present and (charmer.down or charmer.gone or charmer.prisoner):
                world.become(figure, _FREED, ID)
