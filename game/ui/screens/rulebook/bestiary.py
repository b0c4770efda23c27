"""The bestiary: a gallery of every creature's miniature, and a page for the one chosen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pygame import Rect, Surface

from game.core.content import Content, Creature
from game.core.figure import Figure
from game.systems.view import View
from game.teaching import rulebook
from game.teaching.tables import FAMILIES, bestiary, family, on_foot, talents
from game.teaching.wording import signed
from game.ui.art import Look, icon, miniature
from game.ui.board import look_of
from game.ui.panels.card import Line, kit, numbers
from game.ui.panels.links import CREATURE
from game.ui.screens.rulebook.page import RULED, SEPIA, parchment
from game.ui.toolkit import GUTTER, Span, Ui, columns, cut_left, cut_top, inset, theme

_TILE, _HEADING = (104, 92), 24
_ORDER = [FAMILIES[place] for place in (0, 3, 4, 2, 5, 1)]  # monsters first, and people last
_SHELF = theme.Skin("#4c5468", "#2c3040", theme.BORDER, sheen=False)
_NICHE = theme.Skin("#8fae62", "#4f7038", "#5d4a30", sheen=False)
_MEASURED = ("spells", "movement-modes")  # rules whose lines have a count or a speed to add
# The traits that a rule turns on: each one's icon, name and rule.
_TRAITS = {
    "undead": ("turn_undead", "Undead", "turn-undead"),
    "animal": ("shut_door", "Cannot work doors", "doors"),
    "rampage": ("whirl", "Rampages", "rampage"),
}


class _Entry(NamedTuple):
    family: str
    kind: Creature
    figure: Figure
    look: Look
    words: str  # that a search finds it by


class Bestiary:
    def __init__(self, content: Content) -> None:
        self.query = ""
        self._view = view = bestiary(content)
        entries = []
        for figure, kind in zip(view.figures, content.creatures.values(), strict=False):
            words = f"{kind.title} {talents(kind, view)}".casefold()
            entries.append(_Entry(family(kind), kind, figure, look_of(figure, view), words))
        self._entries = sorted(
            entries, key=lambda each: (_ORDER.index(each.family), each.kind.title.casefold())
        )
        self._shown: _Entry | None = None
        self._lines: list[Line] = []

    def _found(self) -> list[_Entry]:
        wanted = self.query.casefold().split()
        return [each for each in self._entries if all(word in each.words for word in wanted)]

    def draw(self, ui: Ui, rect: Rect, chosen: str) -> str | None:
        """Shows the creature of that id, or else the first. Returns the link that was followed."""
        entry = next((each for each in self._entries if each.kind.id == chosen), self._entries[0])
        if turned := entry is not self._shown:
            self._shown, self._lines = entry, list(_lines(entry, self._view))
            if entry not in self._found():
                self.query = ""
        across = 3 if rect.w < 950 else 4
        gallery = ui.panel(cut_left(rect, across * _TILE[0] + GUTTER + 16, gap=10), pad=8)
        picked = self._search(ui, cut_top(gallery, 32, gap=6), entry)
        picked = self._gallery(ui, gallery, across, entry, turned) or picked
        followed = self._page(ui, rect, entry)
        return CREATURE + picked.kind.id if picked else followed

    def _search(self, ui: Ui, room: Rect, entry: _Entry) -> _Entry | None:
        """The field, and the keys that go through what it finds."""
        hint = "Find a name or a power"
        query = ui.field(room, "Find a creature", self.query, placeholder=hint, limit=40)
        typed, self.query = query != self.query, query
        found = self._found()
        if typed:
            ui.scroll_to("gallery")
            wanted = query.strip().casefold()
            named = (each for each in found if wanted in each.kind.title.casefold())
            best = min(named, key=lambda each: len(each.kind.title), default=None)
            return best or next(iter(found), None) if wanted else None
        step = ui.key("down", repeat=True) - ui.key("up", repeat=True)
        if not (step and entry in found):
            return None
        return found[max(0, min(found.index(entry) + step, len(found) - 1))]

    def _gallery(
        self, ui: Ui, room: Rect, across: int, entry: _Entry, turned: bool
    ) -> _Entry | None:
        rows: list[str | list[_Entry]] = []
        for title, members in groupby(self._found(), lambda each: each.family):
            tiles = list(members)
            rows += [title, *(tiles[n : n + across] for n in range(0, len(tiles), across))]
        if not rows:
            ui.flow(inset(room, 6), "No creature has that name or power.", 14, theme.DIM)
        heights = [_HEADING if isinstance(row, str) else _TILE[1] for row in rows]
        for index, row in enumerate(rows):
            if turned and not isinstance(row, str) and entry in row:
                ui.scroll_to("gallery", sum(heights[:index]) - _HEADING, _TILE[1] + 2 * _HEADING)
        clicked = None
        for index, line in ui.listing(room, "gallery", heights):
            if isinstance(row := rows[index], str):
                ui.subheading(line, row, 12, theme.GOLD)
                continue
            for each, cell in zip(row, columns(inset(line, 0, 1), across, 2), strict=False):
                ui.box(cell, _SHELF)
                if ui.row(cell, CREATURE + each.kind.id, selected=each is entry).clicked:
                    clicked = each
                _tile(ui, inset(cell, 2), each, each is entry)
        return clicked

    def _page(self, ui: Ui, rect: Rect, entry: _Entry) -> str | None:
        kind, size = entry.kind, 14 if rect.w < 520 else 16
        room, followed = parchment(ui, rect, entry.family, kind.title), None
        with ui.scroll(room, "page") as column:
            top = cut_top(column, 178 if rect.w < 520 else 236, gap=10)
            niche = cut_left(top, top.h + 10, gap=10)
            ui.box(niche, _NICHE)
            if ui.drawing:
                square = niche.h * (0.42 if entry.look.large else 0.72)
                ui.image(inset(niche, 6), _picture(entry.look, ui.pixels(round(square))))
            shown = list(_numbers(entry, self._view))
            height = top.h // len(shown)
            for number in shown:
                row = cut_top(top, height)
                ui.fill(Rect(row.x, row.bottom - 1, row.w, 1), RULED)
                ui.text(row, number.value, size + 3, theme.INK, "bold", "right")
                label = Rect(row.x, row.centery - size * 2 // 3, row.w // 2, size + 6)
                link = [Span(number.label, link=number.rule)]
                followed = ui.paragraph(label, link, size, SEPIA) or followed
                ui.tooltip(row, number.tip)
            if kind.tactics:
                _heading(ui, column, "How to fight it")
                ui.flow(column, kind.tactics, size + 1, theme.INK, "bold", gap=10)
            _heading(ui, column, "Attacks and powers")
            for line in self._lines:
                spans = [Span(line.label, bold=True, link=line.rule), Span(f"  {line.tip}")]
                height = max(22, ui.measure(spans, column.w - 30, size))
                row = cut_top(column, height, gap=5)
                ui.image(cut_top(cut_left(row, 24, gap=6), 22), icon(line.icon, ui.pixels(22)))
                followed = ui.paragraph(row, spans, size, theme.INK) or followed
        return followed


def _heading(ui: Ui, column: Rect, words: str) -> None:
    row = cut_top(column, 20, gap=3)
    end = ui.text(row, words, 13, theme.RUST, "title").right + 8
    ui.divider(Rect(end, row.y, row.right - end, row.h), RULED)


def _tile(ui: Ui, cell: Rect, entry: _Entry, chosen: bool) -> None:
    spot = cut_top(cell, cell.h - 18)
    if ui.drawing:
        ui.image(spot, _picture(entry.look, ui.pixels(34 if entry.look.large else 60)))
    ui.text(cell, entry.kind.title, 12, theme.GOLD if chosen else theme.TEXT, "bold", "centre")


@lru_cache(maxsize=128)
def _picture(look: Look, px: int) -> Surface:
    surface = miniature(look, px).surface
    return surface.subsurface(surface.get_bounding_rect(24))


def _numbers(entry: _Entry, view: View) -> Iterator[Line]:
    """The card's numbers that no die decides, and the dice for those that one does."""
    kind, class_ = entry.kind, view.content.classes[entry.kind.class_]
    tip = f"Hit points: {kind.hp}" if kind.hp else f"Each hit die is a d{class_.hit_die}."
    label = "Hit dice" if kind.class_ == "monster" else class_.title
    yield Line("", label, str(kind.level or "Under 1"), "damage", tip)
    names = {"AC": "Armour", "BASE": "Base"}
    for number in numbers(entry.figure, view):
        if number.label in names:
            value = f"AC {number.value}" if number.label == "AC" else number.value
            yield number._replace(label=names[number.label], value=value)
    label = "On foot" if kind.fly or kind.swim or kind.climb else "Move"
    yield Line("", label, on_foot(entry.figure, view), "move")
    if not entry.figure.is_horse:
        grade = view.content.morale.get(kind.morale)
        tip = f"Its morale number: {grade.dice or 'it never checks'}." if grade else ""
        yield Line("", "Morale", kind.morale.capitalize(), "morale", tip)


def _lines(entry: _Entry, view: View) -> Iterator[Line]:
    """The card's lines and its traits, each with all that there is to say in its `tip`."""
    for line in kit(entry.figure, view):
        if line.rule in _MEASURED:
            yield line._replace(tip=f"({line.value}) {line.tip}")
        else:
            yield line._replace(tip=line.tip or line.value)
    for trait in entry.kind.traits:
        if trait in _TRAITS:
            picture, name, rule = _TRAITS[trait]
            yield Line(picture, name, "", rule, rulebook.page(rule).summary)
    if entry.figure.size > 1:
        yield Line("footprint", "Large", "", "squares", "It fills four squares.")
    if bonus := entry.kind.magic_saves:
        yield Line("magic", "Saves", "", "saves", f"{signed(bonus)} against magic.")
