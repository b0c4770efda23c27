"""Opponents of one habit. Each moves by that alone, and decides all else as `normal` would."""

from game.ai.normal import NormalPlayer
from game.ai.paths import nearest
from game.ai.player import Choice
from game.core.commands import PASS, Command
from game.core.figure import covering, squares_between


class _Habit(NormalPlayer):
    def choose(self, decision, view):
        choice = super().choose(decision, view)
        figure, action = decision.figure, choice.command.action
        if decision.kind != "turn" or view.phase not in ("movement", "action") or figure.spent.move:
            return choice
        if action not in ("pass", "move", "run", "withdraw", "charge", "sneak", "hide"):
            return choice
        if shot := next(decision.options("second_shot"), None):
            return Choice(shot, "By habit.")
        foes = [foe for foe in view.ask.foes(figure.side) if not foe.is_horse]
        foes.sort(key=lambda foe: (not foe.ready, squares_between(figure, foe)))
        free = foes and not view.contacts(figure)
        return Choice(self.move(decision, view, foes) if free else PASS, "By habit.")

    def move(self, decision, view, foes):
        raise NotImplementedError

    def charge(self, decision, foes):
        rank = {foe.id: n for n, foe in enumerate(foes)}
        charges = (c for c in decision.options("charge") if c.target in rank and not c.intent)
        return min(charges, key=lambda command: rank[command.target], default=None)

    def walk(self, decision, view, goal, towards):
        figure, grid = decision.figure, view.board.grid
        ends = decision.destinations("move") | grid.bit(figure.at)
        best = self.context(view).distances.field(goal, figure.size).closest(ends)
        square = nearest(grid, best or ends, towards)
        return PASS if square == figure.at else Command("move", square=square)


class AlwaysCharges(_Habit):
    def move(self, decision, view, foes):
        return self.charge(decision, foes) or self.walk(decision, view, foes[0].mask, foes[0].at)


class WaitsThenPilesIn(AlwaysCharges):
    """Stands until it can charge or a friend is in a fight."""

    def move(self, decision, view, foes):
        if any(view.contacts(friend) for friend in view.ask.friends(decision.side)):
            return super().move(decision, view, foes)
        return self.charge(decision, foes) or PASS


class StandsToShoot(_Habit):
    """Nobody moves, except to join a fight within 15'."""

    def move(self, decision, view, foes):
        if squares_between(decision.figure, foes[0]) > 3:
            return PASS
        return self.walk(decision, view, foes[0].mask, foes[0].at)


class HoldsTheDoor(_Habit):
    """Packs its own side of the door in `door_battle`, and fights whoever comes through."""

    def move(self, decision, view, foes):
        grid, west = view.board.grid, decision.side == "blue"
        x, y = grid.width // 2, grid.height // 2
        if through := [foe for foe in foes if (foe.at[0] < x if west else foe.at[0] > x)]:
            return self.walk(decision, view, covering(through), through[0].at)
        if decision.figure.wields and not decision.figure.wields.reach:
            post = (x - 4 if west else x + 4, y)
            return self.walk(decision, view, grid.bit(post), post)
        column = x - 1 if west else x + 1
        return self.walk(decision, view, grid.block(column, y - 1, 1, 3), (column, y))


HABITS = {
    "charges": AlwaysCharges,
    "waits": WaitsThenPilesIn,
    "shoots": StandsToShoot,
    "door": HoldsTheDoor,
}
