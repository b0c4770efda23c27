"""Saving a draft as a scenario in the player's battles folder."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.files import limits
from game.files.catalog import battles_folder, new_battle_path
from game.files.scenario import save_scenario
from game.files.words import one_line, printable
from game.ui.editing.draft import Draft
from game.ui.kit import Span, Ui, cut_bottom, cut_right, cut_top, theme

_SCENERY = (
    "The file will have this ground's terrain and heights, so it plays the same, but not its"
    " roads, bridges and other scenery. To keep those, change the map in Tiled."
)


class SaveDialog:
    """It writes a new file, unless it is told to replace `last`. `then` gets the path."""

    def __init__(self, draft: Draft, last: Path | None, then: Callable[[Path], object]) -> None:
        self._draft, self._last, self._then = draft, last, then
        self._title = draft.scenario.title
        self._path = new_battle_path(self._title)

    def frame(self, ui: Ui) -> None:
        field = self._draft.scenario.field
        loses = not field.map and any(any(row) for row in field.scenery or ())
        body = ui.modal("Save as scenario", 560, 200 if loses else 150)
        foot, spot = cut_bottom(body, 38, 8), cut_top(body, 36, 10)
        typed = ui.field(
            spot, "Title", self._title, placeholder="Title", limit=limits.NAME_LENGTH, focus=True
        )
        if typed != self._title:
            self._title, self._path = typed, new_battle_path(typed)
        words = [
            Span("It will be listed at the foot of Battles. The file is "),
            Span(self._path.name, theme.GOLD),
            Span(f", in {battles_folder()}"),
        ]
        ui.flow(body, words, 14, theme.DIM, gap=8)
        if loses:
            ui.paragraph(body, _SCENERY, 14, theme.GOLD)
        title = one_line(printable(typed))
        why, label = None if title else "Give it a title.", "Save as new" if self._last else "Save"
        if ui.button(cut_right(foot, 150, 10), label, primary=True, key="enter", disabled=why):
            self._save(ui, title, new_battle_path(title))
        if self._last:
            tip = f"Writes over {self._last.name}, which you saved last."
            if ui.button(cut_right(foot, 130, 10), "Replace", tip=tip, disabled=why):
                self._save(ui, title, self._last)
        if ui.button(cut_right(foot, 110), "Cancel") or ui.back():
            ui.close(self)

    def _save(self, ui: Ui, title: str, path: Path) -> None:
        save_scenario(replace(self._draft.written, title=title), path)
        self._draft.change(title=title)
        self._draft.mark_saved()
        ui.close(self)
        ui.toast(f"Saved as {path.name}.", theme.GOOD)
        self._then(path)


def keep_unsaved(draft: Draft) -> Path | None:
    """For when there is no chance to ask."""
    if not draft.unsaved:
        return None
    title = f"{draft.scenario.title[: limits.NAME_LENGTH - 12]} (recovered)"
    save_scenario(replace(draft.written, title=title), path := new_battle_path(title))
    return path
