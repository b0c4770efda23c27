"""How the broken and the turned run for the edge of the map."""

import math
from collections.abc import Iterator
from typing import Literal

from game.core.board import Square
from game.core.components import Condition, Fleeing, Group
from game.core.figure import Figure, squares_between
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.doors.doors import open_way_out
from game.rules.doors.passage import openable
from game.rules.gear.kit import drop_weapon
from game.rules.ground.squares import come_to_rest, footing, obstacles
from game.rules.movement.free_attack import parting_blows
from game.rules.movement.move import allowance, cannot_set_off, flood_from, immobile, set_off
from game.rules.movement.stand_and_mount import stand
from game.rules.rolls.checks import Check, Test, check_for
from game.rules.rolls.damage import depart
from game.rules.round.action_economy import spend
from game.rules.stealth.undetected import reveal

ID = "flight"


FLED = State("fled", "", log=("flees the field", "flee the field"))
_CORNERED = State("cornered", ID, icon="fleeing", badge=False)
Cause = Literal["losses", "leader", "cornered", "rally"]


class Steadfast(Condition, frozen=True):
    state = State(
        "steadfast", ID, "Was cornered, and fights to the end.", ("turns at bay", "turn at bay"),
        "Cornered, and will fight to the end.", "Stands fast!", "rally", tone="boon", rank=55,
        ended_by=(), undoes=("fleeing",),
    )  # fmt: skip


class Surrendered(Condition, frozen=True):
    state = State(
        "surrendered", ID, "A prisoner, and out of the fight.", ("surrenders", "surrender"),
        caption="Surrenders", pose="surrendered", rank=5,
        prevents=("choosing", "contact", "fighting", "opposing"),
        refusal=("morale", "is a prisoner"), ended_by=(), undoes=("fleeing",), fitness=0,
    )  # fmt: skip


class MoraleCheck(Test, frozen=True):
    group: str
    kin: bool  # as the Group's
    cause: Cause
    purpose = "morale"

    @property
    def title(self) -> str:
        return f"{self.group} group" if self.kin else self.group

    @property
    def text(self) -> str:
        return f"Morale ({self.title})"


def put_to_flight(world: World, figure: Figure, rule: str) -> None:
    world.become(figure, Fleeing(rule, world.round), rule)


def group_of(world: World, figure: Figure) -> tuple[int, Group] | None:
    return next((found for found in world.having(Group) if figure.id in found[1].members), None)


def morale_check(world: World, group: Group, cause: Cause = "losses") -> Check:
    test, first = MoraleCheck("morale", group.name, group.kin, cause), group.members[0]
    return check_for(world, world.figures[first], test, "d20", group.number, under=True)


def _rim(world: World, figure: Figure) -> int:
    board = world.board
    if board.shut:  # a door on the border is a way out
        board = board.with_shut(board.shut - openable(world, figure))
    return board.grid.rim(figure.size, footing(world, figure))


def cut_off(world: World, figure: Figure) -> bool:
    """Whether it has no way to any edge."""
    return not flood_from(world, figure, None).reached & _rim(world, figure)


def _way_out(world: World, figure: Figure) -> Square | None:
    """The nearest square of the edge that lies away from the nearest foe, else the nearest."""
    grid, (x, y) = world.board.grid, figure.at
    rim = _rim(world, figure)
    foes = [foe for foe in world.foes(figure.side) if foe.able and not foe.is_horse]
    foe = min(foes, key=lambda foe: squares_between(figure, foe), default=figure)
    across, down = foe.at[0] - x, foe.at[1] - y

    def towards(square: Square) -> float:
        """Least when straight away from the foe."""
        along = (square[0] - x) * across + (square[1] - y) * down
        return along / math.sqrt((square[0] - x) ** 2 + (square[1] - y) ** 2 or 1)

    nearest = None
    for _, exits in flood_from(world, figure, None).nearest_first(rim):
        square = min(grid.squares(exits), key=towards)
        if towards(square) <= 0:
            return square
        nearest = nearest or square
    return nearest


def may_leave(world: World, fleeing: Fleeing) -> bool:
    """Not before friends have had one chance to rally it. Sides flee before their friends act."""
    rallied_in = fleeing.round + (1 if world.by_sides and fleeing.round else 0)
    return fleeing.rule != "morale" or world.round > rallied_in


class Flee(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        if not (figure.fleeing and figure.able) or figure.spent.move:
            return
        if "acting" in figure.prevented:
            return
        if figure.prone:
            spend(world, figure, move=ID)
            stand(world, figure)
            return
        if cannot_set_off(world, figure):
            return
        way_out = _way_out(world, figure)
        if not way_out:
            _cornered(world, figure)
            return
        spend(world, figure, move=ID)
        flood = flood_from(world, figure, None)
        steps = allowance(world, figure)
        in_range = flood.within(steps)
        bit, taken = world.board.grid.bit, obstacles(world, figure)[1]
        route = [square for square in flood.route(way_out)[: steps + 1] if bit(square) & in_range]
        leaving = route[-1] == way_out and may_leave(world, figure.fleeing)
        # He may leave the map through a friend's square, but not stop in one.
        while len(route) > 1 and not leaving and bit(route[-1]) & taken:
            route.pop()
        if leaving:
            world.push(Leave(figure.id))
        if len(route) > 1:
            set_off(world, figure, tuple(route), ID, leaving=leaving)


class Leave(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        at_edge = _rim(world, figure) & world.board.grid.bit(figure.at)
        if not (figure.able and at_edge) or immobile(world, figure):
            come_to_rest(world, figure)
        elif blows := parting_blows(world, figure):
            world.push(*blows, self)
        else:
            open_way_out(world, figure)
            depart(world, figure, FLED, ID)


def _cornered(world: World, figure: Figure) -> None:
    """Turned undead have no morale to fall back on: they only cower."""
    found = group_of(world, figure)
    if not found or not figure.fleeing or figure.fleeing.rule != "morale":
        return
    reveal(world, figure)
    stands = morale_check(world, found[1], "cornered").roll(world, figure, ID)
    if not stands:
        drop_weapon(world, figure, ID)
    world.become(figure, Steadfast() if stands else Surrendered(), ID)


class Flight(Rule):
    id = ID
    title = "Flight and surrender"
    fixed = True

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.fleeing and figure.able and cut_off(world, figure):
            turned = figure.fleeing.rule != "morale"
            then = "cowers where it stands" if turned else "must turn at bay or surrender"
            yield Status(_CORNERED, f"Has no way to the map's edge, so it {then}.")

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Flee(figure.id) if figure.fleeing and phase == "movement" else None
