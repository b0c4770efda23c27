"""The second half of a move and an attack that were given as one."""

from game.core.commands import Command
from game.core.decision import Decision
from game.core.figure import Figure
from game.match.orders.keep_at import NO_BLOW, KeepAt
from game.match.orders.order import BrokenOff, Order, Reply
from game.systems.view import View


class Strike(Order, frozen=True, kw_only=True):
    """One figure attacks at once, with no further question."""

    target: int
    round: int
    keep: bool  # it then keeps at that foe

    def holds(self, view: View) -> bool:
        return view.round == self.round

    def words(self, figure: Figure, view: View) -> str:
        return f"is about to strike {view.name(self.target)}"

    def target_of(self, figure: int) -> int:
        return self.target

    def answer(self, decision: Decision, view: View) -> Reply:
        blow = Command("attack", self.target)
        if decision.refusal(blow):
            raise BrokenOff(NO_BLOW.about(decision.figure.name, view.name(self.target)))
        onward = KeepAt.following(decision, blow, view) if self.keep else None
        return Reply(blow, onward or self.without(decision.actor))
