"""How a lesson takes a hand in a battle."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from game.core.commands import Command
from game.core.decision import Decision
from game.core.events import Event
from game.ui.board import Marks
from game.ui.toolkit import Ui

if TYPE_CHECKING:
    from game.ui.screens.battle.scene import BattleScene


class Coach:
    """The defaults leave the battle alone."""

    def panel(self, ui: Ui, room: Rect, scene: "BattleScene") -> None:
        """Called in every pass. Cuts its space from `room`; the board gets what is left."""

    def mark(self, marks: Marks) -> None:
        """Adds to what is drawn on the board in this frame."""

    def highlight(self) -> str:
        """The id of the action whose button is pointed out, or of "undo", "hint" or "rules"."""
        return ""

    def holding(self) -> bool:
        """While it is true nobody gives a command. What has been done is still shown."""
        return False

    def veiled(self) -> bool:
        """While it is true forecasts and the turn order are not shown: they are the answer."""
        return False

    def stops(self, decision: Decision) -> bool:
        """Whether the learner must be asked this, whatever the standing answers."""
        return False

    def answer(self, decision: Decision) -> Command | None:
        """For any side, before anyone else is asked. None, or an illegal one, leaves it to them."""
        return None

    def applied(self, side: str, command: Command, events: Sequence[Event]) -> None:
        """Straight after every command, before it is shown: `scene.busy` until it has been."""

    def undone(self) -> None:
        """The battle has gone back to an earlier decision."""

    def ended(self, scene: "BattleScene") -> None:
        """Once, when the end has been shown. It stands in for the banner and the result screen."""
