"""The object that a scene is handed: every widget, and what floats above the scene."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pygame import Rect

from game.files.problems import BadInput
from game.ui.toolkit import theme
from game.ui.toolkit.backdrop import backdrop
from game.ui.toolkit.browser import Browser
from game.ui.toolkit.controls import Options, Toast, labelled
from game.ui.toolkit.dialogs import Item, Menu, Message
from game.ui.toolkit.events import Input
from game.ui.toolkit.fields import Fields
from game.ui.toolkit.floating import Floats
from game.ui.toolkit.interaction import Id, Pointer
from game.ui.toolkit.layout import centred, cut_left, cut_right, cut_top, inset
from game.ui.toolkit.scene import Dialog, Host, Scene
from game.ui.toolkit.wrapping import Content, Span, frozen, wrap

T = TypeVar("T")


class Stage:
    """A scene on the stack, with its open dialogs and its widgets' state."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.dialogs: list[Dialog] = []
        self.memory: dict[Id, Any] = {}


class Ui(Fields):
    def __init__(self, app: Host) -> None:
        super().__init__(app.sound.play)
        self.app = app
        self.header = Rect()
        self.floats = Floats()
        self.spared: list[Rect] = []  # what tooltips must not cover, in this pass
        self._toast_room: Rect | None = None

    def backdrop(self) -> None:
        if self.drawing:
            self.surface.blit(backdrop(self.surface.size))

    def page(
        self,
        title: str,
        subtitle: str = "",
        *,
        width: int = 1400,
        on_back: Callable[[], object] | None = None,
    ) -> Rect:
        """The backdrop and a title bar with Back. Gives the room below, at most `width` wide.

        `header` is then the free room at the right of the bar.
        """
        self.backdrop()
        room = self.rect.copy()
        bar = cut_top(room, 58)
        self.panel(bar.inflate(4, 2).move(0, -1), theme.BAR, shadow=True)
        self.header = inset(bar, 16, 12)
        if self.button(cut_left(self.header, 104, 20), "Back", icon="left") or self.back():
            (on_back or self.app.pop)()
        words = self.header.inflate(0, 16)
        words.w = words.w * 3 // 5
        used = self.text(cut_top(words, 30) if subtitle else words, title, 22, theme.GOLD, "title")
        below = self.text(words, subtitle, 14, theme.DIM, "italic")
        cut_left(self.header, max(used.w, below.w), 20)
        room = inset(room, 16)
        return centred(room, width, room.h)

    def cover(self, dim: int = 0) -> Pointer:
        """Starts a layer that takes all input from what was laid out before it."""
        self.layer += 1
        self._tip, self.spared = None, []
        if dim:
            self.fill(self.rect, "#06070a", dim)
        return self.area(self.rect, kind="cover")

    def modal(self, title: str, width: int, height: int) -> Rect:
        """Dims and blocks all that came before. Gives room of that size, if the window has it."""
        self.cover(160)
        frame = centred(inset(self.rect, 16), width + 48, height + 94)
        body = inset(self.panel(frame, theme.GILDED, pad=18, shadow=True), 6, 2)
        self.heading(cut_top(body, 40, 14), title, 20)
        return body

    def open(self, dialog: Dialog) -> None:
        self.app.stage.dialogs.append(dialog)

    def close(self, dialog: Dialog) -> None:
        for stage in self.app.stages:
            stage.dialogs = [other for other in stage.dialogs if other is not dialog]

    def message(self, title: str, text: Content, *buttons: Item) -> None:
        self.open(Message(title, [text], buttons or [Item("OK")]))

    def confirm(self, title: str, text: Content, yes: str, then: Callable[[], object]) -> None:
        self.message(title, text, Item("Cancel"), Item(yes, then))

    def problems(self, title: str, error: BadInput) -> None:
        paragraphs = []
        for problem in error.problems:
            where = ": ".join(part for part in (problem.file, problem.place) if part)
            paragraphs.append([Span(where and where + "\n", theme.GOLD), Span(problem.message)])
        self.play("refuse")
        self.open(Message(title, paragraphs, [Item("OK")], 680))

    def menu(self, items: Sequence[Item], anchor: Rect | None = None) -> None:
        """Opens a popup menu under `anchor`, or at the mouse."""
        self.open(Menu(anchor or Rect(self.mouse, (1, 1)), items))

    def browse(
        self,
        title: str,
        suffixes: Sequence[str],
        then: Callable[[Path], object],
        folder: Path | None = None,
    ) -> None:
        self.open(Browser(title, suffixes, then, folder or Path()))

    def dropdown(
        self,
        rect: Rect,
        name: str,
        options: Options[T],
        value: T,
        *,
        placeholder: str = "",
        disabled: str | None = None,
        tip: Content = "",
    ) -> T:
        pointer = self.clickable(rect, name, disabled=disabled, tip=tip)
        picked: list[T] = self.remember(pointer.id, list)
        if picked:
            value, self.unsettled = picked.pop(), True
        pairs = labelled(options)
        if pointer.clicked and pairs:
            items = [
                Item(text, partial(picked.append, o), selected=o == value) for o, text in pairs
            ]
            self.menu(items, rect)
        skin = theme.BUTTON_LIT if pointer.hovered else theme.BUTTON
        self.box(rect, theme.DISABLED if disabled else skin)
        room = inset(rect, 9, 0)
        self.mark(cut_right(room, 14, 4), "down", theme.FAINT if disabled else theme.GOLD, 12)
        label = next((text for option, text in pairs if option == value), None)
        colour = theme.FAINT if disabled else theme.DIM if label is None else theme.TEXT
        self.text(room, placeholder if label is None else label, 15, colour)
        return value

    def run_pass(self, stage: Stage, event: Input | None, dt: float | None) -> bool:
        """Lays the stage out once. Says whether a hotkey took the event."""
        self.begin(stage.memory, event, dt)
        self.drawn, self._tip, self.unsettled = [], None, False
        self.floats, self.spared, self._toast_room = Floats(), [], None
        self.toasts = [toast for toast in self.toasts if toast.until > self.time]
        dialogs = list(stage.dialogs)
        try:
            stage.scene.frame(self)
            for dialog in dialogs:
                dialog.frame(self)
            if self.drawing:
                self._draw_toasts()
                self._draw_tooltip()
        finally:
            self.end(event)
        self.unsettled |= dialogs != stage.dialogs
        return self.input is not event

    def _snug(self, content: Content, most: int, size: int) -> Rect:
        """The least room in which `content` wraps as it does in `most`."""
        lines = wrap(frozen(content), "body", self.pixels(size), int(most * self.scale))
        widest = max((line[-1].x + line[-1].width for line in lines if line), default=0)
        width = int(widest / self.scale) + 4
        return Rect(0, 0, width, min(self.rect.h // 2, self.measure(content, width, size)))

    def float_over(self, room: Rect) -> None:
        """Keeps toasts within `room`, and later `floats` off them and off what was laid over it."""
        inner = self.px(inset(room, 6))
        self.floats.taken += [
            region.visible
            for region in self._earlier
            if region.id[0] == self.layer and region.id[1] in ("button", "panel")
            if inner.collidepoint(region.visible.center) and not region.visible.contains(inner)
        ]
        if self.top_layer == self.layer:  # or else they would lie on a dialog
            self._toast_room = room.copy()
            self.floats.taken += [self.px(frame) for _, frame in self._stack_toasts()]

    def _stack_toasts(self) -> list[tuple[Toast, Rect]]:
        """The newest is lowest. Older ones that would leave the room are not shown."""
        stack: list[tuple[Toast, Rect]] = []
        room = self._toast_room or self.rect
        bottom = room.bottom - (38 if self._toast_room else 12 if self.layer else 102)
        for toast in reversed(self.toasts):
            frame = self._snug(toast.text[:400], min(560, room.w - 48), 15).inflate(32, 16)
            frame.midbottom = room.centerx, bottom
            if stack and frame.top < room.top:
                break
            stack.append((toast, frame))
            bottom = frame.top - 6
        if stack and self._toast_room:  # they must not hide what was clicked
            whole = stack[0][1].unionall([frame for _, frame in stack])
            if whole.inflate(60, 100).clip(room).collidepoint(stack[0][0].mouse):
                stack = [(toast, frame.move(0, room.y + 10 - whole.y)) for toast, frame in stack]
        return stack

    def _draw_toasts(self) -> None:
        for toast, frame in self._stack_toasts():
            self.spared.append(frame)
            self.box(frame, theme.FLOATING, shadow=True)
            self.paragraph(inset(frame, 16, 8), toast.text[:400], 15, toast.colour, align="centre")

    def _draw_tooltip(self) -> None:
        if self._tip is None:
            return
        anchor, content = self._tip
        if anchor.h > 90 or anchor.w > 360:
            anchor = Rect(self.mouse, (0, 20))
        frame = self._snug(content, 320, 14).inflate(20, 14)
        frame.midtop = anchor.centerx, anchor.bottom + 6
        if frame.bottom > self.rect.bottom - 4:
            frame.bottom = anchor.top - 6
        frame.clamp_ip(inset(self.rect, 4))
        if frame.collidelist(self.spared) >= 0:
            frame = Floats([anchor, *self.spared]).place(frame, inset(self.rect, 4)) or frame
        self.box(frame, theme.FLOATING, shadow=True)
        self.paragraph(inset(frame, 10, 7), content, 14)
