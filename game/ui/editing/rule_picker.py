"""The panel in which the sequence, surprise, house rules and objectives are chosen."""

from pygame import Rect

from game.core.rule import Rule
from game.core.scenario import HouseRules
from game.files.parsing import limits
from game.rules.book import RULES
from game.teaching.rulebook import page
from game.teaching.wording import counted
from game.ui.art import icon
from game.ui.editing.draft import Draft
from game.ui.editing.forms import ROW, dropdown, labelled, section, side_names, top_row
from game.ui.editing.objectives import ObjectivesPanel
from game.ui.panels.links import open_rule
from game.ui.toolkit import Ui, cut_right, cut_top, inset, theme

_PAGES = {"rules": "House rules", "goals": "Objectives"}
_SEQUENCES = {"phases": "Six phases", "sides": "Side initiative"}
_SWITCHES = sorted(
    (rule for rule in RULES if not rule.fixed),
    key=lambda rule: rule.title,
)


class RulePicker:
    def __init__(self, draft: Draft, objectives: ObjectivesPanel) -> None:
        self.draft, self._objectives = draft, objectives
        self.query, self._page = "", "rules"

    def draw(self, ui: Ui, room: Rect) -> None:
        self._page = ui.choice(top_row(room, ROW, 6), _PAGES, self._page)
        with ui.scroll(room, self._page) as column:
            (self._rules if self._page == "rules" else self._objectives.draw)(ui, column)

    def _rules(self, ui: Ui, column: Rect) -> None:
        self._sequence(ui, column)
        cut_top(column, 4)
        spot = cut_top(column, 30, 2)
        self.query = ui.field(spot, "Find a rule", self.query, placeholder="Find a rule")
        wanted = self.query.strip().casefold()
        found = [rule for rule in _SWITCHES if wanted in f"{rule.title} {rule.id}".casefold()]
        for title, optional in (("Optional rules", True), ("Standard rules", False)):
            if rules := [rule for rule in found if rule.optional == optional]:
                section(ui, column, title)
            for rule in rules:
                self._switch(ui, cut_top(column, ROW), rule)
        if not found:
            words = "No rule that can be switched has that name. The basic ones always apply."
            ui.flow(column, words, 14, theme.DIM)

    def _sequence(self, ui: Ui, column: Rect) -> None:
        draft = self.draft
        house = draft.scenario.rules
        sides = {key: f"{name} has it" for key, name in side_names(draft.scenario).items()}
        surprises = {"none": "None", "roll": "Roll for it"} | sides
        sequence = dropdown(ui, column, "Sequence", house.sequence, _SEQUENCES)
        surprise = dropdown(ui, column, "Surprise", house.surprise, surprises)
        spot, shown = labelled(ui, column, "Draw after"), counted(house.rounds, "round")
        rounds = ui.stepper(spot, "Rounds", house.rounds, 1, limits.ROUNDS, shown=shown)
        if (sequence, surprise, rounds) != (house.sequence, house.surprise, house.rounds):
            draft.house_rule(sequence=sequence, surprise=surprise, rounds=rounds)
        changes = len(house.on) + len(house.off)
        label = f"Reset {counted(changes, 'changed rule')}" if changes else "Reset rules"
        why = None if changes else "The rules are as written."
        if ui.button(cut_top(column, ROW, 2), label, disabled=why, size=13, face="bold"):
            draft.house_rule(on=(), off=())

    def _switch(self, ui: Ui, row: Rect, rule: Rule) -> None:
        on = self.draft.view.uses(rule.id)
        link = cut_right(row, 22, 2)
        tip = page(rule.id).summary if row.collidepoint(ui.mouse) else ""
        if ui.toggle(row, rule.title, on, tip=tip) != on:
            self.draft.house_rule(**_switched(self.draft.scenario.rules, rule, not on))
        pointer = ui.clickable(link, f"Read: {rule.title}", tip="Opens its page in the rulebook.")
        picture = icon("rules", ui.pixels(18))
        ui.image(inset(link, 1), picture, alpha=255 if pointer.hovered else 130)
        open_rule(ui, rule.id if pointer.clicked else None)


def _switched(house: HouseRules, rule: Rule, on: bool) -> dict[str, tuple[str, ...]]:
    lists = {key: tuple(r for r in getattr(house, key) if r != rule.id) for key in ("on", "off")}
    if on == rule.optional:
        lists["on" if on else "off"] += (rule.id,)
    return lists
