"""A panel of sums: rows that know their height, so that room can be found for them first."""

from collections.abc import Sequence

from msgspec import Struct
from pygame import Rect

from game.core.forecast import Forecast
from game.ui.art import icon
from game.ui.panels.links import open_rule
from game.ui.toolkit import GUTTER, Span, Ui, columns, cut_left, cut_right, cut_top, inset, theme
from game.ui.toolkit.theme import Colour

_PAD = 12
_SIZE = 14
_MISS, _HIT, _STRAY = "#3a3c48", "#6cbc50", "#e0553c"


class Title(Struct, frozen=True):
    text: str
    value: str = ""

    def height(self, ui: Ui, width: int) -> int:
        return max(24, ui.measure(self.text, width - self._wide(ui), 15, "title")) + 10

    def _wide(self, ui: Ui) -> int:
        return ui.text_width(self.value, 22, "bold") + 8

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.divider(Rect(rect.x, rect.bottom - 9, rect.w, 9), diamond=True)
        rect.h -= 10
        ui.text(cut_right(rect, self._wide(ui)), self.value, 22, theme.GOLD, "bold", "right")
        cut_top(rect, (rect.h - ui.measure(self.text, rect.w, 15, "title")) // 2)
        ui.paragraph(rect, self.text, 15, theme.TEXT, "title")


class Heading(Struct, frozen=True):
    text: str
    colour: Colour = theme.DIM

    def height(self, ui: Ui, width: int) -> int:
        return 22

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.subheading(rect, self.text, 12, self.colour)


class ValueRow(Struct, frozen=True):
    """A label, which links to its rule, and a value at the right."""

    label: str
    value: str = ""
    rule: str = ""
    colour: Colour = theme.TEXT
    bold: bool = False
    tip: str = ""

    def _spans(self) -> list[Span]:
        return [Span(self.label, theme.TEXT, self.bold, link=self.rule or None)]

    def _wide(self, ui: Ui, width: int) -> int:
        return min(width * 3 // 5, ui.text_width(self.value, _SIZE, "bold") + 8)

    def height(self, ui: Ui, width: int) -> int:
        wide = self._wide(ui, width)
        label = ui.measure(self._spans(), width - wide, _SIZE)
        return max(label, ui.measure(self.value, wide, _SIZE, "bold")) + 1

    def draw(self, ui: Ui, rect: Rect) -> None:
        spot = cut_right(rect, self._wide(ui, rect.w))
        ui.paragraph(spot, self.value, _SIZE, self.colour, "bold", "right")
        open_rule(ui, ui.paragraph(rect, self._spans(), _SIZE))
        ui.tooltip(rect.union(spot), self.tip)


class Remark(Struct, frozen=True):
    text: str
    rule: str = ""
    colour: Colour = theme.DIM
    icon: str = ""

    def _spans(self) -> list[Span]:
        link = [Span("  "), Span("rule", link=self.rule)] if self.rule else []
        return [Span(self.text, self.colour), *link]

    def height(self, ui: Ui, width: int) -> int:
        return ui.measure(self._spans(), width - 20 * bool(self.icon), 13) + 3

    def draw(self, ui: Ui, rect: Rect) -> None:
        cut_top(rect, 3)
        if self.icon:
            ui.image(cut_top(cut_left(rect, 16, 4), 17), icon(self.icon, ui.pixels(16)))
        open_rule(ui, ui.paragraph(rect, self._spans(), 13))


class DieFaces(Struct, frozen=True):
    """The twenty faces of the d20, and what each would do."""

    forecast: Forecast

    def height(self, ui: Ui, width: int) -> int:
        return 21

    def draw(self, ui: Ui, rect: Rect) -> None:
        forecast = self.forecast
        for face, cell in enumerate(columns(inset(rect, 0, 3), 20, 2), 1):
            hits, strays = forecast.hits(face), face <= forecast.strays_to
            ui.fill(cell, _STRAY if strays else _HIT if hits else _MISS)
            said = "hits a friend" if strays else "hits" if hits else "misses"
            if forecast.earns_from is not None and face >= forecast.earns_from:
                ui.fill(cut_top(cell.copy(), cell.h if hits else 4), theme.GOLD)
                said += ", and earns an extra attack"
            if strays or hits:  # a shape as well as a colour
                ui.mark(cell, "minus" if strays else "diamond", theme.NIGHT, 6)
            ui.tooltip(cell, f"A roll of {face} {said}.", at_once=True)


class Gap(Struct, frozen=True):
    def height(self, ui: Ui, width: int) -> int:
        return 8

    def draw(self, ui: Ui, rect: Rect) -> None:
        pass


Row = Gap | Title | Heading | ValueRow | Remark | DieFaces


def sheet_height(ui: Ui, rows: Sequence[Row], width: int) -> int:
    return sum(row.height(ui, width - _PAD - GUTTER - 2) for row in rows) + 2 * _PAD - 4


def draw_sheet(ui: Ui, rect: Rect, rows: Sequence[Row], name: str = "sheet") -> None:
    """Draws the rows in a panel, which scrolls if `rect` is lower than `sheet_height`."""
    ui.panel(rect, theme.GILDED)
    body = Rect(rect.x + _PAD, rect.y + _PAD - 2, rect.w - _PAD - 2, rect.h - 2 * _PAD + 4)
    heights = [row.height(ui, body.w - GUTTER) for row in rows]
    for index, spot in ui.listing(body, name, heights):
        rows[index].draw(ui, spot)
