"""What the panels share: links to the rulebook, and the sides' colours."""

from game.core.scenario import Scenario
from game.ui.art import Livery
from game.ui.art.livery import NEUTRAL
from game.ui.board import livery_of as worn_by
from game.ui.toolkit import Ui


def open_rule(ui: Ui, rule: str | None) -> None:
    """Takes what `ui.paragraph` gives, so no rule is no link."""
    if rule:
        # The rulebook draws its diagrams with these panels.
        from game.ui.screens.rulebook.scene import RulebookScene

        ui.app.push(RulebookScene(rule))


def livery_of(scenario: Scenario, side: str) -> Livery:
    return worn_by(scenario, side) or NEUTRAL
