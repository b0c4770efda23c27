"""The builder's screen: armies at the left, the field in the middle, recruits at the right."""

import time
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.core.content import Creature
from game.core.scenario import Scenario, Side
from game.files.parsing import limits
from game.files.parsing.words import one_line, printable
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.generator.quick import Choices, sizes
from game.match.seats import HUMAN, USUAL_LEVEL
from game.teaching.wording import counted
from game.ui.art import emblem, icon
from game.ui.board import Marks, Ring
from game.ui.editing import forms
from game.ui.editing.draft import Draft, empty_scenario
from game.ui.editing.forms import ROW, refusing, top_row
from game.ui.editing.objectives import MARKING
from game.ui.editing.party_dialog import PartyDialog
from game.ui.editing.scene import EditorScene
from game.ui.navigation import NewBattle
from game.ui.panels.controls import choose_player
from game.ui.panels.links import livery_of
from game.ui.screens.skirmish.estimate import Estimate
from game.ui.screens.skirmish.ledger import Ledger
from game.ui.screens.skirmish.odds_panel import draw_estimate, height_for
from game.ui.screens.skirmish.picking_dialog import PickingDialog
from game.ui.screens.skirmish.random_armies import raise_armies
from game.ui.slices import work_until
from game.ui.toolkit import Ui, theme
from game.ui.toolkit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset

THINKING = 0.009  # seconds of each frame that go on the estimate
_TABS = ("Bestiary", "Figure", "Rules")
_LINE = 38
_NO_LIMIT = 0
_USUAL_BUDGET = sizes()[Choices(0).size]
_BUDGETS = sorted({*sizes().values(), 80, 340, 600, 1000})


