"""A rulebook page's position, on the real board, with the engine's captions."""

from pygame import Rect

from game.core.board import distance
from game.systems.view import View
from game.teaching.diagrams import Exhibit, exhibits
from game.teaching.rulebook import Page
from game.teaching.wording import Words, plain
from game.ui.board import Aim, Badge, BoardWidget, Callout, Marks, Range, Ring, Route
from game.ui.board.marks import RangeStyle
from game.ui.panels.links import livery_of
from game.ui.panels.log import spans_of
from game.ui.screens.rulebook.page import Follow
from game.ui.screens.rulebook.trial import trial
from game.ui.toolkit import Span, Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_STYLES: dict[str, RangeStyle] = {
    "run": "run", "charge": "charge", "shoot": "shoot", "sight": "area", "area": "area"
}  # fmt: skip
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
        exhibit, view = self.exhibits[self.shown], self._view
        marks, said = _marks(exhibit, view), f"{self.page.setting} {exhibit}"
        for figure in view.figures:
            if figure.name not in said or figure.ridden:
                continue
            if figure.id in exhibit.order:
                marks.orders[figure.id] = Badge(text=str(exhibit.order.index(figure.id) + 1))
            else:
                colour = livery_of(self.scenario, figure.side).text
                marks.callouts.append(Callout(figure.id, figure.name, colour))
        self._board.draw(ui, rect, view, marks)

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


def _marks(exhibit: Exhibit, view: View) -> Marks:
    mask = sum(map(view.board.grid.bit, exhibit.area))
    route = max(exhibit.routes, key=len, default=())
    others = [(each[0], each[-1]) for each in exhibit.routes if each is not route]
    # An arrow has no room between neighbours, so a ring shows who is struck.
    close = [aim for aim in exhibit.aims if distance(*aim) <= 1 and not exhibit.refused]
    struck = [f.id for f in view.figures if not f.ridden and any(f.at == end for _, end in close)]
    aims = [Aim(start, end, arc=False) for start, end in others]
    aims += [Aim(*aim, refused=exhibit.refused) for aim in exhibit.aims if aim not in close]
    marks = Marks(aims=aims)
    if mask:
        marks.ranges.append(Range(mask, _STYLES.get(exhibit.area_kind, "move")))
    if route and exhibit.refused:
        marks.route = Route(route, style="refused")
    elif route:
        marks.route = Route(route, style="charge" if "charge" in exhibit.rules else "move")
    if exhibit.actor:
        marks.rings.append(Ring(exhibit.actor, "active"))
    marks.rings += [Ring(each, "target") for each in struck]
    return marks
