"""Plays a lesson's solution, with no window."""

from itertools import islice

from msgspec import Struct

from game.teaching.lessons.model import Lesson
from game.teaching.lessons.run import Run
from game.teaching.wording import counted

TRIES = 20  # of free play, whose solution must win most of them


class Verdict(Struct, frozen=True):
    solved: bool
    detail: str  # one line: what was played, or which step went wrong and why

    def __bool__(self) -> bool:
        return self.solved


def verify(lesson: Lesson) -> Verdict:
    run = Run(lesson)
    detail = counted(len(lesson.steps), "step")
    while run.stage != "finished":
        if run.stage == "broken":
            return Verdict(False, run.problem)
        if run.stage == "free" and not run.battle.history:
            wins = sum(islice(run.trials(run.step.plans[0]), TRIES))
            record = f"the solution won {wins} of {TRIES} tries"
            if 2 * wins <= TRIES:
                return Verdict(False, f"step {run.index + 1}: {record}, and should win most")
            detail += f"; {record}"
            while run.stage not in ("won", "broken"):
                run.solve_one()
        run.solve_one()
    return Verdict(True, detail)
