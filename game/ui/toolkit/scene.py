"""What the app expects of a screen, and of a dialog over one."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from game.files.settings import Settings
from game.ui.sound import Sound

if TYPE_CHECKING:
    from game.ui.toolkit.ui import Stage, Ui


class Route(Struct):
    """Names a screen, and what to show on it, without importing it."""


class Scene(ABC):
    app: "Host"  # set when the scene is pushed

    @abstractmethod
    def frame(self, ui: "Ui") -> None:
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
    def frame(self, ui: "Ui") -> None:
        """Starts with `ui.modal` or `ui.cover`, and calls `ui.close(self)` when it is done."""


class Host(Protocol):
    """What a scene may ask of the app that shows it. `App` documents each."""

    settings: Settings
    sound: Sound
    ui: "Ui"
    stages: list["Stage"]

    @property
    def stage(self) -> "Stage": ...
    def push(self, scene: Scene | Route) -> None: ...
    def replace(self, scene: Scene | Route) -> None: ...
    def pop(self) -> None: ...
    def home(self) -> None: ...
    def quit(self) -> None: ...
    def change(self, **fields: object) -> None: ...
