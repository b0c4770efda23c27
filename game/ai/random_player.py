"""The player that picks any legal command."""

from collections import Counter

from game.ai.player import Choice, Player
from game.core.decision import Decision
from game.core.dice import Stream, derive
from game.systems.view import View


class RandomPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._round = 0
        self._met: Counter[int] = Counter()

    def choose(self, decision: Decision, view: View) -> Choice:
        if view.round != self._round:
            self._round, self._met = view.round, Counter()
        decision_seed = self.decision_seed(decision, view)
        stream = Stream(derive(decision_seed, self._met[decision_seed]))
        # The action first: else a hundred squares to move to would drown out one attack.
        action = stream.choice(decision.open_actions)
        if action.id in ("switch", "place"):  # these can lead back to the same position
            self._met[decision_seed] += 1
        command = stream.choice(list(decision.options(action.id)))
        return Choice(stream.choice([command, *decision.variants(command)]), "On a whim.")
