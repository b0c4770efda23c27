"""The rulebook's written pages, on parchment."""

from collections.abc import Callable
from itertools import groupby

from pygame import Rect

from game.teaching import rulebook
from game.teaching.rulebook import Origin, Page
from game.teaching.tables import TABLES
from game.ui.panels.links import CREATURE, TABLE, rule_links
from game.ui.toolkit import GUTTER, Span, Ui, cut_left, cut_top, inset, skins, theme

Follow = Callable[[str | None], None]  # takes the link that was clicked, if any

SEPIA = "#5d4a30"
RULED = "#b09862"
# Each origin's colour, and a shape that tells it apart without that.
_ORIGINS: dict[Origin, tuple[str, skins.Mark]] = {
    "source": ("#24512a", "square"),
    "background": ("#234a78", "ring"),
    "ruling": ("#82300f", "triangle"),
}


def _origin(ui: Ui, column: Rect, origin: Origin) -> None:
    row = cut_top(column, 20, gap=2)
    ui.tooltip(row, rulebook.ORIGINS[origin])
    colour, shape = _ORIGINS[origin]
    ui.mark(cut_left(row, 12, gap=6), shape, colour, 12)
    end = ui.text(row, origin.capitalize(), 13, colour, "title").right + 8
    ui.divider(Rect(end, row.y, row.right - end, row.h), RULED)


def parchment(ui: Ui, rect: Rect, over: str, title: str) -> Rect:
    """Draws a titled sheet. Returns the room below the title, scrollbar included."""
    room = inset(ui.panel(rect, theme.PARCHMENT, pad=6), 0, 6)
    cut_left(room, 12)
    ui.text(cut_top(room, 16), over, 12, SEPIA, "title")
    ui.text(cut_top(room, 32, gap=4).move_to(w=room.w - GUTTER), title, 24, theme.RUST, "title")
    return room


def _size(rect: Rect) -> int:
    return 15 if rect.w < 460 else 17


def draw_rule(ui: Ui, rect: Rect, page: Page, follow: Follow) -> None:
    room = parchment(ui, rect, rulebook.CHAPTERS[page.chapter], page.title)
    size = _size(rect)
    with ui.scroll(room, "page") as column:
        ui.flow(column, page.summary, size + 1, theme.INK, "bold", gap=10)
        for origin, statements in groupby(page.statements, lambda each: each.origin):
            _origin(ui, column, origin)
            for statement in statements:
                spans = [Span(word.text, link=word.rule or None) for word in statement.words]
                follow(ui.flow(column, spans, size, theme.INK, gap=7))
        ui.divider(cut_top(column, 12), RULED)
        see = rule_links([*page.see, *(TABLE + name for name in page.tables)])
        follow(ui.flow(column, [Span("See also  ", bold=True), *see], size - 1, SEPIA))


def draw_front(ui: Ui, rect: Rect, follow: Follow) -> None:
    room, size = parchment(ui, rect, "Shieldbreak", "About this book"), _size(rect)
    with ui.scroll(room, "page") as column:
        spans = [Span(word.text, link=word.rule or None) for word in rulebook.OPENING.words]
        follow(ui.flow(column, spans, size, theme.INK))
        ui.flow(column, "Each statement says where it comes from:", size, theme.INK, gap=4)
        for origin, meaning in rulebook.ORIGINS.items():
            _origin(ui, column, origin)
            ui.flow(column, meaning, size, theme.INK, gap=6)
        ui.divider(cut_top(column, 14), RULED)
        ui.flow(column, rulebook.CREDIT, size - 1, SEPIA, "italic")


def draw_contents(ui: Ui, rect: Rect, follow: Follow) -> None:
    """Draws a link to every page."""
    room, pages = ui.panel(rect, theme.GILDED), rulebook.pages()
    ui.heading(cut_top(room, 34, gap=4), "Contents")
    chapters = {
        title: [page.id for page in pages if page.chapter == chapter]
        for chapter, title in rulebook.CHAPTERS.items()
    }
    with ui.scroll(room, "diagram") as column:
        ui.subheading(cut_top(column, 20), "Bestiary", 13, theme.GOLD)
        link = Span("Every creature, and how to fight it", theme.TEXT, link=CREATURE)
        follow(ui.flow(column, [link], _size(rect) - 1))
        for title, places in (chapters | {"Tables": [TABLE + name for name in TABLES]}).items():
            ui.subheading(cut_top(column, 20), title, 13, theme.GOLD)
            follow(ui.flow(column, rule_links(places, theme.TEXT), _size(rect) - 1, theme.FAINT))
