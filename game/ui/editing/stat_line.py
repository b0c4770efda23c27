"""The dialog in which a monster's stat line is pasted, and what becomes of it is shown."""

import contextlib
from collections.abc import Callable, Sequence

import pygame
from msgspec.structs import asdict, replace
from pygame import Rect

from game.core.scenario import Scenario, Unit
from game.files.content.stat_lines.findings import SYSTEMS, Finding, System, Unused
from game.files.content.stat_lines.reader import EXAMPLE, StatLine, is_stat_line, read_stat_line
from game.files.parsing import limits
from game.files.parsing.words import one_line, printable
from game.files.problems import BadInput
from game.ui.editing import forms
from game.ui.editing.draft import blank_field, view_of
from game.ui.panels.card import Card
from game.ui.toolkit import Ui, cut_bottom, cut_left, cut_right, cut_top, theme

_SOURCE = 210  # the width of the column that quotes the line
_HELP = (
    "Copy a monster's line or block from a B/X, Old-School Essentials, Basic Fantasy or Blueholme"
    " module, and paste it above. A name may stand before it. What each part becomes is shown here."
)


def on_the_clipboard() -> str:
    with contextlib.suppress(pygame.error, UnicodeError):  # there may be no clipboard
        return one_line(pygame.scrap.get_text()[: 2 * limits.STAT_LINE])
    return ""


class StatLineDialog:
    """It opens with any stat line that is on the clipboard. `then` gets the line as it is read."""

    def __init__(self, scenario: Scenario, side: str, then: Callable[[StatLine], object]) -> None:
        self._scenario, self._side, self._then = scenario, side, then
        self._text = pasted if is_stat_line(pasted := on_the_clipboard()) else ""
        self._system: System | None = None  # if it has been chosen
        self._name: str | None = None  # if it has been typed
        self._read()

    def _read(self) -> None:
        self.line: StatLine | None = None
        self._card: Card | None = None
        self._trouble, content = "", self._scenario.content
        if not self._text.strip():
            return
        name = one_line(printable(self._name or ""))
        try:
            line = read_stat_line(self._text, self._system, content, name)
        except BadInput as error:
            self._trouble = forms.reason(error.problems[0])
            return
        self.line = line = line if self._name is None else replace(line, title=name)
        unit = Unit(**asdict(line.creature), name=line.title or "Monster", side=self._side)
        view = view_of(Scenario("", blank_field(2, 2), content, self._scenario.sides, (unit,)))
        self._card = Card(view.figures[0], view)

    def frame(self, ui: Ui) -> None:
        body = ui.modal("A stat line", 900, 480)
        foot, before = cut_bottom(body, 38, 10), (self._text, self._system, self._name)
        row = cut_top(body, 34, 8)
        if ui.button(cut_right(row, 90, 8), "Paste", tip="Takes what is on the clipboard."):
            self._text, self._name = on_the_clipboard(), None
        self._text = ui.field(
            row,
            "Stat line",
            self._text,
            placeholder=EXAMPLE,
            limit=limits.STAT_LINE + 1,
            focus=True,
        )
        self._name_and_system(ui, cut_top(body, 30, 10))
        if before != (self._text, self._system, self._name):
            self._read()
        if self.line and self._card:
            card = cut_right(body, 280, 14)
            self._card.draw(ui, cut_top(card, min(self._card.height, card.h)))
            self._findings(ui, body, self.line)
        else:
            ui.paragraph(
                body, self._trouble or _HELP, 16, theme.BAD if self._trouble else theme.DIM
            )
        why = None if self.line else "Paste a stat line first."
        use = ui.button(cut_right(foot, 150, 10), "Use it", primary=True, key="enter", disabled=why)
        if use and self.line:
            ui.close(self)
            self._then(self.line)
        elif ui.button(cut_right(foot, 110, 10), "Cancel") or ui.back():
            ui.close(self)

    def _name_and_system(self, ui: Ui, row: Rect) -> None:
        name = (self.line.title if self.line else "") if self._name is None else self._name
        spot, longest = cut_left(row, 220, 12), limits.NAME_LENGTH - 4
        if (typed := ui.field(spot, "Called", name, placeholder="Name", limit=longest)) != name:
            self._name = typed
        shown = self.line.system if self.line else self._system
        systems: dict[System | None, str] = dict(SYSTEMS.items())
        if (chosen := ui.choice(row, systems, shown, name="System")) != shown:
            self._system = chosen

    def _findings(self, ui: Ui, room: Rect, line: StatLine) -> None:
        doubts = [each for each in line.findings if each.doubtful]
        idle = [each for each in line.findings if isinstance(each, Unused)]
        converted = [each for each in line.findings if each not in (*doubts, *idle)]
        with ui.scroll(room, "findings") as column:
            _table(ui, column, "To look at", doubts, theme.BAD)
            _table(ui, column, "Converted", converted, theme.TEXT)
            _table(ui, column, "Not needed", idle, theme.DIM)


def _table(
    ui: Ui, column: Rect, title: str, findings: Sequence[Finding], colour: theme.Colour
) -> None:
    rows: dict[str, list[str]] = {}
    for each in findings:
        rows.setdefault(each.source, []).append(each.text)
    if rows:
        forms.section(ui, column, title)
    for source, texts in rows.items():
        source, text = source or "Not in the line", "; ".join(texts)
        tall = max(ui.measure(source, _SOURCE, 14), ui.measure(text, column.w - _SOURCE - 14, 14))
        row = cut_top(column, tall, 3)
        ui.paragraph(cut_left(row, _SOURCE, 14), source, 14, theme.DIM)
        ui.paragraph(row, text, 14, colour)
