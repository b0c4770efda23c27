"""Whether the parts of a scenario fit together: who stands where, and what each side is to do."""

from collections.abc import Sequence

from game.core.board import Board, Square, footprint
from game.core.content import Content
from game.core.edges import inner_edges
from game.core.routes import Way
from game.core.scenario import (
    Area,
    Battlefield,
    Goal,
    GroundItem,
    Objective,
    Scenario,
    Side,
    inside,
)
from game.files.content.creatures import check_creature, check_thing, figure_size
from game.files.content.units import LocatedUnit
from game.files.parsing import limits
from game.files.parsing.forms import choose, within
from game.files.parsing.report import Location, Report
from game.files.parsing.words import quoted
from game.files.problems import BadInput, Problem
from game.files.scenarios.house_rules import check_rules

AFLOAT = (Way("walk", 1), Way("swim", 1))  # for where a swimmer may start
# What each kind of objective may say. It must say the first.
OBJECTIVE_KEYS = {
    "hold": ("area", "rounds"),
    "escape": ("area", "count", "who"),
    "fell": ("who",),
    "protect": ("who",),
    "survive": ("rounds",),
}
# The one key that each kind of goal must say.
GOAL_KEYS = {"quick": "round", "losses": "most", "standing": "who", "unhurt": "who", "fell": "who"}


def check_scenario(scenario: Scenario) -> list[Problem]:
    """What is wrong with a scenario that was built in memory."""
    report = Report()
    try:
        _check(scenario, report.in_file())
    except BadInput as error:
        return list(error.problems)
    return list(report.problems)


def _check(scenario: Scenario, top: Location) -> None:
    sides, board = scenario.sides, scenario.field.board
    entries = [
        LocatedUnit(unit, top.labelled(f"unit {quoted(unit.name)}", unit.name))
        for unit in scenario.units
    ]
    for unit, where, *_ in entries:
        check_creature(unit, scenario.content, where)
        choose(unit.side, [side.id for side in sides], "side", where)
        within(unit.arrives, 1, limits.ROUNDS, where.at("arrives"))
        if not unit.name:
            where.error("it has no name: give it one")
    check_armies(entries, sides, top)
    items = [(item, top.labelled(f"item {n}")) for n, item in enumerate(scenario.items, 1)]
    check_ground(scenario.field, scenario.content, entries, sides, items, top)
    for side in sides:
        check_area(side.deploy, board, top.at("deploy").labelled(f"side {quoted(side.id)}"))
    for item, where in items:
        check_thing(item.id, scenario.content, where)
    for number, objective in enumerate(scenario.objectives, 1):
        where = top.labelled(f"objective {number}")
        choose(objective.side, [side.id for side in sides], "side", where)
        check_objective(objective, entries, board, where)
    for number, goal in enumerate(scenario.goals, 1):
        where = top.labelled(f"goal {number}")
        choose(goal.side, [side.id for side in sides], "side", where)
        check_goal(goal, entries, where)
    check_rules(scenario.rules, [side.id for side in sides], top.labelled("rules"))


def why_unplayable(scenario: Scenario) -> str:
    """The reason that there is no battle to fight, or "" if there is one."""
    sides = {unit.side for unit in scenario.units}
    if not sides:
        return "there are no units: add a [[unit]], or an object of class unit, for each side"
    if len(sides) == 1:
        return f"every unit is on the side {quoted(min(sides))}: add a unit of another side"
    return ""


def check_ground(
    field: Battlefield,
    content: Content,
    entries: Sequence[LocatedUnit],
    sides: Sequence[Side],
    items: Sequence[tuple[GroundItem, Location]],
    top: Location,
) -> None:
    """Checks the number of heights, and the square of every unit and item."""
    if len(heights := set().union(*field.elevation)) > limits.HEIGHTS:
        limit = f"the limit is {limits.HEIGHTS}: round them to whole steps"
        top.error(f"the ground has {len(heights)} different heights, and {limit}")
    if (doors := len(field.board.doors)) > limits.DOORS:
        top.error(f"there are {doors:,} doors: the limit is {limits.DOORS:,}")
    areas = {side.id: side.deploy for side in sides}
    taken: dict[Square, str] = {}
    for unit, where, *_ in (entry for entry in entries if entry.placed):
        squares = footprint(unit.at, figure_size(unit))
        # A later arrival finds room when it comes, and the fallen need none. Neither deploys.
        others, area = ({}, None) if unit.late or unit.down else (taken, areas.get(unit.side))
        swims = bool(content.creatures.get(unit.mount, unit).swim)
        if trouble := _why_not_at(squares, field.board, others, area, swims):
            large = " (a large creature fills 2x2 squares)" if len(squares) > 1 else ""
            where.at("at").error(trouble + large, in_a_file="move the unit")
        else:
            others |= dict.fromkeys(squares, unit.name)
    for item, where in items:
        if trouble := _why_not_at((item.at,), field.board, {}, None):
            where.at("at").error(trouble, in_a_file="move the item")


