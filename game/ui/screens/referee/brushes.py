"""The tools that change the field: the ground brush, and putting things down."""

from functools import lru_cache
from typing import Any

from pygame import Rect, Surface

from game.core.board import FEET, TERRAIN, Square
from game.core.scenario import Battlefield
from game.ui.art import icon
from game.ui.board import BoardPointer, Marks, Range
from game.ui.editing import forms
from game.ui.editing.draft import Draft
from game.ui.ground import Ground
from game.ui.panels.links import open_rule
from game.ui.screens.referee.edge_brush import EdgeBrush
from game.ui.toolkit import Span, Ui, cut_left, cut_top, inset, theme

_HEIGHTS = range(0, 9 * FEET, FEET)
_ROW = 30


def _about(word: str) -> str:
    terrain = TERRAIN[word]
    cost = f"Costs {terrain.cost * FEET}' to enter." if terrain.cost else "Nobody can enter."
    return f"{cost} A figure can hide here." if terrain.hides else cost


@lru_cache(maxsize=32)
def _swatch(word: str, light: Any, px: int) -> Surface:
    """A picture of one square of a terrain."""
    return Ground(Battlefield(((word,),), ((0,),), light=light)).thumbnail((px, px))


class GroundBrush:
    """Paints terrain, heights or edges. A stroke is applied when it ends, as repainting is slow."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.terrain, self.height, self.size = "rough", FEET, 1  # no terrain: it paints heights
        self.edges = EdgeBrush(draft)
        self._stroke: set[Square] = set()
        self._last: Square | None = None

    @property
    def hint(self) -> str:
        if self.edges.chosen:
            return self.edges.hint
        return "Drag to paint. Drag with the right button to pan."

    def panel(self, ui: Ui, room: Rect) -> None:
        with ui.scroll(room, "ground") as column:
            self.size = forms.stepper(ui, column, "Brush", self.size, 1, 5)
            forms.section(ui, column, "Terrain")
            light = self.draft.scenario.field.light
            for word, spot in zip(TERRAIN, forms.cells(column, len(TERRAIN), 4, 64), strict=True):
                picture, on = _swatch(word, light, ui.pixels(34)), word == self.terrain
                on = on and not self.edges.chosen
                if ui.button(spot, word.title(), icon=picture, selected=on, tip=_about(word)):
                    self.terrain, self.edges.chosen = word, ""
            forms.section(ui, column, "Between squares")
            self.edges.buttons(ui, column)
            forms.section(ui, column, "Height")
            for feet, spot in zip(_HEIGHTS, forms.cells(column, len(_HEIGHTS), 3, 32), strict=True):
                on = not (self.terrain or self.edges.chosen) and feet == self.height
                if forms.chip(ui, spot, f"{feet}'", on) != on:
                    self.terrain, self.height, self.edges.chosen = "", feet, ""
            cut_top(column, 6)
            words = [
                Span("A step of one height makes a "),
                Span("slope", link="slopes"),
                Span(", and more makes a cliff. See also "),
                Span("terrain", link="terrain"),
                Span(", "),
                Span("doors", link="doors"),
                Span(" and "),
                Span("sight", link="sight"),
                Span(". The map's own file is never changed."),
            ]
            open_rule(ui, ui.flow(column, words, 14, theme.DIM))

    def work(self, ui: Ui, pointer: BoardPointer) -> None:
        if self.edges.chosen:
            self.edges.work(ui, pointer)
            return
        if pointer.square and (pointer.pressed or pointer.dragging or pointer.dropped):
            (x, y), (x0, y0) = pointer.square, self._last or pointer.square
            steps = max(abs(x - x0), abs(y - y0), 1)
            for step in range(steps + 1):
                at = round(x0 + (x - x0) * step / steps), round(y0 + (y - y0) * step / steps)
                self._stroke |= self._under(at)
        self._last = pointer.square if self._stroke else None
        if self._stroke and not ui.mouse_busy:
            stroke, self._stroke, self._last = self._stroke, set(), None
            with forms.refusing(ui):
                self.draft.paint(stroke, self.terrain, self.height)

    def mark(self, marks: Marks, square: Square | None) -> None:
        if self.edges.chosen:
            self.edges.mark(marks)
            return
        grid = self.draft.scenario.field.board.grid
        squares = self._stroke | (self._under(square) if square else set())
        marks.ranges.append(Range(sum(map(grid.bit, squares)), "area", theme.GOLD))

    def _under(self, square: Square) -> set[Square]:
        span = range(-((self.size - 1) // 2), self.size // 2 + 1)
        squares = ((square[0] + x, square[1] + y) for x in span for y in span)
        return set(filter(self.draft.scenario.field.board.holds, squares))


class ItemBrush:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._thing = "barrel"

    @property
    def title(self) -> str:
        content = self.draft.scenario.content
        key, *held = self._thing.split(":")
        if key not in forms.things(content) or (held and held[0] not in content.spells):
            self._thing = "barrel"  # it belonged to a scenario that has since been put away
        return forms.thing_title(content, self._thing)

    def panel(self, ui: Ui, room: Rect) -> None:
        content = self.draft.scenario.content
        kinds = list(forms.things(content).items())
        for index, row in ui.listing(room, "items", [_ROW] * len(kinds)):
            key, name = kinds[index]
            chosen = key == self._thing.partition(":")[0]
            if ui.row(row, name, selected=chosen).clicked:
                forms.choose_thing(ui, content, key, row, self._take)
            row = inset(row, 6, 0)
            ui.image(cut_left(row, 24, 8), icon(key, ui.pixels(22)))
            ui.text(row, self.title if chosen else name)

    def work(self, ui: Ui, pointer: BoardPointer) -> None:
        if pointer.clicked and pointer.square:
            with forms.refusing(ui):
                self.draft.put_item(self._thing, pointer.square)

    def _take(self, thing: str) -> None:
        self._thing = thing
