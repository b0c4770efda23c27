"""Drills without end: each is marked at once, and what comes next follows from the record."""

import secrets
from datetime import date
from random import Random

from game.teaching.drills.record import Learner, next_drill
from game.teaching.wording import TITLES
from game.ui.screens.drills.question import QuestionPage
from game.ui.toolkit import Scene, Ui, theme


def today() -> int:
    return date.today().toordinal()


class PracticeScene(Scene):
    """With a `rule`, every drill is on that one."""

    def __init__(self, learner: Learner, rule: str = "", seed: int | None = None) -> None:
        self.learner, self.rule = learner, rule
        self._rng = Random(secrets.randbits(30) if seed is None else seed)
        self.marks: list[bool] = []
        self._run = 0
        self.page = self._next()

    def _next(self) -> QuestionPage:
        return QuestionPage(
            next_drill(self.learner.record, today(), self._rng, self.rule, self._run)
        )

    def frame(self, ui: Ui) -> None:
        room = ui.page("Drills", TITLES.get(self.rule, "Stop when you like: every answer is kept"))
        score = f"{sum(self.marks)} right of {len(self.marks)}" if self.marks else ""
        ui.text(ui.header, score, 16, theme.TEXT, "bold", "right")
        page, waiting = self.page, self.page.given is None
        if page.draw(ui, room, "Next"):
            self.page = self._next()
        elif waiting and page.given is not None:
            self._mark(ui, page)

    def _mark(self, ui: Ui, page: QuestionPage) -> None:
        learner, rule = self.learner, page.drill.rules[0]
        grasp, notice = learner.record.of(rule).grasp, learner.notice
        self.marks.append(page.right)
        self._run = self._run + 1 if page.right and self.rule else 0
        learner.note_answer(page.drill, page.right, today())
        ui.play("success" if page.right else "miss")
        if learner.notice != notice:
            ui.warn(learner.notice)
        elif grasp != "known" == learner.record.of(rule).grasp:
            ui.toast(f"Now known: {TITLES[rule]}", theme.GOOD)
