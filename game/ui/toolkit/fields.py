"""Text fields."""

import contextlib
import re

import pygame
from msgspec import Struct
from pygame import Rect

from game.ui.toolkit import fonts, theme
from game.ui.toolkit.canvas import Drawn
from game.ui.toolkit.controls import Controls
from game.ui.toolkit.interaction import Id
from game.ui.toolkit.layout import inset

_MOST_SHOWN = 2000  # characters
_SIZE = 15
_PITCH = 20
_SELECTION = "#5c4a22"


def typeable(text: str) -> str:
    return fonts.clean(text).replace("\n", " ")


class Editor(Struct):
    """A field's text, caret and selection."""

    text: str = ""
    caret: int = 0
    anchor: int = 0
    shift: int = 0  # real pixels scrolled out of sight, to the left
    seen: bool = False

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move(self, to: int, *, selecting: bool = False) -> None:
        self.caret = max(0, min(len(self.text), to))
        if not selecting:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def insert(self, typed: str, limit: int) -> None:
        start, end = self.selection
        typed = typeable(typed[: max(0, limit - len(self.text) + end - start)])
        self.text = self.text[:start] + typed + self.text[end:]
        self.move(start + len(typed))

    def press(self, key: str, limit: int) -> None:
        """Applies an editing key, named as in `Input.names`."""
        if key.startswith("ctrl+alt+"):  # AltGr on Windows, whose letter arrives as text
            return
        selecting, by_word = "shift+" in key, "ctrl+" in key
        start, end = self.selection
        match key.rpartition("+")[2]:
            case "left" | "right" as way if start < end and not selecting:
                self.move(start if way == "left" else end)
            case "left" | "right" as way:
                self.move(self._next(way == "right", by_word), selecting=selecting)
            case "home":
                self.move(0, selecting=selecting)
            case "end":
                self.move(len(self.text), selecting=selecting)
            case "backspace" | "delete" as way:
                if start == end:
                    self.move(self._next(way == "delete", by_word), selecting=True)
                self.insert("", limit)
            case "a" if by_word:
                self.select_all()
            case "c" | "x" as letter if by_word and start < end:
                with contextlib.suppress(pygame.error):  # there may be no clipboard
                    pygame.scrap.put_text(self.text[start:end])
                if letter == "x":
                    self.insert("", limit)
            case "v" if by_word:
                with contextlib.suppress(pygame.error, UnicodeError):
                    self.insert(pygame.scrap.get_text(), limit)

    def _next(self, forward: bool, by_word: bool) -> int:
        ahead = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        word = re.match(r"\s*\S*", ahead) if by_word else None
        return self.caret + (word.end() if word else 1) * (1 if forward else -1)


class Fields(Controls):
    def field(
        self,
        rect: Rect,
        name: str,
        text: str,
        *,
        placeholder: str = "",
        limit: int = 200,
        focus: bool = False,
    ) -> str:
        """Returns the text as edited. `focus` takes the keyboard when the field first appears.

        While it has the keyboard, hotkeys are off, save Enter, Up and Down.
        """
        pointer = self.area(rect, name, kind="field")
        editor = self.remember(pointer.id, Editor)
        before = typeable(text)
        if editor.text != before:
            editor.text = before
            editor.move(len(before))
        if focus and not editor.seen:
            self.focus = pointer.id
            editor.select_all()
        editor.seen = True
        room = inset(rect, 9, 0)
        if pointer.held == 1 and self.input:
            self.focus = pointer.id
            editor.move(self._index_at_mouse(editor, room), selecting=not pointer.pressed)
        if pointer.double_clicked:
            editor.select_all()
        focused = self.focus == pointer.id
        if focused:
            self._edit(pointer.id, editor, limit)
        self.box(rect, theme.WELL_LIT if focused else theme.WELL)
        if not editor.text:
            line = Rect(room.x + 2, room.y, room.w - 2, room.h)
            self.text(line, placeholder, _SIZE, theme.FAINT, "italic")
        if not focused:
            editor.shift = 0
            self.text(room, editor.text[:_MOST_SHOWN], _SIZE)
        elif self.drawing:
            with self.clip(room.inflate(4, 0)):
                self._show(editor, room)
        return text if editor.text == before else editor.text

    def _offset(self, editor: Editor, index: int) -> int:
        return fonts.width(editor.text[:index], "body", self.pixels(_SIZE))

    def _index_at_mouse(self, editor: Editor, room: Rect) -> int:
        px, x = self.pixels(_SIZE), self.mouse_px[0] - self.px(room).x + editor.shift
        return fonts.fitting(editor.text, "body", px, x + px // 4)

    def _edit(self, id: Id, editor: Editor, limit: int) -> None:
        event = self.input
        if event is None or event.kind not in ("key", "text"):
            return
        key = event.names[0] if event.names else ""
        if event.kind == "text":
            editor.insert(event.text, limit)
        elif key in ("tab", "shift+tab"):
            fields = [r.id for r in self._last_regions if r.id[:2] == id[:2] and r.visible] or [id]
            at = fields.index(id) if id in fields else 0
            self.focus = fields[(at + (1 if key == "tab" else -1)) % len(fields)]
            self.remember(self.focus, Editor).select_all()
            self.input = None
        elif key == "escape" and not self.layer:
            self.focus = self.input = None
        else:
            editor.press(key, limit)

    def _show(self, editor: Editor, room: Rect) -> None:
        real, px, pitch = self.px(room), self.pixels(_SIZE), self.pixels(_PITCH)
        caret = self._offset(editor, editor.caret)
        most = self._offset(editor, len(editor.text)) - real.w
        editor.shift = max(0, min(caret, most, max(editor.shift, caret - real.w)))
        x, y = real.x - editor.shift, real.centery - pitch // 2
        left, right = (self._offset(editor, end) for end in editor.selection)
        if left < right:
            self.surface.fill(_SELECTION, Rect(x + left, y, right - left, pitch).clip(self._clip))
        self._write(editor.text[:_MOST_SHOWN], "body", px, theme.TEXT, x, y + pitch / 2)
        if editor.text:
            self.drawn.append(Drawn(editor.text, real, self._clip, self.layer))
        if (self.time - self._hover_since) % 1.1 < 0.65:
            stroke = Rect(x + caret, y + 1, self.pixels(1.4), pitch - 2)
            self.surface.fill(theme.GOLD, stroke.clip(self._clip))
