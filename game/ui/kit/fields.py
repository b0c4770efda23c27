"""Text fields."""

from pygame import Rect

from game.ui.kit import fonts, theme
from game.ui.kit.canvas import Drawn
from game.ui.kit.controls import Controls
from game.ui.kit.editing import Editor, line_spans
from game.ui.kit.interaction import Id
from game.ui.kit.layout import inset

_SIZE = 15
_PITCH = 20
_SELECTION = "#5c4a22"


class Fields(Controls):
    def field(
        self,
        rect: Rect,
        name: str,
        text: str,
        *,
        placeholder: str = "",
        multiline: bool = False,
        limit: int = 200,
        focus: bool = False,
    ) -> str:
        """Gives the text as edited. `focus` takes the keyboard when the field first appears.

        While it has the keyboard, hotkeys are off, save Enter, Up and Down in a one-line field.
        """
        pointer = self.area(rect, name, kind="field")
        editor = self.remember(pointer.id, Editor)
        before = fonts.clean(text) if multiline else fonts.clean(text).replace("\n", " ")
        if editor.text != before:
            editor.text = before
            editor.move(len(before))
        if focus and not editor.seen:
            self.focus = pointer.id
            editor.select_all()
        editor.seen = True
        room = inset(rect, 9, 6 if multiline else 0)
        if pointer.held == 1 and self.input:
            self.focus = pointer.id
            editor.move(self._index(editor, room, multiline), selecting=not pointer.pressed)
        if pointer.double_clicked:
            editor.select_all()
        if multiline:
            editor.shift -= round(pointer.wheel * self.pixels(2 * _PITCH))
        focused = self.focus == pointer.id
        if focused:
            passes = () if multiline else ("enter", "up", "down")
            self._focus_passes = (*passes, "escape") if self.layer else passes
            if self.input and self.input.kind in ("key", "text"):
                self._edit(pointer.id, editor, room, limit, multiline)
        self.box(rect, theme.WELL_LIT if focused else theme.WELL)
        if not editor.text:
            line = Rect(room.x + 2, room.y, room.w - 2, _PITCH if multiline else room.h)
            self.text(line, placeholder, _SIZE, theme.FAINT, "italic")
        if self.drawing:
            with self.clip(room.inflate(4, 0)):
                self._show(editor, room, multiline, focused)
        return text if editor.text == before else editor.text

    def _lines(self, editor: Editor, room: Rect, multiline: bool) -> list[tuple[int, int]]:
        if not multiline:
            return [(0, len(editor.text))]
        return line_spans(editor.text, self.pixels(_SIZE), self.px(room).w)

    def _offset(self, editor: Editor, start: int, end: int) -> int:
        return fonts.width(editor.text[start:end], "body", self.pixels(_SIZE))

    def _column(self, editor: Editor, lines: list[tuple[int, int]], row: int, x: int) -> int:
        """The place in the text nearest to `x` pixels along a line."""
        row = max(0, min(len(lines) - 1, row))
        start, end = lines[row]
        end -= row + 1 < len(lines) and lines[row + 1][0] == end
        px = self.pixels(_SIZE)
        return start + fonts.fitting(editor.text[start:end], "body", px, x + px // 4)

    def _index(self, editor: Editor, room: Rect, multiline: bool) -> int:
        x, y = self.mouse_px[0] - self.px(room).x, self.mouse_px[1] - self.px(room).y
        row = (y + editor.shift) // self.pixels(_PITCH) if multiline else 0
        lines = self._lines(editor, room, multiline)
        return self._column(editor, lines, row, x if multiline else x + editor.shift)

    def _edit(self, id: Id, editor: Editor, room: Rect, limit: int, multiline: bool) -> None:
        event = self.input
        assert event is not None
        key = event.names[0] if event.names else ""
        lines = self._lines(editor, room, multiline)
        row = _row(lines, editor.caret)
        if event.kind == "text":
            editor.insert(event.text, limit, multiline)
        elif key in ("tab", "shift+tab"):
            ring = [r.id for r in self._earlier if r.id[:2] == id[:2] and r.visible] or [id]
            at = ring.index(id) if id in ring else 0
            self.focus = ring[(at + (1 if key == "tab" else -1)) % len(ring)]
            self.remember(self.focus, Editor).select_all()
            self.input = None
        elif key == "escape" and not self.layer:
            self.focus = self.input = None
        elif multiline and key.removeprefix("shift+") in ("up", "down"):
            x = self._offset(editor, lines[row][0], editor.caret)
            to = self._column(editor, lines, row + (1 if key.endswith("down") else -1), x)
            editor.move(to, selecting=key.startswith("shift+"))
        else:
            editor.press(key, lines[row], limit, multiline)
        if multiline:
            pitch = self.pixels(_PITCH)
            y = _row(self._lines(editor, room, True), editor.caret) * pitch
            editor.shift = min(y, max(editor.shift, y + pitch - self.px(room).h))

    def _show(self, editor: Editor, room: Rect, multiline: bool, focused: bool) -> None:
        real, px, pitch = self.px(room), self.pixels(_SIZE), self.pixels(_PITCH)
        lines = self._lines(editor, room, multiline)
        row = _row(lines, editor.caret)
        caret = self._offset(editor, lines[row][0], editor.caret)
        if multiline:
            editor.shift = max(0, min(editor.shift, len(lines) * pitch - real.h))
            x, y = real.x, real.y - editor.shift
        else:
            most = self._offset(editor, 0, len(editor.text)) - real.w if focused else 0
            editor.shift = max(0, min(caret, most, max(editor.shift, caret - real.w)))
            x, y = real.x - editor.shift, real.centery - pitch // 2
        low, high = editor.selection
        for number, (start, end) in enumerate(lines):
            top = y + number * pitch
            if not real.top - pitch < top < real.bottom:
                continue
            if focused and max(low, start) < min(high, end):
                left = self._offset(editor, start, max(low, start))
                wide = self._offset(editor, start, min(high, end)) - left
                self.surface.fill(_SELECTION, Rect(x + left, top, wide, pitch).clip(self._clip))
            self._write(editor.text[start:end][:2000], "body", px, theme.TEXT, x, top + pitch / 2)
        if editor.text:
            self.drawn.append(Drawn(editor.text, real, self._clip, self.layer))
        if focused and (self.time - self._hover_since) % 1.1 < 0.65:
            stroke = Rect(x + caret, y + row * pitch + 1, self.pixels(1.4), pitch - 2)
            self.surface.fill(theme.GOLD, stroke.clip(self._clip))


def _row(lines: list[tuple[int, int]], caret: int) -> int:
    return max(number for number, (start, _) in enumerate(lines) if start <= caret)
