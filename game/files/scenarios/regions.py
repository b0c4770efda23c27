"""The part of a map in which figures are put when nobody has said where."""

from functools import lru_cache

from game.core.board import Board
from game.core.edges import either_side


@lru_cache(maxsize=4)
def main_region(board: Board) -> int:
    """The largest stretch of ground that can be walked across, so that the sides can meet.

    Where there are doors it is one that has a door, and not the bare rock round a dungeon.
    """
    grid, best = board.with_shut(frozenset()).grid, 0
    doorways = {square for door in board.doors for square in either_side(door)}
    left = grid.standing(1)
    starts = left & sum(map(grid.bit, filter(board.holds, doorways))) or left
    while starts and left.bit_count() > best.bit_count():
        stretch = grid.flood(starts & -starts).reached
        best = max(best, stretch, key=int.bit_count)
        left, starts = left & ~stretch, starts & ~stretch
    return best
