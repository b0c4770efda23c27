"""How each pair of figures lies, with one of them in each of many squares."""

from collections.abc import Sequence

import numpy as np

from game.ai.context import Context
from game.ai.paths import Floats, holding
from game.core.board import Square
from game.core.figure import Figure, covering, squares_between

_SIDE_LANE = 0.3  # the chance of a lane beside one that a figure bars
_SCREEN = 0.6  # the chance that the mover, standing in a lane, stops the charge


class Geometry:
    """Its arrays are laid out as (figure, other figure, square), but for `cover`.

    `apart` is as the crow flies, `walk` is on foot, and `hops` is for a blow.
    """

    def __init__(
        self,
        context: Context,
        figures: list[Figure],
        me: int,
        squares: Sequence[Square],
        longest_charge: int,
    ) -> None:
        self._context, self._figures, self._me, self._squares = context, figures, me, squares
        self._count = count = len(figures)
        # The columns of each table are where the figures stand, and then the mover's squares.
        x, y = np.array([*(each.at for each in figures), *squares]).T
        self._indices = indices = y * context.grid.stride + x
        sizes = np.array([each.size for each in figures] + [figures[me].size] * len(squares))
        own = np.s_[:count, None]
        across, down = (np.maximum(z - z[own] - sizes[own], z[own] - z - sizes) for z in (x, y))
        apart = np.maximum(across, down) + 1
        surveys = np.array([context.survey(each).take(indices, 1) for each in figures])
        walk, hops = surveys.swapaxes(0, 1)
        walks = [context.ask.only_walks(each) for each in figures]
        if not all(walks) or sizes.max() > 1:
            walkers = np.array(walks + [walks[me]] * len(squares))
            walk = np.where(walkers & walkers[own], np.maximum(walk - sizes + 1, apart), apart)
            hops = np.where(sizes > 1, apart, hops)
        self.apart, self.walk, self.hops = map(self._paired, (apart, walk, hops))
        sides = np.array([each.side for each in figures])
        self.hostile = (sides[:, None] != sides).astype("f")[:, :, None]
        self.cover = np.empty((count, len(squares)), "f")
        self.cover[:] = context.cover[indices[:count], None]
        self.cover[me] = context.cover[indices[count:]]
        self.sight = self._paired(self._sight())
        self.lanes = self._lanes(walk == apart, sides == sides[me], longest_charge)

    def _paired(self, table: Floats) -> Floats:
        me, count = self._me, self._count
        pairs = np.empty((count, count, len(self._squares)), "f")
        pairs[:] = table[:, :count, None]
        pairs[me] = pairs[:, me] = table[:, count:]
        return pairs

    def _sight(self) -> Floats:
        """Only lines that somebody could shoot along are traced."""
        figures, count, sees = self._figures, self._count, self._context.board.sees
        table = np.zeros((count, len(self._indices)), "f")
        shoots = [self._context.valuation.arms(each).range for each in figures]
        for row, each in enumerate(figures):
            if shoots[row]:
                table[row, :count] = [f.side != each.side and sees(each.at, f.at) for f in figures]
            if each.side != figures[self._me].side and (shoots[row] or shoots[self._me]):
                table[row, count:] = [sees(each.at, square) for square in self._squares]
        return table

    def _lanes(self, level: Floats, ours: Floats, longest: int) -> Floats:
        """How likely a charge is to find a lane. `level` is whether the ground is no hindrance."""
        context, figures, count = self._context, self._figures, self._count
        mover = figures[self._me]
        standing = covering(figures) & ~mover.mask
        near = ~ours & (self.apart[:, ours].min((1, 2)) <= longest)
        masks = [
            context.lanes(each.at, longest, standing) if traced else 0
            for each, traced in zip(figures, near.tolist(), strict=True)
        ]
        table = np.maximum(holding(masks, self._indices), _SIDE_LANE * level)
        table[:, :count] = np.maximum(table[:, :count], table[:, :count].T)
        lanes = self._paired(table)
        pairs = [
            (row, column, context.lane(foe.at, friend.at))
            for row, foe in enumerate(figures)
            if masks[row]
            for column, friend in enumerate(figures)
            if friend.side == mover.side and friend is not mover
            if 2 < squares_between(foe, friend) <= longest
        ]
        if pairs:
            rows, columns, between = zip(*pairs, strict=True)
            barred = 1 - _SCREEN * holding(between, self._indices[count:]).astype("f")
            lanes[rows, columns] *= barred
            lanes[columns, rows] *= barred
        return lanes
