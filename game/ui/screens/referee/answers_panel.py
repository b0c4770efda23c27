"""The panel of answers: the forecast against a target, and the order of blows."""

from pygame import Rect

from game.core.commands import Preview, Refusal
from game.files.paths import asset
from game.systems.odds import How
from game.teaching.wording import percent
from game.ui.editing import forms
from game.ui.editing.figure_editor import why_not
from game.ui.panels.card import Card
from game.ui.panels.forecast import preview_rows, refusal_rows
from game.ui.panels.links import livery_of, open_rule
from game.ui.panels.sheet import draw_sheet, sheet_height
from game.ui.screens.referee.answers import Answers
from game.ui.toolkit import Span, Ui, cut_left, cut_right, cut_top, inset, theme

_HOWS: tuple[How, ...] = ("melee", "missile", "charge")
_IFS = {"parrying": "If it parries", "prone": "If it is prone"}
_STRIKER, _DUEL = 38, 66
_LEAST_ORDER = 26 + _STRIKER
_HELP = asset("words/screens.toml", list[str], "referee_help")


def chance_text(answer: Preview | Refusal) -> str:
    rolled = isinstance(answer, Preview) and answer.forecasts
    return percent(rolled[0].chance) if rolled else ""


class AnswersPanel:
    def __init__(self) -> None:
        self.how: How | None = None  # None: whichever can be done
        self._supposed: set[str] = set()  # of the target
        self.lit = 0  # the striker whose line is under the mouse

    def asked(self, answers: Answers, attacker: int, target: int) -> tuple[How, Preview | Refusal]:
        """The kind of attack shown, and its odds: the chosen, or else the likeliest legal one."""
        suits: dict[str, How] = {"missile": "missile", "movement": "charge"}
        hows = (self.how,) if self.how else (suits.get(answers.view.phase, "melee"), *_HOWS)
        found = [(how, self._odds(answers, attacker, target, how)) for how in hows]
        return next((pair for pair in found if isinstance(pair[1], Preview)), found[0])

    def _odds(self, answers: Answers, attacker: int, target: int, how: How) -> Preview | Refusal:
        unit = answers.view.scenario.units[target - 1]
        states = {state for state in self._supposed if not why_not(unit, state, answers.view)}
        return answers.odds(attacker, target, how, frozenset(states))

    def draw(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> int:
        """Returns the figure that is to be asked about next, if one was chosen."""
        chosen = self.lit = 0
        room.w -= 6
        if attacker and target:
            chosen = self._pair(ui, cut_top(room, 30, 6), answers, attacker, target)
            self._question(ui, room, answers, attacker, target)
            self._forecast(ui, room, answers, attacker, target)
            self._duel(ui, cut_top(room, _DUEL, 6), answers, attacker, target)
        elif attacker:
            self._sheet(ui, room, answers, attacker)
        else:
            ui.heading(cut_top(room, 36, 10), "Ask the rules")
            for words in _HELP:
                ui.flow(room, words, 15, gap=12)
        room.w += 6
        # Under a long forecast the numbers on the board have to do.
        striker = self._order(ui, room, answers) if room.h >= _LEAST_ORDER else 0
        return striker or chosen

    def _pair(self, ui: Ui, row: Rect, answers: Answers, attacker: int, target: int) -> int:
        view, tip = answers.view, "Asks the same the other way round."
        swap = ui.button(cut_right(row, 52, 4), "Swap", key="x", tip=tip, size=13, face="bold")
        forms.face(ui, cut_left(row, 30, 6), answers.figure(attacker), view)
        ui.text(cut_top(row, 16), view.name(attacker), 14, _colour(answers, attacker), "bold")
        cut_left(row, ui.text(row, "against", 13, theme.DIM).w, 4)
        ui.text(row, view.name(target), 13, _colour(answers, target), "bold")
        return target if swap else 0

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
        spare = room.h - ui.measure(words, room.w, 14) - 16 - _LEAST_ORDER - _STRIKER
        card.draw(ui, cut_top(room, min(card.height, spare), 8))
        ui.flow(room, words, 14, gap=8)

    def _question(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> None:
        shown, _ = self.asked(answers, attacker, target)
        for how, spot in zip(_HOWS, forms.cells(room, len(_HOWS), 3), strict=True):
            label = f"{how.title()} {chance_text(self._odds(answers, attacker, target, how))}"
            name, label = f"Ask: {how}", label.strip()
            if ui.button(spot, label, name=name, selected=how == shown, size=13, face="bold"):
                self.how = how
        unit = answers.view.scenario.units[target - 1]
        for (state, label), spot in zip(_IFS.items(), forms.cells(room, 2, 2, 24), strict=True):
            now = getattr(unit, state)
            why = f"It is {state} now." if now else why_not(unit, state, answers.view)
            on = now or (state in self._supposed and not why)
            if forms.chip(ui, spot, label, on, why=why) != on:
                self._supposed ^= {state}

    def _forecast(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> None:
        shown, answer = self.asked(answers, attacker, target)
        if isinstance(answer, Refusal):
            rows = refusal_rows(f"{shown.title()}: {answers.view.name(target)}", answer)
        else:
            rows = preview_rows(answer, answers.view)
        tall = min(room.h - _DUEL - 6, sheet_height(ui, rows, room.w))
        draw_sheet(ui, cut_top(room, tall, 6), rows)

    def _duel(self, ui: Ui, room: Rect, answers: Answers, attacker: int, target: int) -> None:
        ui.subheading(cut_top(room, 24, 2), "Who strikes first in melee", 14, theme.GOLD)
        if answers.view.scenario.rules.sequence == "sides":
            ui.paragraph(room, "Whichever side wins the initiative.", 14, theme.DIM)
            return
        for label, engaged in (("First round", False), ("Later", True)):
            row, order = cut_top(room, 20), answers.duel(attacker, target, engaged)
            lines = [f"{each.figure.name}, {each.rating}. {each.why}." for each in order]
            ui.tooltip(row, "\n".join(["Face to face, both on their feet and striking:", *lines]))
            ui.text(cut_left(row, 70, 4), label, 13, theme.DIM)
            if not order:
                ui.text(row, "Neither can strike", 14, theme.DIM)
                continue
            first, *others = order
            ratings = " to ".join([first.rating, *(each.rating.split()[1] for each in others)])
            ui.text(cut_right(row, ui.text_width(ratings, 13) + 2, 4), ratings, 13, theme.GOLD)
            ui.text(row, first.figure.name, 14, _colour(answers, first.figure.id), "bold")

    def _order(self, ui: Ui, room: Rect, answers: Answers) -> int:
        view, head = answers.view, cut_top(room, 24, 2)
        by_sides = view.scenario.rules.sequence == "sides"
        if ui.link(cut_right(head, 36, 4), "rule", 13):
            open_rule(ui, "side-initiative" if by_sides else "strike-order")
        ui.subheading(head, "Strike order", 14, theme.GOLD)
        if not answers.order:
            words = "Nobody has a foe within reach or a lunge. Drag two together."
            words = "Under side initiative a side strikes in any order." if by_sides else words
            ui.flow(room, words, 14, theme.DIM)
        clicked = 0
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


def _colour(answers: Answers, entity: int) -> theme.Colour:
    return livery_of(answers.view.scenario, answers.figure(entity).side).text
