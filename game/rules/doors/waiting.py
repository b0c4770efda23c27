"""Monsters that stay in their room until something disturbs them."""

from collections.abc import Iterator, Sequence
from typing import Self

from game.core.board import Square, footprint
from game.core.components import Condition
from game.core.edges import Edge, either_side
from game.core.figure import Figure
from game.core.rule import Interruption, Rule
from game.core.scenario import Scenario, Unit
from game.core.states import State
from game.core.world import Step, World
from game.rules.ground.squares import open_gait, sees, sees_square

ID = "waiting"
ROUSED = State(
    "roused", ID, log=("is roused", "are roused"), caption="Roused!", tone="plain",
    undoes=("waiting",), wholesale=True,
)  # fmt: skip


class Waiting(Condition, frozen=True):
    state = State(
        "waiting", ID, "Takes no turns until it sees a foe, or a door of its room opens.",
        ("waits", "wait"), tone="chore", rank=40, prevents=("turns",),
        ended_by=("falling", "damage"), ending=ROUSED.id, fitness=1,
    )  # fmt: skip

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return (cls(),)


def _waits(unit: Unit) -> bool:
    return unit.waiting or Waiting.state.id in unit.conditions


def _waiting(world: World) -> list[Figure]:
    return [figure for figure, _ in world.figures_with(Waiting) if figure.present]


def rouse(world: World, figure: Figure) -> None:
    """It stops waiting, and so do the friends whom it can see, and theirs."""
    called = [figure]
    for each in called:
        if each.get(Waiting):
            world.become(each, ROUSED, ID)
            friends = (f for f in _waiting(world) if f.side == each.side and f not in called)
            called += [friend for friend in friends if sees(world, each, friend)]


def disturbed_by(world: World, door: Edge) -> list[Figure]:
    """Those who wait in a room that has this door. Every door bounds a room, open or not."""
    if not (waiting := _waiting(world)):
        return []
    board = world.board.with_shut(world.board.doors)
    sides = sum(board.grid.bit(square) for square in either_side(door) if board.holds(square))
    rooms = board.grid.flood(sides).reached
    return [figure for figure in waiting if figure.mask & rooms]


def _sightings(
    world: World, mover: Figure, route: Sequence[Square]
) -> Iterator[tuple[int, Figure]]:
    """Each waiting foe who would see it on the way, with each place in the route where."""
    foes = [figure for figure in _waiting(world) if figure.side != mover.side and figure.able]
    for place, at in enumerate(route if foes and not mover.undetected else ()):
        for foe in foes:
            if any(sees_square(world, foe, square) for square in footprint(at, mover.size)):
                yield place, foe


class Rouse(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        rouse(world, world.figures[self.actor])


class WaitingInRooms(Rule):
    id = ID
    title = "Waiting in a room"
    fixed = True

    def idle(self, scenario: Scenario) -> bool:
        return not ("judge" in scenario.rules.on or any(map(_waits, scenario.units)))

    def interrupts(
        self, world: World, mover: Figure, route: Sequence[Square], how: str
    ) -> Interruption | None:
        # A flier may be over somebody's head, and cannot be stopped there.
        passed = route[:1] if open_gait(world, mover).airborne else route[:-1]
        for place, foe in _sightings(world, mover, passed):
            return Interruption(place, (Rouse(foe.id),), first=True)
        return None

    def judge(self, world: World) -> None:
        for figure in _waiting(world) if world.phase != "setup" else ():
            foes = (foe for foe in world.foes(figure.side) if figure.able)
            if figure.fleeing or any(sees(world, figure, foe) for foe in foes):
                rouse(world, figure)

    def moved(self, world: World, mover: Figure) -> None:
        self.judge(world)

    def round_begins(self, world: World) -> None:
        self.judge(world)
