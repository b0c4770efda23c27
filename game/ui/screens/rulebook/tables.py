"""The rulebook's tables, with a miniature or an icon for each entry."""

from pygame import Rect, Surface

from game.core.content import Content
from game.teaching import rulebook
from game.teaching.tables import Entry, Table, bestiary
from game.ui.art import Look, has_icon, icon, liveries, miniature
from game.ui.board import look_of
from game.ui.panels.links import rule_links
from game.ui.screens.rulebook.page import RULED, SEPIA, parchment
from game.ui.toolkit import GUTTER, Span, Ui, cut_left, cut_top, inset, theme

_WIDEST = 170  # for any column but the last
_PAD = 14
_FACES: tuple[theme.Face, ...] = ("bold", "body")  # of the name, and of the rest
_ICONS = {("spells", "shield"): "shield_spell", ("armour", "none"): "person"}


class TableSheet:
    def __init__(self, table: Table, content: Content) -> None:
        self.table = table
        self._rules = [page.id for page in rulebook.pages() if table.id in page.tables]
        self._looks: dict[str, Look] = {}
        if table.id == "creatures":
            view = bestiary(content)
            self._looks = {figure.name: look_of(figure, view) for figure in view.figures}
        elif table.id == "classes":
            livery = liveries(["blue"])["blue"]
            self._looks = {name: Look(name, livery) for name in content.classes}
        elif table.id == "species":
            livery = liveries(["blue"])["blue"]
            self._looks = {name: Look("fighter", livery, species=name) for name in content.species}
        self._side = 52 if self._looks else 30
        self._sought = False

    def draw(self, ui: Ui, rect: Rect, query: str) -> str | None:
        """Entries that match the query are lit. Returns the link that was followed."""
        table, size = self.table, 14 if rect.w < 950 else 16
        room = parchment(ui, rect, "Tables", table.title)
        about = [Span(f"{table.note}  "), *rule_links(self._rules[:4])]
        note = cut_top(room, ui.measure(about, room.w - GUTTER, 14), gap=8)
        followed = ui.paragraph(note.move_to(w=note.w - GUTTER), about, 14, SEPIA)
        widths = self._widths(ui, room.w - GUTTER - self._side - 8, size)
        head = cut_top(room, 22)
        ui.fill(Rect(head.x, head.bottom - 1, head.w - GUTTER, 1), theme.RUST)
        cut_left(head, self._side, gap=8)
        for name, width in zip(table.columns, widths, strict=True):
            ui.text(cut_left(head, width), name, 13, theme.RUST, "bold")
        heights = [self._height(ui, entry, widths, size) for entry in table.entries]
        wanted = query.casefold().split()
        lit = [
            place
            for place, entry in enumerate(table.entries)
            if wanted and all(word in entry.cells[0].casefold() for word in wanted)
        ]
        if lit and not self._sought:
            ui.scroll_to("table", sum(heights[: lit[0]]))
        self._sought = True
        for place, row in ui.listing(room, "table", heights):
            if place in lit or place % 2:
                ui.fill(row, "#f6c445" if place in lit else RULED, 130 if place in lit else 50)
            self._entry(ui, row, table.entries[place], widths, size)
        return followed

    def _widths(self, ui: Ui, room: int, size: int) -> list[int]:
        widths = []
        for place, name in enumerate(self.table.columns[:-1]):
            cells = [name, *(entry.cells[place] for entry in self.table.entries)]
            widest = max(ui.text_width(cell, size, "bold") for cell in cells)
            widths.append(min(widest + _PAD + 2, _WIDEST))
        return [*widths, room - sum(widths)]

    def _height(self, ui: Ui, entry: Entry, widths: list[int], size: int) -> int:
        cells = enumerate(zip(entry.cells, widths, strict=True))
        tall = [ui.measure(cell, w - _PAD, size, "body" if n else "bold") for n, (cell, w) in cells]
        return max(self._side + 2, max(tall) + 10)

    def _entry(self, ui: Ui, row: Rect, entry: Entry, widths: list[int], size: int) -> None:
        spot = cut_left(row, self._side, gap=8)
        if ui.drawing and (picture := self._picture(ui, entry)):
            ui.image(inset(spot, 0, (spot.h - self._side) // 2), picture)
        for place, (cell, width) in enumerate(zip(entry.cells, widths, strict=True)):
            room, face = cut_left(row, width - _PAD, gap=_PAD), _FACES[bool(place)]
            spare = room.h - ui.measure(cell, room.w, size, face)
            ui.paragraph(inset(room, 0, spare // 2), cell, size, theme.INK, face)

    def _picture(self, ui: Ui, entry: Entry) -> Surface | None:
        if look := self._looks.get(entry.id):
            surface = miniature(look, ui.pixels(22 if look.large else 38)).surface
            return surface.subsurface(surface.get_bounding_rect())
        name = _ICONS.get((self.table.id, entry.id), entry.id)
        return icon(name, ui.pixels(26)) if has_icon(name) else None
