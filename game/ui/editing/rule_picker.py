"""The editors' panel of house rules and objectives."""

from pygame import Rect

from game.core.scenario import HOLDING_GROUND, HouseRules
from game.ui.editing.draft import Draft
from game.ui.editing.forms import ROW, top_row
from game.ui.editing.house_rules import HouseRulesForm
from game.ui.editing.objectives import ObjectivesPanel
from game.ui.toolkit import Ui

_PAGES = {"rules": "House rules", "goals": "Objectives"}

_USUAL = HouseRules(on=HOLDING_GROUND)


class RulePicker:
    def __init__(self, draft: Draft, objectives: ObjectivesPanel) -> None:
        self.draft, self._objectives = draft, objectives
        self._form, self._page = HouseRulesForm(), "rules"

    def draw(self, ui: Ui, room: Rect) -> None:
        scenario = self.draft.scenario
        self._page = ui.choice(top_row(room, ROW, 6), _PAGES, self._page)
        if self._page == "goals":
            with ui.scroll(room, "goals") as column:
                self._objectives.draw(ui, column)
        elif (house := self._form.draw(ui, room, scenario, _USUAL)) != scenario.rules:
            self.draft.change(rules=house)
