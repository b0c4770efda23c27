"""The player that picks any legal command."""

from game.ai.player import Choice, Player
from game.core.decision import Decision
from game.systems.view import View


class RandomPlayer(Player):
    def choose(self, decision: Decision, view: View) -> Choice:
        # The action first: else a hundred squares to move to would drown out one attack.
        action = self.stream.choice(decision.open_actions)
        command = self.stream.choice(list(decision.options(action.id)))
        return Choice(self.stream.choice([command, *decision.variants(command)]), "On a whim.")
