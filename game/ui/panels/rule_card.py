"""The card that a rule's name shows under the mouse: its gist and its diagram."""

import re
from functools import lru_cache, partial

from game.files.problems import BadInput
from game.rules.book import RULES
from game.systems.view import View
from game.teaching.diagrams import Exhibit, exhibits
from game.teaching.rulebook import page
from game.teaching.wording import TITLES, plain
from game.ui.board import BoardWidget
from game.ui.panels.exhibit import draw_exhibit
from game.ui.toolkit import HoverCard

_BY_TITLE = {title.lower(): rule for rule, title in TITLES.items()}
_BY_LABEL = {a.title: a.rule for rule in RULES for a in rule.actions if not a.any_time}
_BY_LABEL |= {name: rule for rule, title in TITLES.items() for name in (rule, title)}
_NAMES = re.compile(
    rf"\b({'|'.join(map(re.escape, sorted(_BY_TITLE, key=len, reverse=True)))})s?\b", re.I | re.A
)


def card_for(text: str, start: int = 0) -> HoverCard | None:
    """The card of the rule that the text names: as a whole, or at the word that starts there."""
    found = (name[1] for name in _NAMES.finditer(text) if name.start() - 1 <= start < name.end())
    rule = _BY_LABEL.get(text) or _BY_TITLE.get(next(found, "").lower())
    return _card(rule) if rule else None


@lru_cache(maxsize=8)
def _card(rule: str) -> HoverCard | None:
    try:
        found = page(rule)
    except BadInput:  # a house rule need not have a page
        return None
    scenario = found.scenario()
    shown = exhibits(found, scenario)
    exhibit = next((each for each in shown if rule in each.rules), shown[0])
    view, caption = View.of(scenario, exhibit.snapshot), _caption(exhibit, rule)
    draw = partial(draw_exhibit, BoardWidget(scenario), view, exhibit, caption)
    return HoverCard(
        found.title, found.summary, draw, view.board.width / view.board.height, caption
    )


def _caption(exhibit: Exhibit, rule: str) -> str:
    """The exhibit's title, and the lines of it that show the rule at work."""
    telling = [line for line in exhibit.lines if any(word.rule == rule for word in line)]
    lines = exhibit.lines if exhibit.order else telling[:2] or exhibit.lines[:1]
    return " ".join([f"{plain(exhibit.title)}.", *map(plain, lines)])
