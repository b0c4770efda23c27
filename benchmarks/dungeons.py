"""Mazes, and dungeons of rooms and doors, for armies of any size."""

from collections.abc import Iterator

from benchmarks.armies import PLAIN
from game.core.dice import Stream
from game.core.edges import Square
from game.core.scenario import HOLDING_GROUND, Scenario
from game.files.scenarios.reader import scenario_from

ROOM = 5  # squares a side
_CELL = 3  # of a maze: a passage two squares wide, and a wall
_LOOPS = 8  # one cell in so many has a second way in


def _passages(across: int, down: int) -> Iterator[tuple[Square, Square]]:
    """Pairs of neighbouring cells that join them all, by long and winding ways."""
    stream, trail, seen = Stream(5), [(0, 0)], {(0, 0)}
    while trail:
        x, y = trail[-1]
        around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        around = [(a, b) for a, b in around if 0 <= a < across and 0 <= b < down]
        if fresh := [cell for cell in around if cell not in seen]:
            trail.append(other := stream.choice(fresh))
            seen.add(other)
        else:
            trail.pop()
            if stream.below(_LOOPS):
                continue
            other = stream.choice(around)
        yield min((x, y), other), max((x, y), other)


def _battle(times: int, grid: list[list[str]], **edges: object) -> Scenario:
    """The armies begin scattered over the western and the eastern third."""
    width, stream, units = len(grid[0]), Stream(7), []
    free = [(x, y) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark == "."]
    for side, columns in (("blue", range(width // 3)), ("red", range(width - width // 3, width))):
        squares = [square for square in free if square[0] in columns]
        for table in PLAIN * times:
            at = squares.pop(stream.below(len(squares)))
            units.append({**table, "side": side, "at": list(at), "mount": "none"})
    rules = {"on": list(HOLDING_GROUND)}
    return scenario_from({"grid": list(map("".join, grid)), "unit": units, "rules": rules} | edges)


def maze_battle(times: int, size: tuple[int, int]) -> Scenario:
    width, height = size
    grid = [["#"] * width for _ in range(height)]
    for (left, top), (right, bottom) in _passages(width // _CELL, height // _CELL):
        for y in range(top * _CELL, bottom * _CELL + _CELL - 1):
            for x in range(left * _CELL, right * _CELL + _CELL - 1):
                grid[y][x] = "."
    return _battle(times, grid)


def dungeon_battle(times: int, size: tuple[int, int]) -> Scenario:
    """Every door is shut."""
    width, height = size
    across, down = width // ROOM, height // ROOM
    rooms = [[x * ROOM, y * ROOM, ROOM, ROOM] for x in range(across) for y in range(down)]
    doors = [
        [x * ROOM, y * ROOM + ROOM // 2, "west"]
        if first[0] < x
        else [x * ROOM + ROOM // 2, y * ROOM, "north"]
        for first, (x, y) in sorted(set(_passages(across, down)))
    ]
    return _battle(times, [["."] * width for _ in range(height)], rooms=rooms, doors=doors)
