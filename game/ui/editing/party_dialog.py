"""The dialog in which a random party is rolled up."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from game.core.scenario import Scenario, Unit
from game.files.content.party import roll_party
from game.generator.points import price
from game.teaching.wording import counted
from game.ui.editing import forms
from game.ui.editing.draft import Draft, blank_field, view_of
from game.ui.panels.controls import times
from game.ui.toolkit import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_MOST, _HIGHEST = 12, 14


class PartyDialog:
    """`recruit` is given the party, and may raise BadInput."""

    def __init__(self, draft: Draft, side: str, recruit: Callable[[list[Unit]], object]) -> None:
        self._draft, self._side, self._recruit = draft, side, recruit
        self._size, self._level, self._seed = 4, 2, draft.new_seed()
        self._roll()

    def _roll(self) -> None:
        scenario, content = self._draft.scenario, self._draft.scenario.content
        self._party: list[Unit] = roll_party(content, self._size, self._level, self._seed)
        self._points = sum(price(content, unit) for unit in self._party)
        units = tuple(replace(unit, side=self._side) for unit in self._party)
        self._view = view_of(Scenario("", blank_field(2, 2), content, scenario.sides, units))

    def frame(self, ui: Ui) -> None:
        body = ui.modal("Roll up a party", 700, 380)
        foot, before = cut_bottom(body, 38, 10), (self._size, self._level, self._seed)
        size, level, again = columns(cut_top(body, 32, 10), 3, 24)
        ui.text(cut_left(size, 76), "How many", 15, theme.DIM)
        self._size = ui.stepper(size, "Party size", self._size, 1, _MOST)
        ui.text(cut_left(level, 50), "Level", 15, theme.DIM)
        self._level = ui.stepper(level, "Party level", self._level, 1, _HIGHEST)
        if ui.button(again, "Roll again", key="r"):
            self._seed = self._draft.new_seed()
        if before != (self._size, self._level, self._seed):
            self._roll()
        view = self._view
        for index, row in ui.listing(body, "party", [48] * len(self._party)):
            unit, figure = self._party[index], view.figures[index]
            forms.face(ui, inset(cut_left(row, 42, 10), 0, 3), figure, view)
            top = cut_top(row, 25)
            scores = figure.nature.abilities
            for key, spot in zip(scores, columns(cut_right(top, 348), len(scores), 0), strict=True):
                ui.text(cut_left(spot, 30, 3), key.upper(), 12, theme.DIM, align="right")
                ui.text(spot, str(scores[key]), 14, theme.TEXT, "bold")
            ui.text(top, f"{unit.name}, {forms.rank_of(figure, view)}", 16, theme.TEXT, "bold")
            kit = [forms.thing_title(view.content, thing) for thing in (unit.weapon, *unit.carries)]
            kit = [times(name, count) for name, count in Counter(kit).items()]
            kit += [counted(len(unit.spells), "spell")] if unit.spells else []
            words = f"{forms.armour_of(figure, view)}, " + ", ".join(kit).lower()
            ui.text(cut_top(row, 18), words, 14, theme.DIM)
        if ui.button(cut_right(foot, 170, 10), "Take them", primary=True, key="enter"):
            with forms.refusing(ui):
                self._recruit(self._party)
                ui.close(self)
        if ui.button(cut_right(foot, 110), "Cancel") or ui.back():
            ui.close(self)

        ui.text(foot, f"{self._points} points", 17, theme.GOLD, "bold")
