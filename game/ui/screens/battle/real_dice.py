"""Asks for a roll made at the players' own table."""

import itertools
from collections.abc import Callable

from pygame import Rect

from game.core.commands import Command
from game.core.dice import Dice, RollWanted
from game.core.events import AttackRolled
from game.core.facts import listed
from game.rules.rolls.checks import AbilityCheck, Check, Save, SkillRoll
from game.systems.battle import Battle
from game.systems.view import View
from game.teaching.narration import chronicle
from game.ui.panels.log import spans_of
from game.ui.toolkit import Ui, columns, cut_bottom, cut_right, cut_top, theme

_PURPOSES = {
    "hit": "to hit",
    "damage": "for damage",
    "morale": "for morale",
    "healing": "for healing",
    "turning": "to turn the undead",
    "count": "for how many are affected",
    "decoy": "for whether a decoy is hit",
    "stray": "for which friend is hit",
}
_HAZARDS = {"weapon": "a weapon", "spell": "a spell", "device": "a device", "fall": "a fall"}
_ASKED = itertools.count()
_MOST_ACROSS = 12
_MOST_BUTTONS = 20


def _ranks(dice: Dice) -> int:
    totals = dice.number * (dice.sides - 1) + 1
    return -(-totals // _MOST_ACROSS) if totals <= _MOST_BUTTONS else 0


class TotalPad:
    """A button for each total that the dice can show, if those are few, and a field."""

    def __init__(self, dice: Dice) -> None:
        self.dice, self._typed = dice, ""
        self._field = f"Total {next(_ASKED)}"  # a new field takes the keyboard afresh

    @staticmethod
    def height(dice: Dice) -> int:
        return 42 * _ranks(dice) + 44

    def draw(self, ui: Ui, body: Rect, enter: Rect) -> int | None:
        """Returns a total that has been given. `enter` is the place of that button."""
        totals, given = range(self.dice.number, self.dice.number * self.dice.sides + 1), None
        for rank in range(ranks := _ranks(self.dice)):
            across = -(-len(totals) // ranks)
            spots = columns(cut_top(body, 36, 6), across, 6)
            for total, spot in zip(totals[rank * across :], spots, strict=False):
                given = total if ui.button(spot, str(total), face="bold", size=16) else given
        span, row = f"{totals[0]} to {totals[-1]}", cut_bottom(body, 36)
        spot = cut_right(row, enter.w, 10)
        self._typed = ui.field(
            spot, self._field, self._typed, placeholder=span, limit=6, focus=True
        )
        ui.text(row, "What the dice show, before anything is added:", 15, theme.DIM, align="right")
        total = int(self._typed) if self._typed.strip().isdecimal() else 0
        why = None if total in totals else f"{self.dice} shows {span}."
        return (
            total if ui.button(enter, "Enter", primary=True, key="enter", disabled=why) else given
        )


class DiceDialog:
    """`then` takes the total, or None for the game to roll. `rest` leaves it what follows too."""

    def __init__(
        self,
        wanted: RollWanted,
        battle: Battle,
        command: Command,
        view: View,
        then: Callable[[int | None], None],
        rest: Callable[[], None],
        cancel: Callable[[], None],
        judge: Callable[[], None] | None = None,
    ) -> None:
        self._judge = judge
        self.dice, self.then, self.cancel, self.rest = wanted.wanted, then, cancel, rest
        self._pad = TotalPad(self.dice)
        who = f"{view.name(wanted.roller)} rolls" if wanted.roller else "Roll"
        check = wanted.check
        need = _need(check) if isinstance(check, Check) else _aim(wanted, battle, command, view)
        self.request = f"{who} {self.dice} {_purpose(wanted)}.{need}"
        lines = [line for line in chronicle(battle.world.events, view) if not line.heading]
        self.so_far = [spans_of(line.headline, view) for line in lines[-2:]]

    def frame(self, ui: Ui) -> None:
        tall = 116 + 22 * len(self.so_far) + TotalPad.height(self.dice)
        body = ui.modal(f"Roll {self.dice}", 700 if self._judge else 600, tall)
        for line in self.so_far:
            ui.paragraph(cut_top(body, 22), line, 14, align="centre")
        ui.paragraph(cut_top(body, 48, 4), self.request, 17, theme.GOLD, "bold", "centre")
        cancel, *judge, rest, roll, enter = columns(
            cut_bottom(body, 38, 12), 5 if self._judge else 4, 8
        )
        tip = "Takes out the judge's hand. Nothing of this command is kept."
        if self._judge and ui.button(judge[0], "Judge", key="ctrl+j", tip=tip):
            ui.close(self)
            self._judge()
        if (total := self._pad.draw(ui, body, enter)) is not None:
            self._close(ui, total)
        elif ui.button(roll, "Roll for me", key="ctrl+r"):
            self._close(ui, None)
        elif ui.button(rest, "Roll the rest", tip="The game rolls until the next choice."):
            ui.close(self)
            self.rest()
        elif ui.button(cancel, "Cancel", tip="Nothing of this command is kept.") or ui.back():
            ui.close(self)
            self.cancel()

    def _close(self, ui: Ui, total: int | None) -> None:
        ui.close(self)
        self.then(total)


def _purpose(wanted: RollWanted) -> str:
    match wanted.check:
        case Check(test=Save(hazards=hazards)):
            return f"to save against {listed([_HAZARDS.get(each, each) for each in hazards])}"
        case Check(test=AbilityCheck() as test):
            return f"for the {test.text}"
        case Check(test=SkillRoll() as test):
            return f"for the {test.text.lower()} skill"
    return _PURPOSES.get(wanted.purpose, f"for {wanted.purpose.replace('_', ' ')}")


def _need(check: Check) -> str:
    if check.chance in (0, 1):
        return " It cannot fail." if check.chance else " It cannot pass."
    return f" It needs {check.need} or {'less' if check.under else 'more'}."


def _aim(wanted: RollWanted, battle: Battle, command: Command, view: View) -> str:
    """Why, at whom and needing what, if the command or the decision foresees this blow."""
    decision = battle.decision
    earlier = any(isinstance(event, AttackRolled) for event in battle.world.events)
    if wanted.purpose != "hit" or earlier or not decision:
        return ""
    preview = decision.preview(command)
    blows = [(f" {risk.text.rstrip('.')}.", risk.forecast) for risk in preview.risks]
    for why, forecast in (*(("", f) for f in (*preview.forecasts, decision.threat)), *blows):
        if forecast and forecast.attacker == wanted.roller and view.figure(forecast.target):
            need = f"It needs {max(forecast.need, 1)}." if forecast.chance else "It cannot hit."
            return f"{why} The target is {view.name(forecast.target)}. {need}"
    return ""
