"""Flying, swimming and climbing. The steps that each allows are worked out in `core/routes`."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from game.core.action import Action
from game.core.board import FEET
from game.core.commands import Preview
from game.core.components import Component, Condition
from game.core.content import Creature
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.routes import Mode, Way
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.ground.squares import come_to_rest, stranded, ways_of

ID = "movement-modes"
_FASTER = {
    "fly": label(ID, "fly", "Flying"),
    "swim": label(ID, "swim", "Swimming"),
    "climb": label(ID, "climb", "Climbing"),
}
_FLIES = label(ID, "flies", "It flies over ground and figures, and passing over provokes nothing.")
_SLOWER = label(
    ID, "slower", "Its move is that of its fastest way, so slower stretches use up more of it."
)


class _Moves:
    """What the three conditions share."""

    __slots__ = ()
    feet: int
    state: ClassVar[State]

    @property
    def status(self) -> Status:
        return Status(self.state, self.state.means, f"{self.feet}'")


class Flies(_Moves, Condition, frozen=True):
    feet: int = 0
    state = State(
        "flies", ID, "Crosses any ground, cliff or figure, but no wall. It lands after each move.",
        ("takes to the air", "take to the air"), tone="power", rank=88, ended_by=(), worth=0.1,
    )  # fmt: skip


class Swims(_Moves, Condition, frozen=True):
    feet: int = 0
    state = State(
        "swims", ID, "Water, shallow or deep, is open ground to it.", tone="power", rank=88,
        ended_by=(),
    )  # fmt: skip


class Climbs(_Moves, Condition, frozen=True):
    feet: int = 0
    state = State(
        "climbs", ID, "Goes up or down a cliff, at twice the cost of a step.", tone="power",
        rank=88, ended_by=(),
    )  # fmt: skip


_KINDS: tuple[tuple[Mode, type[Flies | Swims | Climbs]], ...] = (
    ("fly", Flies), ("swim", Swims), ("climb", Climbs),
)  # fmt: skip


class MovementModes(Rule):
    id = ID
    title = "Fly, swim and climb"
    fixed = True  # or a swimmer could start where it cannot stand

    def endows(self, creature: Creature) -> Iterator[Component]:
        for kind, feet in ((Flies, creature.fly), (Swims, creature.swim), (Climbs, creature.climb)):
            if feet:
                yield kind(feet)

    def ways(self, world: World, figure: Figure) -> Iterator[Way]:
        for mode, kind in _KINDS:
            if power := figure.get(kind):
                yield Way(mode, power.feet)

    def speeds(self, world: World, figure: Figure) -> Iterator[Modifier]:
        if ways := ways_of(world, figure):
            mode, feet = max(ways, key=lambda way: way.feet)
            if mode != "walk":
                yield modifier(feet - ways[0].feet, _FASTER[mode])

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        ways = ways_of(world, figure) if len(preview.route) > 2 else ()
        notes = [_FLIES] if any(way.mode == "fly" for way in ways) else []
        if len({way.feet for way in ways}) > 1 and preview.feet > len(preview.route) * FEET:
            notes.append(_SLOWER)
        return replace(preview, notes=(*notes, *preview.notes)) if notes else preview

    def fell(self, world: World, figure: Figure) -> None:
        """A rider whose mount sinks under him makes for the shore."""
        for other in world.friends(figure.side) if figure.is_horse else ():
            if stranded(world, other):
                come_to_rest(world, other, ID)
