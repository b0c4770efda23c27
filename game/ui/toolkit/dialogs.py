"""Messages, questions and popup menus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from msgspec import Struct
from pygame import Rect, Surface

from game.ui.toolkit import theme
from game.ui.toolkit.fields import Fields
from game.ui.toolkit.interaction import Pointer
from game.ui.toolkit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset
from game.ui.toolkit.scrolling import GUTTER
from game.ui.toolkit.wrapping import Content

_ROW = 30
_MOST_ROWS = 12
_WIDEST = 440
_NOTE_SIZE = 13


class Modals(Fields, ABC):
    """The part of the Ui that dialogs are drawn with."""

    def cover(self, dim: int = 0) -> Pointer:
        """Starts a layer that takes all input from what was laid out before it."""
        self.layer += 1
        self._tooltip, self._word, self.keep_clear = None, None, []
        if dim:
            self.fill(self.rect, "#06070a", dim)
        return self.area(self.rect, kind="cover")

    def modal(self, title: str, width: int, height: int) -> Rect:
        """Dims and blocks all that came before. Returns room of that size, if the window has it."""
        self.cover(160)
        frame = centred(inset(self.rect, 16), width + 48, height + 94)
        body = inset(self.panel(frame, theme.GILDED, pad=18, shadow=True), 6, 2)
        self.heading(cut_top(body, 40, 14), title, 20)
        return body

    @abstractmethod
    def close(self, dialog: object) -> None: ...


class Item(Struct, frozen=True):
    """A line of a menu, or a button of a dialog."""

    label: str
    action: Callable[[], object] | None = None
    disabled: str | None = None
    selected: bool = False
    tip: str = ""
    icon: Surface | None = None  # in a menu; at real size, 22 units square
    note: str = ""  # in a menu, beneath the label


class Message:
    """Enter takes the last of the buttons; Esc closes the message and does nothing."""

    def __init__(
        self, title: str, paragraphs: Sequence[Content], buttons: Sequence[Item], width: int = 500
    ) -> None:
        self.title, self.paragraphs, self.buttons, self.width = title, paragraphs, buttons, width

    def frame(self, ui: Modals) -> None:
        widths = [max(110, ui.text_width(item.label, 14, "title") + 36) for item in self.buttons]
        width = max(self.width, sum(widths) + 10 * len(widths))
        heights = [ui.measure(text, width - GUTTER, 16) + 8 for text in self.paragraphs]
        body = ui.modal(self.title, width, sum(heights) + 50)
        foot = cut_bottom(body, 38, 12)
        for index, row in ui.listing(body, self.title, heights):
            ui.paragraph(row, self.paragraphs[index], 16)
        for item, wide in zip(reversed(self.buttons), reversed(widths), strict=True):
            last = item is self.buttons[-1]
            spot, key = cut_right(foot, wide, 10), "enter" if last else ""
            if ui.button(spot, item.label, primary=last, key=key, disabled=item.disabled):
                _choose(ui, self, item)
        if ui.back():
            ui.close(self)


class Menu:
    """A list beneath `anchor`. The arrows move through it, and typing jumps to a label."""

    def __init__(self, anchor: Rect, items: Sequence[Item]) -> None:
        self.anchor, self.items = anchor.copy(), items
        self.cursor = next((n for n, item in enumerate(items) if item.selected), -1)
        self.follow = self.cursor >= 0
        self.typed, self.typed_at = "", 0.0

    def frame(self, ui: Modals) -> None:
        outside = ui.cover()
        self._keys(ui)
        width = self._width(ui)
        heights = [_ROW + self._note_height(ui, item, width) for item in self.items]
        if self.follow:
            ui.scroll_to("menu", sum(heights[: self.cursor]) - _ROW, 3 * _ROW)
            self.follow = False
        most = _MOST_ROWS * _ROW
        if any(item.note for item in self.items):  # few and tall, and all meant to be compared
            most = max(most, self.anchor.y - 24, ui.rect.bottom - self.anchor.bottom - 24)
        tall = min(sum(heights), most)
        ui.popup = self._place(ui, width, tall + 10)
        body = ui.panel(ui.popup.copy(), theme.FLOATING, pad=5, shadow=True)
        body.w += GUTTER if tall == sum(heights) else 0
        for index, row in ui.listing(body, "menu", heights):
            item, current = self.items[index], index == self.cursor
            pointer = ui.row(
                row, item.label, selected=current, disabled=item.disabled, tip=item.tip
            )
            room = inset(row, 9, 0)
            if item.icon:
                ui.image(cut_left(room, 22, 8), item.icon, alpha=90 if item.disabled else 255)
            colour = theme.FAINT if item.disabled else theme.TEXT
            ui.text(cut_top(room, _ROW), item.label, 15, colour)
            if item.note:
                ui.paragraph(room.move(0, -4), item.note, _NOTE_SIZE, theme.DIM)
            if pointer.clicked:
                _choose(ui, self, item)
        if outside.clicked or ui.back():
            ui.close(self)

    def _note_height(self, ui: Modals, item: Item, width: int) -> int:
        room = width - 28 - GUTTER - (30 if item.icon else 0)
        return ui.measure(item.note, room, _NOTE_SIZE) if item.note else 0

    def _width(self, ui: Modals) -> int:
        widths = (
            max(ui.text_width(item.label), ui.text_width(item.note, _NOTE_SIZE))
            + (30 if item.icon else 0)
            for item in self.items
        )
        return max(self.anchor.w, min(_WIDEST, max(widths, default=0) + 30 + GUTTER))

    def _place(self, ui: Modals, width: int, height: int) -> Rect:
        rect = Rect(self.anchor.x, self.anchor.bottom + 2, width, height)
        if rect.bottom > ui.rect.bottom - 6 and rect.h < self.anchor.y:
            rect.bottom = self.anchor.y - 2
        return rect.clamp(inset(ui.rect, 6))

    def _keys(self, ui: Modals) -> None:
        before = self.cursor
        if step := ui.key("down", repeat=True) - ui.key("up", repeat=True):
            self.cursor = max(0, min(len(self.items) - 1, self.cursor + step))
        elif ui.active and ui.input and ui.input.kind == "text":
            self.typed = (self.typed if ui.time - self.typed_at < 1 else "") + ui.input.text.lower()
            self.typed_at = ui.time
            labels = enumerate(item.label.lower() for item in self.items)
            self.cursor = next((n for n, label in labels if label.startswith(self.typed)), before)
        elif 0 <= self.cursor < len(self.items) and ui.key("enter"):
            _choose(ui, self, self.items[self.cursor])
        self.follow |= self.cursor != before


def _choose(ui: Modals, dialog: Message | Menu, item: Item) -> None:
    if item.disabled:
        ui.refuse(item.disabled)
        return
    ui.close(dialog)
    if item.action:
        item.action()
