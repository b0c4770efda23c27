"""A screen on which a draft is edited: its title bar, its board, and dragging figures about."""

from pathlib import Path

from msgspec import Struct
from pygame import Rect

from game.core.board import Square
from game.core.scenario import Scenario
from game.files.parsing.locating import MAP_SUFFIXES
from game.files.problems import BadInput
from game.files.saves.store import is_save
from game.files.scenarios.setup_checks import why_unplayable
from game.ui.art import icon
from game.ui.board import BoardPointer, BoardWidget
from game.ui.editing.bestiary import Bestiary
from game.ui.editing.draft import Draft
from game.ui.editing.figure_editor import FigureEditor
from game.ui.editing.forms import reason
from game.ui.editing.map_chooser import MapChooser
from game.ui.editing.objectives import ObjectivesPanel
from game.ui.editing.rule_picker import RulePicker
from game.ui.editing.saving import SaveDialog, keep_unsaved
from game.ui.toolkit import Item, Scene, Ui, cut_bottom, cut_right, cut_top, inset, theme

_BAR = 58


class _Drag(Struct, eq=False):
    entity: int
    grip: Square  # the square held, counted from the figure's own
    why_not: str = ""


class EditorScene(Scene):
    def __init__(self, draft: Draft, *, state_first: bool) -> None:
        self.draft = draft
        self.board = BoardWidget(draft.scenario)
        self.bestiary = Bestiary()
        self.editor = FigureEditor(draft, self.select, self.bestiary.refresh, state_first)
        self.objectives = ObjectivesPanel(draft)
        self.rules = RulePicker(draft, self.objectives)
        self.dragged: _Drag | None = None
        self._selected: int | None = None
        self._side = ""
        self._chooser: MapChooser | None = None
        self._leaving = False
        self._board_message = ""

    @property
    def selected(self) -> int:
        return self.draft.entity_of(self._selected)

    def select(self, entity: int) -> None:
        self._selected = self.draft.seed_of(entity)

    @property
    def side(self) -> str:
        """The side that recruits join."""
        names = self.draft.scenario.side_titles
        return self._side if self._side in names else next(iter(names))

    @property
    def why_no_fight(self) -> str | None:
        unplayable = why_unplayable(self.draft.scenario)
        return "A fight needs figures on two sides." if unplayable else None

    def title_bar(self, ui: Ui, title: str, go: str, tip: str) -> tuple[Rect, bool]:
        """Draws it. Returns the room below, and whether the main button was pressed."""
        draft = self.draft
        if self.objectives.marking and ui.key("escape"):
            self.objectives.stop()
        while draft.remarks and not self.dragged:
            ui.toast(draft.remarks.pop(0), theme.GOLD)
        ui.page(title, "Not saved" if draft.unsaved else "", on_back=self._leave)
        bar, px = ui.header, ui.pixels(20)
        spot = cut_right(bar, 160, 8)
        going = ui.button(spot, go, primary=True, tip=tip, disabled=self.why_no_fight)
        if ui.button(cut_right(bar, 150, 8), "Save as scenario", key="ctrl+s", face="bold"):
            ui.open(SaveDialog(draft))
        if ui.button(cut_right(bar, 100, 8), "Choose map", face="bold"):
            self._choose_map()
        why = None if draft.future else "There is nothing to redo."
        if ui.button(cut_right(bar, 58, 4), "Redo", key="ctrl+y", disabled=why, face="bold"):
            draft.redo()
        why = None if draft.past else "There is nothing to undo."
        spot, picture = cut_right(bar, 82, 8), icon("undo", px)
        if ui.button(spot, "Undo", key="ctrl+z", disabled=why, icon=picture, face="bold"):
            draft.undo()
        room = ui.rect.copy()
        cut_top(room, _BAR)
        return room, going

    def side_panel(self, ui: Ui, rect: Rect) -> Rect:
        """Draws one. Returns the room inside, whose right margin is left to a scrollbar."""
        room = ui.panel(rect, theme.BAR, pad=10)
        room.w += 6
        return room

    def point(self, ui: Ui, rect: Rect, *, drags: bool = True) -> BoardPointer:
        """Pans and zooms. With `drags`, figures follow the mouse, and the empty ground pans."""
        self.board.scenario, self.board.deploying = self.draft.scenario, True
        if self.objectives.marking:
            self.objectives.work(ui, pointer := self.board.interact(ui, rect, left_pans=False))
            return BoardPointer(square=pointer.square)
        pointer = self.board.interact(ui, rect, left_pans=drags and not self.dragged)
        if pointer.pressed and drags and pointer.square and self.draft.seed_of(pointer.figure):
            (x, y), (left, top) = pointer.square, self.draft.unit(pointer.figure).at
            self.dragged = _Drag(pointer.figure, (x - left, y - top))
        elif dragged := self.dragged:
            self._drag(ui, dragged, pointer)
        self.board.survey ^= ui.key("g")
        if self.board.message != self._board_message:
            self._board_message = self.board.message
            if self._board_message:
                ui.toast(self._board_message, theme.BAD)
        return pointer

    def _drag(self, ui: Ui, dragged: _Drag, pointer: BoardPointer) -> None:
        """Moves the figure as it is dragged, so that whatever depends on it keeps up."""
        if not (ui.mouse_busy and self.draft.seed_of(dragged.entity)) or pointer.clicked:
            self.dragged = None
        elif pointer.dragging or pointer.dropped:
            dragged.why_not = "That is off the map."
            if pointer.square:
                at = pointer.square[0] - dragged.grip[0], pointer.square[1] - dragged.grip[1]
                try:
                    self.draft.edit(dragged.entity, dragged, at=at)
                    dragged.why_not = ""
                except BadInput as error:
                    dragged.why_not = reason(error.problems[0])
        if pointer.dropped:
            self.dragged = None
            if dragged.why_not:
                self.draft.abandon(dragged)
                ui.refuse(dragged.why_not)

    def camera_buttons(self, ui: Ui, rect: Rect) -> None:
        room = cut_bottom(inset(rect, 8), 26)
        room.w = room.w // 2 + 52  # in the middle, since the overview may take any corner
        if ui.button(cut_right(room, 40, 4), "Fit", key="f", size=13, face="bold"):
            self.board.fit()
        if ui.button(cut_right(room, 28, 4), "", name="Zoom in", icon="plus", tip="Zoom in"):
            self.board.zoom(1)
        if ui.button(cut_right(room, 28, 4), "", name="Zoom out", icon="minus", tip="Zoom out"):
            self.board.zoom(-1)

    def on_drop(self, path: Path) -> bool:
        if path.suffix.lower() not in (".toml", *MAP_SUFFIXES) or is_save(path):
            self.app.ui.refuse(f"{path.name} is not a Tiled map or a scenario.")
        else:
            self._choose_map(path)
        return True

    def on_close(self) -> None:
        if not self._leaving:
            keep_unsaved(self.draft)

    def rescue(self) -> Path | None:
        return keep_unsaved(self.draft)

    def _choose_map(self, path: Path | None = None) -> None:
        if self._chooser:
            self.app.ui.close(self._chooser)
        self._chooser = MapChooser(self.draft.scenario, self._take_map, path)
        self.app.ui.open(self._chooser)

    def _take_map(self, scenario: Scenario, with_figures: bool) -> None:
        if with_figures:
            self.draft.open(scenario)
        else:
            self.draft.move_to(scenario.field)
        self.board = BoardWidget(self.draft.scenario)

    def _leave(self) -> None:
        if not self.draft.unsaved:
            self._go()
            return
        ui = self.app.ui
        save = SaveDialog(self.draft, self._go)
        ui.message(
            "Leave without saving?",
            "What you have set up here has not been saved.",
            Item("Stay"),
            Item("Leave", self._go),
            Item("Save first", lambda: ui.open(save)),
        )

    def _go(self) -> None:
        self._leaving = True
        self.app.pop()
