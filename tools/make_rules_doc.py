"""Writes docs/rules.md from assets/rulebook, with the captions that the engine gives."""

import re
from collections.abc import Iterator
from pathlib import Path

from game.core.board import FEET, Square, footprint
from game.core.edges import Edge
from game.files.content.tables import shipped_content
from game.files.scenarios.sketch import SIGNS
from game.systems.view import View
from game.teaching import rulebook
from game.teaching.diagrams import exhibits
from game.teaching.rulebook import Page
from game.teaching.tables import TABLES, table
from game.teaching.wording import TITLES, plain

DOC = Path(__file__).resolve().parent.parent / "docs" / "rules.md"
SIGN_OF = {word: sign for sign, word in SIGNS.items()}
EDGE_SIGNS = {"wall": "|-", "window": "::", "open": "//", "shut": "++", "stuck": "××"}
EDGE_LEGEND = {
    "wall": "| and - thin wall", "window": ": window", "open": "/ open door",
    "shut": "+ shut door", "stuck": "× stuck door",
}  # fmt: skip


def link(text: str, heading: str) -> str:
    anchor = re.sub(r"[^a-z0-9 -]", "", heading.lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def with_links(text: str) -> str:
    return rulebook.LINK.sub(lambda found: link(found[1], TITLES[found[2]]), text)


def table_heading(name: str) -> str:
    return f"Table of {TABLES[name].lower()}"


def sketch(view: View) -> Iterator[str]:
    """The first side's figures are capital letters. Any heights stand alongside."""
    board, marks, legend = view.board, dict[Square, str](), []
    for figure in view.figures:
        if not figure.ridden:
            first = figure.side == view.scenario.sides[0].id
            letters = figure.name.upper() if first else figure.name.lower()
            letter = next(each for each in letters if each not in marks.values())
            marks |= dict.fromkeys(footprint(figure.at, figure.size), letter)
            legend.append(f"{letter} {figure.name}")
    for _, square, item in view.items:
        marks.setdefault(square, "!")
        legend.append(f"! {view.item_title(item).lower()}")
    hilly = any(any(row) for row in board.elevation)
    legend += (words for kind, words in EDGE_LEGEND.items() if kind in board.edges.values())

    def sign(edge: Edge) -> str:
        return EDGE_SIGNS.get(board.edges.get(edge, ""), "  ")[edge[2] == "north"]

    for y in range(board.height):
        squares = [(x, y) for x in range(board.width)]
        if above := " ".join(sign((*each, "north")) for each in squares).rstrip():
            yield above
        row = "".join(
            sign((*each, "west")) + (marks.get(each) or SIGN_OF[board.terrain_at(each)])
            for each in squares
        )[1:]
        heights = " ".join(f"{board.elevation_at(each) / FEET:g}" for each in squares)
        yield f"{row}     {heights}" if hilly else row
    yield ", ".join(legend)


def rule(page: Page) -> Iterator[str]:
    yield f"### {page.title}"
    yield f"`{page.id}`: {page.summary}"
    yield "\n".join(
        f"- **{each.origin.capitalize()}:** {with_links(each.text)}" for each in page.statements
    )
    shown = exhibits(page)
    yield page.setting
    yield "\n".join(["```text", *sketch(View.of(page.scenario(), shown[0].snapshot)), "```"])
    yield "\n".join(
        f"- *{plain(each.title)}.* {' '.join(map(plain, each.lines))}" for each in shown
    )
    headings = [*(TITLES[each] for each in page.see), *map(table_heading, page.tables)]
    yield f"See also: {', '.join(link(heading, heading) for heading in headings)}."


def grid(*rows: tuple[str, ...]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def blocks() -> Iterator[str]:
    pages = rulebook.pages()
    chapters = {
        title: [page for page in pages if page.chapter == chapter]
        for chapter, title in rulebook.CHAPTERS.items()
    }
    yield "<!-- Made from assets/rulebook by `python tools/make_rules_doc.py`. Edit those. -->"
    yield "# The rules"
    yield with_links(rulebook.OPENING.text)
    yield rulebook.CREDIT
    origins = ((origin.capitalize(), meaning) for origin, meaning in rulebook.ORIGINS.items())
    yield grid(("Mark", "Where the statement comes from"), *origins)
    yield (
        "In the sketches, one side's figures are capital letters and the other's are small. The"
        f" ground is {', '.join(f'`{sign}` {word}' for sign, word in SIGNS.items())}. Digits"
        f" beside a sketch are heights, in steps of {FEET}'."
    )
    headings = {title: [page.title for page in found] for title, found in chapters.items()}
    headings["Tables"] = [table_heading(name) for name in TABLES]
    contents = ((title, ", ".join(link(h, h) for h in found)) for title, found in headings.items())
    yield grid(("Chapter", "Pages"), *contents)
    for number, (title, found) in enumerate(chapters.items(), 1):
        yield f"## {number}. {title}"
        for page in found:
            yield from rule(page)
    yield "## Tables"
    for name in TABLES:
        made = table(name, shipped_content())
        yield f"### {table_heading(name)}"
        yield made.note
        yield grid(made.columns, *(entry.cells for entry in made.entries))


def rules_doc() -> str:
    return "\n\n".join(blocks()).replace("\u00a0", " ") + "\n"


if __name__ == "__main__":
    DOC.write_text(rules_doc(), encoding="utf-8", newline="\n")
