"""What a computer player is."""

from collections.abc import Generator
from typing import NamedTuple

from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import Stream
from game.systems.view import View


class Choice(NamedTuple):
    command: Command
    why: str  # one line


class Player:
    """It has a stream of its own, so that its whims never touch the battle's dice."""

    def __init__(self, seed: int) -> None:
        self.stream = Stream(seed)

    def choose(self, decision: Decision, view: View) -> Choice:
        """`view` is that of the deciding side."""
        thinking = self.think(decision, view)
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            choice: Choice = done.value
            return choice

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        """The same, in slices of a few milliseconds. A player overrides one of the two."""
        yield from ()
        return self.choose(decision, view)
