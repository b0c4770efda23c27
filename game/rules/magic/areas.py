"""The squares that an area spell fills. Walls stop all of them."""

import math
from collections.abc import Iterator
from itertools import takewhile

from game.core.board import FEET, Board, Square, footprint
from game.core.content import SpellKind
from game.core.figure import Figure


def area(board: Board, caster: Figure, spell: SpellKind, aim: Square) -> tuple[Square, ...]:
    length, width = spell.length // FEET, spell.width // FEET
    own = footprint(caster.at, caster.size)
    source = min(own, key=lambda square: math.dist(square, aim))
    heading = (aim[0] - source[0], aim[1] - source[1])
    squares: Iterator[Square]
    if spell.shape == "cone":
        origin, squares = source, (s for s in _cone(source, heading, length, width) if s not in own)
    elif spell.shape == "line":
        origin, squares = aim, _line(aim, heading, length)
    elif spell.shape == "sheet":
        origin, squares = aim, _sheet(aim, heading, length, width)
    else:
        origin, squares = aim, _box(aim, length)

    def reached(square: Square) -> bool:
        return board.holds(square) and not board.walled_off(origin, square)

    if spell.shape == "line":
        return tuple(takewhile(reached, squares))
    return tuple(filter(reached, squares))


def _box(centre: Square, radius: int) -> Iterator[Square]:
    """A diagonal step is 5' too, so on this grid a circle is a square."""
    for y in range(centre[1] - radius, centre[1] + radius + 1):
        for x in range(centre[0] - radius, centre[0] + radius + 1):
            yield x, y


def _cone(tip: Square, heading: Square, length: int, width: int) -> Iterator[Square]:
    norm = math.hypot(*heading)
    for x, y in _box(tip, length):
        across, down = x - tip[0], y - tip[1]
        if across * heading[0] + down * heading[1] > 0:
            aside = abs(across * heading[1] - down * heading[0]) / norm
            if aside <= max(width / 2 * max(abs(across), abs(down)) / length, 0.5) + 1e-9:
                yield x, y


def _line(start: Square, heading: Square, length: int) -> Iterator[Square]:
    """From the square aimed at, straight on away from the caster."""
    steps = max(abs(heading[0]), abs(heading[1]))
    for step in range(length):
        yield (
            start[0] + (2 * step * heading[0] + steps) // (2 * steps),
            start[1] + (2 * step * heading[1] + steps) // (2 * steps),
        )


def _sheet(corner: Square, heading: Square, depth: int, width: int) -> Iterator[Square]:
    """Broadside to the caster, with the square aimed at in the middle of its near edge."""
    axis = int(abs(heading[1]) > abs(heading[0]))
    away, lean = (1 if heading[i] >= 0 else -1 for i in (axis, 1 - axis))
    for out in range(depth):
        for aside in range(-((width - 1) // 2), width // 2 + 1):
            offset = (out * away, aside * lean)
            yield corner[0] + offset[axis], corner[1] + offset[1 - axis]
