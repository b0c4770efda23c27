"""The tool that draws thin walls, windows and doors on the lines between squares."""

import math

from pygame import Rect

from game.core.edges import DOOR_STATES, Barrier, Edge, inner_edges, on_map, outline
from game.ui.art import icon
from game.ui.board import BoardPointer, Marks
from game.ui.board.edges import edge_at
from game.ui.editing import forms
from game.ui.editing.draft import Draft
from game.ui.toolkit import Ui, theme

Place = tuple[float, float]
# Each button's name, what it draws, its icon and its tip.
_KINDS: dict[str, tuple[Barrier | None, str, str]] = {
    "Thin wall": ("wall", "thin_wall", "Stops steps, blows and sight."),
    "Window": ("window", "window", "Stops steps and blows, but not sight, missiles or spells."),
    "Rub out": (None, "cross", "Takes away walls, windows and doors."),
    "Door": ("shut", "shut_door", "Shut. It costs 5' of a move to open."),
    "Open door": ("open", "open_door", "It costs 5' of a move to shut."),
    "Stuck door": ("stuck", "force_door", "It takes an attack and a STR check to force."),
}
_CLICK = 0.6  # squares: a shorter drag is a click


class EdgeBrush:
    """A click takes one edge, a straight drag a run of them, and a slanted drag a whole room."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.chosen = ""  # a button's name, while this is the brush in hand
        self._start: Place | None = None
        self._place: Place | None = None

    @property
    def hint(self) -> str:
        kind = _KINDS[self.chosen][0]
        if kind in DOOR_STATES:
            return "Click a line between squares. Drag along two for a double door."
        slanted = "a whole room" if kind else "all in a block"
        return f"Click a line, or drag along it. Drag aslant for {slanted}."

    def buttons(self, ui: Ui, column: Rect) -> None:
        for name, spot in zip(_KINDS, forms.cells(column, len(_KINDS), 3, 56), strict=True):
            _, picture, tip = _KINDS[name]
            on = name == self.chosen
            if ui.button(spot, name, icon=icon(picture, ui.pixels(26)), selected=on, tip=tip):
                self.chosen = name

    def work(self, ui: Ui, pointer: BoardPointer) -> None:
        if pointer.pressed:
            self._start = pointer.place
        if pointer.place or not self._start:
            self._place = pointer.place
        if self._start and not ui.mouse_busy:
            stroke, self._start = self._stroke(), None
            with forms.refusing(ui):
                self.draft.paint_edges(stroke, _KINDS[self.chosen][0])

    def mark(self, marks: Marks) -> None:
        marks.cursor = None
        marks.edges |= dict.fromkeys(self._stroke(), theme.GOLD)

    def _stroke(self) -> list[Edge]:
        if not (end := self._place):
            return []
        start, board = self._start or end, self.draft.scenario.field.board
        clicked = math.dist(start, end) < _CLICK
        edges = [edge_at(start)[0]] if clicked else self._dragged(start, end)
        return [edge for edge in dict.fromkeys(edges) if on_map(edge, board.width, board.height)]

    def _dragged(self, start: Place, end: Place) -> list[Edge]:
        board, kind = self.draft.scenario.field.board, _KINDS[self.chosen][0]
        (x, y), (to_x, to_y) = (
            (max(0, min(round(across), board.width)), max(0, min(round(down), board.height)))
            for across, down in (start, end)
        )
        if kind in DOOR_STATES:  # never a room of them
            to_x, to_y = (to_x, y) if abs(to_x - x) > abs(to_y - y) else (x, to_y)
        block = min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y)
        return [*(edge for edge, _ in outline(*block)), *(() if kind else inner_edges(*block))]
