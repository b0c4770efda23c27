"""Keeps a draft's objectives, goals and deployment areas possible as it changes."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from game.core.board import Square, footprint
from game.core.scenario import Area, Goal, Objective, Scenario
from game.files.content.creatures import figure_size
from game.files.content.units import LocatedUnit
from game.files.parsing.report import Report
from game.files.scenarios.setup_checks import check_goal, check_objective
from game.rules.ending.objectives import in_words
from game.teaching.wording import goal_in_words


def area_around(squares: Collection[Square]) -> Area:
    columns, rows = zip(*squares, strict=True)
    x, y = min(columns), min(rows)
    return x, y, max(columns) - x + 1, max(rows) - y + 1


def possible(goal: Objective | Goal, scenario: Scenario) -> bool:
    report = Report()
    entries = [LocatedUnit(unit, report.in_file()) for unit in scenario.units]
    if isinstance(goal, Goal):
        check_goal(goal, entries, report.in_file())
    else:
        check_objective(goal, entries, scenario.field.board, report.in_file())
    return not report.error_count and any(side.id == goal.side for side in scenario.sides)


def repaired(scenario: Scenario, areas: Mapping[str, Area | None]) -> tuple[Scenario, list[str]]:
    """The scenario made possible again, and a sentence for each change. `areas` are as wanted."""
    remarks, objectives, sides = [], [], []
    for goal in scenario.objectives:
        strength = sum(unit.side == goal.side for unit in scenario.units)
        within_strength = replace(goal, count=min(goal.count, strength or goal.count))
        if not possible(within_strength, scenario):
            remarks.append(f"An objective went with that: “{in_words(goal)}”.")
            continue
        objectives.append(within_strength)
        if within_strength != goal:
            remarks.append(f"An objective is now “{in_words(within_strength)}”.")
    goals = tuple(each for each in scenario.goals if possible(each, scenario))
    dropped = (each for each in scenario.goals if each not in goals)
    remarks += (f"A goal went with that: “{goal_in_words(each)}”." for each in dropped)
    for side in scenario.sides:
        area = wanted = areas.get(side.id)
        if wanted:
            x, y, width, height = wanted
            squares = [(x, y), (x + width - 1, y + height - 1)]
            for unit in scenario.units:
                if unit.side == side.id and not unit.late:
                    squares += footprint(unit.at, figure_size(unit))
            if (area := area_around(squares)) != wanted:
                name = side.title
                remarks.append(f"The deployment area of {name} has grown to hold its figures.")
        sides.append(replace(side, deploy=area))
    return replace(scenario, objectives=tuple(objectives), sides=tuple(sides), goals=goals), remarks
