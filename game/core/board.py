"""Squares, terrain, slopes, thin walls and sight."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from game.core.edges import DOOR_STATES, Barrier, Edge, Square, edges_met
from game.core.routes import Gait, Grid, Way

__all__ = [
    "FEET", "TERRAIN", "Board", "Square", "Terrain", "WalledBoard", "distance", "footprint", "sign",
]  # fmt: skip

FEET = 5  # a square's side
SLOPE = 5  # the greatest rise between neighbours that is no cliff
EYE = 5
_MOST_LINES = 200_000
_MOST_VARIANTS = 64  # of one board, with different doors shut
# Sets of shut doors, each with what it costs to pass one, in squares.
Tolls = tuple[tuple[frozenset[Edge], int], ...]


class Terrain(NamedTuple):
    cost: int  # squares of movement to enter; 0 is impassable
    hides: bool = False
    wet: bool = False


TERRAIN = {
    "open": Terrain(1),
    "shadow": Terrain(1, hides=True),
    "rough": Terrain(2),
    "water": Terrain(2, wet=True),
    "cover": Terrain(2, hides=True),
    "deep": Terrain(0, wet=True),
    "wall": Terrain(0),
}


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def footprint(at: Square, size: int) -> tuple[Square, ...]:
    if size == 1:
        return (at,)
    return tuple((at[0] + x, at[1] + y) for y in range(size) for x in range(size))


def distance(a: Square, b: Square, a_size: int = 1, b_size: int = 1) -> int:
    """In squares, between the nearest squares of two footprints."""
    across, down = b[0] - a[0], b[1] - a[1]
    across = across - a_size + 1 if across > 0 else 1 - across - b_size
    down = down - a_size + 1 if down > 0 else 1 - down - b_size
    most = across if across > down else down
    return most if most > 0 else 0


@lru_cache(maxsize=8192)
def _crossed(across: int, down: int) -> tuple[tuple[tuple[Square, ...], float], ...]:
    """What a line from the origin passes, and how far along: squares, and pairs at corners."""
    wide, tall = abs(across), abs(down)
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    passed: list[tuple[tuple[Square, ...], float]] = []
    x = y = 0
    while x < wide or y < tall:
        lean = (2 * x + 1) * tall - (2 * y + 1) * wide
        if lean == 0:
            pair = ((x + 1) * step_x, y * step_y), (x * step_x, (y + 1) * step_y)
            passed.append((pair, (x + 0.5) / wide))
        x, y = x + (lean <= 0), y + (lean >= 0)
        along = (x * wide + y * tall) / (wide * wide + tall * tall)
        passed.append((((x * step_x, y * step_y),), along))
    return tuple(passed[:-1])


class Board:
    """It never changes. One with anything on its edges is a `WalledBoard`."""

    edges: Mapping[Edge, Barrier] = MappingProxyType({})  # with doors as the battle begins
    doors: frozenset[Edge] = frozenset()
    shut: frozenset[Edge] = frozenset()  # the doors that are shut or stuck

    def __init__(
        self, terrain: Sequence[Sequence[str]], elevation: Sequence[Sequence[float]]
    ) -> None:
        self.terrain = terrain
        self.elevation = elevation
        self.width, self.height = len(terrain[0]), len(terrain)
        costs = [[TERRAIN[word].cost for word in row] for row in terrain]
        walls = [[word == "wall" for word in row] for row in terrain]
        water = [[TERRAIN[word].wet for word in row] for row in terrain]
        self.grid = Grid(costs, walls, elevation, SLOPE, water)
        self._tops = [
            [float("inf") if wall else height for wall, height in zip(*rows, strict=True)]
            for rows in zip(walls, elevation, strict=True)
        ]
        self._lines: dict[tuple[Square, Square], bool] = {}

    def with_shut(self, shut: frozenset[Edge]) -> "Board":
        """The same board with just these doors shut."""
        return self

    def bars(self, edge: Edge) -> bool:
        """Whether a wall, a window or a shut door stands there."""
        return edge in self.shut if edge in self.doors else edge in self.edges

    def gait_through(self, size: int, ways: tuple[Way, ...], tolls: Tolls) -> Gait:
        """The gait of one who can pass some of the shut doors."""
        return self.grid.gait_by(size, ways)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def terrain_at(self, square: Square) -> str:
        return self.terrain[square[1]][square[0]]

    def elevation_at(self, square: Square) -> float:
        return self.elevation[square[1]][square[0]]

    def cost(self, route: Sequence[Square], size: int = 1) -> int:
        """In feet: each step pays for the worst square that it enters."""
        if size == 1:
            return FEET * sum([TERRAIN[self.terrain[y][x]].cost for x, y in route[1:]])
        entered = (
            set(footprint(to, size)) - set(footprint(at, size)) for at, to in pairwise(route)
        )
        return FEET * sum(max(TERRAIN[self.terrain_at(s)].cost for s in step) for step in entered)

    def fits(self, at: Square, size: int = 1) -> bool:
        """Whether the ground lets a figure of this size stand here."""
        return self.holds(at) and bool(self.grid.standing(size) & self.grid.bit(at))

    def nearest(
        self, at: Square, free: int, size: int = 1, gait: Gait | None = None
    ) -> Square | None:
        """The square of a mask that is the shortest walk from `at`, or else the least far."""
        grid = self.grid
        if free & grid.bit(at):
            return at
        walked_to = grid.flood(grid.bit(at), size=size, goal=free, gait=gait).rings[-1] & free
        return min(grid.squares(walked_to or free), key=partial(math.dist, at), default=None)

    def joined(self, a: Square, b: Square) -> bool:
        """Whether a blow passes between neighbours: no wall, wall's corner or cliff."""
        (ax, ay), (bx, by) = a, b
        tops, terrain = self._tops, self.terrain
        if not abs(tops[ay][ax] - tops[by][bx]) <= SLOPE:
            return False
        return terrain[ay][bx] != "wall" and terrain[by][ax] != "wall"

    def adjacent(self, a: Square, b: Square, a_size: int = 1, b_size: int = 1) -> bool:
        """Whether two footprints are neighbours with nothing in the way."""
        if a_size == b_size == 1:
            return -2 < a[0] - b[0] < 2 and -2 < a[1] - b[1] < 2 and a != b and self.joined(a, b)
        return any(
            distance(mine, theirs) == 1 and self.joined(mine, theirs)
            for mine in footprint(a, a_size)
            for theirs in footprint(b, b_size)
        )

    def around(self, at: Square, size: int = 1, their_size: int = 1) -> Iterator[Square]:
        """Where on the map a figure of `their_size` would be adjacent to this footprint."""
        for y in range(max(at[1] - their_size, 0), min(at[1] + size, self.height - their_size) + 1):
            for x in range(
                max(at[0] - their_size, 0), min(at[0] + size, self.width - their_size) + 1
            ):
                beside = not (-their_size < x - at[0] < size and -their_size < y - at[1] < size)
                if beside and self.adjacent((x, y), at, their_size, size):
                    yield x, y

    def sees(self, a: Square, b: Square) -> bool:
        line = (a, b) if a < b else (b, a)  # one direction only, so that sight is mutual
        seen = self._lines.get(line)
        if seen is None:
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
            seen = self._lines[line] = self._clear(*line)
        return seen

    def _clear(self, a: Square, b: Square) -> bool:
        (x, y), tops = a, self._tops
        start = self.elevation_at(a) + EYE + 1e-9
        rise = self.elevation_at(b) - self.elevation_at(a)
        for squares, along in _crossed(b[0] - x, b[1] - y):
            height = start + rise * along
            for across, down in squares:
                if tops[y + down][x + across] <= height:
                    break
            else:
                return False
        return True

    def walled_off(self, a: Square, b: Square) -> bool:
        """Whether a wall stands on the line between two squares, or on either of them."""
        (x, y), b = sorted((a, b))
        return "wall" in (self.terrain[y][x], self.terrain_at(b)) or any(
            all(self.terrain[y + down][x + across] == "wall" for across, down in squares)
            for squares, _ in _crossed(b[0] - x, b[1] - y)
        )


