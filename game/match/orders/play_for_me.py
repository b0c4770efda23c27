"""The order to take the hints."""

from typing import Literal

from game.core.decision import Decision
from game.core.facts import label
from game.core.figure import Figure
from game.match.orders.order import BrokenOff, Order, Reply, Watch
from game.match.pace import Habits
from game.systems.view import View

Span = Literal["phase", "round", "battle"]
_POWERLESS = label("the-end", "powerless", "Nothing that your side has can hurt the foe.")


class PlayForMe(Order, frozen=True, kw_only=True):
    """Hints are slow, so the `Match` works them out. Only for a phase does it break off."""

    span: Span
    when: tuple[int, str]  # the round and the phase in which it was given
    watch: Watch

    @classmethod
    def begin(cls, view: View, figures: list[Figure], span: Span) -> "PlayForMe":
        ids, when = tuple(figure.id for figure in figures), (view.round, view.phase)
        return cls(figures=ids, span=span, when=when, watch=Watch.of(view, ids))

    def covers(self, decision: Decision, habits: Habits) -> bool:
        """Short of the whole battle, it leaves reactions, and what is set to "ask"."""
        extra = decision.kind == "extra-attack" and habits.extra_attack != "ask"
        suits = decision.kind == "turn" or extra or self.span == "battle"
        return suits and decision.actor in self.figures

    def holds(self, view: View) -> bool:
        if self.span == "phase":
            return (view.round, view.phase) == self.when
        return self.span == "battle" or view.round == self.when[0]

    def words(self, figure: Figure, view: View) -> str:
        return f"is played for you, to the end of the {self.span}"

    def answer(self, decision: Decision, view: View) -> Reply:
        if self.span != "battle" and view.ask.powerless(decision.side, scavenging=False):
            raise BrokenOff(_POWERLESS)  # the hint may be to concede, which is the player's to do
        if self.span == "phase" and decision.kind == "turn":
            self.watch.check(view)
        return Reply(None)
