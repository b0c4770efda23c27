"""What the panels share: links to the rulebook, and the sides' colours."""

from collections.abc import Iterable

from pygame import Rect

from game.core.scenario import Scenario
from game.teaching.lessons.course import lesson_for
from game.teaching.tables import TABLES
from game.teaching.wording import TITLES
from game.ui import board, navigation
from game.ui.art import Livery
from game.ui.art.livery import NEUTRAL
from game.ui.toolkit import Span, Ui, theme

TABLE = "table:"  # the prefix of a link to one of the rulebook's tables
CREATURE = "creature:"  # and to a page of its bestiary


def open_rule(ui: Ui, rule: str | None) -> None:
    """Opens the rulebook at a rule, if there is one: pass it what `ui.paragraph` returns."""
    if rule:
        ui.app.push(navigation.Rulebook(rule))


def open_lesson(ui: Ui, rect: Rect, rule: str) -> None:
    """Draws a link to the lesson that teaches a rule, if one does."""
    if (lesson := lesson_for(rule)) and ui.link(rect, f"Lesson: {lesson.title}", 14):
        ui.app.push(navigation.Lessons(lesson.id))


def rule_links(places: Iterable[str], colour: theme.Colour = theme.RUST) -> list[Span]:
    """Links to rules and tables, with dots between them."""
    spans: list[Span] = []
    for place in places:
        name = TITLES.get(place) or f"Table of {TABLES[place.removeprefix(TABLE)].lower()}"
        spans += [Span("\u00a0\u00a0·  "), Span(name.replace(" ", "\u00a0"), colour, link=place)]
    return spans[1:]


def livery_of(scenario: Scenario, side: str) -> Livery:
    """The side's colours, or neutral ones if it is not a side."""
    return board.livery_of(scenario, side) or NEUTRAL
