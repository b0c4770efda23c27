"""A lesson on the battle screen: its panel above the board, and its card at the end."""

from pygame import Rect

from game.ui.board import BoardWidget
from game.ui.coach import BattleScreen, CoachedBattle
from game.ui.screens.lessons import ending, panel
from game.ui.screens.lessons.tutor import Tutor
from game.ui.toolkit import Ui


class LessonCoach(Tutor):
    def route(self, board: BoardWidget | None = None) -> CoachedBattle:
        """The route to the lesson's position. It is taken again whenever that is reset."""
        run = self.run
        self._on_screen = run, run.jumps
        foes = {side.id: "easy" for side in run.battle.scenario.sides if side.id != run.lesson.side}
        return CoachedBattle(run.battle, foes, self, board)

    @property
    def _was_reset(self) -> bool:
        return self._on_screen != (self.run, self.run.jumps)

    def panel(self, ui: Ui, room: Rect, screen: BattleScreen) -> None:
        self.catch_up(ui, screen)
        panel.draw(ui, room, self, screen)

    def overlay(self, ui: Ui, screen: BattleScreen) -> None:
        app, stage = ui.app, ui.app.stage
        if self.going_back:  # last, so that no panel is left with a decision that has gone
            self.going_back, self.trials = False, None
            self.run.step_back()
        if not (screen.busy or self._was_reset):
            ending.draw(ui, self, lambda then: app.replace(LessonCoach(then, self.course).route()))
        if self._was_reset and app.stage is stage:
            same_ground = screen.battle.scenario.field == self.run.battle.scenario.field
            app.replace(self.route(screen.board if same_ground else None))
