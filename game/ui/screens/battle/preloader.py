"""Pictures and sounds that are made ahead, so that their first use does not hold up a frame."""

import time
from collections.abc import Iterator

from game.ui.board import look_of
from game.ui.panels.card import Card
from game.ui.panels.track import TurnOrder
from game.ui.screens.battle.flow import Flow
from game.ui.synthesis import recipes
from game.ui.toolkit import Ui

_MOST_KINDS = 40
_AT_OPENING = 0.7  # seconds of work: a short wait is better than a first round that stutters


class Preloader:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._pictures: Iterator[bool] | None = None
        self._sounds = list(recipes())

    def load_one(self, ui: Ui, *, moving: bool) -> bool:
        """Makes one, and returns whether it did. Sounds are slow, and wait until nothing moves."""
        self._pictures = self._pictures or self._draw(ui)
        if next(self._pictures, False):
            return True
        if moving or not self._sounds:
            return False
        ui.app.sound.prepare(self._sounds.pop(0))
        return True

    def load_at_opening(self, ui: Ui) -> None:
        """The first time, makes all that a moment allows, unless nothing is to be animated."""
        if not self._pictures and ui.app.settings.speed != "instant":
            until = time.process_time() + _AT_OPENING
            while self.load_one(ui, moving=False) and time.process_time() < until:
                pass

    def _draw(self, ui: Ui) -> Iterator[bool]:
        view = self._flow.view
        kinds = list({look_of(figure, view): figure.id for figure in view.figures}.values())
        for kind in kinds[:_MOST_KINDS]:
            view = self._flow.view
            if figure := view.figure(kind):
                card = Card(figure, view)
                TurnOrder([figure], view).prepare(ui)
                yield True
                yield from card.prepare(ui)
