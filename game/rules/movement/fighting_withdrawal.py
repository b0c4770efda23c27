"""Backing out of a fight without being struck."""

from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.movement.move import MoveAction, allowance

ID = "fighting-withdrawal"


class WithdrawAction(MoveAction):
    id = "withdraw"
    rule = ID
    title = "Withdraw"
    summary = "Half the move, with no free attacks. Uses the attack too."
    uses_attack = True

    def limit(self, world: World, figure: Figure) -> int:
        squares = allowance(world, figure)
        return max(squares // 2, 1) if squares else 0


FIGHTING_WITHDRAWAL = Rule.plain(ID, "Fighting withdrawal", WithdrawAction())
