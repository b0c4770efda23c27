"""How a figure takes account of the crowd: keeping ranks, and going round a queue."""

from typing import NamedTuple

from game.ai.context import Context
from game.ai.paths import DistanceField
from game.core.board import Square, distance
from game.core.figure import Figure, covering

_FEWEST_POINTS = 4  # friends with set weapons, to make a hedge
_STRAYING = 0.1  # of its worth, for each square that it is from each of two comrades
_STANDS = 3  # rounds of lateness for which a hedge waits, and by which its hold is halved
_QUEUE = 1.3  # squares that it would rather walk than wait behind one friend


class PikeBlock(NamedTuple):
    """Spears and pikes who stand together against riders, with their shooters among them."""

    comrades: list[Square]
    places: int  # the squares next to two of them
    hold: float
    waits: bool
    riders: list[Square]  # for a shooter: the nearest, from whom the points should screen it

    def straying(self, square: Square) -> float:
        """What it would lose by standing there, as a share of its worth."""
        first, second, *_ = sorted(distance(square, at) for at in self.comrades)
        exposed = any(
            distance(square, rider) <= min(distance(at, rider) for at in self.comrades)
            for rider in self.riders
        )
        return self.hold * (min(first + second - 2, 12) + exposed)


def pike_block_of(
    context: Context, figure: Figure, allies: list[Figure], foes: list[Figure]
) -> PikeBlock | None:
    """If the nearest friends mostly have weapons to set, and the nearest foes mostly ride."""
    points = [ally for ally in allies if _is_set(ally) and not ally.fleeing]
    if len(points) + _is_set(figure) < _FEWEST_POINTS or not context.view.uses("receive-charge"):
        return None
    if not (_is_set(figure) or context.valuation.arms(figure).stands_off):
        return None
    if 2 * sum(bool(foe.mount) for foe in foes) <= len(foes):
        return None
    once = twice = 0
    for ally in points:
        beside = context.around(ally.mask, 1)
        once, twice = once | beside, twice | once & beside
    late = context.lateness / _STANDS
    riders = [] if _is_set(figure) else [foe.at for foe in foes[:2]]
    hold = _STRAYING / (1 + late * late)
    return PikeBlock([ally.at for ally in points], twice, hold, late < 1, riders)


def _is_set(figure: Figure) -> bool:
    return bool(figure.wields and figure.wields.receives_charge and not figure.mount)


def way_to(context: Context, figure: Figure, goal: int, *, hunting: bool = False) -> DistanceField:
    """The straight way, or one round the foes who bar it if too many friends are ahead."""
    straight = context.distances.field(goal, figure.size)
    barred = covering([foe for foe in context.ask.foes(figure.side) if foe.able])
    here = context.grid.bit(figure.at)
    steps = straight.steps(here)
    if not steps or steps == 1 or not (free := goal & ~barred or context.around(goal, 1) & ~barred):
        return straight
    roundabout = context.distances.field(free, figure.size, barred)
    further = roundabout.steps(here)
    friends = covering([f for f in context.ask.friends(figure.side) if f.ready])
    if hunting and further is not None and _jammed(context, figure, barred, friends, steps):
        return roundabout
    ahead = (friends & straight.within[steps - 1]).bit_count()
    return roundabout if further is not None and further <= steps + _QUEUE * ahead else straight


def _jammed(context: Context, figure: Figure, foes: int, friends: int, steps: int) -> bool:
    """Whether friends have every place beside a foe that is not well out of the straight way."""
    places = context.around(foes, 1) & ~foes & ~(friends & ~figure.mask)
    nearest = (
        context.distances.field(places, figure.size, foes).steps(figure.mask) if places else None
    )
    return nearest is None or nearest > steps
