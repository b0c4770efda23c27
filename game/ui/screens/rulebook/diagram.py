"""A rulebook page's position, on the real board, with the engine's captions."""

from pygame import Rect

from game.systems.view import View
from game.teaching.diagrams import exhibits
from game.teaching.rulebook import Page
from game.teaching.wording import Words, plain
from game.ui.board import BoardWidget
from game.ui.panels.exhibit import draw_exhibit
from game.ui.panels.log import spans_of
from game.ui.screens.rulebook.page import Follow
from game.ui.screens.rulebook.trial import trial
from game.ui.toolkit import Span, Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_NUMERAL = 24


class Diagram:
    def __init__(self, page: Page, follow: Follow) -> None:
        self.page, self._follow = page, follow
        self.scenario = page.scenario()
        self.exhibits = exhibits(page, self.scenario)
        self.shown = 0
        self._board = BoardWidget(self.scenario)
        self._view = View.of(self.scenario, self.exhibits[0].snapshot)

    def draw(self, ui: Ui, rect: Rect) -> None:
        room = ui.panel(rect, theme.GILDED, pad=12)
        size, field = 14 if rect.w < 480 else 16, self._view.board
        height = min(room.w * field.height // field.width + 16, round(room.h * 0.45))
        self._picture(ui, cut_top(room, height, gap=6))
        self._offer(ui, cut_bottom(room, 3 * round((size - 1) * 1.32), gap=6), size - 1)
        ui.divider(cut_bottom(room, 3), theme.LINE)
        with ui.scroll(room, "diagram") as column:
            ui.flow(column, self.page.setting, size, theme.DIM, "italic", gap=4)
            for place in range(len(self.exhibits)):
                self._caption(ui, column, place, size)

    def _offer(self, ui: Ui, room: Rect, size: int) -> None:
        button = cut_right(room, 96, gap=10)
        tip = "Play this position, with both sides in your hands."
        if ui.button(inset(button, 0, (button.h - 38) // 2), "Try it", primary=True, tip=tip):
            ui.app.push(trial(self.page))
        spare = max(0, room.h - ui.measure(self.page.try_it, room.w, size))
        ui.paragraph(inset(room, 0, spare // 2), self.page.try_it, size)

    def _picture(self, ui: Ui, rect: Rect) -> None:
        exhibit = self.exhibits[self.shown]
        draw_exhibit(self._board, self._view, exhibit, f"{self.page.setting} {exhibit}", ui, rect)

    def _spans(self, words: Words, colour: theme.Colour = theme.TEXT) -> list[Span]:
        """The words as spans: the page's own rule stands out, and other rules are links."""
        return [
            Span(span.text, theme.GOLD, bold=True) if span.link == self.page.id else span
            for span in spans_of(words, self._view, colour)
        ]

    def _caption(self, ui: Ui, column: Rect, place: int, size: int) -> None:
        exhibit, several = self.exhibits[place], len(self.exhibits) > 1
        colour = theme.BAD if exhibit.refused else theme.TEXT
        title = self._spans(exhibit.title)
        lines = [self._spans(line, colour) for line in exhibit.lines]
        wide = column.w - 12 - _NUMERAL * several
        heights = [ui.measure(title, wide, size, "bold")]
        heights += [ui.measure(line, wide, size) + 2 for line in lines]
        card = cut_top(column, sum(heights) + 8, gap=2)
        room = inset(card, 6, 4)
        if several:
            pointer = ui.row(card, plain(exhibit.title))
            if (pointer.clicked or pointer.hovered) and place != self.shown:
                self.shown = place
                self._view.show(exhibit.snapshot)
            if place == self.shown:
                ui.fill(card, theme.GOLD, 20)
                ui.fill(Rect(card.x, card.y, 2, card.h), theme.GOLD)
            spot = cut_top(cut_left(room, _NUMERAL), 18)
            lit = theme.GOLD if place == self.shown else theme.FAINT
            ui.text(spot, chr(ord("A") + place), 15, lit, "title")
        self._follow(ui.flow(room, title, size, theme.TEXT, "bold", gap=0))
        for line in lines:
            self._follow(ui.flow(room, line, size, colour, gap=2))
