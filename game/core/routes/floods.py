"""Searches that spread out from some squares a ring at a time, and the routes that they find."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.core.edges import Square
from game.core.routes.gaits import (
    TICKS,
    Gait,
    Price,
    bit_of,
    spread,
)

_PLAIN_RINGS = 128


class Rings(Sequence[int]):
    """The rings of a long search. A mask for each would fill the memory in a large maze, so past
    the first few this keeps one mask for each binary digit of a ring's number.
    """

    def __init__(self, first: list[int]) -> None:
        self._first, self._count, self._later = first, len(first), 0
        self._digits = [0] * 20

    def append(self, ring: int) -> None:
        self._later |= ring
        for digit in range(self._count.bit_length()):
            if self._count >> digit & 1:
                self._digits[digit] |= ring
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: Any) -> Any:
        number = range(self._count)[number]
        if number < len(self._first):
            return self._first[number]
        ring = self._later
        for digit, mask in enumerate(self._digits[: self._count.bit_length()]):
            ring = ring & mask if number >> digit & 1 else ring ^ (ring & mask)
        return ring

    def nearest_first(self, mask: int) -> Iterator[tuple[int, int]]:
        yield from _nearest_first(self._first, mask)
        mask &= self._later
        while mask:
            number, ring = 0, mask
            for digit in reversed(range(self._count.bit_length())):
                if lower := ring ^ (ring & self._digits[digit]):
                    ring = lower
                else:
                    number |= 1 << digit
            yield number, ring
            mask ^= ring


def _nearest_first(rings: Sequence[int], mask: int) -> Iterator[tuple[int, int]]:
    return ((number, ring & mask) for number, ring in enumerate(rings) if ring & mask)


class Flood(Struct, frozen=True):
    """`rings[n]` is the mask of squares that cost n squares of movement to reach."""

    stride: int  # the grid's
    gait: Gait
    rings: Sequence[int]
    reached: int
    dead_ends: int
    easy_only: bool
    ticks: dict[int, int] = {}  # for a gait with prices: the squares reached at each exact cost

    def nearest_first(self, mask: int) -> Iterator[tuple[int, int]]:
        """Each cost at which some of the mask is reached, with that part of it."""
        if isinstance(self.rings, Rings):
            return self.rings.nearest_first(mask)
        return _nearest_first(self.rings, mask)

    def cost(self, square: Square) -> int | None:
        bit = bit_of(square, self.stride)
        if self.reached & bit:
            for cost, ring in enumerate(islice(self.rings, _PLAIN_RINGS)):  # the usual, quick way
                if ring & bit:
                    return cost
            return next(self.nearest_first(bit))[0]
        return None

    def within(self, limit: int) -> int:
        mask = 0
        for ring in islice(self.rings, limit + 1):
            mask |= ring
        return mask

    def route(self, end: Square) -> tuple[Square, ...]:
        """A shortest route from the start to `end`, both included, as straight as may be."""
        cost = self.cost(end)
        if cost is None:
            raise ValueError(f"{end} was not reached")
        stride = self.stride
        start_y, start_x = divmod(self.rings[0].bit_length() - 1, stride)
        across, down = end[0] - start_x, end[1] - start_y
        rings: Sequence[int] | dict[int, int] = self.rings
        prices: Sequence[Price] = (Price(1, self.gait.easy, True), Price(2, self.gait.hard, False))
        if self.ticks:
            rings, prices = defaultdict(int, self.ticks), self.gait.prices
            cost = next(ticks for ticks, mask in self.ticks.items() if mask & bit_of(end, stride))
        prices = [price for price in prices if price.easy or not self.easy_only]
        route, index = [end], end[1] * stride + end[0]
        while cost:
            best = None
            for price, steps, _ in prices:
                ring = rings[cost - price] & ~self.dead_ends if cost >= price else 0
                for shift, starts in steps if ring else ():
                    before = index - shift
                    if before >= 0 and ring >> before & 1 and starts >> before & 1:
                        y, x = divmod(before, stride)
                        stray = abs((x - start_x) * down - (y - start_y) * across)
                        if best is None or stray < best[0]:
                            best = stray, before, price, (x, y)
                if best:
                    break
            assert best is not None
            _, index, price, square = best
            cost -= price
            route.append(square)
        return tuple(reversed(route))


def search(empty: Flood, start: int, limit: int | None, blocked: int, goal: int) -> Flood:
    """Fills in a flood that has no rings yet. See `Grid.flood`."""
    gait, dead_ends, easy_only = empty.gait, empty.dead_ends, empty.easy_only
    if gait.prices:
        return _priced(empty, start, limit, blocked, goal)
    near_hard = 0 if easy_only else gait.near_hard
    rings: list[int] | Rings = [start]
    reached, ring, slow = start, start, 0
    closed = start | blocked
    while (ring or slow) and len(rings) - 1 != limit and not ring & goal:
        if dead_ends:
            ring &= ~dead_ends
        arriving = spread(ring, gait.easy) | slow
        slow = spread(ring, gait.hard) if ring & near_hard else 0
        ring = arriving ^ (arriving & closed)
        closed |= ring
        reached |= ring
        rings.append(ring)
        if len(rings) == _PLAIN_RINGS:
            rings = Rings(list(rings))
    return replace(empty, rings=rings, reached=reached)


def _priced(empty: Flood, start: int, limit: int | None, blocked: int, goal: int) -> Flood:
    """By Dijkstra's method, over masks."""
    # Most prices are for a few squares in a few directions, such as those at doors.
    prices = [
        (price, reduce(or_, (starts for _, starts in steps)), tuple(s for s in steps if s[1]))
        for price, steps, easy in empty.gait.prices
        if easy or not empty.easy_only
    ]
    due, ticks, reached = {0: start}, {}, 0
    rings = [0]
    while due and (limit is None or min(due) <= limit * TICKS):
        now = min(due)
        if reached & goal and now > (len(rings) - 1) * TICKS:
            break
        if fresh := _less(due.pop(now), reached):
            ticks[now] = fresh
            reached |= fresh
            rings += [0] * (-(-now // TICKS) + 1 - len(rings))
            rings[-1] |= fresh
            leaving, closed = _less(fresh, empty.dead_ends), reached | blocked
            for price, starts, steps in prices:
                if leaving & starts and (onward := _less(spread(leaving, steps), closed)):
                    due[now + price] = due.get(now + price, 0) | onward
    return replace(empty, rings=rings, reached=reached, ticks=ticks)


def _less(mask: int, other: int) -> int:
    """As `mask & ~other`, which is slower: a long negative number is copied at each use."""
    return mask ^ (mask & other)