class WalledBoard(Board):
    """A board with thin walls, windows and doors. Its variants differ in which doors are shut."""

    def __init__(
        self,
        terrain: Sequence[Sequence[str]],
        elevation: Sequence[Sequence[float]],
        edges: Mapping[Edge, Barrier],
    ) -> None:
        super().__init__(terrain, elevation)
        self.edges = edges
        self.doors = frozenset(edge for edge, kind in edges.items() if kind in DOOR_STATES)
        self._walls = frozenset(edge for edge, kind in edges.items() if kind == "wall")
        self._doorless = self.grid.parted(edges.keys() - self.doors)
        # All variants share these. A line has the doors on it, or None if nothing could open it.
        self._views: dict[tuple[Square, Square], frozenset[Edge] | None] = {}
        self._variants = lru_cache(_MOST_VARIANTS)(self._variant)
        self._hang(frozenset(edge for edge in self.doors if edges[edge] != "open"))
        self._first = self

    def _hang(self, shut: frozenset[Edge]) -> None:
        self.shut, self.grid = shut, self._doorless.parted(shut)
        self._gaits: dict[object, Gait] = {}

    def _variant(self, shut: frozenset[Edge]) -> Board:
        other = copy(self)
        other._hang(shut)
        return other

    def with_shut(self, shut: frozenset[Edge]) -> Board:
        return self._first if shut == self._first.shut else self._variants(shut)

    def gait_through(self, size: int, ways: tuple[Way, ...], tolls: Tolls) -> Gait:
        if (gait := self._gaits.get((size, ways, tolls))) is None:
            gait, shut = self.grid.gait_by(size, ways), self.shut
            for doors, toll in (each for each in tolls if each[0]):
                shut -= doors
                grid = self.with_shut(shut).grid
                opened = grid.gait_by(size, ways)
                footing = grid.standing(size) if opened.footing < 0 else opened.footing
                gait = replace(grid.through(gait, opened, size, doors, toll), footing=footing)
            gait = self._gaits.setdefault((size, ways, tolls), gait)
        return gait

    def joined(self, a: Square, b: Square) -> bool:
        return super().joined(a, b) and not any(map(self.bars, edges_met(a, b)))

    def sees(self, a: Square, b: Square) -> bool:
        line = (a, b) if a < b else (b, a)
        try:
            doors = self._views[line]
        except KeyError:
            if len(self._views) > _MOST_LINES:
                self._views.clear()
            met = edges_met(*line)
            clear = self._walls.isdisjoint(met) and self._clear(*line)
            doors = self._views[line] = self.doors.intersection(met) if clear else None
        return doors is not None and doors.isdisjoint(self.shut)

    def walled_off(self, a: Square, b: Square) -> bool:
        met = edges_met(a, b)
        clear = self._walls.isdisjoint(met) and self.shut.isdisjoint(met)
        return not clear or super().walled_off(a, b)
