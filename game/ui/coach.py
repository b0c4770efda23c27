"""How a lesson or a rulebook page takes part in the battle screen.

With a coach nothing is saved, no rule cards are shown, and the game rolls the dice.
"""

from collections.abc import Mapping
from typing import Protocol

from pygame import Rect

from game.core.commands import Command
from game.match.match import Match
from game.match.script import Script
from game.systems.battle import Battle
from game.ui.board import BoardWidget, Marks
from game.ui.choices import Choices
from game.ui.toolkit import Route, Ui

PASS_PHASE = "pass_phase"  # that button's id, for `Coach.highlight`


class BattleScreen(Protocol):
    """What a coach may use of the battle screen. `BattleScene` documents each."""

    battle: Battle
    match: Match
    board: BoardWidget

    @property
    def busy(self) -> bool: ...
    @property
    def choices(self) -> Choices | None: ...
    def play(self, command: Command) -> None: ...
    def label_of(self, action: str) -> str: ...
    def show_card(self, figure: int) -> None: ...


class Coach(Script):
    """The defaults change nothing."""

    def panel(self, ui: Ui, room: Rect, screen: BattleScreen) -> None:
        """Called in every pass. Cuts its space from `room`, and the board gets what is left."""

    def overlay(self, ui: Ui, screen: BattleScreen) -> None:
        """Called last in every pass, to draw over the whole screen."""

    def mark(self, marks: Marks) -> None:
        """Adds to what is drawn on the board in this frame."""

    def highlight(self) -> str:
        """The id of the button that is pointed out: an action's, "undo", "hint" or "rules"."""
        return ""

    def holding(self) -> bool:
        """Whether all commands must wait. What has been done is still shown."""
        return False

    def hides_odds(self) -> bool:
        """Whether forecasts and the turn order are hidden, as they would answer a question."""
        return False

    def ended(self, ui: Ui) -> None:
        """Called once, when the end has been shown, in place of the banner and the result."""


class CoachedBattle(Route):
    battle: Battle
    players: Mapping[str, str]
    coach: Coach
    board: BoardWidget | None = None  # to keep its painted ground and its camera
