"""`Scene`, the `Ui` that it draws with, and the app as they see it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct
from pygame import Rect

from game.files.problems import BadInput
from game.files.settings import Settings
from game.ui.sound import Sound
from game.ui.toolkit import theme
from game.ui.toolkit.backdrop import backdrop
from game.ui.toolkit.browser import Browser
from game.ui.toolkit.canvas import TOOLTIP_DELAY, PointedWord
from game.ui.toolkit.controls import Options, labelled
from game.ui.toolkit.dialogs import Item, Menu, Message, Modals
from game.ui.toolkit.events import Input
from game.ui.toolkit.floating import Floats
from game.ui.toolkit.interaction import Id
from game.ui.toolkit.layout import centred, cut_left, cut_right, cut_top, inset
from game.ui.toolkit.wrapping import Content, Span, plain

T = TypeVar("T")
_CARD_WIDTH, _CARD_PICTURE = 320, 170
_NAME_DELAY = 1.0  # seconds. A name that is no link may be a button that is about to be pressed.


class Route(Struct):
    """Names a screen, and what to show on it, without importing it."""


class Scene(ABC):
    app: Host  # set when the scene is pushed

    @abstractmethod
    def frame(self, ui: Ui) -> None:
        """Draws the screen and reacts to the player."""

    def on_drop(self, path: Path) -> bool:
        """Whether the scene took a file dropped on the window."""
        return False

    def on_resume(self) -> None:
        """The scene above this one has gone."""
        return None

    def on_close(self) -> None:
        """The scene is leaving the stack, or the window is closing."""
        return None

    def rescue(self) -> Path | None:
        """After an unexpected error: saves what can be saved, and says where."""
        return None


class Dialog(Protocol):
    def frame(self, ui: Ui) -> None:
        """Starts with `ui.modal` or `ui.cover`, and calls `ui.close(self)` when it is done."""


class HoverCard(NamedTuple):
    """What is shown when the mouse rests on a link to something, or on its name."""

    title: str
    gist: str
    picture: Callable[[Ui, Rect], None]
    aspect: float  # the picture's width over its height
    caption: str


class Host(Protocol):
    """What a scene may ask of the app that shows it. `App` documents each."""

    settings: Settings
    sound: Sound
    ui: Ui
    stages: list[Stage]

    @property
    def stage(self) -> Stage: ...
    @property
    def second(self) -> Scene | None: ...

    def open_second(self, scene: Scene, title: str) -> None: ...
    def close_second(self) -> None: ...
    def push(self, scene: Scene | Route) -> None: ...
    def replace(self, scene: Scene | Route) -> None: ...
    def pop(self) -> None: ...
    def home(self) -> None: ...
    def quit(self) -> None: ...
    def change(self, **fields: object) -> None: ...
    def card_for(self, text: str, start: int) -> HoverCard | None: ...


class Stage:
    """A scene on the stack, with its open dialogs and its widgets' state."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.dialogs: list[Dialog] = []
        self.memory: dict[Id, Any] = {}


class Ui(Modals):
    def __init__(self, app: Host) -> None:
        super().__init__(app.sound.play)
        self.app = app
        self.header = Rect()
        self._dwelling: tuple[PointedWord | None, float] = None, 0.0  # under the mouse, since when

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
        """The backdrop and a title bar with Back. Returns the room below, at most `width` wide.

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

    def open(self, dialog: Dialog) -> None:
        self.app.stage.dialogs.append(dialog)

    def close(self, dialog: object) -> None:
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
        tip: Content = "",
    ) -> T:
        pointer = self.clickable(rect, name, tip=tip)
        picked: list[T] = self.remember(pointer.id, list)
        if picked:
            value, self.needs_layout = picked.pop(), True
        pairs = labelled(options)
        if pointer.clicked and pairs:
            items = [
                Item(text, partial(picked.append, o), selected=o == value) for o, text in pairs
            ]
            self.menu(items, rect)
        self.box(rect, theme.BUTTON_LIT if pointer.hovered else theme.BUTTON)
        room = inset(rect, 9, 0)
        self.mark(cut_right(room, 14, 4), "down", theme.GOLD, 12)
        label = next((text for option, text in pairs if option == value), None)
        colour = theme.DIM if label is None else theme.TEXT
        self.text(room, placeholder if label is None else label, 15, colour)
        return value

    def run_pass(self, stage: Stage, event: Input | None, dt: float | None) -> bool:
        """Lays the scene and its dialogs out once. Returns whether a hotkey took the event."""
        self.begin(stage.memory, event, dt)
        self.drawn, self._tooltip, self._word, self.needs_layout = [], None, None, False
        self.floats, self.keep_clear, self._toast_room, self.popup = Floats(), [], None, None
        self.toasts = [toast for toast in self.toasts if toast.until > self.time]
        dialogs = list(stage.dialogs)
        try:
            stage.scene.frame(self)
            for dialog in dialogs:
                dialog.frame(self)
            if self.drawing:
                self._draw_toasts()
                if not self._draw_hover_card():
                    self._draw_tooltip()
        finally:
            self.end(event)
        self.needs_layout |= dialogs != stage.dialogs
        return self.input is not event

    def _draw_hover_card(self) -> bool:
        """Draws the card for the word under the mouse, with any tooltip in it, if it has one."""
        word = self._word
        if word != self._dwelling[0]:
            self._dwelling = word, self.time
        if not word or self.time - self._dwelling[1] < (
            TOOLTIP_DELAY if word.is_link else _NAME_DELAY
        ):
            return False
        card = self.app.card_for(word.name, word.start)
        if not card:
            return False
        anchor, tip = self._tooltip or (word.rect, "")
        tip = "" if plain(tip) == card.gist else tip
        picture = min(_CARD_PICTURE, round(_CARD_WIDTH / card.aspect))
        texts = ((tip, 14), (card.gist, 15), (card.caption, 13))
        height = (
            24 + picture + sum(self.measure(text, _CARD_WIDTH, size) + 6 for text, size in texts)
        )
        frame = self._beside(anchor, Rect(0, 0, _CARD_WIDTH + 24, height + 16))
        self.box(frame, theme.FLOATING, shadow=True)
        room, self.floats = inset(frame, 12, 8), Floats()
        self.flow(room, tip, 14, gap=6 if tip else 0)
        self.text(cut_top(room, 24), card.title, 16, theme.GOLD, "title")
        self.flow(room, card.gist, 15, gap=6)
        card.picture(self, cut_top(room, picture, 6))
        self.flow(room, card.caption, 13, theme.DIM)
        return True
