"""Lines drawn freely on a map, as the thin walls, windows and doors on its edges.

An edge takes a line that passes between the middles of its two squares. So a wall at any slant
leaves no gap, and one that is a little off the grid falls where it was meant to.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from game.core.edges import DOOR_STATES, Barrier, Edge, on_map
from game.files.parsing import limits
from game.files.parsing.report import Location
from game.files.tiled.model import Pair

# The middles are shifted a hair, so that a line straight through one passes on one side of it.
_MIDDLE = (0.50013, 0.50007)
_RANKS: dict[Barrier, int] = {"wall": 0, "window": 1}  # a door outranks both


class Line(NamedTuple):
    kind: Barrier
    points: tuple[Pair, ...]  # in squares, from the map's top left corner


def edges_along(
    lines: Iterable[Line], width: int, height: int, where: Location
) -> dict[Edge, Barrier]:
    """What stands on each edge. Lines off the map are left out. Raises BadInput past the limit."""
    edges: dict[Edge, Barrier] = {}
    length = 0
    for line in sorted(lines, key=lambda each: _RANKS.get(each.kind, 2)):
        crossed: list[Edge] = []
        for start, end in pairwise(line.points):
            crossed += _crossed(start, end, width, height)
            if length + len(crossed) > limits.WALL_LENGTH:
                most = f"the limit is {limits.WALL_LENGTH:,} squares"
                raise where.refusal(f"its walls are too long in all, and {most}: remove some")
        length += len(crossed)
        crossed = [edge for edge in dict.fromkeys(crossed) if on_map(edge, width, height)]
        if line.kind == "wall" or not line.points:
            edges |= dict.fromkeys(crossed, line.kind)
            continue
        crossed = crossed or _nearest(line, width, height)
        if line.kind in DOOR_STATES and len(line.points) == 2:
            # A door that lies astride two squares is no wider for it. The rest of its gap is wall.
            middle = _middle(*line.points)
            crossed.sort(key=lambda edge: (round(math.dist(_place(edge), middle), 3), edge))
            leaves = max(round(math.dist(*line.points)), 1)
            for edge in crossed[leaves:]:
                edges.setdefault(edge, "wall")
            crossed = crossed[:leaves]
        edges |= dict.fromkeys(crossed, line.kind)
    if sum(kind in DOOR_STATES for kind in edges.values()) > limits.DOORS:
        raise where.refusal(f"it has more than the limit of {limits.DOORS:,} doors: remove some")
    return edges


def runs_of(edges: Mapping[Edge, Barrier]) -> Iterator[tuple[Edge, int, Barrier]]:
    """The edges in straight runs: the first of each, its length and its kind. Doors are single."""

    def along(edge: Edge, steps: int) -> Edge:
        x, y, facing = edge
        return (x + steps, y, facing) if facing == "north" else (x, y + steps, facing)

    for edge, kind in sorted(edges.items()):
        if kind in DOOR_STATES:
            yield edge, 1, kind
        elif edges.get(along(edge, -1)) != kind:
            length = 1
            while edges.get(along(edge, length)) == kind:
                length += 1
            yield edge, length, kind


def _crossed(start: Pair, end: Pair, width: int, height: int) -> Iterator[Edge]:
    """The edges that a straight line takes, in the map's rows and columns."""
    for row, column in _crossings(start, end, 1, height):
        yield column, row, "west"
    for column, row in _crossings(start, end, 0, width):
        yield column, row, "north"


def _crossings(start: Pair, end: Pair, axis: int, count: int) -> Iterator[tuple[int, int]]:
    """Each row or column whose middles it passes between, with the grid line that is nearest."""
    other = 1 - axis
    low, high = sorted(math.ceil(point[axis] - _MIDDLE[axis]) for point in (start, end))
    for number in range(max(low, 0), min(high, count)):
        share = (number + _MIDDLE[axis] - start[axis]) / (end[axis] - start[axis])
        place = start[other] + share * (end[other] - start[other])
        yield number, math.ceil(place - _MIDDLE[other])


def _nearest(line: Line, width: int, height: int) -> list[Edge]:
    """For a door or window that is too short to part any two squares: the edge nearest to it."""
    start, end = line.points[0], line.points[-1]
    x, y = _middle(start, end)
    level = abs(end[0] - start[0]) >= abs(end[1] - start[1])
    edge: Edge = (math.floor(x), round(y), "north") if level else (round(x), math.floor(y), "west")
    return [edge] if start != end and on_map(edge, width, height) else []


def _middle(start: Pair, end: Pair) -> Pair:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def _place(edge: Edge) -> Pair:
    x, y, facing = edge
    return (x + 0.5, y) if facing == "north" else (x, y + 0.5)
