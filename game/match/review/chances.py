"""Each side's chance to win, with a finished battle's as a certainty."""

from game.ai.win_chance import win_chances
from game.core.events import Result
from game.systems.view import View

Chances = dict[str, float]  # by side


def chances_of(view: View, result: Result | None) -> Chances:
    """They sum to 1: a draw is shared."""
    if not result:
        return win_chances(view)
    sides = [side.id for side in view.scenario.sides]
    winners = [result.winner] if result.winner else sides
    return {side: (side in winners) / len(winners) for side in sides}
