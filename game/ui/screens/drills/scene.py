"""The map of the rules, marked with what a learner knows, and the ways into the drills."""

from pygame import Rect

from game.files.profiles import current_profile
from game.teaching.drills.maker import TEST_LENGTH, drilled_rules
from game.teaching.drills.record import KNOWN, PASS_MARK, Grasp, Learner
from game.teaching.rulebook import CHAPTERS, page
from game.teaching.wording import TITLES, counted
from game.ui.screens.drills.practice import PracticeScene, today
from game.ui.screens.drills.referee_test import RefereeTestScene
from game.ui.toolkit import Scene, Span, Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.toolkit.skins import Mark

# A shape as well as a colour.
_LOOKS: dict[Grasp, tuple[str, Mark, str]] = {
    "known": ("Known", "tick", theme.GOOD),
    "learning": ("Being learned", "diamond", theme.GOLD),
    "missed": ("Missed", "cross", theme.BAD),
    "new": ("Not yet asked", "minus", theme.FAINT),
}
_CHIP, _GAP = 26, 4
_ABOUT = (
    "The game makes up a position and asks about it. Rules stack as you get them right, and what"
    " you miss comes back."
)


class DrillsScene(Scene):
    def __init__(self) -> None:
        self.learner = Learner(current_profile())

    def frame(self, ui: Ui) -> None:
        room = ui.page("Drills", f"What {self.learner.name} knows", width=1240)
        self._ways_in(ui, ui.panel(cut_right(room, 290, 12), theme.GILDED, pad=16))
        body = ui.panel(room, theme.PLAIN, pad=12)
        self._legend(ui, cut_bottom(body, 20, 6))
        with ui.scroll(body, "map") as column:
            for chapter, title in CHAPTERS.items():
                if rules := [rule for rule, each in drilled_rules().items() if each == chapter]:
                    self._chapter(ui, column, title, rules)

    def _chapter(self, ui: Ui, column: Rect, title: str, rules: list[str]) -> None:
        line = cut_top(column, _CHIP, _GAP)
        margin = max(ui.text_width(each, 14, "bold") for each in CHAPTERS.values())
        ui.text(cut_left(line, margin, 10), title, 14, theme.GOLD, "bold")
        for rule in rules:
            wide = ui.text_width(TITLES[rule], 14) + 36
            if wide > line.w:
                line = cut_top(column, _CHIP, _GAP)
                cut_left(line, margin, 10)
            self._chip(ui, cut_left(line, wide, _GAP), rule)
        cut_top(column, 3)

    def _chip(self, ui: Ui, spot: Rect, rule: str) -> None:
        kept = self.learner.record.of(rule)
        words, mark, colour = _LOOKS[kept.grasp]
        score = f": {kept.right} right of {kept.asked}" if kept.asked else ""
        tip = [Span(f"{words}{score}.\n", colour, bold=True), Span(page(rule).summary)]
        pointer = ui.clickable(
            spot, f"rule: {rule}", tip=[*tip, Span("\nClick to drill it.", theme.DIM)]
        )
        ui.box(spot, theme.WELL_LIT if pointer.hovered else theme.WELL)
        ui.fill(inset(spot, 2), colour, 36 * bool(kept.asked))
        room = inset(spot, 7, 0)
        ui.mark(cut_left(room, 14, 5), mark, colour, 12)
        ui.text(room, TITLES[rule], 14, theme.TEXT if kept.asked else theme.DIM)
        if pointer.clicked:
            self.app.push(PracticeScene(self.learner, rule))

    def _legend(self, ui: Ui, room: Rect) -> None:
        for grasp, (words, mark, colour) in _LOOKS.items():
            ui.mark(cut_left(room, 14, 4), mark, colour, 12)
            label = f"{words}: {len(self.learner.record.having(grasp, drilled_rules()))}"
            ui.text(cut_left(room, ui.text_width(label, 13), 18), label, 13, theme.DIM)
        ui.text(room, "Click a rule to drill it.", 13, theme.DIM, "italic", "right")

    def _ways_in(self, ui: Ui, room: Rect) -> None:
        record, rules = self.learner.record, drilled_rules()
        known = len(record.having("known", rules))
        ui.heading(cut_top(room, 34, 6), "Practice")
        ui.flow(room, _ABOUT, 14)
        bar = cut_top(room, 22, 8)
        ui.bar(bar, known / len(rules), f"{known} of {len(rules)} rules known", theme.GOOD)
        ui.tooltip(bar, f"A rule is known after {KNOWN} right answers running, spaced apart.")
        if due := sum(record.is_due(rule, today()) for rule in rules):
            ui.flow(room, f"Due to come back: {counted(due, 'rule')}.", 14, theme.GOLD)
        if ui.button(cut_top(room, 46, 24), "Drill", primary=True, key="enter"):
            self.app.push(PracticeScene(self.learner))
        ui.heading(cut_top(room, 34, 6), "Ready to referee?")
        about = (
            f"{TEST_LENGTH} questions from every chapter, marked at the end. {PASS_MARK} is a pass."
        )
        ui.flow(room, about, 14)
        if record.tests:
            colour = theme.GOOD if record.tests[-1] >= PASS_MARK else theme.GOLD
            ui.flow(room, f"Last score {record.tests[-1]}, best {max(record.tests)}.", 14, colour)
        if ui.button(cut_top(room, 40, 10), "Take the test", key="t"):
            self.app.push(RefereeTestScene(self.learner))
        ui.paragraph(room, self.learner.notice, 13, theme.BAD)
