"""A dialog for choosing a file to open."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from pygame import Rect

from game.files.paths import data_folder
from game.ui.toolkit import theme
from game.ui.toolkit.dialogs import Modals
from game.ui.toolkit.layout import cut_bottom, cut_left, cut_right, cut_top, inset


class Browser:
    def __init__(
        self, title: str, suffixes: Sequence[str], then: Callable[[Path], object], folder: Path
    ) -> None:
        self.title, self.then = title, then
        self.suffixes = tuple(suffix.lower() for suffix in suffixes)
        self.places = {
            "Game folder": data_folder(),
            "Current folder": Path(),
            "Home": Path(os.path.expanduser("~")),  # noqa: PTH111 (Path.home can raise)
        }
        self.folder, self.typed, self.error_text = folder, "", ""
        self.chosen: Path | None = None
        self.entries: list[tuple[Path, bool]] = []
        self._enter(folder)

    def frame(self, ui: Modals) -> None:
        body = ui.modal(self.title, 720, 440)
        head, foot = cut_top(body, 34, 10), cut_bottom(body, 38, 12)
        top = "This is the top folder." if self.folder.parent == self.folder else None
        if ui.button(cut_left(head, 150, 10), "Up", icon="up", disabled=top):
            self._enter(self.folder.parent)
        typed = ui.field(head, "Path", self.typed, limit=1000)
        if typed != self.typed:
            self.typed, self.chosen = typed, None
        side = cut_left(body, 150, 10)
        for label, folder in self.places.items():
            if ui.button(cut_top(side, 34, 6), label, face="bold"):
                self._enter(folder)
        self._list(ui, ui.panel(body, theme.WELL, pad=5))
        edited = self.typed != str(self.folder)
        why = None if self.chosen or edited else "Choose a file first."
        if ui.button(cut_right(foot, 120, 10), "Open", primary=True, key="enter", disabled=why):
            self._open(ui, self.chosen or self.folder / os.path.expanduser(self.typed.strip('" ')))  # noqa: PTH111
        if ui.button(cut_right(foot, 120, 10), "Cancel") or ui.back():
            ui.close(self)
        ui.text(foot, "Shows " + ", ".join(self.suffixes), 14, theme.DIM)

    def _list(self, ui: Modals, rect: Rect) -> None:
        entries = self.entries
        if not entries:
            note = self.error_text or "There is nothing to open in this folder."
            ui.paragraph(inset(rect, 16), note, 15, theme.DIM, "italic", "centre")
        for index, row in ui.listing(rect, str(self.folder), [30] * len(entries)):
            path, is_folder = entries[index]
            pointer = ui.row(row, path.name, selected=path == self.chosen)
            colour = theme.GOLD if is_folder else theme.DIM
            ui.mark(cut_left(row, 34), "folder" if is_folder else "file", colour, 16)
            ui.text(row, path.name)
            # The second half of a double click on a folder must not land in that folder's list.
            if is_folder and pointer.clicked and not pointer.double_clicked:
                self._enter(path)
            elif pointer.double_clicked and path == self.chosen:
                self._open(ui, path)
            elif pointer.clicked and not is_folder:
                self.chosen = path

    def _open(self, ui: Modals, path: Path) -> None:
        # Unlike Path's own tests, these answer False to a name that is too long or forbidden.
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
        elif os.path.isfile(path):  # noqa: PTH113
            ui.close(self)
            self.then(path)
        else:
            ui.refuse(f"There is no file or folder called {path}")

    def _enter(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.typed, self.error_text = str(self.folder), ""
        self.chosen, self.entries = None, []
        try:
            paths = [path for path in self.folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            self.error_text = f"This folder cannot be read: {error.strerror}."
            return
        found = [(path, os.path.isdir(path)) for path in paths]  # noqa: PTH112
        self.entries = sorted(
            (entry for entry in found if entry[1] or entry[0].name.lower().endswith(self.suffixes)),
            key=lambda entry: (not entry[1], entry[0].name.casefold()),
        )
