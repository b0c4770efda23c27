"""What every kind of order is made of."""

from collections.abc import Callable, Collection
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.facts import LABELS, Fact, Note, label
from game.core.figure import Figure
from game.core.naming import snake
from game.match.pace import Habits
from game.systems.view import View

ID = "orders"


class News(Fact, frozen=True):
    """Why an order has broken off, or stopped to ask. `news` declares a kind."""

    key: str
    name: str = ""
    other: str = ""
    detail: Note | None = None

    def about(self, name: str, other: str = "", detail: Note | None = None) -> "News":
        return News(self.rule, self.key, name, other, detail)

    @property
    def text(self) -> str:
        detail = self.detail.text.rstrip(".") if self.detail else ""
        return LABELS[self.rule, self.key].format(name=self.name, other=self.other, detail=detail)


def news(key: str, words: str) -> News:
    """Declares a kind of news, whose words may use {name}, {other} and {detail}."""
    return News(ID, label(ID, key, words).key)


REVEALED = news("revealed", "{name} has come to light.")
WOUNDED = news("wounded", "{name} has been wounded.")
IN_RANGE = news("in-range", "{name} has {other} in range.")
COULD_CHARGE = news("could-charge", "{name} could charge {other}.")
WITHIN_CHARGE = news("within-charge", "{name} would come within {other}'s charge.")
CLOSED = news("closed-with", "{other} has closed with {name}.")
OPENING = news("opening", "{name} has a new choice: {other}.")
FALLEN = news("fallen", "{name} has fallen.")
UNSAFE = news("unsafe", "{name}'s way is not safe: {detail}.")


class BrokenOff(Exception):
    """An order has met something new, and is at an end."""

    def __init__(self, why: Note) -> None:
        super().__init__(why)
        self.why = why


class Order(Struct, frozen=True, kw_only=True, tag_field="order", tag=snake):
    """Plain data, saved under its class and field names. It breaks off for all its figures."""

    figures: tuple[int, ...]

    icon: ClassVar[str] = ""  # of its mark on the board, if it lasts long enough to need one
    implied: ClassVar[bool] = False  # it follows from a plain command, with no button of its own
    idle: ClassVar[bool] = False  # it is no task, so an order to the whole side replaces it
    grouped: ClassVar[bool] = False  # it is given to a selection, and called off by one

    def covers(self, decision: Decision, habits: Habits) -> bool:
        """Whether it is to be asked about this decision."""
        return decision.kind == "turn" and decision.actor in self.figures

    def answer(self, decision: Decision, view: View) -> "Reply":
        """Raises BrokenOff."""
        raise NotImplementedError

    def revised(self, view: View) -> Self:
        """Itself, as it stands after a command. Asked just before `holds`."""
        return self

    def holds(self, view: View) -> bool:
        """Whether it has yet to run its course. Asked after every command. Raises BrokenOff."""
        return True

    def outlives(self, decision: Decision, command: Command) -> bool:
        """Whether it stands for a figure to which the person gives this command himself."""
        return command == PASS

    def words(self, figure: Figure, view: View) -> str:
        """What the figure is doing, such as "keeps at Rex"."""
        raise NotImplementedError

    def target_of(self, figure: int) -> int:
        """The foe that the figure is set on, or 0."""
        return 0

    def goal_of(self, figure: int) -> Square | None:
        """The square that the figure is making for."""
        return None

    def without(self, *figures: int) -> Self:
        return replace(self, figures=tuple(each for each in self.figures if each not in figures))


class Reply(NamedTuple):
    """An order's answer. With no command the usual pace decides, or with `news` the person."""

    command: Command | None
    order: Order | None = None  # as it is from now on, if it has changed
    news: Note | None = None


class Watch(Struct, frozen=True):
    """The hit points of an order's figures, and the foes in view, when it was given."""

    hp: dict[int, int]
    foes: dict[int, Square]  # with the friends, since one who changes sides is nobody new

    @classmethod
    def of(cls, view: View, figures: Collection[int]) -> "Watch":
        return cls(
            {f.id: f.health.hp for f in view.figures if f.id in figures},
            {f.id: f.at for f in view.figures},
        )

    def check(self, view: View) -> None:
        """Raises BrokenOff at a wound or a new foe."""
        for figure in view.figures:
            if figure.side != view.side and figure.id not in self.foes:
                raise BrokenOff(REVEALED.about(figure.name))
            if figure.health.hp < self.hp.get(figure.id, 0):
                raise BrokenOff(WOUNDED.about(figure.name))


def mind_openings(
    decision: Decision, view: View, minds: Callable[[Figure], bool], but: str = ""
) -> None:
    """Raises BrokenOff if the figure could now do something to a foe that the order `minds`."""
    for action in decision.open_actions:
        if action.id == but or action.aim != "figure" or not decision.is_worthwhile(action):
            continue
        for command in decision.options(action.id):
            foe = view.figure(command.target)
            if foe and foe.side != view.side and minds(foe):
                kind = COULD_CHARGE if action.id == "charge" else IN_RANGE
                raise BrokenOff(kind.about(decision.figure.name, foe.name))
