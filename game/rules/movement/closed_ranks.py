"""Two who stand corner to corner leave no gap between them."""

from game.core.figure import Figure, covering
from game.core.routes import Gait
from game.core.rule import Rule
from game.core.world import World


class ClosedRanks(Rule):
    id = "closed-ranks"
    title = "Closed ranks"
    optional = True

    def narrows(self, world: World, mover: Figure, gait: Gait) -> Gait:
        ranks = covering(foe for foe in world.foes(mover.side) if foe.able)
        return world.board.grid.not_between(gait, mover.size, ranks)
