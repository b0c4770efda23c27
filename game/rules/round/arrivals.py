"""Figures that enter the battle in a later round."""

from game.core.components import Arriving, Position
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State
from game.core.world import World
from game.rules.ground.squares import footing, occupied, open_gait

ID = "arrivals"
ARRIVED = State(
    "arrived", "", log=("arrives", "arrive"), caption="Arrives", tone="plain", sound="horn",
    spray="dust", wholesale=True,
)  # fmt: skip


def arrive(world: World, figure: Figure) -> None:
    """Brings it on with its horse, unless the whole map has no room for it."""
    assert figure.arriving
    free = footing(world, figure) or world.board.grid.standing(figure.size)
    free &= ~occupied(world, figure)
    if square := world.board.nearest(
        figure.arriving.at, free, figure.size, open_gait(world, figure)
    ):
        for each in filter(None, (figure, figure.horse)):
            world.remove(each.id, Arriving)
            world.put(each.id, Position(square))
        world.become(figure, ARRIVED, ID)


class Arrivals(Rule):
    id = ID
    title = "Arrivals"
    fixed = True

    def round_begins(self, world: World) -> None:
        for figure, arriving in world.figures_with(Arriving):
            if figure.arriving and 0 < arriving.round <= world.round and not figure.gone:
                arrive(world, figure.rider or figure)
