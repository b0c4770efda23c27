"""Pictures and sounds that are made ahead, so that their first use does not hold up a frame."""

import time
from collections.abc import Iterator

from game.ui.art import Look
from game.ui.board import BoardWidget, look_of
from game.ui.panels.card import Card
from game.ui.panels.track import TurnOrder
from game.ui.screens.battle.flow import Flow
from game.ui.synthesis import recipes
from game.ui.toolkit import Ui

_MOST_KINDS = 40  # at a time
_AT_OPENING = 0.2  # seconds of work: a short wait is better than a first round that stutters


class Preloader:
    """Reads the battle itself, which is ahead of the screen, so a fall is drawn during the blow."""

    def __init__(self, flow: Flow, board: BoardWidget) -> None:
        self._flow, self._board = flow, board
        self._sounds = list(recipes())
        self._pictures: Iterator[bool] = iter(())
        self._known: set[Look] = set()
        self._commands_read = -1
        self._opened = False

    def load_one(self, ui: Ui, *, moving: bool) -> bool:
        """Makes one, and returns whether it did. Sounds are slow, and wait until nothing moves."""
        if self._sounds and not moving:
            ui.app.sound.prepare(self._sounds.pop(0))
            return True
        if next(self._pictures, False):
            return True
        if self._commands_read == self._flow.animated:
            return False
        self._commands_read, self._pictures = self._flow.animated, self._draw_new(ui)
        return next(self._pictures, False)

    def load_at_opening(self, ui: Ui) -> None:
        """The first time, makes all that a moment allows, unless nothing is to be animated."""
        if not self._opened and ui.app.settings.speed != "instant":
            self._opened, until = True, time.process_time() + _AT_OPENING
            while self.load_one(ui, moving=False) and time.process_time() < until:
                pass

    def _draw_new(self, ui: Ui) -> Iterator[bool]:
        view = self._flow.live
        looks = {look_of(figure, view): figure.id for figure in view.figures}
        new = [look for look in looks if look not in self._known][:_MOST_KINDS]
        self._known.update(new)
        for look in new:
            yield from self._board.prepare(look)
            view = self._flow.live
            if figure := view.figure(looks[look]):
                card = Card(figure, view)
                TurnOrder([figure], view).prepare(ui)
                yield True
                yield from card.prepare(ui)
