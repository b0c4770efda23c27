"""Who is likely to win: the computer plays every side, a little in each frame."""

from collections import Counter
from collections.abc import Iterator

from game.ai.levels import player_for
from game.core.scenario import Scenario
from game.match.batch_tally import wilson
from game.match.seats import USUAL_LEVEL
from game.systems.battle import Battle
from game.teaching.tally import Fate, tally

BATTLES = 200
_LOST: tuple[Fate, ...] = ("down", "helpless", "fled", "surrendered")


class Estimate:
    def __init__(self, scenario: Scenario, battles: int = BATTLES) -> None:
        self.scenario, self.battles = scenario, battles
        self.wins: Counter[str] = Counter()  # draws are under ""
        self.lost: Counter[str] = Counter()  # figures down, helpless, fled or surrendered
        self.rounds = 0
        self.work = self._fights()

    @property
    def fought(self) -> int:
        return self.wins.total()

    @property
    def done(self) -> bool:
        return self.fought >= self.battles

    def share(self, side: str) -> float:
        return self.wins[side] / max(1, self.fought)

    def margin(self, side: str) -> tuple[float, float]:
        """The 95% interval for the side's share of wins."""
        return wilson(self.wins[side], self.fought)

    def _fights(self) -> Iterator[None]:
        sides = [side.id for side in self.scenario.sides]
        for seed in range(self.battles):
            battle = Battle(self.scenario, seed, record=False)
            players = {side: player_for(USUAL_LEVEL, seed, n) for n, side in enumerate(sides)}
            views = {side: battle.view(side) for side in sides}
            while decision := battle.decision:
                yield
                choice = yield from players[decision.side].think(decision, views[decision.side])
                battle.apply(choice.command)
            for army in tally(battle):
                self.lost[army.side] += sum(army.fates[fate] for fate in _LOST)
            self.rounds += battle.view().round
            self.wins[battle.result.winner if battle.result else ""] += 1
            battle.close()
            yield
