"""Saving a draft as a scenario in the player's battles folder."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.files.parsing import limits
from game.files.parsing.words import one_line, printable
from game.files.scenarios.catalog import battles_folder, new_battle_path
from game.files.scenarios.writer import save_scenario
from game.ui.editing.draft import Draft
from game.ui.editing.ground_file import SUFFIXES, fits_tiles, needs_map, with_map
from game.ui.toolkit import Span, Ui, cut_bottom, cut_right, cut_top, theme

_SCENERY = (
    "This ground has heights or tiles that the game's tileset lacks. The file will play the same,"
    " but without roads, bridges and other scenery. To keep those, change the map in Tiled."
)


class SaveDialog:
    """Saves to a new file, or on request over the last one, and calls `then`."""

    def __init__(self, draft: Draft, then: Callable[[], object] = lambda: None) -> None:
        self._draft, self._last, self._then = draft, draft.saved_to, then
        self._title, field = draft.scenario.title, draft.scenario.field
        self._path = new_battle_path(self._title, SUFFIXES)
        self._painted = needs_map(field)
        self._loses = self._painted and not fits_tiles(field)

    def frame(self, ui: Ui) -> None:
        body = ui.modal("Save as scenario", 560, 200 if self._painted else 150)
        foot, spot = cut_bottom(body, 38, 8), cut_top(body, 36, 10)
        typed = ui.field(
            spot, "Title", self._title, placeholder="Title", limit=limits.NAME_LENGTH, focus=True
        )
        if typed != self._title:
            self._title, self._path = typed, new_battle_path(typed, SUFFIXES)
        words = [
            Span("It will be listed at the top of Battles. The file is "),
            Span(self._path.name, theme.GOLD),
            Span(f", in {battles_folder()}"),
        ]
        ui.flow(body, words, 14, theme.DIM, gap=8)
        if self._loses:
            ui.paragraph(body, _SCENERY, 14, theme.GOLD)
        elif self._painted:
            files = " and ".join(self._path.with_suffix(suffix).name for suffix in SUFFIXES)
            beside = f"The painted ground goes beside it as a Tiled map: {files}."
            ui.paragraph(body, beside, 14, theme.DIM)
        title = one_line(printable(typed))
        why, label = None if title else "Give it a title.", "Save as new" if self._last else "Save"
        if ui.button(cut_right(foot, 150, 10), label, primary=True, key="enter", disabled=why):
            self._save(ui, title, new_battle_path(title, SUFFIXES))
        if self._last:
            tip = f"Writes over {self._last.name}, which you saved last."
            if ui.button(cut_right(foot, 130, 10), "Replace", tip=tip, disabled=why):
                self._save(ui, title, self._last)
        if ui.button(cut_right(foot, 110), "Cancel") or ui.back():
            ui.close(self)

    def _save(self, ui: Ui, title: str, path: Path) -> None:
        _write(self._draft, title, path)
        self._draft.change(title=title)
        self._draft.mark_saved(path)
        ui.close(self)
        ui.toast(f"Saved as {path.name}.", theme.GOOD)
        self._then()


def keep_unsaved(draft: Draft) -> Path | None:
    """Saves an unsaved draft when there is no chance to ask. Returns where."""
    if not draft.unsaved:
        return None
    title = f"{draft.scenario.title[: limits.NAME_LENGTH - 12]} (recovered)"
    _write(draft, title, path := new_battle_path(title, SUFFIXES))
    return path


def _write(draft: Draft, title: str, path: Path) -> None:
    field = with_map(draft.scenario.field, path)
    save_scenario(replace(draft.written, title=title, field=field), path)
