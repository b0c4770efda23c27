"""Going round a queue of friends."""

from game.ai.context import Context
from game.ai.paths import DistanceField
from game.core.figure import Figure, covering

_QUEUE = 1.3  # squares that it would rather walk than wait behind one friend


def way_to(context: Context, figure: Figure, goal: int, *, hunting: bool = False) -> DistanceField:
    """The straight way, or one round the foes who bar it if too many friends are ahead."""
    straight = context.field(figure, goal)
    barred = covering([foe for foe in context.ask.foes(figure.side) if foe.able])
    here = context.grid.bit(figure.at)
    steps = straight.steps(here)
    if not steps or steps == 1 or not (free := goal & ~barred or context.around(goal, 1) & ~barred):
        return straight
    roundabout = context.field(figure, free, barred)
    further = roundabout.steps(here)
    friends = covering([f for f in context.ask.friends(figure.side) if f.ready])
    if hunting and further is not None and _jammed(context, figure, barred, friends, steps):
        return roundabout
    ahead = (friends & straight.within[steps - 1]).bit_count()
    return roundabout if further is not None and further <= steps + _QUEUE * ahead else straight


def _jammed(context: Context, figure: Figure, foes: int, friends: int, steps: int) -> bool:
    """Whether friends have every place beside a foe that is not well out of the straight way."""
    places = context.around(foes, 1) & ~foes & ~(friends & ~figure.mask)
    nearest = context.field(figure, places, foes).steps(figure.mask) if places else None
    return nearest is None or nearest > steps
