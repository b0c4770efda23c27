"""Where each of several figures stands when they move as one, and each round's step to there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.core.board import Square, distance
from game.core.figure import Figure, covering
from game.core.routes import Flood
from game.systems.view import View

_DETOUR = 4  # squares: a place that is this much further on foot than it looks is cut off


class Place(NamedTuple):
    square: Square
    cost: int  # squares of movement to get there


def centre_of(figures: Sequence[Figure]) -> Square:
    """The square that a formation is steered by."""
    across = sum(figure.at[0] + figure.size / 2 for figure in figures)
    down = sum(figure.at[1] + figure.size / 2 for figure in figures)
    return int(across / len(figures)), int(down / len(figures))


def places(figures: Sequence[Figure], centre: Square, view: View) -> dict[int, Place]:
    """Each figure's place, with the formation's centre on this square.

    Those whose own place is taken, impassable or cut off from the rest close up on the nearest
    that is not. One with nowhere at all to go is left out.
    """
    grid, middle = view.board.grid, centre_of(figures)
    others = (f for f in view.figures if f.present and (f.rider or f) not in figures)
    taken = covering(others)
    ways = {figure.id: _ways(figure, view) for figure in figures}
    reached = max((way.reached for way in ways.values()), key=int.bit_count)
    from_centre = grid.flood(grid.bit(_nearest(reached, centre, view)))
    found: dict[int, Place] = {}
    # Nobody closes up until all who can keep their places have them.
    for closing_up in (False, True):
        for figure in sorted(figures, key=lambda each: (-each.size, math.dist(each.at, middle))):
            if figure.id in found:
                continue
            wanted = figure.at[0] + centre[0] - middle[0], figure.at[1] + centre[1] - middle[1]
            free = ways[figure.id].reached & ~grid.overlapping(taken, figure.size)
            near = free & from_centre.within(distance(wanted, centre) * 3 // 2 + _DETOUR)
            if view.board.holds(wanted) and near & grid.bit(wanted):
                square = wanted
            elif closing_up and free:
                square = _nearest(near or free, wanted, view, centre)
            else:
                continue
            found[figure.id] = Place(square, ways[figure.id].cost(square) or 0)
            taken |= grid.block(*square, figure.size, figure.size)
    return found


def step_towards(figure: Figure, goal: int, ends: int, view: View) -> Square | None:
    """Of the mask `ends`, the square nearest on foot to the mask `goal`, by the straightest way.

    None if the figure is as near already.
    """
    grid = view.board.grid
    here = grid.bit(figure.at)
    foes, gait = _foes(figure, view), view.ask.gait(figure)
    ring = grid.flood(goal, size=figure.size, blocked=foes, goal=ends | here, gait=gait).rings[-1]
    if ring & here or not ring & ends:
        return None
    aim = _nearest(goal, figure.at, view)
    return min(grid.squares(ring & ends), key=lambda s: math.dist(s, figure.at) + math.dist(s, aim))


def within(figure: Figure, squares: int | None, view: View) -> int:
    """The mask of the ground within so many squares of movement from it, or within any number."""
    return _ways(figure, view, squares).reached


def _ways(figure: Figure, view: View, limit: int | None = None) -> Flood:
    grid = view.board.grid
    foes, gait = _foes(figure, view), view.ask.gait(figure)
    flood = grid.flood(grid.bit(figure.at), limit, size=figure.size, blocked=foes, gait=gait)
    return replace(flood, reached=flood.reached & gait.footing) if gait else flood


def _foes(figure: Figure, view: View) -> int:
    return view.board.grid.overlapping(covering(view.ask.foes(figure.side)), figure.size)


def _nearest(mask: int, square: Square, view: View, then: Square | None = None) -> Square:
    """The mask's square that is nearest to `square`, and among equals to `then`."""
    grid = view.board.grid
    close = mask & grid.block(square[0] - 3, square[1] - 3, 7, 7)
    return min(
        grid.squares(close or mask),
        key=lambda each: (math.dist(each, square), math.dist(each, then or square)),
    )
