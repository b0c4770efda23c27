"""The panel in which each side's objectives and deployment area are seen, added and removed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.core.board import Square
from game.core.scenario import Area, Objective, Side
from game.files.parsing import limits
from game.files.paths import asset
from game.files.scenarios.setup_checks import OBJECTIVE_KEYS
from game.rules.ending.objectives import ID as OBJECTIVES
from game.rules.ending.objectives import in_words
from game.ui.board import BoardPointer, Marks, Range
from game.ui.editing.draft import Draft
from game.ui.editing.forms import ROW, labelled, refusing, section
from game.ui.editing.repairs import area_around, possible
from game.ui.toolkit import Ui, cut_right, cut_top, theme

MARKING = "Drag over the ground to mark it. Esc gives up."
_KINDS = asset("words/screens.toml", dict[str, str], "objectives")
_ROUNDS = {"hold": 3, "survive": 10}  # to start with


class ObjectivesPanel:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._then: Callable[[Area], object] | None = None  # waits for an area to be marked
        self._corners: list[Square] = []
        self._asked_of = draft.version

    @property
    def marking(self) -> bool:
        """Whether an area is being marked. Any other edit cancels that."""
        return self._then is not None and self._asked_of is self.draft.version

    def stop(self) -> None:
        self._then, self._corners = None, []

    def work(self, ui: Ui, pointer: BoardPointer) -> None:
        if pointer.square and (pointer.pressed or self._corners):
            self._corners = [*self._corners[:1], pointer.square]
        if self._then and self._corners and not ui.mouse_busy:
            then, area = self._then, area_around(self._corners)
            self.stop()
            with refusing(ui):
                then(area)

    def mark(self, marks: Marks) -> None:
        if self.marking and self._corners:
            mask = self.draft.view.board.grid.block(*area_around(self._corners))
            marks.ranges.append(Range(mask, "area", theme.GOLD))

    def draw(self, ui: Ui, column: Rect) -> None:
        scenario = self.draft.scenario
        if scenario.objectives and not self.draft.view.uses(OBJECTIVES):
            ui.flow(column, "The objectives rule is off, so none of these counts.", 13, theme.BAD)
        for side in scenario.sides:
            section(ui, column, side.title)
            own = [pair for pair in enumerate(scenario.objectives) if pair[1].side == side.id]
            for index, goal in own:
                self._objective(ui, column, index, goal)
            if not own:
                ui.flow(column, "No objectives.", 14, theme.DIM, "italic", gap=4)
            spot, name = cut_top(column, ROW, 4), f"Objective for {side.id}"
            if kind := ui.dropdown(spot, name, _KINDS, "", placeholder="Add an objective"):
                self._add(ui, side.id, kind)
            self._deployment(ui, column, side)
            cut_top(column, 6)

    def _ask_for_area(self, then: Callable[[Area], object]) -> None:
        self._then, self._corners, self._asked_of = then, [], self.draft.version

    def _names(self, goal: Objective) -> list[str]:
        """The figures that an objective could name. One of each side is checked, for speed."""
        scenario = self.draft.scenario
        samples = {unit.side: unit.name for unit in scenario.units}
        fit = [s for s, name in samples.items() if possible(replace(goal, who=name), scenario)]
        own_first = sorted(scenario.units, key=lambda unit: unit.side != goal.side)
        return [unit.name for unit in own_first if unit.side in fit]

    def _add(self, ui: Ui, side: str, kind: Any) -> None:
        draft, needs = self.draft, OBJECTIVE_KEYS[kind][0]
        goal = Objective(side, kind, rounds=min(_ROUNDS.get(kind, 1), draft.scenario.rules.rounds))
        place = len(draft.scenario.objectives)
        if needs == "area":
            self._ask_for_area(lambda area: draft.set_objective(place, replace(goal, area=area)))
        elif needs != "who":
            draft.set_objective(place, goal)
        elif names := self._names(goal):
            draft.set_objective(place, replace(goal, who=names[0]))
        else:
            ui.refuse("There is nobody yet whom that objective could name.")

    def _objective(self, ui: Ui, column: Rect, index: int, goal: Objective) -> None:
        draft, keys, words = self.draft, OBJECTIVE_KEYS[goal.kind], in_words(goal)
        tag = f"of objective {index + 1}"
        row = cut_top(column, max(24, ui.measure(words, column.w - 32, 14)), 4)
        drop = cut_top(cut_right(row, 28, 4), 24)
        ui.paragraph(row, words, 14)
        new = goal
        if "who" in keys:
            anybody = {} if keys[0] == "who" else {"": "Anybody"}
            names = anybody | {name: name for name in self._names(goal)}
            spot = labelled(ui, column, "Who")
            new = replace(new, who=ui.dropdown(spot, f"Figure {tag}", names, goal.who))
        if "count" in keys and not goal.who:
            spot, most = labelled(ui, column, "How many"), len(draft.members(goal.side))
            count = ui.stepper(spot, f"Count {tag}", goal.count, 1, most or goal.count)
            new = replace(new, count=count)
        if "rounds" in keys:
            spot = labelled(ui, column, "Rounds")
            rounds = ui.stepper(spot, f"Rounds {tag}", goal.rounds, 1, limits.ROUNDS)
            new = replace(new, rounds=rounds)
            if goal.rounds > (last := draft.scenario.rules.rounds):
                ui.flow(column, f"But the battle ends after round {last}.", 13, theme.BAD, gap=4)
        if "area" in keys:
            spot = labelled(ui, column, "Ground")
            if ui.button(spot, "Mark it again", name=f"Ground {tag}", size=13, face="bold"):
                self._ask_for_area(lambda at: draft.set_objective(index, replace(goal, area=at)))
        cut_top(column, 4)
        if ui.button(drop, "", name=f"Drop objective {index + 1}", icon="minus", tip="Removes it"):
            draft.set_objective(index, None)
        elif new != goal:
            draft.set_objective(index, new)

    def _deployment(self, ui: Ui, column: Rect, side: Side) -> None:
        row, put = cut_top(column, ROW, 4), partial(self.draft.set_deployment, side.id)
        if side.deploy:
            spot, name = cut_right(row, 28, 4), f"Drop deployment of {side.id}"
            if ui.button(spot, "", name=name, icon="minus", tip="Removes the area"):
                put(None)
        label = "Mark its deployment again" if side.deploy else "Mark a deployment area"
        tip = "Ground on which its player may rearrange the figures before the first round."
        if ui.button(row, label, name=f"Deployment of {side.id}", tip=tip, size=13, face="bold"):
            self._ask_for_area(put)
