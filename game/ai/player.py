"""What a computer player is."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

import msgspec

from game.core.commands import CONCEDE, Command
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

T = TypeVar("T")
_SCAVENGING = 12  # rounds for which it hopes to get hold of a weapon on the ground


class Choice(NamedTuple):
    command: Command
    why: str  # one line
    plan: str = ""  # the side's, if looking ahead has changed it


def breaking_off(decision: Decision, view: View) -> Choice | None:
    """Conceding, in a turn to move, if the side cannot hurt a foe who can hurt it."""
    if view.phase not in ("movement", "action"):
        return None
    if not view.ask.powerless(decision.side, scavenging=view.round < _SCAVENGING):
        return None
    if all(view.ask.powerless(side.id) for side in view.scenario.sides):  # a draw is coming
        return None
    return Choice(CONCEDE, "Break off: nothing that we have can hurt them.")


def finished(work: Generator[None, None, T]) -> T:
    """What sliced work comes to, when it is all done at once."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


class Player:
    """Its whims come from its seed and the position, never from the battle's dice."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, decision: Decision, view: View) -> Choice:
        """`view` is that of the deciding side."""
        return finished(self.think(decision, view))

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        """The same, in slices of a few milliseconds. A player overrides one of the two."""
        yield from ()
        return self.choose(decision, view)

    def plan(self, decision: Decision, view: View) -> str:
        """The side's plan in a line, if it makes any."""
        return ""

    def decision_seed(self, decision: Decision, view: View) -> int:
        """A seed for this decision. It is the same after a save and a load."""
        figure = decision.figure
        facts = msgspec.msgpack.encode((view.phase, decision.kind, figure.spent, figure.weapon))
        mixed = int.from_bytes(facts) + (view.round << 20) + figure.id
        for each in view.figures:
            mixed = (mixed * 1_000_003 + each.mask + each.health.hp) % _PRIME
        return derive(self.seed, mixed)


_PRIME = (1 << 61) - 1
