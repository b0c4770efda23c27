"""The dialog in which a battlefield is chosen."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.core.scenario import Scenario, holding_ground
from game.files.parsing.locating import MAP_SUFFIXES
from game.files.paths import asset
from game.files.problems import BadInput
from game.files.scenarios.catalog import (
    battles_folder,
    player_battles,
    shipped_battles,
    skirmish_maps,
)
from game.files.scenarios.reader import load_scenario
from game.ui.editing.draft import blank_field, empty_scenario
from game.ui.panels.controls import draw_map
from game.ui.toolkit import Ui, cut_bottom, cut_left, cut_right, inset, theme

Source = Path | tuple[int, int]  # a file, or the size of a blank field
_ROW = 28
_BLANKS = asset("words/screens.toml", dict[str, tuple[int, int]], "blank_fields")


class MapChooser:
    """Picks a map. `then` takes its scenario and whether to bring its figures, and may refuse."""

    def __init__(
        self, current: Scenario, then: Callable[[Scenario, bool], object], path: Path | None = None
    ) -> None:
        self._content, self._then = current.content, then
        shelves = {
            "Your own": player_battles(),
            "Battles": shipped_battles(),
            "Skirmish maps": skirmish_maps(),
        }
        self._lines: list[tuple[str, Source | None]] = [("Blank", None), *_BLANKS.items()]
        for heading, shelf in shelves.items():
            if shelf:
                self._lines += [(heading, None), *((each.title, each.path) for each in shelf)]
        listings = [*shelves["Battles"], *shelves["Skirmish maps"], *shelves["Your own"]]
        self._figures = path is not None
        self._source: Source = (0, 0)
        self._scenario: Scenario | None = None
        self._trouble = ""
        self._follow = True
        in_use = (each.path for each in listings if str(each.map) == current.field.map)
        self.show(path or next(in_use, _BLANKS["Small field"]))

    def show(self, source: Source) -> None:
        self._source, self._scenario = source, None
        if not isinstance(source, Path):
            self._scenario = empty_scenario("Open field", blank_field(*source), self._content)
            return
        if all(source != listed for _, listed in self._lines):
            self._lines.insert(0, (source.name, source))
        try:
            scenario = load_scenario(source)
            bare = source.suffix.lower() in MAP_SUFFIXES  # it has no rules of its own
            self._scenario = holding_ground(scenario) if bare else scenario
        except BadInput as error:
            problems = (replace(each, file=Path(each.file).name) for each in error.problems[:5])
            self._trouble = "\n\n".join(map(str, problems))

    def frame(self, ui: Ui) -> None:
        body = ui.modal("Choose a map", 860, 470)
        foot, scenario = cut_bottom(body, 38, 12), self._scenario
        picked = self._list(ui, cut_left(body, 250, 10))
        if scenario:
            self._preview(ui, body, scenario)
        else:
            ui.paragraph(inset(body, 8), self._trouble, 15, theme.BAD)
        why = None if scenario else "This file needs mending first."
        use = ui.button(cut_right(foot, 170, 10), "Use this map", primary=True, disabled=why)
        if scenario and (use or picked or ui.key("enter")):
            self._then(scenario, self._figures and bool(scenario.units))
            ui.close(self)
        if ui.button(cut_right(foot, 110), "Cancel") or ui.back():
            ui.close(self)
        if ui.button(cut_left(foot, 140, 12), "Browse", icon="folder"):
            folder = battles_folder() if battles_folder().is_dir() else None
            ui.browse("Open a map or a scenario", (".toml", *MAP_SUFFIXES), self.show, folder)
        ui.text(foot, "Or drop a Tiled map or a scenario on the window.", 14, theme.DIM, "italic")

    def _list(self, ui: Ui, room: Rect) -> bool:
        """Draws the list. Returns whether the map that is shown was double-clicked."""
        sources = [source for _, source in self._lines]
        if step := ui.key("down", repeat=True) - ui.key("up", repeat=True):
            maps = [source for source in sources if source]
            self.show(maps[(maps.index(self._source) + step) % len(maps)])
        if step or self._follow:
            ui.scroll_to("maps", (sources.index(self._source) - 1) * _ROW, 3 * _ROW)
        picked = self._follow = False
        for index, row in ui.listing(room, "maps", [_ROW] * len(self._lines)):
            title, source = self._lines[index]
            if source is None:
                ui.subheading(row, title)
                continue
            pointer = ui.row(row, title, selected=source == self._source)
            if pointer.clicked and source != self._source:
                self.show(source)
            else:
                picked |= pointer.double_clicked
            ui.text(inset(row, 10, 0), title)
        return picked

    def _preview(self, ui: Ui, room: Rect, scenario: Scenario) -> None:
        foot, board = cut_bottom(room, 42, 6), scenario.field.board
        size = f"{board.width} by {board.height} squares"
        ui.text(cut_right(foot, 150), size, 14, theme.DIM, align="right")
        why = None if scenario.units else "There are no figures on this map."
        whole = self._figures and not why
        note = "In place of yours, with its rules." if whole else "Yours are drawn up on it afresh."
        if ui.toggle(foot, "Bring its figures too", whole, note=note, disabled=why) != whole:
            self._figures = not whole
        ui.box(room, theme.WELL)
        draw_map(ui, inset(room, 6), scenario if whole else replace(scenario, units=(), items=()))