class SkirmishScene(EditorScene):
    def __init__(self) -> None:
        first = load_scenario(shipped_battles()[0].path)
        draft = Draft(empty_scenario("Skirmish", first.field, first.content), average=True)
        super().__init__(draft, state_first=False)
        self.tab = "Bestiary"
        self.estimate: Estimate | None = None
        self._players: dict[str, str] = {}
        self._typed: tuple[object, str, str] | None = None  # a side's name, as it was typed
        self._lit = 0
        self.budget = _USUAL_BUDGET
        self._ledger = Ledger(draft, self.budget)

    @property
    def ledger(self) -> Ledger:
        if self._ledger.version is not self.draft.version or self._ledger.budget != self.budget:
            self._ledger = Ledger(self.draft, self.budget)
        return self._ledger

    @property
    def why_no_fight(self) -> str | None:
        return super().why_no_fight or self.ledger.overspent()

    @property
    def players(self) -> dict[str, str]:
        return {
            side.id: self._players.get(side.id, USUAL_LEVEL if index else HUMAN)
            for index, side in enumerate(self.draft.scenario.sides)
        }

    def frame(self, ui: Ui) -> None:
        tip = "Your armies will be here afterwards."
        room, going = self.title_bar(ui, "Skirmish", "Fight", tip)
        spare = min(36, (room.w - 1024) // 8)
        left, right = cut_left(room, 272 + spare), cut_right(room, 272 + spare)
        fielded = len({unit.side for unit in self.draft.scenario.units})
        top, foot = cut_top(room, 42), cut_bottom(room, height_for(fielded))
        self._field(ui, room)
        self._advice(ui, inset(ui.panel(top, theme.BAR, pad=6), 4, 0))
        self._odds(ui, inset(ui.panel(foot, theme.BAR, pad=8), 4, 0))
        self._armies(ui, self.side_panel(ui, left))
        self._tabs(ui, self.side_panel(ui, right))
        if going:
            self.app.push(NewBattle(self.draft.played, self.players, back="Back to the armies"))

    def _take_map(self, scenario: Scenario, with_figures: bool) -> None:
        super()._take_map(scenario, with_figures)
        if with_figures and self.ledger.overspent():
            self.budget = _NO_LIMIT

    def _recruit(self, side: str, kinds: Sequence[Creature]) -> int:
        """Raises BadInput."""
        self.ledger.afford(kinds, side)
        return self.draft.add(kinds, side)

    def _edit(self, entity: int) -> None:
        self.select(entity)
        self.tab, self._side = "Figure", self.draft.unit(entity).side

    def _field(self, ui: Ui, room: Rect) -> None:
        pointer = self.point(ui, room)
        if pointer.clicked and self.draft.seed_of(pointer.figure):
            self._edit(pointer.figure)
        rings = (Ring(self.selected, "active"), Ring(self._lit), Ring(pointer.figure, "hover"))
        marks = Marks(rings=[ring for ring in rings if self.draft.seed_of(ring.figure)])
        self.objectives.mark(marks)
        self.board.draw(ui, room, self.draft.view, marks)
        self.camera_buttons(ui, room)
        if self.draft.scenario.units:
            self._random(ui, cut_left(cut_bottom(inset(room, 8), 26), 140))

    def _advice(self, ui: Ui, room: Rect) -> None:
        draft, names = self.draft, self.draft.scenario.side_titles
        tip = "Puts every side back in line: fighters in front, bows and spells behind."
        why = None if draft.scenario.units else "There is nobody to deploy."
        if ui.button(cut_right(room, 100, 8), "Line them up", tip=tip, disabled=why, face="bold"):
            with refusing(ui):
                draft.deploy()
        empty = [side for side in names if not draft.members(side)]
        trouble = self.ledger.overspent() or self.ledger.warning
        if self.objectives.marking:
            words = MARKING
        elif trouble:
            words = trouble
        elif self.side in empty:
            words = "Click creatures in the bestiary, or roll a party."
        elif empty:
            words = f"Next, press Recruit under {names[empty[0]]}."
        else:
            words = "Drag figures into place, then press Fight."
        ui.text(room, words, 15, theme.BAD if words == trouble else theme.GOLD, "italic")

    def _odds(self, ui: Ui, room: Rect) -> None:
        if super().why_no_fight:
            self.estimate = None
            if not self.draft.scenario.units:
                self._random(ui, centred(cut_right(room, 170, 12), 170, 44), primary=True)
            ui.text(cut_top(room, 22, 4), "Who will win?", 15, theme.GOLD, "title")
            words = "Once two sides have figures, the computer fights it out here, many times over."
            ui.paragraph(room, words, 14, theme.DIM)
            return
        if not self.estimate or self.estimate.scenario is not self.draft.played:
            self.estimate = Estimate(self.draft.played)
        if ui.dt and not (ui.mouse_busy or self.estimate.done):
            ui.keep_awake()
            work_until(time.perf_counter() + THINKING, self.estimate.work)
        draw_estimate(ui, room, self.estimate)

    def _armies(self, ui: Ui, room: Rect) -> None:
        self._lit = 0
        with ui.scroll(room, "armies") as column:
            self._terms(ui, column)
            for side in self.draft.scenario.sides:
                if side.id in self.draft.scenario.side_titles:
                    self._army(ui, column, side)
            if ui.button(cut_top(column, ROW, 2), "Add a side", icon="plus", face="bold"):
                with refusing(ui):
                    self._side, self.tab = self.draft.add_side(), "Bestiary"

    def _terms(self, ui: Ui, column: Rect) -> None:
        """The budget, the draft, and how hit points are found."""
        draft, row = self.draft, forms.labelled(ui, column, "Budget", 48)
        tip = "Two people pick in turn from one pool, in place of any who are here."
        why = "A draft is for two sides." if len(draft.scenario.sides) > 2 else None
        if ui.button(cut_right(row, 68, 4), "Draft…", tip=tip, disabled=why, face="bold"):
            ui.open(PickingDialog(draft, self.budget or _USUAL_BUDGET, self._seat_people))
        budgets = {points: f"{points} points" for points in _BUDGETS} | {_NO_LIMIT: "No limit"}
        self.budget = ui.dropdown(row, "Budget", budgets, self.budget, tip="For each side.")
        average = draft.version.average
        tip = "Otherwise they are rolled, for the same price. Those that you set are kept."
        if ui.toggle(cut_top(column, ROW), "Average hit points", average, tip=tip) != average:
            draft.set_average(not average)
        ui.divider(cut_top(column, 12, 6), diamond=True)

    def _seat_people(self) -> None:
        self._players = dict.fromkeys(self.players, HUMAN)

    def _random(self, ui: Ui, spot: Rect, *, primary: bool = False) -> None:
        tip = "Armies of equal points, in place of any who are here."
        picture = icon("d20", ui.pixels(18))
        if ui.button(spot, "Random armies", icon=picture, tip=tip, primary=primary, face="bold"):
            with refusing(ui):
                raise_armies(self.draft, self.budget or _USUAL_BUDGET)

    def _army(self, ui: Ui, column: Rect, side: Side) -> None:
        draft, name = self.draft, side.title
        head = cut_top(column, 30, 4)
        ui.image(cut_left(head, 30, 6), emblem(livery_of(draft.scenario, side.id), ui.pixels(30)))
        bin_ = cut_right(head, 30, 4)
        self._rename(ui, head, side)
        seat = forms.labelled(ui, column, "Played by", 66)
        level = self.players[side.id]
        if (picked := choose_player(ui, seat, f"Player of {side.id}", level)) != level:
            self._players[side.id] = picked
        recruit, party = columns(cut_top(column, ROW, 4), 2, 4)
        chosen = side.id == self.side and self.tab == "Bestiary"
        if ui.button(recruit, "Recruit", name=f"Recruit {side.id}", selected=chosen, face="bold"):
            self._side, self.tab = side.id, "Bestiary"
        if ui.button(party, "Roll a party", name=f"Party for {side.id}", face="bold"):
            ui.open(PartyDialog(draft, side.id, partial(self._recruit, side.id)))
        members, version = draft.members(side.id), draft.version
        self._spending(ui, cut_top(column, 20, 3), side.id, len(members))
        for entity in members:
            row = cut_top(column, _LINE)
            if draft.version is version and ui.visible(row):
                self._member(ui, row, entity)
        ui.divider(cut_top(column, 12, 6), diamond=True)
        spare = len(draft.scenario.sides) > 2
        tip = f"Removes {name} from the battle." if spare else f"Dismisses all of {name}."
        why = None if spare or members else "There is nobody to dismiss."
        picture = icon("trash", ui.pixels(18))
        if ui.button(bin_, "", name=f"Dismiss {side.id}", icon=picture, tip=tip, disabled=why):
            draft.remove(members, side.id if spare else "")

    def _spending(self, ui: Ui, rect: Rect, side: str, figures: int) -> None:
        points, budget = self.ledger.totals[side], self.budget
        words = f"{points} of {budget} points" if budget else f"{points} points"
        colour = theme.BAD if 0 < budget < points else livery_of(self.draft.scenario, side).colour
        share = points / (budget or max(1, *self.ledger.totals.values()))
        ui.bar(rect, share, f"{counted(figures, 'figure')}, {words}", colour)

    def _rename(self, ui: Ui, rect: Rect, side: Side) -> None:
        draft, typed = self.draft, self._typed
        before = typed[2] if typed and typed[:2] == (draft.version, side.id) else side.name
        text = ui.field(
            rect, f"Name of {side.id}", before, placeholder=side.id, limit=limits.NAME_LENGTH
        )
        if text != before:
            named = replace(side, name=one_line(printable(text)))
            sides = tuple(named if each == side else each for each in draft.scenario.sides)
            draft.change(("side", side.id), sides=sides)
            self._typed = draft.version, side.id, text

    def _member(self, ui: Ui, row: Rect, entity: int) -> None:
        draft, view = self.draft, self.draft.view
        figure = view.figures[entity - 1]
        pointer = ui.row(row, f"Member: {figure.name}", selected=entity == self.selected)
        self._lit = entity if pointer.hovered else self._lit
        if pointer.clicked:
            self._edit(entity)
        more, less = (inset(cut_right(row, 26), 1, 7) for _ in range(2))
        forms.face(ui, inset(cut_left(row, 34, 5), 1, 3), figure, view)
        top, ledger = cut_top(row, 21), self.ledger
        tag = cut_right(top, 36, 2).move(-4, 0)
        ui.text(tag, str(ledger.prices[entity - 1]), 14, theme.GOLD, "bold", "right")
        if pointer.hovered:
            ui.tooltip(top.union(tag).union(row), ledger.working(entity))
        ui.text(top, figure.name, 14, theme.TEXT, "bold")
        facts = forms.rank_of(figure, view), f"{figure.health.hp} hp", forms.armour_of(figure, view)
        ui.text(cut_top(row, 14), ", ".join(facts), 12, theme.DIM)
        if ui.button(more, "", name=f"Another {figure.name}", icon="plus", tip="One more like it"):
            with refusing(ui):
                ledger.afford([draft.unit(entity)], figure.side)
                draft.duplicate(entity)
        if ui.button(less, "", name=f"Dismiss {figure.name}", icon="minus", tip="Dismiss"):
            draft.remove([entity])

    def _tabs(self, ui: Ui, room: Rect) -> None:
        self.tab, scenario = ui.tabs(top_row(room, 32, 8), _TABS, self.tab), self.draft.scenario
        if self.tab == "Rules":
            self.rules.draw(ui, room)
        elif self.tab == "Bestiary":
            words = f"Each click adds one to {scenario.side_titles[self.side]}."
            ui.flow(room, words, 14, livery_of(scenario, self.side).text, "bold", gap=6)
            if kind := self.bestiary.draw(ui, room, scenario, self.side):
                with refusing(ui):
                    self.select(self._recruit(self.side, [kind]))
        elif self.selected:
            self.editor.draw(ui, room, self.selected)
        else:
            words = "Click a figure, in an army or on the field, to edit its class, kit and spells."
            ui.paragraph(inset(room, 6), words, 15, theme.DIM)