def check_armies(entries: Sequence[LocatedUnit], sides: Sequence[Side], top: Location) -> None:
    if len(entries) > limits.FIGURES:
        top.error(f"there are {len(entries)} units: the limit is {limits.FIGURES}")
    if len(sides) > limits.SIDES:
        listed = ", ".join(side.id for side in sides[: limits.SIDES + 2])
        top.error(f"there are {len(sides)} sides ({listed}): the limit is {limits.SIDES}")
    names = set()
    for unit, where, *_ in entries:
        if unit.name.casefold() in names:
            where.at("name").error(f"two units are called {quoted(unit.name)}: rename one")
        names.add(unit.name.casefold())


def _why_not_at(
    squares: Sequence[Square],
    board: Board,
    taken: dict[Square, str],
    area: Area | None,
    swims: bool = False,
) -> str:

    def fits(square: Square, size: int) -> bool:
        if swims:
            return bool(board.grid.gait_by(size, AFLOAT).footing & board.grid.bit(square))
        return board.fits(square, size)

    for square in squares:
        if not board.holds(square):
            last = [board.width - 1, board.height - 1]
            return f"{list(square)} is off the map, whose squares run from [0, 0] to {last}"
        if not fits(square, 1):
            return f"{list(square)} is {board.terrain_at(square)}, where nobody can stand"
        if square in taken:
            return f"{list(square)} is already taken by {quoted(taken[square])}"
        if area and not inside(square, area):
            return f"{list(square)} is outside its side's deploy area, {list(area)}"
    if len(squares) > 1 and not fits(squares[0], 2):
        walled = any(map(board.bars, inner_edges(*squares[0], 2, 2)))
        return f"{list(squares[0])} is astride a {'wall or a shut door' if walled else 'cliff'}"
    return ""


def check_area(area: Area | None, board: Board, where: Location) -> None:
    if area is None:
        return
    x, y, width, height = area
    if min(width, height) < 1:
        where.error(f"'{where.key}' has no squares: write it as [column, row, width, height]")
    elif not (board.holds((x, y)) and board.holds((x + width - 1, y + height - 1))):
        where.error(
            f"'{where.key}' runs off the map, which is {board.width} by {board.height}:"
            " write it as [column, row, width, height]"
        )
    elif not board.grid.standing(1) & board.grid.block(*area):
        where.error(f"'{where.key}' has no square where anyone can stand: move it")


def check_objective(
    objective: Objective, entries: Sequence[LocatedUnit], board: Board | None, where: Location
) -> None:
    kind, side = objective.kind, objective.side
    if getattr(objective, key := OBJECTIVE_KEYS[kind][0]) in (None, ""):
        where.error(f"'{key}' is missing: an objective to {kind} needs it")
    if board:
        check_area(objective.area, board, where.at("area"))
    within(objective.rounds, 1, limits.ROUNDS, where.at("rounds"))
    sides = {entry.unit.name: entry.unit.side for entry in entries}
    strength = sum(entry.unit.side == side for entry in entries)
    within(objective.count, 1, strength or limits.FIGURES, where.at("count"))
    who = objective.who and choose(objective.who, sides, "unit", where.at("who"))
    if who and kind == "fell" and sides[who] == side:
        where.at("who").error(f"{quoted(who)} is on the side {quoted(side)} itself: name a foe")
    if who and kind == "escape" and sides[who] != side:
        where.at("who").error(f"{quoted(who)} is not on the side {quoted(side)}: name one who is")


def check_goal(goal: Goal, entries: Sequence[LocatedUnit], where: Location) -> None:
    sides = {entry.unit.name: entry.unit.side for entry in entries}
    strength = sum(entry.unit.side == goal.side for entry in entries)
    within(goal.round, 1, limits.ROUNDS, where.at("round"))
    within(goal.most, 0, (strength or limits.FIGURES) - 1, where.at("most"))
    who = GOAL_KEYS[goal.kind] == "who" and choose(goal.who, sides, "unit", where.at("who"))
    if not (who and goal.side):
        return
    side = quoted(goal.side)
    if goal.kind == "fell" and sides[who] == goal.side:
        where.at("who").error(f"{quoted(who)} is on the side {side} itself: name a foe")
    if goal.kind != "fell" and sides[who] != goal.side:
        where.at("who").error(f"{quoted(who)} is not on the side {side}: name one who is")
