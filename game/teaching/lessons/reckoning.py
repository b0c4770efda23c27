"""What a plan was worth, apart from how the dice happened to fall."""

from game.teaching.lessons.model import Plan
from game.teaching.lessons.run import Run

TRIALS = 200
_AS_GOOD = 0.12  # a plan this near to the solution's odds has found the point


class Reckoning:
    """Plays the learner's plan and the lesson's own many times over, a round of them a `work`."""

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

    def work(self) -> None:
        self.tries += 1
        self._wins = [
            wins + next(more) for wins, more in zip(self._wins, self._trials, strict=True)
        ]

    @property
    def odds(self) -> list[tuple[Plan, float]]:
        """The learner's first, and then the solution's."""
        shares = (wins / max(self.tries, 1) for wins in self._wins)
        return list(zip(self.plans, shares, strict=True))

    @property
    def sound(self) -> bool:
        (_, own), (_, best), *_ = self.odds
        return own >= best - _AS_GOOD

    @property
    def verdict(self) -> str:
        if self.sound:
            return "You earned that." if self.won else "The right idea, and unkind dice."
        if self.won:
            return "You were lucky: there is a better way."
        return "It was not just the dice: there is a better way."
