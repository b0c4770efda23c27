"""Routes over the board.

A set of squares is a mask: one integer with a bit for each square. A whole ring of a search
then advances in eight shifts, which is some twenty times quicker here than Dijkstra's method.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.core.edges import Edge, Square

DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_PLAIN_RINGS = 128
_TICKS = 60  # the price of a step at a figure's top speed, when it has several

# For each direction: its shift, and the squares from which that step can be taken.
_Steps = tuple[tuple[int, int], ...]


Mode = Literal["walk", "fly", "swim", "climb"]


class Way(NamedTuple):
    """One way in which a figure can move, and its speed."""

    mode: Mode
    feet: int


def _moved(mask: int, shift: int) -> int:
    return mask << shift if shift > 0 else mask >> -shift


def _spread(mask: int, steps: _Steps) -> int:
    reached = 0
    for shift, starts in steps:
        reached |= (mask & starts) << shift if shift > 0 else (mask & starts) >> -shift
    return reached


def _either(*several: _Steps) -> _Steps:
    return tuple(
        (each[0][0], reduce(or_, (starts for _, starts in each)))
        for each in zip(*several, strict=True)
    )


def _without(steps: _Steps, closed: Sequence[int]) -> _Steps:
    return tuple(
        (shift, starts & ~shut) for (shift, starts), shut in zip(steps, closed, strict=True)
    )


def _into(steps: _Steps, ends: int) -> _Steps:
    return tuple((shift, starts & _moved(ends, -shift)) for shift, starts in steps)


class Price(NamedTuple):
    ticks: int
    steps: _Steps
    easy: bool


class Gait(Struct, frozen=True):
    """The steps open to figures of one size, by what they cost."""

    easy: _Steps
    hard: _Steps
    near_hard: int
    footing: int = -1  # where a move may end, of the squares that the steps reach
    airborne: bool = False  # no figure is in its way
    # The same steps, the cheapest first, if it has several speeds; and any through shut doors.
    prices: tuple[Price, ...] = ()

    @property
    def tariff(self) -> tuple[Price, ...]:
        """Its steps by their prices, however many speeds it has."""
        return self.prices or (Price(_TICKS, self.easy, True), Price(2 * _TICKS, self.hard, False))

    def step(self, mask: int, *, easy_only: bool = False) -> int:
        """Where one step leads from these squares."""
        hard = not easy_only and mask & self.near_hard
        return _spread(mask, self.easy) | (_spread(mask, self.hard) if hard else 0)

    def cost(self, grid: "Grid", route: Sequence[Square]) -> int:
        """In squares of movement."""
        prices = self.tariff
        ticks = sum(
            next((p.ticks for p in prices if _spread(grid.bit(at), p.steps) & grid.bit(to)), _TICKS)
            for at, to in pairwise(route)
        )
        return -(-ticks // _TICKS)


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


class Grid:
    _closed: dict[Square, int] | None = None  # by direction, the squares that an edge stops

    def __init__(
        self,
        costs: Sequence[Sequence[int]],
        walls: Sequence[Sequence[bool]],
        elevation: Sequence[Sequence[float]],
        slope: float,
        water: Sequence[Sequence[bool]] = (),
    ) -> None:
        self.width, self.height = len(costs[0]), len(costs)
        self.stride = self.width + 1  # an empty column keeps a shift from wrapping round
        self.whole = self.block(0, 0, self.width, self.height)
        self._water = self._rows(water) if water else 0
        self._unwalled = unwalled = self._rows([[not wall for wall in row] for row in walls])
        # By direction, the squares with no wall in that step's way; and with no cliff either.
        self._unbarred: dict[Square, int] = {}
        self._joined: dict[Square, int] = {}
        flat = max(map(max, elevation)) - min(map(min, elevation)) <= slope
        for across, down in DIRECTIONS:
            level = self.whole if flat else self._level(elevation, across, down, slope)
            self._unbarred[across, down] = unbarred = (
                unwalled
                & _moved(unwalled, -across - down * self.stride)
                & _moved(unwalled, -across)
                & _moved(unwalled, -down * self.stride)
            )
            self._joined[across, down] = level & unbarred
        self._touches = tuple((x + y * self.stride, link) for (x, y), link in self._joined.items())
        passable, hard = (
            self._rows([[c > least for c in row] for row in costs]) for least in (0, 1)
        )
        self._lay(passable, hard, self._joined)

    def _level(self, rows: Sequence[Sequence[float]], across: int, down: int, slope: float) -> int:
        """The squares from which that step is no steeper than a slope."""
        return self._rows(
            [
                [
                    0 <= x + across < self.width
                    and 0 <= y + down < self.height
                    and abs(height - rows[y + down][x + across]) <= slope
                    for x, height in enumerate(row)
                ]
                for y, row in enumerate(rows)
            ]
        )

    def _lay(self, passable: int, hard: int, links: dict[Square, int]) -> None:
        self._passable, self._hard, self.easy = passable, hard, passable & ~hard
        self._links = {
            (across, down): link & passable & _moved(passable, -across - down * self.stride)
            for (across, down), link in links.items()
        }
        self._gaits: dict[object, Gait] = {}
        self._standing = {1: passable}

    def _relaid(self, passable: int, hard: int, links: dict[Square, int]) -> "Grid":
        """The same ground, as one who does not walk meets it."""
        other = copy(self)
        other._lay(passable, hard, links)
        return other

    def _edge_masks(self, edges: Iterable[Edge]) -> tuple[int, int]:
        """The squares that have one of the edges to their west, and to their north."""
        rows: dict[tuple[str, int], int] = defaultdict(int)
        for x, y, facing in edges:
            rows[facing, y] |= 1 << x
        west, north = (
            sum(row << y * self.stride for (facing, y), row in rows.items() if facing == wanted)
            for wanted in ("west", "north")
        )
        return west, north

    def parted(self, edges: Iterable[Edge]) -> "Grid":
        """The same ground, with nothing passing these edges, or diagonally past their ends."""
        (west, north), stride = self._edge_masks(edges), self.stride
        ends = west | west << stride | north | north << 1
        closed = {
            (across, down): (ends if across and down else west if across else north)
            >> (across > 0) + (down > 0) * stride
            for across, down in DIRECTIONS
        }
        other = copy(self)
        other._closed = {way: closed[way] | (self._closed or closed)[way] for way in closed}
        other._unbarred = {way: link & ~closed[way] for way, link in self._unbarred.items()}
        other._joined = {way: link & ~closed[way] for way, link in self._joined.items()}
        other._touches = tuple((x + y * stride, link) for (x, y), link in other._joined.items())
        other._lay(self._passable, self._hard, other._joined)
        return other

    def through(
        self, gait: Gait, opened: Gait, size: int, doors: Iterable[Edge], toll: int
    ) -> Gait:
        """The gait with steps straight through these doors, each for `toll` more squares.

        `opened` is the gait as it would be if they were open. No charge takes the new steps.
        """
        (west, north), stride = self._edge_masks(doors), self.stride
        known = [starts for _, starts in _either(*(price.steps for price in gait.tariff))]
        body = [(x, y) for x in range(size) for y in range(size)]
        tolled, untolled = [], []  # by direction, the steps that are not of that sort
        for across, down in DIRECTIONS:
            meets = 0
            for x, y in body if not (across and down) else ():
                if (x + across, y + down) not in body:  # it is at the front
                    ahead = x + across + (y + down) * stride
                    crossed = max(ahead, x + y * stride)
                    meets |= _moved(west if across else north, -crossed)
                    if y if across else x:  # the edge between two squares that it enters
                        meets |= _moved(north if across else west, -ahead)
            tolled.append(~meets)
            untolled.append(-1 if across and down else meets)
        prices = list(gait.tariff)
        for ticks, steps, _ in opened.tariff:
            fresh = _without(steps, known)
            prices.append(Price(ticks + toll * _TICKS, _without(fresh, tolled), False))
            prices.append(Price(ticks, _without(fresh, untolled), False))
        return replace(gait, prices=tuple(sorted(p for p in prices if any(s for _, s in p.steps))))

    @staticmethod
    def _rows(rows: Sequence[Sequence[bool]]) -> int:
        digits = "0".join("".join("1" if flag else "0" for flag in row) for row in rows)
        return int(digits[::-1], 2)

    def bit(self, square: Square) -> int:
        return 1 << (square[1] * self.stride + square[0])

    def block(self, x: int, y: int, width: int, height: int) -> int:
        """The mask of a rectangle, clipped to the board."""
        left, right = max(x, 0), min(x + width, self.width)
        row = ((1 << max(right - left, 0)) - 1) << left
        mask = 0
        for line in range(max(y, 0), min(y + height, self.height)):
            mask |= row << (line * self.stride)
        return mask

    def squares(self, mask: int) -> Iterator[Square]:
        stride, index = self.stride, -1
        while mask:
            gap = (mask & -mask).bit_length()
            index += gap
            mask >>= gap
            yield index % stride, index // stride

    def overlapping(self, mask: int, size: int) -> int:
        """Where a figure of this size would cover some square of the mask."""
        if size == 1:
            return mask
        return mask | mask >> 1 | mask >> self.stride | mask >> (self.stride + 1)

    def covered(self, mask: int, size: int) -> int:
        """The squares that figures of this size, standing on the mask, would fill."""
        if size == 1:
            return mask
        return mask | mask << 1 | mask << self.stride | mask << (self.stride + 1)

    def beside(self, mask: int) -> int:
        """The mask and every square that a blow can pass to from it."""
        return mask | _spread(mask, self._touches)

    def grown(self, mask: int) -> int:
        """The mask and every square beside it that a walker can stand in."""
        return mask | _spread(mask, self._touches) & self._passable

    def standing(self, size: int) -> int:
        """Where a figure of this size can stand: passable, and not astride a cliff."""
        if size not in self._standing:
            east, south = self._links[1, 0], self._links[0, 1]
            self._standing[size] = east & east >> self.stride & south & south >> 1
        return self._standing[size]

    def rim(self, size: int, footing: int | None = None) -> int:
        """Where a figure of this size is at the map's edge: a walker, or one with that footing."""
        inner = self.block(1, 1, self.width - size - 1, self.height - size - 1)
        at_edge = (self.standing(size) if footing is None else footing) & ~inner
        return at_edge & self._exits(size, self._closed) if self._closed else at_edge

    def _exits(self, size: int, closed: dict[Square, int]) -> int:
        """Where a figure is on a border of the map with no thin wall between it and outside."""
        exits, last = 0, size - 1
        for across, down in DIRECTIONS[:4]:
            x, y = (self.width - size) * (across > 0), (self.height - size) * (down > 0)
            border = self.block(x, y, 1 if across else self.width, 1 if down else self.height)
            front = last * ((across > 0) + (down > 0) * self.stride)
            for n in range(size):
                border &= ~(closed[across, down] >> front + n * (self.stride if across else 1))
            exits |= border
        return exits

    def gait(self, size: int) -> Gait:
        if size not in self._gaits:
            body = [(x, y) for x in range(size) for y in range(size)]
            easy, hard, near_hard = [], [], 0
            for (across, down), link in self._links.items():
                shift = across + down * self.stride
                starts = self.standing(size) & _moved(self.standing(size), -shift)
                slowed = 0
                for x, y in body:
                    offset = x + y * self.stride
                    starts &= link >> offset
                    if (x + across, y + down) not in body:
                        slowed |= _moved(self._hard, -offset - shift)
                easy.append((shift, starts & ~slowed))
                hard.append((shift, starts & slowed))
                near_hard |= starts & slowed
            self._gaits[size] = Gait(tuple(easy), tuple(hard), near_hard)
        return self._gaits[size]

    def gait_by(self, size: int, ways: tuple[Way, ...]) -> Gait:
        """That of a figure with these ways of moving. Its costs are in squares of the fastest."""
        if not ways:
            return self.gait(size)
        if (size, ways) not in self._gaits:
            self._gaits[size, ways] = self._combined(size, dict(ways))
        return self._gaits[size, ways]

    def _combined(self, size: int, feet: dict[Mode, int]) -> Gait:
        top, footing, prices = max(feet.values()), self.standing(size), list[Price]()
        foot = self.gait(size)
        nowhere = _into(foot.easy, 0)

        def allow(mode: Mode, easy: _Steps, hard: _Steps = nowhere) -> None:
            if feet.get(mode):
                ticks = _TICKS * top // feet[mode]
                prices.extend((Price(ticks, easy, True), Price(2 * ticks, hard, False)))

        allow("walk", foot.easy, foot.hard)
        if "fly" in feet:
            allow("fly", self._relaid(self._unwalled, 0, self._unbarred).gait(size).easy)
        if "climb" in feet:
            sheer = self._relaid(self._passable, 0, self._unbarred).gait(size).easy
            level = [starts for _, starts in _either(foot.easy, foot.hard)]
            allow("climb", nowhere, _without(sheer, level))
        if "swim" in feet:
            afloat = self._relaid(
                self._passable | self._water, self._hard & ~self._water, self._joined
            )
            gait, wet = afloat.gait(size), self.overlapping(self._water, size)
            allow("swim", _into(gait.easy, wet), _into(gait.hard, wet))
            allow("walk", _into(gait.easy, ~wet), _into(gait.hard, ~wet))  # coming ashore
            footing = afloat.standing(size) & (
                wet if set(filter(feet.get, feet)) == {"swim"} else -1
            )
        easy = _either(nowhere, *(price.steps for price in prices if price.easy))
        hard = _either(nowhere, *(price.steps for price in prices if not price.easy))
        hard = _without(hard, [starts for _, starts in easy])
        uneven = feet.get("fly") != top and len(set(filter(None, feet.values()))) > 1
        return Gait(
            easy, hard, reduce(or_, (starts for _, starts in hard)), footing, "fly" in feet,
            tuple(sorted(p for p in prices if any(starts for _, starts in p.steps))) * uneven,
        )  # fmt: skip

    def not_between(self, gait: Gait, size: int, mask: int) -> Gait:
        """The gait without its diagonal steps between two squares of the mask."""
        closed = []
        for across, down in DIRECTIONS:
            ahead = [size if way > 0 else -1 for way in (across, down)]
            behind = [0 if way > 0 else size - 1 for way in (across, down)]
            one = _moved(mask, -ahead[0] - behind[1] * self.stride)
            other = _moved(mask, -behind[0] - ahead[1] * self.stride)
            closed.append(one & other if across and down else 0)
        if gait.airborne or not any(closed):
            return gait
        prices = tuple(each._replace(steps=_without(each.steps, closed)) for each in gait.prices)
        return replace(
            gait, easy=_without(gait.easy, closed), hard=_without(gait.hard, closed), prices=prices
        )

    def flood(
        self,
        start: int,
        limit: int | None = None,
        *,
        size: int = 1,
        blocked: int = 0,
        easy_only: bool = False,
        dead_ends: int = 0,
        goal: int = 0,
        gait: Gait | None = None,
    ) -> "Flood":
        """Searches out from the `start` mask, for `limit` squares of movement or to a `goal`.

        `blocked` squares cannot be entered, and `dead_ends` cannot be left.
        """
        gait = gait or self.gait(size)
        if gait.airborne:
            blocked = dead_ends = 0
        if gait.prices:
            search = Flood(self, gait, [], 0, dead_ends, easy_only)
            return _priced(search, start, limit, blocked, goal)
        near_hard = 0 if easy_only else gait.near_hard
        rings: list[int] | Rings = [start]
        reached, ring, slow = start, start, 0
        closed = start | blocked
        while (ring or slow) and len(rings) - 1 != limit and not ring & goal:
            if dead_ends:
                ring &= ~dead_ends
            arriving = _spread(ring, gait.easy) | slow
            slow = _spread(ring, gait.hard) if ring & near_hard else 0
            ring = arriving ^ (arriving & closed)
            closed |= ring
            reached |= ring
            rings.append(ring)
            if len(rings) == _PLAIN_RINGS:
                rings = Rings(list(rings))
        return Flood(self, gait, rings, reached, dead_ends, easy_only)


