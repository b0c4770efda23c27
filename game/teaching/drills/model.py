"""A drill, as the window and the printed sheet show it."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from game.core.board import Square
from game.core.commands import Command
from game.core.world import Snapshot
from game.teaching.drills.setup import Setup
from game.teaching.explanation import Section

Form = Literal["number", "yes-no", "one", "several"]


class Option(Struct, frozen=True):
    label: str
    value: object  # what it stands for: a number, a figure, dice, a command...
    figure: int = 0  # pointing at this on the board chooses it
    square: Square | None = None  # or at this


class Question(Struct, frozen=True, kw_only=True):
    text: str
    form: Form
    options: tuple[Option, ...]
    right: frozenset[int]  # places in `options`
    working: tuple[Section, ...]
    story: tuple[str, ...] = ()
    commands: tuple[Command, ...] = ()  # for the setup's deeds, unless the options hold them
    roll: int = 0  # of the die, if the question gives it
    # What the engine named without a row of its own, and the rules of the terms that it summed.
    named: frozenset[str] = frozenset()
    summed: tuple[str, ...] = ()
    # For the board.
    numbered: tuple[Square, ...] = ()
    route: tuple[Square, ...] = ()
    area: int = 0  # a mask, which is shown only with the answer
    blow: tuple[int, int] | None = None  # who strikes at whom
    terms: tuple[str, ...] = ()  # of that blow's sum, which are shown only with the answer

    @property
    def rules(self) -> frozenset[str]:
        """All that its working names."""
        return self.named | {row.rule for section in self.working for row in section.rows}

    def in_words(self, chosen: Collection[int]) -> str:
        return "; ".join(self.options[place].label for place in sorted(chosen)) or "None"


class Given(Struct, frozen=True):
    """What is told of a figure, or of several alike."""

    figures: tuple[int, ...]
    names: str
    side: str
    kind: str  # such as "Fighter 3"
    lines: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([f"{self.names} ({self.side}): {self.kind}.", *self.lines])


class Drill(Struct, frozen=True):
    setup: Setup
    snapshot: Snapshot
    rules: tuple[str, ...]  # the first is the one that it was made for
    story: tuple[str, ...]
    givens: tuple[Given, ...]
    question: Question

    @property
    def answer(self) -> str:
        return self.question.in_words(self.question.right)
