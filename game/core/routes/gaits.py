"""The steps that a figure can take, as masks of the squares that each starts from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import Literal, NamedTuple

from msgspec import Struct

from game.core.edges import Square

DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
TICKS = 60  # the price of a step at a figure's top speed, when it has several

# For each direction: its shift, and the squares from which that step can be taken.
Steps = tuple[tuple[int, int], ...]


Mode = Literal["walk", "fly", "swim", "climb"]


class Way(NamedTuple):
    """One way in which a figure can move, and its speed."""

    mode: Mode
    feet: int


def bit_of(square: Square, stride: int) -> int:
    return 1 << (square[1] * stride + square[0])


def shifted(mask: int, shift: int) -> int:
    return mask << shift if shift > 0 else mask >> -shift


def spread(mask: int, steps: Iterable[tuple[int, int]]) -> int:
    reached = 0
    for shift, starts in steps:
        reached |= (mask & starts) << shift if shift > 0 else (mask & starts) >> -shift
    return reached


def either(*several: Steps) -> Steps:
    return tuple(
        (each[0][0], reduce(or_, (starts for _, starts in each)))
        for each in zip(*several, strict=True)
    )


def without(steps: Steps, closed: Sequence[int]) -> Steps:
    return tuple(
        (shift, starts & ~shut) for (shift, starts), shut in zip(steps, closed, strict=True)
    )


def into(steps: Steps, ends: int) -> Steps:
    return tuple((shift, starts & shifted(ends, -shift)) for shift, starts in steps)


@lru_cache(maxsize=8192)
def _headings(across: int, down: int) -> tuple[int, ...]:
    """The places in `DIRECTIONS` of the one or two steps that a straight line there is made of."""
    x, y = (across > 0) - (across < 0), (down > 0) - (down < 0)
    return tuple(map(DIRECTIONS.index, {(x, y), (x, 0) if abs(across) > abs(down) else (0, y)}))


class Price(NamedTuple):
    ticks: int
    steps: Steps
    easy: bool


class Gait(Struct, frozen=True):
    """The steps open to figures of one size, by what they cost."""

    easy: Steps
    hard: Steps
    near_hard: int
    footing: int = -1  # where a move may end, of the squares that the steps reach
    airborne: bool = False  # no figure is in its way
    # The same steps, the cheapest first, if it has several speeds; and any through shut doors.
    prices: tuple[Price, ...] = ()

    @property
    def tariff(self) -> tuple[Price, ...]:
        """Its steps by their prices, however many speeds it has."""
        return self.prices or (Price(TICKS, self.easy, True), Price(2 * TICKS, self.hard, False))

    def step(self, mask: int, *, easy_only: bool = False) -> int:
        """Where one step leads from these squares."""
        hard = not easy_only and mask & self.near_hard
        return spread(mask, self.easy) | (spread(mask, self.hard) if hard else 0)

    def along(
        self, start: Square, lane: Sequence[Sequence[Square]], stride: int, free: int
    ) -> list[int]:
        """Where it could be, from the start, after each easy step of a straight lane that is open.

        The lane has the offsets of each step's squares, and only `free` ones can be entered.
        """
        origin = start[0] + start[1] * stride
        reached = [1 << origin]
        if not lane:
            return reached
        steps = [self.easy[way] for way in _headings(*lane[-1][0])]
        for squares in lane:
            ahead = 0
            for across, down in squares:
                ahead |= 1 << origin + across + down * stride
            if not (step := spread(reached[-1], steps) & ahead & free):
                break
            reached.append(step)
        return reached

    def cost(self, stride: int, route: Sequence[Square]) -> int:
        """In squares of movement."""
        prices, bits = self.tariff, [bit_of(square, stride) for square in route]
        ticks = sum(
            next((p.ticks for p in prices if spread(at, p.steps) & to), TICKS)
            for at, to in pairwise(bits)
        )
        return -(-ticks // TICKS)
