"""The squares in which a figure could charge or shoot somebody."""

from game.core.board import FEET
from game.core.decision import Decision
from game.rules.charge import Rush
from game.rules.ground import block_around, seen


def charge_range(decision: Decision) -> int:
    action = decision.action("charge")
    return action.threatens(decision.world, decision.figure) if isinstance(action, Rush) else 0


def shooting_range(decision: Decision) -> int:
    world, figure = decision.world, decision.figure
    if not (figure.able and figure.wields and figure.wields.ranges):
        return 0
    in_range = block_around(world, figure, figure.wields.ranges[-1] // FEET)
    return seen(world, figure, in_range & world.board.grid.standing(1) & ~figure.mask)
