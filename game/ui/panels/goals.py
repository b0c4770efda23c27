"""The optional goals, in words and as a star."""

from collections.abc import Iterable

from pygame import Rect

from game.systems.goals import Outlook, Prospect
from game.systems.view import View
from game.teaching.wording import goal_in_words
from game.ui.art import icon
from game.ui.toolkit import Span, Ui, theme

OUTLOOKS: dict[Outlook, tuple[str, theme.Colour]] = {
    "open": ("still possible", theme.GOLD),
    "behind": ("not as things stand", theme.DIM),
    "missed": ("missed", theme.BAD),
    "met": ("met", theme.GOOD),
}


def own_goals(view: View) -> list[Prospect]:
    """The viewer's, or everybody's for one who only watches."""
    return [each for each in view.goals() if each.goal.side == view.side or not view.side]


def goal_spans(prospects: Iterable[Prospect]) -> list[Span]:
    """A line for each, with how it stands."""
    spans = []
    for goal, outlook, lost in prospects:
        words, colour = OUTLOOKS[outlook]
        count = f" ({lost} lost)" if lost else ""
        spans += [Span("\nHarder goal: ", theme.GOLD, bold=True)]
        spans += [Span(f"{goal_in_words(goal)}{count}: "), Span(f"{words}.", colour, bold=True)]
    return spans


def star(ui: Ui, spot: Rect, outlook: Outlook, size: int = 16) -> None:
    """Bright while the goal is in hand, faint when it is not, and crossed once it is missed."""
    ui.image(spot, icon("star", ui.pixels(size)), alpha=255 if outlook in ("open", "met") else 90)
    if outlook == "missed":
        ui.image(spot, icon("cross", ui.pixels(size * 3 // 4)))
