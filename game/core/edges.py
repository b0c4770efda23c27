"""The lines between squares, on which thin walls, windows and doors stand."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

Square = tuple[int, int]  # column, row
Facing = Literal["north", "west"]
# That side of that square. On the map's far borders, the square is just off it.
Edge = tuple[int, int, Facing]
DoorState = Literal["open", "shut", "stuck"]
Barrier = Literal["wall", "window", DoorState]
DOOR_STATES: tuple[DoorState, ...] = ("open", "shut", "stuck")
COMPASS = ("north", "east", "south", "west")


def edge_of(square: Square, side: str) -> Edge:
    """The edge on any of a square's four sides."""
    x, y = square[0] + (side == "east"), square[1] + (side == "south")
    return x, y, "north" if side in ("north", "south") else "west"


def either_side(edge: Edge) -> tuple[Square, Square]:
    """The two squares that it parts: the northern or western one first."""
    x, y, facing = edge
    return (x, y - 1) if facing == "north" else (x - 1, y), (x, y)


def ends_of(edge: Edge) -> tuple[Square, Square]:
    """Its two ends, each as the square whose north-west corner that is."""
    x, y, facing = edge
    return (x, y), (x + 1, y) if facing == "north" else (x, y + 1)


def on_map(edge: Edge, width: int, height: int) -> bool:
    x, y, facing = edge
    return 0 <= x < width + (facing == "west") and 0 <= y < height + (facing == "north")


def outline(x: int, y: int, width: int, height: int) -> Iterator[tuple[Edge, str]]:
    """The edges round a block of squares, each with the side of the block that it is on."""
    for column in range(x, x + width):
        yield (column, y, "north"), "north"
        yield (column, y + height, "north"), "south"
    for row in range(y, y + height):
        yield (x, row, "west"), "west"
        yield (x + width, row, "west"), "east"


def inner_edges(x: int, y: int, width: int, height: int) -> Iterator[Edge]:
    """The edges between the squares of a block."""
    for row in range(y, y + height):
        for column in range(x, x + width):
            if row > y:
                yield column, row, "north"
            if column > x:
                yield column, row, "west"


def edges_met(a: Square, b: Square) -> list[Edge]:
    """Those that the line between two squares' middles crosses, or touches at an end."""
    x, y = a
    return [(x + dx, y + dy, facing) for dx, dy, facing in _met(b[0] - x, b[1] - y)]


@lru_cache(maxsize=8192)
def _met(across: int, down: int) -> tuple[Edge, ...]:
    wide, tall = abs(across), abs(down)
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    met: list[Edge] = []
    x = y = 0
    while x < wide or y < tall:
        lean = (2 * x + 1) * tall - (2 * y + 1) * wide
        column, row = x * step_x, y * step_y
        ahead, below = column + (across > 0), row + (down > 0)
        if lean < 0:
            met.append((ahead, row, "west"))
        elif lean > 0:
            met.append((column, below, "north"))
        else:  # through a corner
            met += ((ahead, below - n, "west") for n in (0, 1))
            met += ((ahead - n, below, "north") for n in (0, 1))
        x, y = x + (lean <= 0), y + (lean >= 0)
    return tuple(met)
