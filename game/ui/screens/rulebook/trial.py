"""Playing a rulebook page's position. It is coached, so it never touches the autosave."""

import secrets

from pygame import Rect

from game.core.decision import Decision
from game.teaching.diagrams import opening
from game.teaching.rulebook import Page
from game.ui.coach import BattleScreen, Coach, CoachedBattle
from game.ui.toolkit import Span, Ui, cut_right, cut_top, inset, theme

_BUTTON = 116


def trial(page: Page) -> CoachedBattle:
    """The route to a page's position, with both sides the player's and the dice not staged."""
    return CoachedBattle(opening(page, secrets.randbits(30)), {}, _Prompter(page))


class _Prompter(Coach):
    def __init__(self, page: Page) -> None:
        self.page = page
        self._actions = {step.play or step.preview for step in page.show}

    def stops(self, decision: Decision) -> bool:
        """No standing answer may skip what the page is about."""
        if decision.kind != "turn":
            return decision.rule == self.page.id
        return any(
            action.rule == self.page.id and action.id in self._actions
            for action in decision.open_actions
        )

    def ended(self, ui: Ui) -> None:
        ui.play("victory")

    def panel(self, ui: Ui, room: Rect, screen: BattleScreen) -> None:
        strip = ui.panel(cut_top(room, 54), theme.BAR, pad=6)
        result = None if screen.busy else screen.battle.result
        if ui.button(inset(cut_right(strip, _BUTTON, 6), 0, 4), "Done", primary=bool(result)):
            ui.app.pop()
        if ui.button(inset(cut_right(strip, _BUTTON, 8), 0, 4), "Start again"):
            ui.app.replace(trial(self.page))
        lead, text = ("Over", result.text) if result else (self.page.title, self.page.try_it)
        words = [Span(f"{lead}: ", theme.GOLD, bold=True), Span(text)]
        spare = max(0, strip.h - ui.measure(words, strip.w - 12, 14))
        ui.paragraph(inset(strip, 6, spare // 2), words, 14)
