"""Plays plans with no learner: to judge his on its odds and not on luck, and to check a lesson."""

from collections.abc import Iterator
from itertools import islice, repeat

from msgspec import Struct

from game.core.commands import PASS
from game.core.events import Event
from game.systems.battle import Battle
from game.teaching.lessons.commands import first_obeyed, foes_command
from game.teaching.lessons.goals import outcome
from game.teaching.lessons.model import Lesson, Plan
from game.teaching.lessons.run import Run, with_honest_dice
from game.teaching.wording import counted

TRIALS = 200
TRIES = 20  # of a lesson's solution, which must win most of them
_TOLERANCE = 0.12  # a plan this near to the solution's odds has found the point


def trials(run: Run, plan: Plan) -> Iterator[bool]:
    """Whether the plan wins from the step's start, with new dice each time, for ever."""
    step, side, start = run.step, run.lesson.side, run.start
    battle = Battle(run.battle.scenario, record=False, start=start)
    while True:
        battle.seed += 1
        battle.load(with_honest_dice(start, battle.seed))
        events: list[Event] = []
        while (won := outcome(step, battle, side, events)) is None:
            decision = battle.decision
            assert decision
            if decision.side == side:
                events += battle.apply(first_obeyed(plan.orders, decision) or PASS)
            else:
                events += battle.apply(foes_command(step, battle, decision))
        yield won
        if not (battle.world.dice.rolled or step.level):  # nothing was left to chance
            yield from repeat(won)


class PlanOdds:
    """Plays the learner's plan and the lesson's plans many times over."""

    def __init__(self, run: Run) -> None:
        self.won = run.stage == "won"
        self.plans = (run.own_plan(), *run.step.plans)
        self.idea = run.idea
        self.tries = 0
        self._wins = [0] * len(self.plans)
        self._trials = [trials(run, plan) for plan in self.plans]

    @property
    def complete(self) -> bool:
        return self.tries >= TRIALS

    def try_each(self) -> None:
        """Plays each plan once more."""
        self.tries += 1
        self._wins = [
            wins + next(more) for wins, more in zip(self._wins, self._trials, strict=True)
        ]

    @property
    def odds(self) -> list[tuple[Plan, float]]:
        """Each plan with its share of wins: the learner's, the solution, and then the rest."""
        shares = (wins / max(self.tries, 1) for wins in self._wins)
        return list(zip(self.plans, shares, strict=True))

    @property
    def good_enough(self) -> bool:
        """Whether the learner's plan wins about as often as the solution."""
        (_, own), (_, best), *_ = self.odds
        return own >= best - _TOLERANCE

    @property
    def verdict(self) -> str:
        if self.good_enough:
            return "You earned that." if self.won else "The right idea, and unkind dice."
        if self.won:
            return "You were lucky: there is a better way."
        if not self.odds[0][1]:
            return "That never works: there is a better way."
        return "It was not just the dice: there is a better way."


class Verdict(Struct, frozen=True):
    solved: bool
    detail: str  # one line: what was played, or which step went wrong and why


def verify(lesson: Lesson) -> Verdict:
    run = Run(lesson)
    detail = counted(len(lesson.steps), "step")
    while run.stage != "finished":
        if run.stage == "broken":
            return Verdict(False, run.problem)
        if run.stage == "free" and not run.battle.history:
            wins = sum(islice(trials(run, run.step.plans[0]), TRIES))
            record = f"the solution won {wins} of {TRIES} tries"
            if 2 * wins <= TRIES:
                return Verdict(False, f"step {run.index + 1}: {record}, and should win most")
            detail += f"; {record}"
            while run.stage not in ("won", "broken"):
                run.solve_one()
        run.solve_one()
    return Verdict(True, detail)
