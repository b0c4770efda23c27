"""The player that closes with the nearest foe and always attacks."""

from game.ai.player import Choice, Player
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.rules.ground import squares_between
from game.systems.view import View

_ATTACKS = {
    "surprise": ("shoot", "attack"),
    "missile": ("shoot", "reload"),
    "melee": ("attack",),
    "movement": ("second_shot", "charge", "reload", "stand"),
    "action": ("shoot", "attack", "second_shot", "charge", "reload", "stand"),
}


class EasyPlayer(Player):
    def choose(self, decision: Decision, view: View) -> Choice:
        if decision.kind == "turn":
            actions = _ATTACKS.get(view.phase, ())
        else:
            actions = ("attack", "shoot", "throw", "sacrifice_shield")
        for action in actions:
            if command := next(decision.options(action), None):
                return Choice(command, "It attacks whenever it can.")
        if decision.kind == "turn" and not view.contacts(decision.figure):
            return self._close(decision, view)
        return Choice(PASS, "There is nothing to attack.")

    def _close(self, decision: Decision, view: View) -> Choice:
        figure, grid = decision.figure, view.board.grid
        ends = decision.destinations("move")
        foes = [f for f in view.figures if f.side != figure.side and f.able and not f.is_horse]
        if not ends or not foes:
            return Choice(PASS, "There is nobody to close with.")
        nearest = min(foes, key=lambda foe: squares_between(figure, foe))
        ring = grid.flood(nearest.mask, goal=ends).rings[-1] & ends
        if not ring:
            return Choice(PASS, "There is no way to the foe.")
        return Choice(Command("move", square=next(grid.squares(ring))), "It closes with the foe.")
