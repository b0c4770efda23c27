"""Orders that a person can give besides those of `pace.py`."""

from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.match.pace import Advance, BrokenOff, ChargeNear, Habits, Order
from game.systems.view import View


class PlayForMe(Order):
    """Takes the hints until the phase ends. They are slow, so the `Match` works them out."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._when = (view.round, view.phase)

    def lapsed(self, view: View) -> bool:
        return (view.round, view.phase) != self._when

    @staticmethod
    def covers(decision: Decision, habits: Habits) -> bool:
        """Whether the order answers this: it leaves reactions, and what is set to "ask"."""
        extra = decision.kind == "extra-attack" and habits.extra_attack != "ask"
        return decision.kind == "turn" or extra

    def _choose(self, decision: Decision, view: View) -> Command:
        return PASS


class WaryAdvance(Advance):
    """An Advance that checks even its first step, which a plain one takes as overruling a halt."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._begun = True


def advance(view: View, halt: BrokenOff | None) -> Advance:
    """The Advance order. Given straight after a halt, it goes on in spite of that."""
    return Advance(view, bold=isinstance(halt, ChargeNear)) if halt else WaryAdvance(view)
