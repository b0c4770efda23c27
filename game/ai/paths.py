"""Finding the way: how far each square is from a goal, and picking squares out of a mask."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.core.board import Square
from game.core.routes import Gait, Grid

T = TypeVar("T")
Floats = NDArray[Any]
FAR = 36  # steps, past which a survey does not look
_LATTICES = ((2, 1), (3, 1), (5, 2), (8, 3), (13, 5), (21, 8), (34, 13), (89, 34))
_MOST_FIELDS = 256
_MOST_BITS = 1 << 29
_HORIZON = 1200  # steps: further than anyone runs in fifty rounds


def masks_by_value(grid: Grid, rows: Sequence[Sequence[T]]) -> dict[T, int]:
    masks: dict[T, int] = {}
    for y, row in enumerate(rows):
        for value in dict.fromkeys(row):
            line = sum(1 << x for x, each in enumerate(row) if each == value)
            masks[value] = masks.get(value, 0) | line << y * grid.stride
    return masks


def widened(grid: Grid, mask: int) -> int:
    """The mask and the squares all round it, whatever the ground."""
    mask = (mask | mask << 1 | mask >> 1) & grid.whole
    return (mask | mask << grid.stride | mask >> grid.stride) & grid.whole


def unpacked(masks: Sequence[int], bits: int) -> Floats:
    """A row of ones and noughts for each mask."""
    size = max(bits, *map(int.bit_length, masks)) // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(size, "little") for mask in masks]), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), 1, bits, "little")


@lru_cache(maxsize=64)
def _lattice(stride: int, height: int, one_in: int, skew: int) -> int:
    row = sum(1 << x for x in range(0, stride + one_in, one_in))
    return sum((row >> y * skew % one_in & (1 << stride) - 1) << y * stride for y in range(height))


def thinned(grid: Grid, mask: int, most: int) -> int:
    """At most so many squares of a mask, evenly spread."""
    kept = mask
    for one_in, skew in _LATTICES:
        if kept.bit_count() <= most:
            break
        kept = mask & _lattice(grid.stride, grid.height, one_in, skew)
    return kept


def nearest(grid: Grid, mask: int, to: Square) -> Square:
    """The square of a mask that is nearest as the crow flies."""
    if mask.bit_count() > 6:
        around = grid.bit(to)
        while not around & mask:
            around = widened(grid, around)
        mask &= around
    x, y = to
    return min(grid.squares(mask), key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2)


class DistanceField:
    """Walking distances from a goal, worked out only as far as they are asked for."""

    def __init__(
        self, grid: Grid, goal: int, size: int, blocked: int = 0, gait: Gait | None = None
    ) -> None:
        self.grid, self._gait = grid, gait
        self._blocked = grid.overlapping(blocked, size)
        self._size = size
        self._complete = False
        # Each holds all the squares that are so far off, or nearer.
        if size > 1:
            self.within = [grid.overlapping(grid.beside(goal) if gait else grid.grown(goal), size)]
        elif afloat := goal & ~grid.standing(1) & ~(gait.footing if gait else 0):
            self.within = [goal | grid.grown(afloat)]  # the bank is as near as it can get
        else:
            self.within = [goal]

    def steps(self, mask: int) -> int | None:
        """To the nearest square of the mask, if there is a way."""
        within = self.within
        if not (within[-1] & mask or self._complete):
            flood = self.grid.flood(
                within[0],
                _HORIZON,
                size=self._size,
                goal=mask,
                blocked=self._blocked,
                gait=self._gait,
            )
            within = self.within = list(accumulate(flood.rings, or_))
            self._complete = not within[-1] & mask
        if not within[-1] & mask:
            return None
        low, high = 0, len(within) - 1
        while low < high:
            half = (low + high) // 2
            if within[half] & mask:
                high = half
            else:
                low = half + 1
        return low

    def closest(self, mask: int) -> int:
        """The part of the mask that is nearest the goal."""
        steps = self.steps(mask) if mask else None
        return 0 if steps is None else self.within[steps] & mask


class DistanceCache:
    """Keeps the fields of one board, since friends often make for the same goal."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        bits = (
            grid.width * grid.height * min(grid.width * grid.height // 2 + 1, _HORIZON)
        )  # in a field, at worst
        self._most = max(min(_MOST_BITS // bits, _MOST_FIELDS), 1)
        self._fields: dict[tuple[int, int, int, int], DistanceField] = {}

    def field(
        self, goal: int, size: int = 1, blocked: int = 0, gait: Gait | None = None
    ) -> DistanceField:
        key = (goal, size, blocked, id(gait))  # the grid keeps its gaits
        field = self._fields.get(key)
        if field is None:
            if len(self._fields) >= self._most:
                self._fields.clear()
            field = self._fields[key] = DistanceField(self.grid, goal, size, blocked, gait)
        return field
