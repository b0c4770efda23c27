"""The rulebook: its contents, its search, and the way back through the pages read."""

from pygame import Rect

from game.core.content import Content
from game.files.content.tables import player_content, shipped_content
from game.files.problems import BadInput
from game.teaching import rulebook
from game.teaching.tables import TABLES, find_tables, table
from game.teaching.wording import TITLES
from game.ui.panels.links import CREATURE, TABLE
from game.ui.panels.printing import reference_button
from game.ui.screens.rulebook.bestiary import Bestiary
from game.ui.screens.rulebook.diagram import Diagram
from game.ui.screens.rulebook.page import draw_contents, draw_front, draw_rule
from game.ui.screens.rulebook.tables import TableSheet
from game.ui.toolkit import Scene, Ui, cut_left, cut_right, cut_top, inset, theme

_FRONT = ""
_ROW = 25


def _content() -> Content:
    """The game's tables with the player's own, or without if those are broken."""
    try:
        return player_content()
    except BadInput:
        return shipped_content()


class RulebookScene(Scene):
    """`place` is a rule's id, a table's or a creature's with its prefix, or empty for the front."""

    def __init__(self, rule_id: str = "", content: Content | None = None) -> None:
        known = rule_id in TITLES or rule_id.startswith(CREATURE)
        self.place, self.query = (rule_id, "") if known else (_FRONT, rule_id)
        self.history: list[str] = []
        self._content = content or _content()
        self._bestiary: Bestiary | None = None
        self._tables = {name: table(name, self._content) for name in TABLES}
        self._list = self._listed()
        self._sheet: Diagram | TableSheet | None = None
        self._turned = True

    def go(self, place: str | None) -> None:
        if place is not None and place != self.place:
            # The bestiary counts as one page, however many creatures are looked at.
            if not (place.startswith(CREATURE) and self.place.startswith(CREATURE)):
                self.history.append(self.place)
            self._turn_to(place)

    def _turn_to(self, place: str) -> None:
        self.place, self._sheet, self._turned = place, None, True

    def _listed(self) -> list[tuple[str | None, str]]:
        """The rows of the list, as places and titles. A heading has no place."""
        found: list[tuple[str | None, str]] = []
        if self.query.strip():
            found += [(page.id, page.title) for page in rulebook.search(self.query)]
            wanted = self.query.casefold().split()
            named = [
                (CREATURE + kind.id, kind.title)
                for kind in self._content.creatures.values()
                if all(word in kind.title.casefold() for word in wanted)
            ]
            found += [(None, "Bestiary"), *named] if named else []
        else:
            found += [(_FRONT, "About this book"), (CREATURE, "Bestiary")]
            pages = rulebook.pages()
            for chapter, title in rulebook.CHAPTERS.items():
                found += [(None, title), *((p.id, p.title) for p in pages if p.chapter == chapter)]
        if tables := find_tables(self.query, self._tables.values()):
            found += [(None, "Tables"), *((TABLE + each.id, each.title) for each in tables)]
        return found

    def frame(self, ui: Ui) -> None:
        if not self.query and ui.input and "escape" in ui.input.names:
            ui.focus = None  # or Esc would only leave an empty field, and not the book
        body = ui.page("Rulebook", width=1500)
        reference_button(ui, cut_right(ui.header, 130, 8))
        self._keys(ui)
        side = cut_left(body, 212 if body.w < 1200 else 250, gap=10)
        self._contents(ui, ui.panel(side, pad=8))
        if self._turned:
            self._turned = False
            for name in ("page", "diagram", "table"):
                ui.scroll_to(name)
        self._page(ui, body)

    def _keys(self, ui: Ui) -> None:
        if self.place.startswith(CREATURE):  # they go through the creatures instead
            return
        places = [place for place, _ in self._list if place not in (None, CREATURE)]
        step = ui.key("down", repeat=True) - ui.key("up", repeat=True)
        if step and places:
            at = places.index(self.place) + step if self.place in places else 0
            self.go(places[max(0, min(at, len(places) - 1))])

    def _contents(self, ui: Ui, room: Rect) -> None:
        top = cut_top(room, 32, gap=6)
        nowhere = None if self.history else "No page was open before this one."
        back = cut_left(top, 34, gap=6)
        name, tip = "Last page read", "Back to the last page read"
        if ui.button(back, "", name=name, icon="left", key="alt+left", disabled=nowhere, tip=tip):
            self._turn_to(self.history.pop())
        typing = self.place == _FRONT  # opened at a rule, Esc must close the book at once
        query = ui.field(top, "Search", self.query, placeholder="Search", limit=40, focus=typing)
        if query != self.query:
            self.query = query
            self._list = self._listed()
            ui.scroll_to("contents")
        places = [place for place, _ in self._list]
        if self.query and ui.key("enter"):
            wanted = self.query.strip().casefold()
            rows = sorted(self._list, key=lambda row: not row[1].casefold().startswith(wanted))
            self.go(next((place for place, _ in rows if place), None))
        if not places:
            ui.flow(inset(room, 6), "No page has those words. Try fewer.", 14, theme.DIM)
            return
        if self._turned and self.place in places:
            ui.scroll_to("contents", (places.index(self.place) - 1) * _ROW, 3 * _ROW)
        for index, row in ui.listing(room, "contents", [_ROW] * len(places)):
            place, title = self._list[index]
            if place is None:
                ui.subheading(inset(row, 2, 0).move(0, 2), title, 12, theme.GOLD)
                continue
            here = place == self.place or (place == CREATURE and self.place.startswith(place))
            if ui.row(row, title, selected=here).clicked:
                self.go(place)
            ui.text(inset(row, 8, 0), title, 14)

    def _page(self, ui: Ui, body: Rect) -> None:
        if self.place.startswith(CREATURE):
            self._bestiary = self._bestiary or Bestiary(self._content)
            self.go(self._bestiary.draw(ui, body, self.place.removeprefix(CREATURE)))
            return
        if self.place.startswith(TABLE):
            if not isinstance(self._sheet, TableSheet):
                shown = self._tables[self.place.removeprefix(TABLE)]
                self._sheet = TableSheet(shown, self._content)
            self.go(self._sheet.draw(ui, body, self.query))
            return
        right = cut_right(body, round(body.w * 0.51), gap=10)
        if self.place == _FRONT:
            draw_front(ui, body, self.go)
            draw_contents(ui, right, self.go)
            return
        page = rulebook.page(self.place)
        if not isinstance(diagram := self._sheet, Diagram):
            diagram = self._sheet = Diagram(page, self.go)
        draw_rule(ui, body, page, self.go)
        diagram.draw(ui, right)
