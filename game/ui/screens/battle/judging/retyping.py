"""The dialog in which the judge gives a die another total."""

from game.core.commands import Refused
from game.core.dice import Rolled
from game.systems.retyping import LastDice, last_dice, retyping
from game.teaching.judging import roll_named
from game.teaching.wording import counted
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.real_dice import TotalPad
from game.ui.toolkit import Ui, cut_bottom, cut_right, cut_top, inset, theme

_ROW, _MOST_ROWS = 28, 5


def retype_a_die(ui: Ui, flow: Flow) -> None:
    try:
        last = last_dice(flow.battle)
    except Refused as refused:
        ui.refuse(refused.refusal.reason)
        return
    if last:
        ui.open(RetypeDialog(flow, last))
    else:
        ui.refuse("No die has been rolled yet.")


class RetypeDialog:
    def __init__(self, flow: Flow, last: LastDice) -> None:
        self._flow, self._last, self._index = flow, last, len(last.dice) - 1
        self._pad = TotalPad(last.dice[-1].dice)
        later = flow.battle.history[last.place + 1 :]
        self._taken_back = sum(played.command.action != "pass" for played in later)
        self._opened = False

    def frame(self, ui: Ui) -> None:
        dice = self._last.dice
        tall = _ROW * min(len(dice), _MOST_ROWS)
        # Of one height whichever die is chosen, so that nothing moves under the mouse.
        body = ui.modal(
            "Retype a die", 600, tall + max(TotalPad.height(d.dice) for d in dice) + 104
        )
        foot = cut_bottom(body, 38, 8)
        if not self._opened:
            self._opened = True
            ui.scroll_to("dice", _ROW * len(dice))
        for index, row in ui.listing(cut_top(body, tall, 8), "dice", [_ROW] * len(dice)):
            if ui.row(row, f"Die {index + 1}", selected=index == self._index).clicked:
                self._index, self._pad = index, TotalPad(dice[index].dice)
            row = inset(row, 10, 0)
            ui.text(cut_right(row, 60), str(dice[index].total), 17, theme.GOLD, "bold", "right")
            ui.text(row, self._words(dice[index]))
        words = "The command is played again with the new total."
        if self._taken_back:
            words += f" That takes back {counted(self._taken_back, 'later command')}."
        ui.paragraph(cut_top(body, 40, 4), words, 15, theme.GOLD if self._taken_back else theme.DIM)
        total = self._pad.draw(ui, body, cut_right(foot, 140, 10))
        if total is not None:
            ui.close(self)
            self._flow.retype(ui, retyping(self._flow.battle, self._last, self._index, total))
        elif ui.button(cut_right(foot, 120), "Cancel") or ui.back():
            ui.close(self)

    def _words(self, die: Rolled) -> str:
        whose = f"{self._flow.view.name(die.roller)}'s" if die.roller else "A side's"
        return f"{whose} {roll_named(die.purpose)}, on {die.dice}"
