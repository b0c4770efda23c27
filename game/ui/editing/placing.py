"""Draws a side up in ranks facing the middle of the field: fighters first, then bows and spells."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.board import TERRAIN, Square
from game.core.scenario import Area, Scenario, Unit
from game.files.content.creatures import figure_size
from game.files.problems import bad
from game.files.scenarios.regions import main_region

# Where each side stands, seen from the middle. Adding a side moves none of the others.
_QUARTERS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-0.9, -0.9), (0.9, 0.9))
_STAND_OFF = 7  # squares from the middle: out of reach of a first charge on foot
_OUT_OF_RANK = 3  # how much worse it is to be out of one's rank than further along it
_BAD_FOOTING = 20  # likewise, to stand in water or on rubble


def _rank(scenario: Scenario, unit: Unit) -> int:
    weapon = scenario.content.weapons.get(unit.weapon)
    return int(bool(weapon and not weapon.reach) or bool(unit.spells and unit.armour == "none"))


def _area(scenario: Scenario, unit: Unit) -> Area:
    """Its side's deployment area or, without one, the whole field."""
    board = scenario.field.board
    area = next(side.deploy for side in scenario.sides if side.id == unit.side)
    return area or (0, 0, board.width, board.height)


def _home(scenario: Scenario, unit: Unit) -> int:
    """The mask of squares at which the unit is wholly inside its side's area."""
    (x, y, width, height), spare = _area(scenario, unit), figure_size(unit) - 1
    return scenario.field.board.grid.block(x, y, width - spare, height - spare)


def _front(length: int, way: float, first: int, count: int) -> float:
    """Where the front rank stands along one axis, within `count` squares from `first`."""
    usual = (length - 1) / 2 + way * min(_STAND_OFF, length / 2 - 3)
    return max(first, min(usual, first + count - 1))


def place_for(
    scenario: Scenario, unit: Unit, others: Sequence[Unit], beside: Square | None = None
) -> Square:
    """A square for the unit, in its side's line or `beside` one. Raises BadInput if none."""
    board, size = scenario.field.board, figure_size(unit)
    grid, taken = board.grid, 0
    for other in others:
        taken |= grid.covered(grid.bit(other.at), figure_size(other))
    free = grid.standing(size) & ~grid.overlapping(taken, size)
    if not free:
        raise bad("", "", f"There is no room on this map for {unit.name}.")
    free = free & _home(scenario, unit) or free
    if beside and (nearest := board.nearest(beside, free, size)):
        return nearest
    east, south = _QUARTERS[[side.id for side in scenario.sides].index(unit.side)]
    back = _rank(scenario, unit) * 2
    left, top, width, height = _area(scenario, unit)
    x = round(_front(board.width, east, left, width) + east * back)
    y = round(_front(board.height, south, top, height) + south * back)
    across, down = (_OUT_OF_RANK if east else 1), (_OUT_OF_RANK if south else 1)
    free = free & main_region(board) or free
    near = free & grid.block(x - 12, y - 12, 25, 25) or free

    def awkwardness(at: Square) -> int:
        wading = _BAD_FOOTING * (TERRAIN[board.terrain_at(at)].cost - 1)
        return (across * (at[0] - x)) ** 2 + (down * (at[1] - y)) ** 2 + wading

    return min(grid.squares(near), key=awkwardness)


def deployed(scenario: Scenario, only_strays: bool = False) -> Scenario:
    """The scenario with every unit placed afresh, or just those outside their areas."""
    bit, staying = scenario.field.board.grid.bit, scenario.units if only_strays else ()
    placed = {n: u for n, u in enumerate(staying) if u.late or _home(scenario, u) & bit(u.at)}
    for index, unit in sorted(enumerate(scenario.units), key=lambda pair: -figure_size(pair[1])):
        if index not in placed:
            placed[index] = replace(unit, at=place_for(scenario, unit, list(placed.values())))
    return replace(scenario, units=tuple(placed[index] for index in sorted(placed)))