class Flood(Struct, frozen=True):
    """`rings[n]` is the mask of squares that cost n squares of movement to reach."""

    grid: Grid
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
        bit = self.grid.bit(square)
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
        stride = self.grid.stride
        start_y, start_x = divmod(self.rings[0].bit_length() - 1, stride)
        across, down = end[0] - start_x, end[1] - start_y
        rings: Sequence[int] | dict[int, int] = self.rings
        prices: Sequence[Price] = (Price(1, self.gait.easy, True), Price(2, self.gait.hard, False))
        if self.ticks:
            rings, prices = defaultdict(int, self.ticks), self.gait.prices
            cost = next(ticks for ticks, mask in self.ticks.items() if mask & self.grid.bit(end))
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


def _priced(search: Flood, start: int, limit: int | None, blocked: int, goal: int) -> Flood:
    """Fills in a search by a gait that has prices, by Dijkstra's method over masks."""
    prices = [price for price in search.gait.prices if price.easy or not search.easy_only]
    due, ticks, reached = {0: start}, {}, 0
    rings = [0]
    while due and (limit is None or min(due) <= limit * _TICKS):
        now = min(due)
        if reached & goal and now > (len(rings) - 1) * _TICKS:
            break
        if fresh := due.pop(now) & ~reached:
            ticks[now] = fresh
            reached |= fresh
            rings += [0] * (-(-now // _TICKS) + 1 - len(rings))
            rings[-1] |= fresh
            for price, steps, _ in prices:
                if onward := _spread(fresh & ~search.dead_ends, steps) & ~(reached | blocked):
                    due[now + price] = due.get(now + price, 0) | onward
    return replace(search, rings=rings, reached=reached, ticks=ticks)
