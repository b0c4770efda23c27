"""The orders that the bar adds to those of `match/pace.py`."""

from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.match.pace import Advance, BrokenOff, ChargeNear, Order
from game.systems.view import View


class PlayForMe(Order):
    """The hints are taken until the phase ends. They take long, so the session works them out."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._when = (view.round, view.phase)

    def lapsed(self, view: View) -> bool:
        return (view.round, view.phase) != self._when

    def _choose(self, decision: Decision, view: View) -> Command:
        return PASS


class WaryAdvance(Advance):
    """It minds even its first figure's step, which a plain Advance takes as overriding a halt."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._begun = True


def advance(view: View, halt: BrokenOff | None) -> Advance:
    """Given again after a halt, it goes on in spite of it."""
    return Advance(view, bold=isinstance(halt, ChargeNear)) if halt else WaryAdvance(view)
