"""The reference sheet: two pages of HTML, made from the rulebook's pages and tables."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from string import Template

from msgspec import Struct

from game.files.content.tables import shipped_content
from game.files.paths import ASSETS, asset
from game.teaching import rulebook
from game.teaching.rulebook import Page
from game.teaching.tables import table
from game.teaching.wording import plain

_FIGURE = re.compile(r"(?<![\w'])([+−]\d+'?|\d*d\d+|\d+')")
_NUMBERED = re.compile(r"(\d)\. (\w+)\. (.*)")


class _Contents(Struct, frozen=True, forbid_unknown_fields=True):
    """What assets/reference.toml chooses from the rulebook."""

    pages: tuple[tuple[str, ...], ...]
    left_out: tuple[str, ...]
    statements: dict[str, int]
    tables: tuple[str, ...]
    rows_left_out: tuple[str, ...]


def reference_sheet() -> str:
    contents = asset("reference.toml", _Contents)
    front, back = ("".join(_chapter(each, contents) for each in page) for page in contents.pages)
    return Template((ASSETS / "reference.html").read_text(encoding="utf-8")).substitute(
        phases="".join(_phases()),
        front=front,
        back=back,
        tables="".join(_table(name, contents) for name in contents.tables),
        credit=escape(rulebook.CREDIT),
    )


def _marked(text: str) -> str:
    """The text as HTML, with its modifiers, dice and distances in bold."""
    return _FIGURE.sub(r"<b>\1</b>", escape(text, quote=False))


def _phases() -> Iterator[str]:
    for statement in rulebook.page("phases").statements:
        if found := _NUMBERED.fullmatch(plain(statement.words)):
            yield f"<li><h3>{found[1]}. {found[2]}</h3>{_marked(found[3])}</li>\n"


def _chapter(chapter: str, contents: _Contents) -> str:
    pages = (page for page in rulebook.pages() if page.chapter == chapter)
    rules = "".join(_rule(page, contents) for page in pages if page.id not in contents.left_out)
    return f"<h2>{escape(rulebook.CHAPTERS[chapter])}</h2>\n{rules}"


def _rule(page: Page, contents: _Contents) -> str:
    quoted = page.statements[: contents.statements.get(page.id, 0)]
    text = " ".join(plain(statement.words) for statement in quoted) or page.summary
    return f'<p id="{page.id}"><dfn>{escape(page.title)}.</dfn> {_marked(text)}</p>\n'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"


def _table(name: str, contents: _Contents) -> str:
    made = table(name, shipped_content())
    entries = [entry.cells for entry in made.entries if entry.id not in contents.rows_left_out]
    rows = _row("th", made.columns) + "".join(_row("td", cells) for cells in entries)
    return (
        f'<section id="table-{name}"><h2>{escape(made.title)}</h2><table>{rows}</table></section>\n'
    )
