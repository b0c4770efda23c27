"""A battle begun from a draft. However it ends, the way out leads back to the draft."""

import secrets
from collections.abc import Mapping

from pygame import Rect

from game.core.scenario import Scenario
from game.systems.battle import Battle
from game.ui.battle import BattleScene
from game.ui.kit import Span, Ui, centred, columns, theme
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.result import ResultScene


class Trial(BattleScene):
    """`back` is the label of the button that returns from the result."""

    def __init__(
        self, ui: Ui, scenario: Scenario, players: Mapping[str, str], back: str, judge: bool
    ) -> None:
        battle = Battle(scenario, secrets.randbits(30), film=True, wait=ui.app.settings.real_dice)
        super().__init__(battle, players, judge=judge)
        self._way_back = back

    def frame(self, ui: Ui) -> None:
        super().frame(ui)
        if type(self.app.scene) is ResultScene:
            self.app.replace(_Aftermath(self.battle, self.players, self._way_back))


class _Aftermath(ResultScene):
    def __init__(self, battle: Battle, players: Mapping[str, str], back: str) -> None:
        super().__init__(battle, players)
        self._way_back = back

    def _buttons(self, ui: Ui, room: Rect) -> None:
        replay, export, back = columns(centred(room, 760, room.h), 3, 10)
        if ui.button(replay, "Watch replay", key="w", size=15):
            self.app.push(ReplayScene(self.battle, self.players))
        if ui.button(export, "Export log", key="e", size=15):
            ui.message("The log is written", [Span(str(self._export()), theme.GOLD)])
        if ui.button(back, self._way_back, primary=True, size=15) or ui.key("escape"):
            self.app.pop()
