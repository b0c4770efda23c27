"""Rearranging a side inside its own ground before the first round."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.board import footprint
from game.core.commands import Command, Refusal
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.scenario import Area, inside
from game.core.steps import Question
from game.core.world import World
from game.rules.ground.squares import IMPASSABLE, TAKEN, footing, obstacles, place
from game.rules.stealth.undetected import reveal

ID = "deployment"


def _troops(world: World, side: str) -> list[Figure]:
    return [figure for figure in world.friends(side) if not figure.ridden]


class PlaceAction(Action):
    """A command's target is the figure to put in its square. A friend there changes places."""

    id = "place"
    rule = ID
    title = "Place"
    summary = "Choose a figure, then a square of the marked ground."
    aim = "square"

    def __init__(self, area: Area) -> None:
        self.area = area

    def destinations(self, world: World, figure: Figure) -> int:
        grounds = (footing(world, each) for each in _troops(world, figure.side))
        grid = world.board.grid
        return grid.block(*self.area) & reduce(or_, grounds, grid.standing(1))

    def candidates(self, world: World, figure: Figure) -> Iterator[Command]:
        for friend in _troops(world, figure.side):
            for square in world.board.grid.squares(self.destinations(world, figure)):
                yield Command(self.id, friend.id, square)

    def _partner(self, world: World, mover: Figure, command: Command) -> Figure | None:
        troops = _troops(world, mover.side)
        return next((f for f in troops if f.at == command.square and f.size == mover.size), None)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        mover, square = world.figures.get(command.target), command.square
        if not mover or mover not in _troops(world, figure.side):
            return Refusal(ID, "Choose a figure of this side.")
        if not square or square == mover.at:
            return Refusal(ID, "Choose another square for it.")
        if not all(inside(each, self.area) for each in footprint(square, mover.size)):
            return Refusal(ID, "That is outside the ground where this side deploys.")
        bit, partner = world.board.grid.bit, self._partner(world, mover, command)
        if bit(square) & ~footing(world, mover) or (
            partner and bit(mover.at) & ~footing(world, partner)
        ):
            return IMPASSABLE
        if obstacles(world, mover)[1] & bit(square) and not partner:
            return TAKEN
        return None

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        assert command.square
        mover = world.figures[command.target]
        body = world.board.grid.block(*command.square, mover.size, mover.size)
        hiders = [other for other in world.unknown_to(mover.side) if other.mask & body]
        if hiders:  # as on a move, it finds them and stays where it is
            for hider in hiders:
                reveal(world, hider)
            return
        partner, start = self._partner(world, mover, command), mover.at
        place(world, mover, (start, command.square), ID)
        if partner:
            place(world, partner, (command.square, start), ID)


class Deploy(Question, frozen=True):
    area: Area

    kind: ClassVar[str] = ID
    decline: ClassVar[Pass] = Pass("Ready")

    def prompt(self, world: World) -> str:
        return "Arrange your figures on the marked ground."

    def answers(self, world: World) -> Sequence[Action]:
        return (PlaceAction(self.area),)

    def actions(self, world: World) -> Sequence[Action]:
        return self.answers(world)

    def answer(self, world: World, action: Action, command: Command) -> None:
        if action is self.decline:
            world.stack.pop()
        action.perform(world, world.figures[self.actor], command)


class Deployment(Rule):
    id = ID
    title = "Deployment"

    def battle_begins(self, world: World) -> None:
        world.push(
            *(
                Deploy(troops[0].id, side.deploy)
                for side in world.scenario.sides
                if side.deploy and (troops := _troops(world, side.id))
            )
        )
