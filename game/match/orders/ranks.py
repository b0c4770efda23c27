"""How the rank and file defend themselves under an order to several figures.

With forty a side, asking about each one's shield would be half of all the stops.
"""

from game.core.commands import Command
from game.core.decision import Decision
from game.core.figure import Figure
from game.match.pace import HABIT_OF, Habits, standing_answer
from game.systems.view import View

_DEFENCES = ("parry", "shield-sacrifice")
_ALWAYS = Habits(parry="always", shield_sacrifice="always")


def in_the_ranks(figure: Figure) -> bool:
    """Whether it is an ordinary soldier, and not a character whose every wound matters."""
    return figure.nature.level <= 1 and not figure.allegiance.leader


def defends_itself(decision: Decision, habits: Habits) -> bool:
    """Whether this is a soldier's parry or shield, and the player has set no answer of his own."""
    kind = decision.kind
    left_open = kind in _DEFENCES and getattr(habits, HABIT_OF[kind]) == "auto"
    return left_open and in_the_ranks(decision.figure)


def defence(decision: Decision, view: View) -> Command | None:
    """It parries, or gives up its shield, wherever the player would have been asked."""
    return standing_answer(decision, view, Habits()) or standing_answer(decision, view, _ALWAYS)
