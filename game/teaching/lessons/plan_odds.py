"""How often a plan wins, so that the learner is judged on the plan and not on luck."""

from game.teaching.lessons.model import Plan
from game.teaching.lessons.run import Run

TRIALS = 200
_TOLERANCE = 0.12  # a plan this near to the solution's odds has found the point


class PlanOdds:
    """Plays the learner's plan and the lesson's plans many times over."""

    def __init__(self, run: Run) -> None:
        self.won = run.stage == "won"
        self.plans = (run.own_plan(), *run.step.plans)
        self.idea = run.idea
        self.tries = 0
        self._wins = [0] * len(self.plans)
        self._trials = [run.trials(plan) for plan in self.plans]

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
        return "It was not just the dice: there is a better way."
