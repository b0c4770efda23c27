"""A lesson, with its file read and every name checked."""

from pathlib import Path

from msgspec import Struct

from game.core.board import Square
from game.core.scenario import Scenario


class Order(Struct, frozen=True):
    """A command in a teacher's words. Whatever it leaves out may be anything."""

    written: str
    who: str  # empty: anybody
    action: str
    target: str = ""
    square: Square | None = None
    toward: str = ""
    item: str = ""
    intent: str = ""
    phase: str = ""
    round: int = 0
    kind: str = ""  # of decision


class Fact(Struct, frozen=True):
    """Something in a text that the engine works out."""

    kind: str
    name: str = ""
    orders: tuple[Order, ...] = ()


class Phrase(Struct, frozen=True):
    text: str
    bold: bool = False
    rule: str = ""  # that it links to
    fact: Fact | None = None


Text = tuple[Phrase, ...]


class Goal(Struct, frozen=True):
    """A figure in a state or a square, a rule that arises (with this modifier), or victory."""

    written: str
    who: str = ""  # empty, with a state or a square: any foe
    state: str = ""
    square: Square | None = None
    rule: str = ""
    value: int | None = None
    negated: bool = False


class Deadline(Struct, frozen=True):
    """The last phase in which free play may reach its goals."""

    round: int
    phase: str


class Marks(Struct, frozen=True):
    """What a step highlights on the screen."""

    figures: tuple[str, ...] = ()
    squares: tuple[Square, ...] = ()
    actions: tuple[str, ...] = ()


class Plan(Struct, frozen=True):
    """Standing orders: at each decision, the first that can be obeyed."""

    title: str
    orders: tuple[Order, ...]
    signs: tuple[Order, ...] = ()  # giving one of these shows that the learner has this plan
    why: Text = ()


class Step(Struct, frozen=True):
    say: Text
    board: Scenario | None = None  # sets the figures out afresh
    dice: dict[str, tuple[int, ...]] = {}
    show: Marks = Marks()
    hint: Text = ()
    why: Text = ()  # shown after the answer or the deed
    # A question.
    choices: tuple[str, ...] = ()
    answer: Text = ()
    # Scripted orders, for both sides.
    script: tuple[Order, ...] = ()
    goals: tuple[Goal, ...] = ()
    # Free play. The first plan is the solution.
    plans: tuple[Plan, ...] = ()
    kept: tuple[Goal, ...] = ()  # it is lost as soon as one of these fails
    until: Deadline | None = None
    foe: tuple[Order, ...] = ()
    level: str = ""  # of the computer, where the foe has no order


class Lesson(Struct, frozen=True):
    id: str
    title: str
    path: Path
    side: str  # the learner's
    steps: tuple[Step, ...]
    rules: tuple[str, ...] = ()
    chapter: str = ""
    tagline: str = ""
    recap: tuple[Text, ...] = ()
    order: int = 0

    @property
    def scenario(self) -> Scenario:
        opening = self.steps[0].board
        assert opening
        return opening

    @property
    def puzzle(self) -> bool:
        scripted = any(step.script for step in self.steps)
        return not scripted and any(len(step.plans) > 1 for step in self.steps)


class Unplayable(Exception):
    """A lesson asks for something that the engine will not do."""
