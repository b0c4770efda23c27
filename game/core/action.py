"""One kind of thing that a figure can be told to do."""

from collections.abc import Iterable, Iterator
from typing import Literal

from game.core.board import Square
from game.core.commands import Command, Preview, Refusal
from game.core.facts import Note, Quoted
from game.core.figure import Figure
from game.core.world import World

Aim = Literal["none", "figure", "square", "item"]  # a door counts as an item


class Action:
    id = ""
    rule = ""
    title = ""
    summary = ""
    phases: tuple[str, ...] = ()
    uses_attack = False
    uses_move = False
    aim: Aim = "none"
    minor = False  # not worth stopping a player for, alone
    incidental = False  # offered only at a decision that exists for another reason
    free = False  # offered in reactions too, and leaves the decision open
    strikes = False  # it is a blow or a shot at a foe, whatever pays for it
    any_time = False  # may answer any decision, which it leaves open, but never listed
    for_horses = False
    noticed = False  # doing it gives away one who is undetected
    nothing = "There is nothing to do it to."  # the reason when no candidate is legal

    def suits(self, world: World, figure: Figure) -> bool:
        """Whether this figure has the action at all. If not, it is not even shown."""
        return True

    def resumes(self, figure: Figure) -> bool:
        """Whether it may use the rest of a move that the figure has begun."""
        return False

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        """Why not now, whatever the target. The turn has checked the phase and the cost."""
        return None

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        """The commands worth checking."""
        return (Command(self.id),)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        """Why not this command. Its square is on the board, but its target may be anything."""
        return None

    def options(self, world: World, figure: Figure) -> Iterator[Command]:
        for command in self.candidates(world, figure):
            if not self.check(world, figure, command):
                yield command

    def possible(self, world: World, figure: Figure) -> bool:
        return next(self.options(world, figure), None) is not None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """Whether being able to do it is reason enough to stop a player."""
        return not (self.minor or self.incidental)

    def aim_of(self, world: World, command: Command) -> Aim:
        """What the player must point at, once he has chosen the command's item."""
        return self.aim

    def most_targets(self, world: World, figure: Figure, command: Command) -> int:
        return 1

    def label(self, world: World, figure: Figure, command: Command) -> str:
        """Tells apart this action's commands that differ in item or intent."""
        return self.title

    def destinations(self, world: World, figure: Figure) -> int:
        """The mask of squares in which this action can end a move."""
        return 0

    def approaches(self, world: World, figure: Figure, command: Command) -> Iterable[Square]:
        """The squares that a lunge or charge at the command's target may end in."""
        return ()

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        return Preview(self.label(world, figure, command), notes=self.notes)

    @property
    def notes(self) -> tuple[Note, ...]:
        return (Quoted(self.rule, self.summary),) if self.summary else ()

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        """Does it. What `uses_attack` and `uses_move` name has been spent."""


class Pass(Action):
    id = "pass"
    rule = "phases"
    incidental = True

    def __init__(self, title: str) -> None:
        self.title = title
