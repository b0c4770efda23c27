"""Stopping an escape: which runners matter, and where their way can be barred."""

from itertools import accumulate
from math import inf
from operator import or_

from game.core.figure import Figure, covering
from game.systems.view import View

_WIDEST = 3  # squares
_FURTHEST = 60  # squares from the way out, beyond which it does not look
_DETOUR = 8  # squares: a way round that is longer than this is as good as none


def front_runners(view: View, runners: list[Figure], area: int, needed: int) -> list[Figure]:
    """As many as must yet get away, the soonest first. Felling a straggler stops nothing."""
    if len(runners) == 1:
        return runners
    rings = view.board.grid.flood(area).nearest_first(covering(runners))
    steps = {square: cost for cost, mask in rings for square in view.board.grid.squares(mask)}
    # One who has no way on foot has come by a better.
    soonest = sorted(runners, key=lambda f: steps.get(f.at, 0) / max(view.ask.pace(f), 1))
    return soonest[: max(needed, 1)]


def is_barred(view: View, runner: Figure, area: int) -> bool:
    """Whether foes fill every way out."""
    foes = covering(f for f in view.ask.foes(runner.side) if f.able and not f.fleeing)
    grid, size, gait = view.board.grid, runner.size, view.ask.gait(runner)
    goal, blocked = grid.overlapping(area, size), grid.overlapping(foes, size)
    flood = grid.flood(grid.bit(runner.at), size=size, blocked=blocked, goal=goal, gait=gait)
    return not flood.reached & goal and _moves_to(view, runner, area) < inf


def post_for(view: View, figure: Figure, runner: Figure, area: int) -> int:
    """Its place in the narrows on the runner's way, or the places that it could fill in time."""
    if runner.size > 1 or not (view.ask.only_walks(runner) and view.ask.is_armed(figure)):
        return 0
    gap = _narrows(view, runner, area)
    friends = [f for f in view.ask.friends(figure.side) if view.ask.holds_ground(f)]
    if len(friends) < gap.bit_count():
        return 0
    if figure.mask & gap:
        return figure.mask & gap
    free = gap & ~covering(friends)
    in_time = free and _moves_to(view, figure, free) < _moves_to(view, runner, gap)
    return free if in_time else 0


def _narrows(view: View, runner: Figure, area: int) -> int:
    """The narrowest place that it cannot well go round. The last, since that stays ahead of it."""
    grid = view.board.grid
    way = grid.flood(area, _FURTHEST, goal=runner.mask)
    if not way.reached & runner.mask:
        return 0
    steps = len(way.rings) - 1
    reach: list[int] = list(accumulate(grid.flood(runner.mask, steps + _DETOUR).rings, or_))
    gaps = (
        way.rings[out] & reach[min(steps - out + _DETOUR, len(reach) - 1)]
        for out in range(1, steps)
    )
    for gap in sorted(
        (each for each in gaps if 0 < each.bit_count() <= _WIDEST), key=int.bit_count
    ):
        if not grid.flood(runner.mask, steps + _DETOUR, blocked=gap).reached & area:
            return gap
    return 0


def _moves_to(view: View, figure: Figure, goal: int) -> float:
    """The moves that it would take to get there, if nobody were in the way."""
    grid, size = view.board.grid, figure.size
    goal = grid.overlapping(goal, size)
    flood = grid.flood(grid.bit(figure.at), size=size, goal=goal, gait=view.ask.gait(figure))
    steps = next((cost for cost, _ in flood.nearest_first(goal)), inf)
    return steps / max(view.ask.pace(figure), 1)
