"""The steps that wait for a player."""

from collections.abc import Sequence
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.commands import Command, Refusal
from game.core.figure import Figure
from game.core.forecast import Forecast
from game.core.world import Step, World


class Question(Step, frozen=True):
    """A step that waits on top of the stack for a command."""

    actor: int

    kind: ClassVar[str]
    decline: ClassVar[Pass]

    def rule(self) -> str:
        return self.kind

    def prompt(self, world: World) -> str:
        """One sentence that says what is being asked."""
        return ""

    def answers(self, world: World) -> Sequence[Action]:
        """The actions that this question is about."""
        return ()

    def actions(self, world: World) -> Sequence[Action]:
        return (*self.answers(world), *world.book.free_actions)

    def bar(self, world: World, figure: Figure, action: Action) -> Refusal | None:
        return action.bar(world, figure) or world.forbidden(figure, action.id)

    def stands(self, world: World) -> bool:
        """Whether there is still something to choose. If not, the question is dropped."""
        figure = world.figures[self.actor]
        return any(
            not self.bar(world, figure, action) and action.possible(world, figure)
            for action in self.answers(world)
        )

    def threat(self, world: World) -> Forecast | None:
        """The blow that the actor is reacting to."""
        return None

    def answer(self, world: World, action: Action, command: Command) -> None:
        if not action.free:
            world.stack.pop()
        action.perform(world, world.figures[self.actor], command)
