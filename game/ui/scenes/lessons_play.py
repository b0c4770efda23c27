"""A lesson in play: the battle screen, with a tutor who talks, points and plays the foe."""

import copy
import secrets
from collections.abc import Sequence

from pygame import Rect

from game.core.commands import Command
from game.core.decision import Decision
from game.core.events import Event
from game.files.problems import BadInput
from game.files.progress import note_finished
from game.teaching.lessons import Lesson, Run
from game.teaching.lessons.orders import named
from game.teaching.lessons.reckoning import Reckoning
from game.ui.battle import BattleScene, Coach
from game.ui.board import Callout, Marks, Ring
from game.ui.kit import Ui
from game.ui.scenes import lessons_ending, lessons_panel
from game.ui.scenes.lessons_directions import Directions, directions


class Tutor(Coach):
    """`run` is ahead of the animation; `shown` is where it stood at what the screen shows."""

    def __init__(self, lesson: Lesson, course: Sequence[Lesson] = ()) -> None:
        self.lesson, self.course = lesson, course
        self.restart()

    def restart(self) -> None:
        takes = self.run.takes if hasattr(self, "run") else 0
        self.run: Run = Run(self.lesson, secrets.randbits(32), film=True)
        self.run.takes += takes
        self.shown = copy.copy(self.run)
        self.hinted = self.demonstrating = False
        self.reckoning: Reckoning | None = None
        self.directions: Directions | None = None
        self._credited = False

    def retry(self, *, demonstrate: bool = False) -> None:
        self.run.retry()
        self.reckoning, self.demonstrating = None, demonstrate
        self.hinted = self.hinted or not self.run.step.plans

    @property
    def number(self) -> int:
        """Its place in the course, or 0."""
        paths = [each.path for each in self.course]
        return paths.index(self.lesson.path) + 1 if self.lesson.path in paths else 0

    @property
    def following(self) -> Lesson | None:
        return next(iter(self.course[self.number :]), None) if self.number else None

    def catch_up(self, ui: Ui, scene: BattleScene) -> None:
        run, shown = self.run, self.shown
        if scene.busy:
            self.directions = None
            return
        if shown.index != run.index:
            self.hinted = self.demonstrating = False
            self.reckoning = None
        if shown.stage == "deed" and (shown.index != run.index or run.stage == "done"):
            ui.play("page")
        if run.stage in ("won", "lost") and not self.reckoning:
            self.reckoning = Reckoning(run)
            ui.play("victory" if run.stage == "won" else "defeat")
        self.shown = copy.copy(run)
        choices = scene.flow.choices
        guided = run.stage == "deed" and (self.hinted or not run.hint)
        self.directions = directions(run, choices) if guided and choices else None
        last = run.index + 1 == len(self.lesson.steps)
        if run.stage == "finished" or (last and self._solved()):
            self._credit(ui)

    def _solved(self) -> bool:
        reckoning = self.reckoning
        if not reckoning or self.demonstrating:
            return False
        return reckoning.won or (reckoning.complete and reckoning.sound)

    def _credit(self, ui: Ui) -> None:
        if self._credited:
            return
        self._credited = True
        if not self.reckoning:
            ui.play("success")
        try:
            note_finished((self.course[self.number - 1] if self.number else self.lesson).id)
        except BadInput as error:
            ui.refuse(f"Your progress was not saved. {error}")

    def panel(self, ui: Ui, room: Rect, scene: BattleScene) -> None:
        self.catch_up(ui, scene)
        lessons_panel.draw(ui, room, self, scene)

    def mark(self, marks: Marks) -> None:
        run, told = self.shown, self.directions
        show = run.step.show
        figures = [named(run.battle, name) for name in show.figures]
        marks.rings += [Ring(each.id) for each in figures if each.present]
        marks.lit += show.squares
        if told and told.square:
            marks.lit.append(told.square)
            marks.callouts.append(Callout(told.square, "Here"))
        elif told and told.figure:
            marks.rings.append(Ring(told.figure))

    def highlight(self) -> str:
        told = self.directions
        return (told.button if told else "") or "".join(self.shown.step.show.actions[:1])

    def holding(self) -> bool:
        return not self.run.playing or self.shown.index != self.run.index

    def veiled(self) -> bool:
        return self.shown.stage == "question"

    def stops(self, decision: Decision) -> bool:
        return self.run.stage != "free" or decision.kind != "turn" or decision.worthwhile

    def answer(self, decision: Decision) -> Command | None:
        return self.run.automatic() or (self.run.solution() if self.demonstrating else None)

    def applied(self, side: str, command: Command, events: Sequence[Event]) -> None:
        self.run.played()

    def undone(self) -> None:
        self.run.undone()
        self.reckoning = None

    def ended(self, scene: BattleScene) -> None:
        """A lesson has an ending of its own, and may go on to another board."""
        return None


class LessonScene(BattleScene):
    """It shows one battle, so another takes its place whenever the lesson sets the board afresh."""

    def __init__(self, tutor: Tutor, before: "LessonScene | None" = None) -> None:
        run = tutor.run
        foes = {side.id: "easy" for side in run.battle.scenario.sides if side.id != run.lesson.side}
        super().__init__(run.battle, foes, coach=tutor)
        self.tutor, self._take = tutor, run.takes
        if before:
            # The same ground, which is slow to paint, under the same camera.
            self.board = self.hand.board = before.board
            self.board.scenario = run.battle.scenario

    def frame(self, ui: Ui) -> None:
        super().frame(ui)
        if not self.busy and self._take == self.tutor.run.takes:
            lessons_ending.draw(ui, self.tutor, self._begin)
        if self._take != self.tutor.run.takes and self.app.scene is self:
            self.app.replace(LessonScene(self.tutor, self))

    def _begin(self, lesson: Lesson) -> None:
        self.app.replace(LessonScene(Tutor(lesson, self.tutor.course)))
