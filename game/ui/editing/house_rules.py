"""The form in which the sequence, surprise, the round limit and house rules are chosen."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.core.rule import Rule
from game.core.scenario import HouseRules, Scenario
from game.files.parsing import limits
from game.rules.book import RULES, book_for
from game.teaching.rulebook import page
from game.teaching.wording import counted
from game.ui.art import icon
from game.ui.editing.forms import ROW, dropdown, labelled, section
from game.ui.panels.links import open_rule
from game.ui.toolkit import Ui, cut_bottom, cut_right, cut_top, inset, theme

SEQUENCES = {"phases": "Six phases", "sides": "Side initiative"}
_SWITCHES = sorted(
    (rule for rule in RULES if not rule.fixed),
    key=lambda rule: rule.title,
)


class HouseRulesForm:
    def __init__(self) -> None:
        self.query = ""

    def draw(self, ui: Ui, room: Rect, scenario: Scenario, usual: HouseRules) -> HouseRules:
        """Returns the rules as they now stand. Reset puts the switches back to `usual`."""
        with ui.scroll(room, "rules") as column:
            house = _sequence(ui, column, scenario, usual)
            cut_top(column, 4)
            spot = cut_top(column, 30, 2)
            self.query = ui.field(spot, "Find a rule", self.query, placeholder="Find a rule")
            wanted = self.query.strip().casefold()
            found = [rule for rule in _SWITCHES if wanted in f"{rule.title} {rule.id}".casefold()]
            for title, optional in (("Optional rules", True), ("Standard rules", False)):
                if rules := [rule for rule in found if rule.optional == optional]:
                    section(ui, column, title)
                for rule in rules:
                    house = _switch(ui, cut_top(column, ROW), house, rule)
            if not found:
                words = "No rule that can be switched has that name. The basic ones always apply."
                ui.flow(column, words, 14, theme.DIM)
        return house


class HouseRulesDialog:
    """The form for one battle, whose file is left as it is. `then` gets the rules chosen."""

    def __init__(
        self, scenario: Scenario, usual: HouseRules, then: Callable[[HouseRules], object]
    ) -> None:
        self._scenario, self._usual, self._then = scenario, usual, then
        self._form = HouseRulesForm()

    def frame(self, ui: Ui) -> None:
        body = ui.modal("Rules for this battle", 420, 620)
        foot = cut_bottom(body, 38, 10)
        house = self._form.draw(ui, body, self._scenario, self._usual)
        self._scenario = replace(self._scenario, rules=house)
        if ui.button(cut_right(foot, 150, 10), "Use these", primary=True, key="enter"):
            ui.close(self)
            self._then(house)
        elif ui.button(cut_right(foot, 110), "Cancel") or ui.back():
            ui.close(self)


def _sequence(ui: Ui, column: Rect, scenario: Scenario, usual: HouseRules) -> HouseRules:
    house = scenario.rules
    sides = {key: f"{name} has it" for key, name in scenario.side_titles.items()}
    surprises = {"none": "None", "roll": "Roll for it"} | sides
    sequence = dropdown(ui, column, "Sequence", house.sequence, SEQUENCES)
    surprise = dropdown(ui, column, "Surprise", house.surprise, surprises)
    spot, shown = labelled(ui, column, "Draw after"), counted(house.rounds, "round")
    rounds = ui.stepper(spot, "Rounds", house.rounds, 1, limits.ROUNDS, shown=shown)
    house = replace(house, sequence=sequence, surprise=surprise, rounds=rounds)
    changes = len({*house.on, *house.off} ^ {*usual.on, *usual.off})
    label = f"Reset {counted(changes, 'changed rule')}" if changes else "Reset rules"
    why = None if changes else "No rule has been changed."
    reset = ui.button(cut_top(column, ROW, 2), label, disabled=why, size=13, face="bold")
    return replace(house, on=usual.on, off=usual.off) if reset else house


def _switch(ui: Ui, row: Rect, house: HouseRules, rule: Rule) -> HouseRules:
    on, link = rule.id in book_for(house).ids, cut_right(row, 22, 2)
    tip = page(rule.id).summary if row.collidepoint(ui.mouse) else ""
    switched = ui.toggle(row, rule.title, on, tip=tip) != on
    pointer = ui.clickable(link, f"Read: {rule.title}", tip="Opens its page in the rulebook.")
    ui.image(inset(link, 1), icon("rules", ui.pixels(18)), alpha=255 if pointer.hovered else 130)
    open_rule(ui, rule.id if pointer.clicked else None)
    if not switched:
        return house
    lists = {key: tuple(r for r in getattr(house, key) if r != rule.id) for key in ("on", "off")}
    if on != rule.optional:
        lists["off" if on else "on"] += (rule.id,)
    return replace(house, **lists)
