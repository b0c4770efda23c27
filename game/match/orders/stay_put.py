"""The order implied by skipping a figure's move: not to be asked again while nothing changes."""

from typing import ClassVar

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, squares_between
from game.match.orders.order import Order, Reply
from game.match.pace import Habits, flagged
from game.systems.view import View

MOVING = ("movement", "action")


class StayPut(Order, frozen=True, kw_only=True):
    """One figure's. It holds only while the fight goes on, or a stand-off would play itself out."""

    hp: int
    around: dict[int, Square]  # who is fighting within a run of it, and where
    choices: frozenset[str]  # the actions that were passed over

    icon: ClassVar[str] = "wait"
    implied: ClassVar[bool] = True
    idle: ClassVar[bool] = True

    @classmethod
    def following(cls, decision: Decision, command: Command, view: View) -> "StayPut | None":
        """The order that a pass implies, if the figure had yet to move."""
        figure = decision.figure
        if command != PASS or decision.kind != "turn" or view.phase not in MOVING:
            return None
        return None if figure.spent.move or figure.ridden else cls._as_things_stand(decision, view)

    @classmethod
    def _as_things_stand(cls, decision: Decision, view: View) -> "StayPut":
        figure = decision.figure
        run = 2 * view.ask.pace(figure)
        fighting = (f for f in view.figures if f.able and not f.fleeing)
        return cls(
            figures=(figure.id,),
            hp=figure.health.hp,
            around={f.id: f.at for f in fighting if squares_between(figure, f) <= run},
            choices=frozenset(a.id for a in decision.open_actions if decision.is_worthwhile(a)),
        )

    def words(self, figure: Figure, view: View) -> str:
        return "stays put while nothing near changes"

    def covers(self, decision: Decision, habits: Habits) -> bool:
        phase = decision.world.phase
        return phase in MOVING and not flagged(phase, habits) and super().covers(decision, habits)

    def holds(self, view: View) -> bool:
        figure = view.figure(self.figures[0])
        return bool(figure and figure.able and figure.at == self.around.get(figure.id))

    def answer(self, decision: Decision, view: View) -> Reply:
        now = self._as_things_stand(decision, view)
        same = (now.hp, now.around) == (self.hp, self.around) and now.choices <= self.choices
        stays = same and fight_goes_on(view)
        return Reply(PASS) if stays else Reply(None, self.without(decision.actor))


def fight_goes_on(view: View) -> bool:
    """Whether anybody has struck or shot in this round."""
    return any(figure.spent.attack in ("attack", "shoot") for figure in view.figures)
