"""How each pair of figures lies, with one of them in each of many squares."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from game.ai.context import Context
from game.ai.lanes import ALL_BARRED, offset_index, shadows
from game.ai.paths import Floats
from game.core.board import Square
from game.core.figure import Figure


class Geometry:
    """Its arrays are laid out as (figure, other figure, square), but for `cover` and `walls`.

    `apart` is as the crow flies, and `hops` is for a blow. `walk` is the first's way to the second,
    and `walk_back` the second's to the first. `lanes` is whether the first has a lane to charge.
    """

    def __init__(
        self, context: Context, figures: list[Figure], me: int, squares: Sequence[Square]
    ) -> None:
        self._context, self._figures, self._me, self._squares = context, figures, me, squares
        self._count = count = len(figures)
        # The columns of each table are where the figures stand, and then the mover's squares.
        x, y = np.array([*(each.at for each in figures), *squares]).T
        self._indices = indices = y * context.grid.stride + x
        own = np.s_[:count, None]
        across, down = x - x[own], y - y[own]
        apart = np.maximum(abs(across), abs(down))
        surveys = np.array([context.survey(each).take(indices, 1) for each in figures])
        walk, hops = surveys.swapaxes(0, 1)
        self._walks = walks = [context.ask.only_walks(each) for each in figures]
        if not all(walks) or any(each.size > 1 for each in figures):
            sizes = np.array([each.size for each in figures] + [figures[me].size] * len(squares))
            gaps = (np.maximum(z - sizes[own], -z - sizes) for z in (across, down))
            apart = np.maximum(*gaps) + 1
            walk = np.maximum(walk - sizes + 1, apart)
            hops = np.where(sizes > 1, apart, hops)
        self.apart, self.walk, self.hops = map(self._paired, (apart, walk, hops))
        self.walk_back = self.walk
        if not all(walks):
            self.walk = np.where(np.array(walks)[:, None, None], self.walk, self.apart)
            self.walk_back = self.walk.swapaxes(0, 1)
        sides = np.array([each.side for each in figures])
        self.hostile = (sides[:, None] != sides).astype("f")[:, :, None]
        self.same = np.eye(count, dtype="f")[:, :, None]
        self.friendly = 1 - self.hostile - self.same
        self.beside = (self.hops == 1).astype("f")
        self.cover, self.walls = shelter = np.empty((2, count, len(squares)), "f")
        shelter[:] = context.surroundings[:, indices[:count], None]
        shelter[:, me] = context.surroundings[:, indices[count:]]
        self.lanes = np.ones_like(self.walk)
        if context.ask.charges_straight:
            self.lanes *= self._lanes(offset_index(across, down), walks) & (self.walk == self.apart)
        if not all(walks):
            self.lanes *= np.maximum(self.sight, np.array(walks)[:, None, None])

    def _paired(self, table: Floats) -> Floats:
        me, count = self._me, self._count
        pairs = np.empty((count, count, len(self._squares)), "f")
        pairs[:] = table[:, :count, None]
        pairs[me] = pairs[:, me] = table[:, count:]
        return pairs

    @cached_property
    def sight(self) -> Floats:
        """Only lines that somebody could shoot or fly along are traced."""
        figures, count, sees = self._figures, self._count, self._context.board.sees
        table = np.zeros((count, len(self._indices)), "f")
        arms = self._context.valuation.arms
        shoots = [arms(f).range or not walks for f, walks in zip(figures, self._walks, strict=True)]
        for row, each in enumerate(figures):
            if shoots[row]:
                table[row, :count] = [f.side != each.side and sees(each.at, f.at) for f in figures]
            if each.side != figures[self._me].side and (shoots[row] or shoots[self._me]):
                table[row, count:] = [sees(each.at, square) for square in self._squares]
        return self._paired(table)

    def _lanes(self, offsets: Floats, walks: list[bool]) -> Floats:
        """The mover's own lanes are taken to be those that lead to it."""
        me, count, table = self._me, self._count, shadows()
        rows = offsets * len(table)
        others = rows[:, :count].copy()
        others[:, me] = others.diagonal()
        barred = np.bitwise_or.reduce(table.take(others.T[:, :, None] + offsets), 0)
        ground = np.array([self._context.ground_shadows(each.at) for each in self._figures])
        barred |= ground.take(offsets + len(table) * np.arange(count)[:, None])
        if not all(walks):
            barred[np.logical_not(walks)] = 0
        pairs = barred[:, :count, None] | table.take(
            rows[:, None, count:] + offsets[:, :count, None]
        )
        pairs[me] = pairs[:, me] = barred[:, count:]
        clear: Floats = pairs != ALL_BARRED
        return clear
