"""What the app expects of a screen, and of a dialog over one."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.toolkit.ui import Ui


class Scene(ABC):
    app: "App"  # set when the scene is pushed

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
