"""A lesson in progress: where it stands, what it points at, and the foe's scripted moves."""

import copy
import re
import secrets
from collections.abc import Sequence

from game.ai.player import Choice
from game.core.commands import Command
from game.core.decision import Decision
from game.core.events import Event
from game.core.figure import Figure
from game.files.problems import BadInput
from game.files.profiles import current_profile
from game.files.progress import load_progress, note_finished, note_place
from game.systems.view import View
from game.teaching.lessons.model import Lesson
from game.teaching.lessons.run import Run
from game.teaching.lessons.trials import PlanOdds
from game.teaching.wording import plain
from game.ui.board import Callout, Marks, Ring
from game.ui.coach import BattleScreen, Coach
from game.ui.screens.lessons.directions import Directions, directions
from game.ui.toolkit import Ui, theme


class Tutor(Coach):
    """`run` is ahead of the animation; `shown` is where it stood at what the screen shows."""

    trials: PlanOdds | None

    def __init__(self, lesson: Lesson, course: Sequence[Lesson]) -> None:
        self.lesson, self.course = lesson, course
        paths, path = [each.path.resolve() for each in course], lesson.path.resolve()
        self.number = paths.index(path) + 1 if path in paths else 0  # 0: it is not in the course
        self.profile = current_profile()
        self._id = course[self.number - 1].id if self.number else ""  # in the record of progress
        self._begin_at(load_progress(self.profile)[0].places.get(self._id, 0))
        self._place = self.run.index  # as last written down
        self._resumed = bool(self._place)

    def restart(self) -> None:
        self._begin_at(0)

    def _begin_at(self, step: int) -> None:
        self.run = Run(self.lesson, secrets.randbits(32), film=True)
        self.run.skip_to(step)
        self.shown = copy.copy(self.run)
        self.hinted = self.demonstrating = False
        self.trials = None
        self.going_back = self.waiting = False
        self._entered = -1  # the step that the screen has last seen begin
        self.directions: Directions | None = None
        self.credited = self._animating = False

    def retry(self, *, demonstrate: bool = False) -> None:
        self.run.retry()
        self.trials, self.demonstrating = None, demonstrate
        self.hinted = self.hinted or not self.run.step.plans

    @property
    def following(self) -> Lesson | None:
        return next(iter(self.course[self.number :]), None) if self.number else None

    def catch_up(self, ui: Ui, screen: BattleScreen) -> None:
        run, shown = self.run, self.shown
        self._animating = screen.busy
        if self._entered != run.index:
            # Where the foe opens free play, it waits until the task has been read.
            first = run.battle.decision if run.stage == "free" else None
            self._entered, self.waiting = run.index, bool(first and first.side != self.lesson.side)
        if screen.busy:
            self.directions = None
            return
        if shown.index != run.index:
            self.hinted = self.demonstrating = False
            self.trials = None
        if shown.stage == "scripted" and (shown.index != run.index or run.stage == "done"):
            ui.play("page")
        if run.stage in ("won", "lost") and not self.trials:
            self.trials = PlanOdds(run)
            ui.play("victory" if run.stage == "won" else "defeat")
        self.shown = copy.copy(run)
        choices = screen.choices
        guided = run.stage == "scripted" and (self.hinted or not run.hint)
        self.directions = directions(run, choices, screen.label_of) if guided and choices else None
        if screen.match.hint and choices and run.stage == "scripted":
            screen.match.hint = Choice(run.solution(), "This is the lesson's next step.")
        elif screen.match.hint and choices and run.step.plans[1:]:
            # The computer would play to win the battle, which may not be the goal.
            screen.match.hint = Choice(run.solution(), f"{run.step.plans[0].title}.")
        if self.waiting or not run.playing:
            # While the lesson talks, the card is that of the figure it talks about.
            screen.show_card(next((figure.id for figure in self._spoken_of()), 0))
        if self._resumed:
            self._resumed = False
            ui.toast(
                f"You left this lesson at step {run.index + 1}. Restart goes to its beginning."
            )
        try:
            self._keep_record(ui)
        except BadInput as error:
            ui.refuse(f"Your progress was not saved. {error}")

    def _solved(self) -> bool:
        trials = self.trials
        if not trials or self.demonstrating:
            return False
        return trials.won or (trials.complete and trials.good_enough)

    def _keep_record(self, ui: Ui) -> None:
        """Writes down that the lesson is finished, or else each step that is reached."""
        run = self.run
        if self.credited:
            return
        if run.stage == "finished" or (run.at_last_step and self._solved()):
            self.credited, self._place = True, 0
            if not self.trials:
                ui.play("success")
            if self._id:
                note_finished(self.profile, self._id)
        elif self._id and self._place != run.index:
            self._place = run.index
            note_place(self.profile, self._id, run.index)

    def _spoken_of(self) -> list[Figure]:
        """The figures that the step marks, and then those that its words name."""
        run, view = self.shown, self.shown.battle.view(self.lesson.side)
        words = plain(run.say).lower()
        places = {f: re.search(rf"\b{re.escape(f.name.lower())}\b", words) for f in view.figures}
        found = sorted((place.start(), f.id, f) for f, place in places.items() if place)
        marked = [f for f in view.figures if f.name in run.step.show.figures]
        return [f for f in dict.fromkeys((*marked, *(f for *_, f in found))) if f.present]

    def mark(self, marks: Marks) -> None:
        show, told = self.shown.step.show, self.directions
        if self._animating:
            return
        marks.lit += show.squares
        view = self.shown.battle.view(self.lesson.side)
        marks.rings += [Ring(f.id) for f in view.figures if f.name in show.figures and f.present]
        if not told:
            under_way = self.shown.step.plans and self.shown.battle.history
            for figure in () if under_way else self._spoken_of():
                _label(marks, figure, view)
            marks.callouts += [Callout(square, "Mark") for square in show.squares]
        elif told.squares:
            marks.lit += told.squares
            (x, y), *others = told.squares
            if not others and all(f.at != (x, y - 1) for f in view.figures):
                marks.callouts.append(Callout((x, y), "Here"))
        elif not told.any_foe and (target := view.figure(told.figure)):
            marks.rings.append(Ring(target.id))
            _label(marks, target, view)

    def highlight(self) -> str:
        told = self.directions
        return (told.button if told else "") or "".join(self.shown.step.show.actions[:1])

    def holding(self) -> bool:
        seen = self._entered == self.shown.index == self.run.index
        return self.waiting or not (seen and self.run.playing)

    def hides_odds(self) -> bool:
        return self.shown.stage == "question"

    def stops(self, decision: Decision) -> bool:
        return self.run.stage != "free" or decision.kind != "turn" or decision.worthwhile

    def answer(self, decision: Decision) -> Command | None:
        return self.run.automatic() or (self.run.solution() if self.demonstrating else None)

    def applied(self, side: str, command: Command, events: Sequence[Event]) -> None:
        self.run.played()

    def undone(self) -> None:
        self.run.undone()
        self.trials = None


def _label(marks: Marks, figure: Figure, view: View) -> None:
    """Marks a figure with its name, above or below it, wherever that hides nobody."""
    if figure.ridden or any(ring.tag and ring.figure == figure.id for ring in marks.rings):
        return
    x, y = figure.at
    rows = {other.at[1] for other in view.figures if other.present and other.at[0] == x}
    if y - 1 not in rows:
        marks.callouts.append(Callout(figure.id, figure.name, theme.TEXT))
    elif y + 1 not in rows:
        marks.rings.append(Ring(figure.id, "hover", figure.name))
