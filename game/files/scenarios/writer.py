"""Writes a scenario as TOML that is pleasant to edit."""

import contextlib
from pathlib import Path
from typing import Any

from msgspec import structs

from game.core.content import Content, Creature
from game.core.scenario import Battlefield, Goal, HouseRules, Objective, Scenario, Side, Unit
from game.files.content.tables import FORMAT
from game.files.content.units import side_name
from game.files.content.writer import changed_keys, content_sections, section, with_relative_picture
from game.files.parsing.locating import is_vtt, path_from
from game.files.problems import BadInput
from game.files.scenarios.edge_keys import edge_keys_of
from game.files.scenarios.from_map import read_field
from game.files.scenarios.setup_checks import GOAL_KEYS, OBJECTIVE_KEYS, check_scenario
from game.files.scenarios.sketch import sketch_of
from game.files.writing import write_atomically

_HEADING = ("title", "tagline", "briefing", "order", "phase")


def save_scenario(scenario: Scenario, path: Path) -> None:
    """Raises BadInput, and writes nothing, if the file would not open again."""
    if problems := check_scenario(scenario):
        raise BadInput(problems)
    write_atomically(path, scenario_text(scenario, path.parent).encode())


def scenario_text(scenario: Scenario, folder: Path, map_: str = "") -> str:
    """The text for a file in `folder`. It loads back equal, but for the id: the file's name.

    `map_` names a map of its ground that is being written beside it.
    """
    ground = {"light": scenario.field.light, "map": map_} if map_ else _ground(scenario, folder)
    top = changed_keys(scenario, [Scenario("", scenario.field, scenario.content, (), ())])
    heading = {key: top[key] for key in _HEADING if key in top}
    tables = {"[rules]": changed_keys(scenario.rules, [HouseRules()]), "[dice]": scenario.dice}
    units = [unit_keys(unit, scenario.content) for unit in scenario.units]
    sections = [
        section("", {"format": FORMAT} | heading | ground),
        *(section(name, keys) for name, keys in tables.items() if keys),
        *(section("[[side]]", _side(side)) for side in scenario.sides),
        *(section("[[objective]]", _objective(each)) for each in scenario.objectives),
        *(section("[[goal]]", _goal(goal)) for goal in scenario.goals),
        *(section("[[unit]]", with_relative_picture(keys, folder)) for keys in units),
        *(section("[[item]]", structs.asdict(item)) for item in scenario.items),
        *content_sections(scenario, folder),
    ]
    return "\n".join(sections)


def _ground(scenario: Scenario, folder: Path) -> dict[str, Any]:
    field, drawn = scenario.field, _unchanged_map(scenario)
    keys: dict[str, Any] = {}
    if field.light != (drawn.light if drawn else "day"):
        keys["light"] = field.light
    if drawn is None:
        return keys | sketch_of(field) | edge_keys_of(field)
    keys |= {"map": path_from(folder, Path(field.map)), "map_units": False}
    if (drawn.terrain, drawn.elevation) != (field.terrain, field.elevation):
        keys |= sketch_of(field)
    if drawn.edges != field.edges:
        keys |= ({"map_walls": False} if drawn.edges else {}) | edge_keys_of(field)
    return keys


def _unchanged_map(scenario: Scenario) -> Battlefield | None:
    """The scenario's map, if it is still there and still shows the same ground."""
    field = scenario.field
    with contextlib.suppress(BadInput):
        drawn = read_field(Path(field.map))[0] if field.map else None
        if drawn and (drawn.terrain, drawn.elevation) == (field.terrain, field.elevation):
            return drawn
        if drawn and is_vtt(field.map) and drawn.board.grid.whole == field.board.grid.whole:
            return drawn  # it has no ground of its own, so a sketch may go with it
    return None


def _side(side: Side) -> dict[str, Any]:
    named = structs.replace(side, name=side.name or side_name(side.id))
    return {"id": side.id} | changed_keys(named, [Side(side.id, side_name(side.id))])


def _objective(objective: Objective) -> dict[str, Any]:
    keys = {key: getattr(objective, key) for key in OBJECTIVE_KEYS[objective.kind]}
    if objective.who and objective.count == 1:
        keys.pop("count", None)
    given = {key: value for key, value in keys.items() if value}
    return {"side": objective.side, "kind": objective.kind} | given


def _goal(goal: Goal) -> dict[str, Any]:
    return {key: getattr(goal, key) for key in ("side", "kind", GOAL_KEYS[goal.kind])}


def unit_keys(unit: Unit, content: Content) -> dict[str, Any]:
    """The keys of its [[unit]]."""
    row = content.creatures.get(unit.id)
    keys: dict[str, Any] = {"name": unit.name, "side": unit.side, "at": unit.at}
    if row:
        keys["creature"] = row.id
    keys |= changed_keys(unit, [Unit(**structs.asdict(row or Creature()))])
    keys.pop("title", None)
    return keys
