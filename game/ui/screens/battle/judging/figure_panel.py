"""The panel in which the judge corrects one figure."""

import re
from collections.abc import Callable

from pygame import Rect

from game.core import corrections as k
from game.core.dice import MOST_PLUS
from game.core.figure import Figure
from game.rules.judging import modifiers
from game.rules.judging.conditions import names_of
from game.systems.view import View
from game.teaching.wording import signed
from game.ui.editing import forms
from game.ui.editing.conditions import conditions_list
from game.ui.editing.forms import ROW
from game.ui.panels.links import livery_of
from game.ui.toolkit import Ui, cut_left, cut_right, cut_top, theme

_ROLLS = {purpose: words.capitalize() for purpose, words in modifiers.ROLLS.items()}
_TYPED = re.compile(r" *(?:([0-9]{0,4}) *([-−+]))? *([0-9]{1,4}) *")  # 7, -3 or 12-3


class FigurePanel:
    def __init__(self, correct: Callable[[Ui, k.Correction], None]) -> None:
        self._correct = correct
        self._typed = ""
        self._typed_for = 0, 0  # the figure, and the hit points that it had then
        self._purpose: k.Purpose = "hit"
        self._value = 2

    def draw(self, ui: Ui, room: Rect, figure: Figure, view: View) -> None:
        with ui.scroll(room, "corrections") as column:
            self._name(ui, cut_top(column, 40, 2), figure, view)
            forms.section(ui, column, "Hit points")
            self._health(ui, column, figure)
            forms.section(ui, column, "Conditions")
            if change := conditions_list(ui, column, figure, view, names_of(figure)):
                self._correct(ui, k.SetCondition(figure.id, *change))
            forms.section(ui, column, "For one roll")
            self._modifiers(ui, column, figure)

    def _name(self, ui: Ui, row: Rect, figure: Figure, view: View) -> None:
        spot, tip = cut_right(row, 70, 4).inflate(0, -12), "Takes it off the field."
        if ui.button(spot, "Remove", key="delete", tip=tip, size=13, face="bold"):
            self._correct(ui, k.RemoveFigure(figure.id))
        forms.face(ui, cut_left(row, 40, 8), figure, view)
        ui.text(
            cut_top(row, 22), figure.name, 16, livery_of(view.scenario, figure.side).text, "bold"
        )
        words = f"{forms.rank_of(figure, view)}, {forms.armour_of(figure, view)}"
        ui.text(row, words, 13, theme.DIM)

    def _health(self, ui: Ui, column: Rect, figure: Figure) -> None:
        now, most = figure.health.hp, figure.health.most
        if self._typed_for != (figure.id, now):
            self._typed, self._typed_for = str(now), (figure.id, now)
        row, hp = cut_top(column, ROW, 2), self._meant(now)
        done = cut_right(row, 70, 6)
        ui.text(cut_right(row, 52, 4), f" of {most}", 14, theme.DIM)
        less = ui.button(cut_left(row, ROW, 2), "", name="Hit points −", icon="minus")
        more = ui.button(cut_right(row, ROW, 2), "", name="Hit points +", icon="plus")
        if less or more:
            self._typed = str(max((now if hp is None else hp) + more - less, 0))
        self._typed = ui.field(row, "Hit points", self._typed, limit=9)
        why = "Type a number." if hp is None else "That is what it has." if hp == now else None
        pressed = ui.button(done, "Set", primary=not why, key="enter", disabled=why, size=13)
        if pressed and hp is not None:
            ui.focus = None
            self._correct(ui, k.SetHealth(figure.id, hp, hp * (hp > most)))
        ui.text(cut_top(column, 18), "Type 7 to set it, or −3 or +2 to change it.", 13, theme.DIM)

    def _meant(self, now: int) -> int | None:
        if not (found := _TYPED.fullmatch(self._typed)):
            return None
        start, sign, number = int(found[1] or now), found[2], int(found[3])
        meant = {None: number, "+": start + number}.get(sign, start - number)
        return min(max(meant, 0), MOST_PLUS)

    def _modifiers(self, ui: Ui, column: Rect, figure: Figure) -> None:
        for purpose, value in modifiers.modifiers_of(figure).items():
            row, name = cut_top(column, 24, 2), f"Take back: {purpose}"
            if ui.button(cut_right(row, 28, 4), "", name=name, icon="minus", tip="Takes it back."):
                self._correct(ui, k.ModifyRoll(figure.id, purpose, 0))
            ui.text(row, f"{signed(value)} on its next {modifiers.ROLLS[purpose]}", 14)
        self._purpose = ui.dropdown(cut_top(column, ROW, 4), "Roll", _ROLLS, self._purpose)
        row, most = cut_top(column, ROW, 4), modifiers.MOST
        why = None if self._value else "A modifier of 0 changes nothing."
        if ui.button(cut_right(row, 70, 6), "Give", disabled=why, size=13, face="bold"):
            self._correct(ui, k.ModifyRoll(figure.id, self._purpose, self._value))
        self._value = ui.stepper(
            row, "Modifier", self._value, -most, most, shown=signed(self._value)
        )
