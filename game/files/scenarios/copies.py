"""A unit's `count`: so many of it, in the free squares nearest to its own."""

import itertools
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from game.core.board import Board
from game.core.content import Content
from game.core.scenario import Side, Unit
from game.files.content.creatures import figure_size
from game.files.content.units import LocatedUnit
from game.files.parsing import limits
from game.files.parsing.report import Location
from game.files.scenarios.setup_checks import AFLOAT


def with_copies(
    entries: Sequence[LocatedUnit],
    content: Content,
    sides: Sequence[Side],
    board: Board | None,
    top: Location,
) -> list[LocatedUnit]:
    """One entry for each figure. A copy never takes a square that another unit names."""
    if (total := sum(entry.many for entry in entries)) == len(entries) or not board:
        return list(entries)
    if total > limits.FIGURES:
        raise top.refusal(f"there are {total} units: the limit is {limits.FIGURES}")
    grid, areas = board.grid, {side.id: side.deploy for side in sides}
    taken: Counter[int] = Counter()  # a mask for each round of arrival
    for unit, *_ in (entry for entry in entries if entry.placed):
        taken[unit.arrives] |= grid.block(*unit.at, figure_size(unit), figure_size(unit))
    found = []
    for entry in entries:
        unit, size = entry.unit, figure_size(entry.unit)
        swims = content.creatures.get(unit.mount, unit).swim
        gait = grid.gait_by(size, AFLOAT if swims else ())
        room, squares = gait.footing if swims else grid.standing(size), [unit.at]
        if (area := areas.get(unit.side)) and not unit.late:
            room &= grid.block(*area[:2], area[2] - size + 1, area[3] - size + 1)
        while len(squares) < entry.many and entry.placed and board.holds(unit.at):
            free = room & ~grid.overlapping(taken[unit.arrives], size)
            if not (square := board.nearest(unit.at, free, size, gait)):
                entry.where.at("count").error(
                    f"'count' is {entry.many}, but there is room for only {len(squares)}: lower it"
                )
                break
            taken[unit.arrives] |= grid.block(*square, size, size)
            squares.append(square)
        hps = itertools.cycle(entry.hit_points or [unit.hp])
        for n, (at, hp) in enumerate(zip(squares, hps, strict=False), 1):
            copy = replace(unit, at=at, hp=hp, name=_name(unit, n, entry.many))
            found.append(entry._replace(unit=copy, many=1))
    return found


def _name(unit: Unit, number: int, many: int) -> str:
    if many == 1 or not unit.name:
        return unit.name
    return f"{unit.name[: limits.NAME_LENGTH - 4].rstrip()} {number}"
