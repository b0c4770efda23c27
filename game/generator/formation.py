"""Draws two armies up on generated ground, each beyond the other's charge."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.core.board import Square
from game.core.content import Content
from game.core.scenario import Area, Unit
from game.files.content.creatures import figure_size
from game.generator.draws import Draws
from game.generator.ground import Ground
from game.generator.points import measures_of

_OUT_OF_RANK = 2.5  # how much worse it is to be out of one's rank than further along it


class NoRoom(Exception):
    """The ground will not do for these armies."""


class Formation:
    """Side 0 is in the west, and side 1 in the east."""

    def __init__(self, content: Content, ground: Ground, draws: Draws) -> None:
        self._content, self._fronts, self._draws = content, ground.fronts, draws
        self._board = board = ground.field.board
        self._grid = grid = board.grid
        prize, self._taken = grid.block(*ground.prize), 0
        # Where a figure of each size can stand, and walk to the prize from.
        self._regions, opened = {}, board.with_shut(frozenset()).grid
        for size in (1, 2):
            starts = grid.overlapping(prize, size) & grid.standing(size)
            walked = starts and opened.flood(starts & -starts, size=size).reached
            self._regions[size] = walked & grid.standing(size)
        if not all(self._regions[1] & grid.bit(front) for front in ground.fronts):
            raise NoRoom
        self._sloping = len({feet for row in board.elevation for feet in row}) > 1

    @property
    def admits_large(self) -> bool:
        grid = self._grid
        return all(self._regions[2] & grid.block(x - 1, y - 1, 3, 3) for x, y in self._fronts)

    def way_out(self, side: int) -> Area:
        """The longest stretch of the edge behind a side that can be walked to."""
        x, best, top = (self._board.width - 1) * side, (0, 0), 0
        for y in range(self._board.height):
            if self._regions[1] & self._grid.bit((x, y)):
                best = max(best, (y + 1 - top, top))
            else:
                top = y + 1
        if best[0] < 2:
            raise NoRoom
        return x, best[1], 1, best[0]

    def drawn_up(self, side: int, army: Sequence[Unit], apart: Collection[int] = ()) -> list[Unit]:
        """The army with its squares. Those at the indexes `apart` go to one flank."""
        (x, y), back = self._fronts[side], 2 * side - 1
        flank = self._draws.choice((0, self._board.height - 1))
        placed = {}
        for index, unit in sorted(enumerate(army), key=lambda pair: -figure_size(pair[1])):
            rank = 2 * (measures_of(self._content, unit).stands_off or unit.leader)
            post = (x + back * rank, flank if index in apart else y)
            if unit.late:
                post = (x - back * 6, flank) if index in apart else (self._board.width * side, y)
            placed[index] = self._placed(unit, side, post)
        return [placed[index] for index in range(len(army))]

    def _placed(self, unit: Unit, side: int, post: Square) -> Unit:
        grid, board, size = self._grid, self._board, figure_size(unit)
        free = self._regions[size] & ~grid.overlapping(self._taken | ~grid.easy & grid.whole, size)
        if not unit.late:
            (west, _), (east, _) = self._fronts
            gap = measures_of(self._content, unit).charges + 1 + self._sloping
            first = max(east, west + gap) if side else 0
            last = board.width - 1 if side else min(west, east - gap) - size + 1
            behind = (
                free & grid.block(first, 0, last + 1 - first, board.height) if first <= last else 0
            )
            if not behind and gap > east - west:  # so swift that the field is too short for it
                return self._placed(replace(unit, arrives=2), side, (board.width * side, post[1]))
            free = behind
        if not free:
            raise NoRoom

        def awkwardness(at: Square) -> float:
            return (_OUT_OF_RANK * (at[0] - post[0])) ** 2 + (at[1] - post[1]) ** 2

        at = min(grid.squares(free), key=awkwardness)
        self._taken |= grid.block(*at, size, size)
        return replace(unit, at=at)
