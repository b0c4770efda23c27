"""`check`: what the game makes of a map or scenario."""

from collections import Counter
from itertools import chain

from game.cli.arguments import Opened, open_named
from game.cli.output import show_json, show_table, show_text
from game.cli.streams import warn
from game.core.scenario import Scenario, Unit
from game.rules.ending.objectives import in_words
from game.teaching.wording import counted


def show_check(word: str, as_json: bool) -> None:
    opened = open_named(word)
    if as_json:
        show_json(_summary(opened.scenario) | {"warnings": opened.warnings})
    else:
        _describe(opened)
    for warning in opened.warnings:
        warn(f"Warning: {warning}")


def _summary(scenario: Scenario) -> dict[str, object]:
    field = scenario.field
    return {
        "width": field.board.width,
        "height": field.board.height,
        "terrain": field.terrain,
        "elevation": field.elevation,
        "units": list(map(_unit, scenario.units)),
        "title": scenario.title,
    }


def _unit(unit: Unit) -> dict[str, object]:
    x, y = unit.at
    return {"name": unit.name, "side": unit.side, "creature": unit.id or None, "x": x, "y": y}


def _describe(opened: Opened) -> None:
    scenario = opened.scenario
    board, house, content = scenario.field.board, scenario.rules, scenario.content
    ground = Counter(chain(*board.terrain)).most_common()
    low, high = min(chain(*board.elevation)), max(chain(*board.elevation))
    rules = [
        f"by {house.sequence}",
        f"surprise {house.surprise}",
        f"at most {counted(house.rounds, 'round')}",
        *(f"with {rule}" for rule in house.on),
        *(f"without {rule}" for rule in house.off),
    ]
    show_text(
        f"{scenario.title} ({opened.path})",
        f"Map: {board.width} by {board.height} squares, "
        + ("level" if low == high else f"from {low:g}' to {high:g}' high"),
        "Ground: " + ", ".join(f"{squares} {word}" for word, squares in ground),
        "Rules: " + ", ".join(rules),
        *(f"Objective for {goal.side}: {in_words(goal)}" for goal in scenario.objectives),
        *(f"On the ground: {item.id} at {list(item.at)}" for item in scenario.items),
        *([f"Saved in round {opened.saved.battle.world.round}"] if opened.saved else []),
        "",
    )
    if scenario.units:
        rows = []
        for unit in scenario.units:
            kind, held = f"{content.classes[unit.class_].title} {unit.level}", unit.weapon or "-"
            rows.append((unit.name, unit.side, unit.id or "-", kind, held, list(unit.at)))
        show_table(("Unit", "Side", "Creature", "Class", "In hand", "At"), rows)
        show_text("")
    warned = f", {counted(len(opened.warnings), 'warning')}" if opened.warnings else ""
    show_text(f"No problems found: {counted(len(scenario.units), 'unit')}{warned}.")
