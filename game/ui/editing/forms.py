"""Small parts of the editing panels, and the lists that they offer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from pygame import Rect

from game.core.content import Content
from game.core.english import capitalised
from game.core.figure import Figure
from game.files.content.creatures import CHARGES
from game.files.problems import BadInput, Problem
from game.systems.view import View
from game.teaching.wording import rank
from game.ui.art import portrait
from game.ui.board import look_of
from game.ui.toolkit import Item, Ui, columns, cut_left, cut_top, theme

ROW = 28


def reason(problem: Problem) -> str:
    """A problem as a sentence, for somebody who is editing on screen and has no file."""
    text = problem.cause or problem.message
    text = f"{problem.unit}: {text}" if problem.unit else capitalised(text)
    return text.rstrip(".") + "."


@contextmanager
def refusing(ui: Ui) -> Iterator[None]:
    """Turns BadInput from an edit into a toast, so that the frame goes on."""
    try:
        yield
    except BadInput as error:
        ui.refuse(reason(error.problems[0]))


def section(ui: Ui, column: Rect, title: str) -> None:
    cut_top(column, 4)
    ui.subheading(cut_top(column, 20, 3), title, 13, theme.GOLD)


def labelled(ui: Ui, column: Rect, label: str, width: int = 76) -> Rect:
    """Writes a label, and returns the room for its control."""
    row = cut_top(column, ROW, 4)
    ui.text(cut_left(row, width, 4), label, 14, theme.DIM)
    return row


def dropdown(ui: Ui, column: Rect, label: str, now: str, options: Mapping[str, str]) -> str:
    return ui.dropdown(labelled(ui, column, label), label, options, now, placeholder=now)


def stepper(ui: Ui, column: Rect, label: str, now: int, low: int, high: int, step: int = 1) -> int:
    return ui.stepper(labelled(ui, column, label), label, now, low, high, step=step)


def top_row(room: Rect, height: int, gap: int) -> Rect:
    """A row cut from the top of a side panel, clear of the margin kept for a scrollbar."""
    return cut_top(room, height, gap).move_to(w=room.w - 6)


def cells(column: Rect, count: int, across: int, height: int = ROW) -> list[Rect]:
    """A grid, cut from the top of the column."""
    found: list[Rect] = []
    while len(found) < count:
        found += columns(cut_top(column, height, 4), across, 4)
    return found[:count]


def chip(ui: Ui, rect: Rect, label: str, on: bool, tip: str = "", why: str | None = None) -> bool:
    """A button that stays lit. Returns its new state."""
    return on != ui.button(rect, label, selected=on, tip=tip, disabled=why, size=13, face="bold")


def titles(content: Content, table: str) -> Mapping[str, str]:
    """The rows of a table by id, in the order of their titles."""
    rows = sorted(getattr(content, table).values(), key=lambda row: row.title.casefold())
    return {row.id: row.title or row.id for row in rows}


def things(content: Content) -> dict[str, str]:
    """Titles by id of the items and then the weapons. Ammunition comes with its weapon."""
    items = titles(content, "items")
    kept = {key: name for key, name in items.items() if content.items[key].use != "ammunition"}
    return kept | {key: name for key, name in titles(content, "weapons").items() if key != "fist"}


def thing_title(content: Content, thing: str) -> str:
    key, *held = thing.split(":")
    title = (content.weapons.get(key) or content.items[key]).title
    return f"{title}: {content.spells[held[0]].title}" if held else title


def choose_thing(
    ui: Ui, content: Content, key: str, anchor: Rect, then: Callable[[str], object]
) -> None:
    """Calls `then` with the thing, first asking which spell it holds if it holds one."""
    use = content.items[key].use if key in content.items else ""
    if use not in ("scroll", "device"):
        then(key)
        return
    charges = f":{CHARGES}" if use == "device" else ""
    # Monsters' inborn powers come after the spells that anybody could learn.
    spells = sorted(
        titles(content, "spells").items(), key=lambda s: not content.spells[s[0]].levels
    )
    ui.menu([Item(name, partial(then, f"{key}:{id_}{charges}")) for id_, name in spells], anchor)


def face(ui: Ui, rect: Rect, figure: Figure, view: View) -> None:
    if ui.drawing:
        ui.image(rect, portrait(look_of(figure, view), ui.pixels(min(rect.size))))


def rank_of(figure: Figure, view: View) -> str:
    nature = figure.nature
    if nature.class_ == "monster":
        return f"{nature.level or '½'} HD"
    return rank(nature, view.content)


def armour_of(figure: Figure, view: View) -> str:
    return f"AC {sum(part.value for part in view.armour_class(figure))}".replace("-", "−")


def summary_of(figure: Figure, view: View) -> str:
    weapon = figure.wields or view.ask.best_weapon(figure)
    arms = (weapon.title or weapon.id).lower()
    return f"{rank_of(figure, view)}, {armour_of(figure, view)}, {arms}"
