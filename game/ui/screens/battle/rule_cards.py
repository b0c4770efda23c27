"""A small card, the first time that each rule matters. It blocks nothing."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.core.events import Event
from game.files.parsing.limits import TEXT_BYTES
from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.writing import write_atomically
from game.systems.view import View
from game.teaching.explanation import rules_in
from game.teaching.narration import narrate, plain
from game.teaching.rulebook import page
from game.ui.panels.links import open_rule
from game.ui.toolkit import Span, Ui, cut_bottom, cut_right, cut_top, theme

_PAD = 10
_WAITING = 4  # more than this would be shown long after what they tell of
_READING = 14.0  # seconds
_GLANCE = 7.0  # and once its phase is over
_PACE = "Empty phases pass by themselves. Click one in the track above to stop there always."


class _Card(NamedTuple):
    rule: str
    title: str
    words: tuple[Span, ...]
    when: tuple[int, str]  # the round and the phase


def _path() -> Path:
    return data_folder() / "rules-seen.txt"


def _rules_seen() -> set[str]:
    with contextlib.suppress(OSError), _path().open("rb") as stream:
        return set(stream.read(TEXT_BYTES).decode(errors="replace").split())
    return set()


class RuleCards:
    def __init__(self) -> None:
        self._seen = _rules_seen()
        self._cards: list[_Card] = []
        self._read = 0.0

    def notice(self, events: Iterable[Event], view: View) -> None:
        # One that has waited too long tells of something forgotten: its rule will come again.
        age = view.round - self._cards[0].when[0] if self._cards else 0
        current = bool(self._cards) and self._cards[0].when == (view.round, view.phase)
        first = int(age < 2 and self._read < (_READING if current else _GLANCE))
        waiting = [card for card in self._cards[first:] if card.when == (view.round, view.phase)]
        if not first and waiting[:1] != self._cards[:1]:
            self._read = 0.0
        self._cards[first:] = waiting
        # A card may outlast a change of player, so it never tells of a secret.
        for event in (event for event in events if not event.secret):
            for rule in rules_in(event):
                known = rule in self._seen or any(card.rule == rule for card in self._cards)
                if not known and len(self._cards) < _WAITING:
                    self._add(rule, event, view)

    def _add(self, rule: str, event: Event, view: View) -> None:
        try:
            found = page(rule)
        except BadInput:  # a house rule need not have a page
            self._seen.add(rule)
            return
        line = narrate(event, view)
        # It may wait its turn, and must not then be taken for news.
        deed = plain(line.headline).rstrip(".") if line and not line.heading else ""
        happened = deed and f"Seen in round {max(1, view.round)}: {deed}.\n"
        advice = f" {_PACE}" if rule == "phases" else ""
        words = (Span(happened, italic=True), Span(found.summary + advice))
        self._cards.append(_Card(rule, found.title, words, (view.round, view.phase)))

    def height(self, ui: Ui, width: int) -> int:
        if not (self._cards and ui.app.settings.rule_cards):
            return 0
        return ui.measure(self._cards[0].words, width - 2 * _PAD, 13) + 2 * _PAD + 40

    def draw(self, ui: Ui, rect: Rect) -> None:
        card = self._cards[0]
        self._remember(card.rule)
        body = ui.panel(rect, theme.PARCHMENT, pad=_PAD)
        ui.text(cut_top(body, 18, 2), f"Rule: {card.title}", 14, theme.RUST, "title")
        foot = cut_bottom(body, 18)
        ui.paragraph(body, card.words, 13, theme.INK)
        done = [Span("Got it", bold=True, link="done")]
        closed = ui.paragraph(cut_right(foot, 50), done, 13, theme.INK, align="right")
        links = [
            Span("Read the rule", link=card.rule),
            Span("    "),
            Span("No more cards", link=" "),
        ]
        clicked = ui.paragraph(foot, links, 13, theme.INK)
        if clicked == " ":
            ui.app.change(rule_cards=False)
            ui.toast("Rule cards are off. The settings can bring them back.")
        else:
            open_rule(ui, clicked)
        self._read += 0 if rect.collidepoint(ui.mouse) else ui.dt
        if closed or (self._read > _READING and len(self._cards) > 1):
            self._cards, self._read = self._cards[1:], 0.0

    def _remember(self, rule: str) -> None:
        if rule not in self._seen:
            self._seen |= {rule} | _rules_seen()  # another window may have added some
            with contextlib.suppress(BadInput):  # at worst the card is shown again another day
                write_atomically(_path(), "\n".join(sorted(self._seen)).encode())
