"""Creatures that fire, or another element, cannot harm."""

from collections.abc import Iterator

from game.core.components import Component, Condition
from game.core.content import Creature, WeaponKind
from game.core.facts import Note, label, listed
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World

ID = "immunity"
_IMMUNE = label(ID, "immune", "Immune to {name}")


class Immune(Condition, frozen=True):
    elements: tuple[str, ...] = ()
    state = State(
        "immune", ID, icon="shield_spell", badge=False, tone="power", rank=90, ended_by=()
    )

    @property
    def status(self) -> Status:
        elements = listed(self.elements)
        return Status(
            self.state, f"Takes no {listed(self.elements, 'or')} damage.", f"to {elements}"
        )


class Immunity(Rule):
    id = ID
    title = "Immunity"

    def endows(self, creature: Creature) -> Iterator[Component]:
        if creature.immune:
            yield Immune(creature.immune)

    def resists(
        self, world: World, figure: Figure, element: str, weapon: WeaponKind | None
    ) -> Modifier | None:
        immune = figure.get(Immune) if element else None
        return modifier(0, _IMMUNE.of(element)) if immune and element in immune.elements else None

    def exempts(self, world: World, figure: Figure, threat: str) -> Note | None:
        immune = figure.get(Immune)
        return _IMMUNE.of(threat) if immune and threat in immune.elements else None
