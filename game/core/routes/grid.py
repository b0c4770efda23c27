"""A board's ground as masks, and the gaits that follow from it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import reduce
from operator import or_

from msgspec.structs import replace

from game.core.edges import Edge, Square
from game.core.routes.floods import Flood, search
from game.core.routes.gaits import (
    DIRECTIONS,
    TICKS,
    Gait,
    Mode,
    Price,
    Steps,
    Way,
    either,
    into,
    shifted,
    spread,
    without,
)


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
                & shifted(unwalled, -across - down * self.stride)
                & shifted(unwalled, -across)
                & shifted(unwalled, -down * self.stride)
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
            (across, down): link & passable & shifted(passable, -across - down * self.stride)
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
        known = [starts for _, starts in either(*(price.steps for price in gait.tariff))]
        body = [(x, y) for x in range(size) for y in range(size)]
        tolled, untolled = [], []  # by direction, the steps that are not of that sort
        for across, down in DIRECTIONS:
            meets = 0
            for x, y in body if not (across and down) else ():
                if (x + across, y + down) not in body:  # it is at the front
                    ahead = x + across + (y + down) * stride
                    crossed = max(ahead, x + y * stride)
                    meets |= shifted(west if across else north, -crossed)
                    if y if across else x:  # the edge between two squares that it enters
                        meets |= shifted(north if across else west, -ahead)
            tolled.append(~meets)
            untolled.append(-1 if across and down else meets)
        prices = list(gait.tariff)
        for ticks, steps, _ in opened.tariff:
            fresh = without(steps, known)
            prices.append(Price(ticks + toll * TICKS, without(fresh, tolled), False))
            prices.append(Price(ticks, without(fresh, untolled), False))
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

    def step_starts(self) -> list[int]:
        """For each direction, the squares from which a walker can step that way."""
        return list(self._links.values())

    def beside(self, mask: int) -> int:
        """The mask and every square that a blow can pass to from it."""
        return mask | spread(mask, self._touches)

    def grown(self, mask: int) -> int:
        """The mask and every square beside it that a walker can stand in."""
        return mask | spread(mask, self._touches) & self._passable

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
                starts = self.standing(size) & shifted(self.standing(size), -shift)
                slowed = 0
                for x, y in body:
                    offset = x + y * self.stride
                    starts &= link >> offset
                    if (x + across, y + down) not in body:
                        slowed |= shifted(self._hard, -offset - shift)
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
        nowhere = into(foot.easy, 0)

        def allow(mode: Mode, easy: Steps, hard: Steps = nowhere) -> None:
            if feet.get(mode):
                ticks = TICKS * top // feet[mode]
                prices.extend((Price(ticks, easy, True), Price(2 * ticks, hard, False)))

        allow("walk", foot.easy, foot.hard)
        if "fly" in feet:
            allow("fly", self._relaid(self._unwalled, 0, self._unbarred).gait(size).easy)
        if "climb" in feet:
            sheer = self._relaid(self._passable, 0, self._unbarred).gait(size).easy
            level = [starts for _, starts in either(foot.easy, foot.hard)]
            allow("climb", nowhere, without(sheer, level))
        if "swim" in feet:
            afloat = self._relaid(
                self._passable | self._water, self._hard & ~self._water, self._joined
            )
            gait, wet = afloat.gait(size), self.overlapping(self._water, size)
            allow("swim", into(gait.easy, wet), into(gait.hard, wet))
            allow("walk", into(gait.easy, ~wet), into(gait.hard, ~wet))  # coming ashore
            footing = afloat.standing(size) & (
                wet if set(filter(feet.get, feet)) == {"swim"} else -1
            )
        easy = either(nowhere, *(price.steps for price in prices if price.easy))
        hard = either(nowhere, *(price.steps for price in prices if not price.easy))
        hard = without(hard, [starts for _, starts in easy])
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
            one = shifted(mask, -ahead[0] - behind[1] * self.stride)
            other = shifted(mask, -behind[0] - ahead[1] * self.stride)
            closed.append(one & other if across and down else 0)
        if gait.airborne or not any(closed):
            return gait
        prices = tuple(each._replace(steps=without(each.steps, closed)) for each in gait.prices)
        return replace(
            gait, easy=without(gait.easy, closed), hard=without(gait.hard, closed), prices=prices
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
        return search(
            Flood(self.stride, gait, [], 0, dead_ends, easy_only), start, limit, blocked, goal
        )
