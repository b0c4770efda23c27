"""A quiz sheet to print: one HTML file in black and white, with its answer key on a new page."""

from collections.abc import Iterator, Sequence
from html import escape
from string import Template

from game.core.board import Square
from game.files.paths import ASSETS
from game.systems.view import View
from game.teaching.drills.model import Drill
from game.teaching.drills.text import ASSUMED, TICK_ALL, still, terrains, working
from game.teaching.rulebook import CREDIT
from game.teaching.wording import TITLES, counted

_SIDE = 20  # of a square, in the diagram's units
_MILLIMETRES = 5  # and on paper


def quiz_sheet(drills: Sequence[Drill], seed: int) -> str:
    page = Template((ASSETS / "drills" / "sheet.html").read_text(encoding="utf-8"))
    return page.substitute(
        seed=seed,
        assumed=ASSUMED,
        length=counted(len(drills), "question"),
        out_of=len(drills),
        questions="\n".join(map(_question, drills)),
        answers="\n".join(map(_answer, drills)),
        credit=escape(CREDIT),
    )


def _question(drill: Drill) -> str:
    question, view = drill.question, still(drill)
    givens = "".join(
        f"<p><b>{escape(given.names)}</b> {escape(' '.join([f'{given.kind}.', *given.lines]))}</p>"
        for given in drill.givens
    )
    boxes = "".join(f"<span>{escape(option.label)}</span> " for option in question.options)
    if question.form == "number":
        none = any(option.value is None for option in question.options)
        boxes = "<u></u> Write “none” if no roll does." if none else "<u></u> "
    advice = f" <i>{TICK_ALL}</i>" if question.form == "several" else ""
    key = [
        f'<svg viewBox="0 0 20 20">{_ground(word, (0, 0))}</svg> {word}' for word in terrains(view)
    ]
    key += dict.fromkeys(f"◆ {escape(view.item_title(item).lower())}" for *_, item in view.items)
    asked = f"{escape(' '.join(drill.story))} <b>{escape(question.text)}</b>{advice}"
    return (
        f"<li><figure>{_diagram(drill, view)}<figcaption>{' '.join(key)}</figcaption></figure>"
        f'<div><div class="givens">{givens}</div><p>{asked}</p>'
        f'<p class="{question.form}">{boxes}</p></div></li>'
    )


def _answer(drill: Drill) -> str:
    rules = ", ".join(TITLES[rule] for rule in drill.rules)
    steps = escape(" · ".join(working(drill)))
    return f"<li><b>{escape(drill.answer)}</b> <i>({escape(rules)})</i><p>{steps}</p></li>"


def _diagram(drill: Drill, view: View) -> str:
    board = view.board
    size = f'width="{board.width * _MILLIMETRES}mm" height="{board.height * _MILLIMETRES}mm"'
    box = f"-1 -1 {board.width * _SIDE + 2} {board.height * _SIDE + 2}"
    return f'<svg {size} viewBox="{box}">{"".join(_shapes(drill, view))}</svg>'


def _ground(kind: str, square: Square) -> str:
    x, y = (_SIDE * each for each in square)
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}"/>'


def _centre(square: Square, size: int = 1) -> tuple[float, float]:
    return _SIDE * (square[0] + size / 2), _SIDE * (square[1] + size / 2)


def _letter(words: object, at: tuple[float, float], kind: str = "") -> str:
    return f'<text class="{kind}" x="{at[0]:g}" y="{at[1] + 4:g}">{escape(str(words))}</text>'


def _shapes(drill: Drill, view: View) -> Iterator[str]:
    board, question = view.board, drill.question
    for y, row in enumerate(board.terrain):
        for x, terrain in enumerate(row):
            feet = board.elevation_at((x, y))
            yield _ground("high" if feet and terrain == "open" else terrain, (x, y))
            if feet and not y:
                yield _letter(f"{feet:g}'", _centre((x, y)), "feet")
    if question.route:
        points = " ".join("{:g},{:g}".format(*_centre(square)) for square in question.route)
        yield f'<polyline points="{points}"/>'
    yield from (_letter("◆", _centre(square)) for _, square, _ in view.items)
    yield from (_letter(n, _centre(square)) for n, square in enumerate(question.numbered, 1))
    for figure in (each for each in view.figures if not each.is_horse):
        across, down = at = _centre(figure.at, figure.size)
        radius = figure.size * _SIDE / 2 - 2
        kind = figure.side + (" down" if figure.down else "")
        yield f'<circle class="{kind}" cx="{across:g}" cy="{down:g}" r="{radius:g}"/>'
        yield _letter(figure.name[0], at, kind)
