"""The panel of answers: the forecast against a target, and the order of blows."""

from pygame import Rect

from game.core.commands import Preview, Refusal
from game.systems.odds import How
from game.teaching.wording import percent
from game.ui.battle.card import Card
from game.ui.battle.forecast import preview_rows, refusal_rows
from game.ui.battle.links import open_rule
from game.ui.battle.sheet import draw_sheet, sheet_height
from game.ui.editing import forms
from game.ui.kit import Span, Ui, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.referee.answers import Answers

_HOWS: tuple[How, ...] = ("melee", "missile", "charge")
_STRIKER = 38
_HELP = (
    "Click a figure to see its reach, its move, its charge and its shots.",
    "Then point at a foe for the odds, with every modifier. Click the foe to keep them in view.",
    "Drag anybody, change a kit or switch a rule off, and watch the answers change.",
)


def chance_text(answer: Preview | Refusal) -> str:
    if isinstance(answer, Refusal) or not answer.forecasts:
        return "no"
    return percent(answer.forecasts[0].chance)


class Verdicts:
    def __init__(self) -> None:
        self.how: How | None = None  # None: whichever can be done
        self.parried = False
        self.lit = 0  # the striker whose line is under the mouse

    def asked(self, answers: Answers, attacker: int, target: int) -> tuple[How, Preview | Refusal]:
        """Until one is chosen, the attack that suits the phase or, failing that, any legal one."""
        suits: dict[str, How] = {"missile": "missile", "movement": "charge"}
        hows = (self.how,) if self.how else (suits.get(answers.view.phase, "melee"), *_HOWS)
        found = [(how, answers.odds(attacker, target, how, self.parried)) for how in hows]
        return next((pair for pair in found if isinstance(pair[1], Preview)), found[0])

    def draw(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> int:
        """Gives the striker that was clicked."""
        lines = min(len(answers.order), max(3, (room.h - 430) // _STRIKER))
        order = cut_bottom(room, 26 + (lines * _STRIKER or 58), 4)
        room.w -= 6
        if attacker and target:
            self._forecast(ui, room, answers, attacker, target)
        elif attacker:
            self._sheet(ui, room, answers, attacker)
        else:
            ui.heading(cut_top(room, 36, 10), "Ask the rules")
            for words in _HELP:
                ui.flow(room, words, 15, gap=12)
        return self._order(ui, order, answers)

    def _sheet(self, ui: Ui, room: Rect, answers: Answers, entity: int) -> None:
        view = answers.view
        when = "In its side's go" if view.phase == "action" else f"In the {view.phase} phase"
        options = ", ".join(answers.options(entity)).lower() or "nothing"
        words = [
            Span(f"{when}: ", theme.GOLD, bold=True),
            Span(f"{options}.\n"),
            Span("Point at a foe for the odds.", theme.DIM),
        ]
        card = Card(answers.figure(entity), view)
        tall = min(card.height, room.h - ui.measure(words, room.w, 14) - 8)
        card.draw(ui, cut_top(room, tall, 8))
        ui.paragraph(room, words, 14)

    def _forecast(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> None:
        view = answers.view
        shown, answer = self.asked(answers, attacker, target)
        for how, spot in zip(_HOWS, columns(cut_top(room, 30, 4), 3, 4), strict=True):
            label = (
                f"{how.title()} {chance_text(answers.odds(attacker, target, how, self.parried))}"
            )
            name, label = f"Ask: {how}", label.removesuffix(" no")
            if ui.button(spot, label, name=name, selected=how == shown, size=13, face="bold"):
                self.how = how
        why = None if view.uses("parry") else "The parry rule is off."
        if answers.figure(target).parrying:
            ui.toggle(cut_top(room, 26, 4), "If it parries", True, disabled="It is parrying now.")
        else:
            self.parried = ui.toggle(
                cut_top(room, 26, 4), "If it parries", self.parried and not why, disabled=why
            )
        if isinstance(answer, Refusal):
            rows = refusal_rows(f"{shown.title()}: {view.name(target)}", answer)
        else:
            rows = preview_rows(answer, view)
        draw_sheet(ui, cut_top(room, sheet_height(ui, rows, room.w)), rows)

    def _order(self, ui: Ui, room: Rect, answers: Answers) -> int:
        view, head = answers.view, cut_top(room, 24, 2)
        by_sides = view.scenario.rules.sequence == "sides"
        if ui.link(cut_right(head, 36, 4), "rule", 13):
            open_rule(ui, "side-initiative" if by_sides else "strike-order")
        ui.subheading(head, "Strike order", 14, theme.GOLD)
        if not answers.order:
            words = "Nobody has a foe within reach or a lunge. Drag two together."
            words = "Under side initiative a side strikes in any order." if by_sides else words
            ui.paragraph(inset(room, 0, 2), words, 14, theme.DIM)
        clicked = self.lit = 0
        for index, row in ui.listing(room, "strike order", [_STRIKER] * len(answers.order)):
            figure, rating, why = answers.order[index]
            pointer = ui.row(row, f"Striker: {figure.name}")
            self.lit = figure.id if pointer.hovered else self.lit
            clicked = figure.id if pointer.clicked else clicked
            ui.text(cut_left(row, 20, 2), str(index + 1), 16, theme.GOLD, "bold", "centre")
            forms.face(ui, inset(cut_left(row, 32, 5), 0, 3), figure, view)
            top = cut_top(row, 21)
            ui.text(cut_right(top, 50), rating, 14, theme.GOLD, "bold", "right")
            ui.text(top, figure.name, 14, theme.TEXT, "bold")
            ui.text(cut_top(row, 14), why, 12, theme.DIM)
        return clicked
