"""A drill as plain text and as JSON."""

from typing import Any

from game.files.scenarios.sketch import SIGNS
from game.systems.view import View
from game.teaching.drills.model import Drill
from game.teaching.explanation import Row

ASSUMED = "Nobody has acted this round, and nobody parries, unless it says so."
TICK_ALL = "Choose all that apply: there may be none."
_SIGN_OF = {word: sign for sign, word in SIGNS.items()}


def still(drill: Drill) -> View:
    return View.of(drill.setup.scenario, drill.snapshot)


def diagram(drill: Drill) -> list[str]:
    """Rows of squares, and then a key. A figure is the first letter of its name."""
    view, question = still(drill), drill.question
    rows = [[_SIGN_OF[word] for word in row] for row in view.board.terrain]
    key = [f"{_SIGN_OF[word]} {word}" for word in terrains(view)]
    signs = dict.fromkeys(question.route[1:], "+")
    if signs:
        key.append("+ the arrow")
    for _, square, item in view.items:
        signs[square] = "o"
        key.append(f"o {view.item_title(item).lower()}")
    signs |= {square: str(number) for number, square in enumerate(question.numbered, 1)}
    for figure in (each for each in view.figures if not each.is_horse):
        signs |= dict.fromkeys(view.board.grid.squares(figure.mask), figure.name[0])
    for (x, y), sign in signs.items():
        rows[y][x] = sign
    return [*map(" ".join, rows), "; ".join(["A square is 5'", *dict.fromkeys(key)])]


def terrains(view: View) -> list[str]:
    """Those on the board, besides open ground."""
    return sorted({word for row in view.board.terrain for word in row} - {"open"})


def choices(drill: Drill) -> list[str]:
    """Those that must be listed for the question to be answered."""
    listed = drill.question.form in ("one", "several")
    return [option.label for option in drill.question.options] if listed else []


def in_full(drill: Drill) -> str:
    """All that is needed to answer."""
    question = drill.question
    advice = [TICK_ALL] if question.form == "several" else []
    asked = " ".join([*drill.story, question.text, *advice])
    options = (f"- {label}" for label in choices(drill))
    return "\n".join([*diagram(drill), *map(str, drill.givens), asked, *options])


def working(drill: Drill) -> list[str]:
    return [_line(row) for section in drill.question.working for row in section.rows]


def _line(row: Row) -> str:
    label = row.label.removesuffix(".")
    return f"{label}: {row.value}" if row.value else label


def as_json(drill: Drill) -> dict[str, Any]:
    """The answer is a number or null, true or false, one of the choices, or a list of them."""
    question = drill.question
    right = [question.options[place] for place in sorted(question.right)]
    answer: object = [option.label for option in right]
    if question.form != "several":
        answer = right[0].label if question.form == "one" else right[0].value
    return {
        "rules": list(drill.rules),
        "question": in_full(drill),
        "choices": choices(drill),
        "answer": answer,
        "working": working(drill),
    }
