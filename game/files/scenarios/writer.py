"""Writes a scenario, or rows of content, as TOML that a player would be glad to edit."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct, structs

from game.core.content import Content, Creature, Row
from game.core.scenario import Battlefield, HouseRules, Objective, Scenario, Side, Unit
from game.files.content.tables import FORMAT, TABLES, player_content, shipped_content
from game.files.content.units import side_name
from game.files.content.writer import ids_in_use
from game.files.parsing.locating import is_file, path_from
from game.files.parsing.report import Report
from game.files.problems import BadInput
from game.files.scenarios.setup_checks import OBJECTIVE_KEYS, check_scenario
from game.files.scenarios.sketch import sketch_of
from game.files.writing import write_atomically

_WIDTH = 100
# A new creature that leaves these out has them guessed from the rest.
_GUESSED = ("class", "morale", "traits")


def save_scenario(scenario: Scenario, path: Path) -> None:
    """Raises BadInput, and writes nothing, if the file would not open again."""
    if problems := check_scenario(scenario):
        raise BadInput(problems)
    write_atomically(path, scenario_text(scenario, path.parent).encode())


def scenario_text(scenario: Scenario, folder: Path) -> str:
    """For a file in `folder`. It loads back equal, but for the id, which is the file's name."""
    plain = Scenario("", scenario.field, scenario.content, (), ())
    top = _changed(scenario, [plain])
    heading = {
        key: top[key] for key in ("title", "tagline", "briefing", "order", "phase") if key in top
    }
    sections = [
        section("", {"format": FORMAT} | heading | _ground(scenario, folder)),
        *(
            section(name, keys)
            for name, keys in (
                ("[rules]", _changed(scenario.rules, [HouseRules()])),
                ("[dice]", scenario.dice),
            )
            if keys
        ),
        *(section("[[side]]", _side(side)) for side in scenario.sides),
        *(section("[[objective]]", _objective(goal)) for goal in scenario.objectives),
        *(section("[[unit]]", _unit(unit, scenario.content, folder)) for unit in scenario.units),
        *(section("[[item]]", structs.asdict(item)) for item in scenario.items),
        *_own_rows(scenario, folder),
    ]
    return "\n".join(sections)


def _ground(scenario: Scenario, folder: Path) -> dict[str, Any]:
    field, drawn = scenario.field, _as_drawn(scenario)
    keys: dict[str, Any] = {}
    if field.light != (drawn.light if drawn else "day"):
        keys["light"] = field.light
    if drawn is None:
        return keys | sketch_of(field)
    return keys | {"map": path_from(folder, Path(field.map)), "map_units": False}


def _as_drawn(scenario: Scenario) -> Battlefield | None:
    """The scenario's map, if it is still there and still shows the same ground."""
    field = scenario.field
    if not field.map:
        return None
    # Only now, since the map reader's libraries are slow to load.
    from game.files.scenarios.from_map import from_map

    with contextlib.suppress(BadInput):
        found = from_map(Path(field.map), scenario.content, Report(), objects=False)
        if found and (found.field.terrain, found.field.elevation) == (
            field.terrain,
            field.elevation,
        ):
            return found.field
    return None


def _side(side: Side) -> dict[str, Any]:
    named = structs.replace(side, name=side.name or side_name(side.id))
    return {"id": side.id} | _changed(named, [Side(side.id, side_name(side.id))])


def _objective(objective: Objective) -> dict[str, Any]:
    keys = {key: getattr(objective, key) for key in OBJECTIVE_KEYS[objective.kind]}
    if objective.who and objective.count == 1:
        keys.pop("count", None)
    given = {key: value for key, value in keys.items() if value}
    return {"side": objective.side, "kind": objective.kind} | given


def _unit(unit: Unit, content: Content, folder: Path) -> dict[str, Any]:
    row = content.creatures.get(unit.id)
    keys: dict[str, Any] = {"name": unit.name, "side": unit.side, "at": unit.at}
    if row:
        keys["creature"] = row.id
    keys |= _changed(unit, [Unit(**structs.asdict(row or Creature()))])
    keys.pop("title", None)
    return _portable(keys, folder)


def _own_rows(scenario: Scenario, folder: Path) -> Iterator[str]:
    """What makes its content out of the shipped tables, whatever the player's folder says.

    Rows that came from that folder are left there unless the battle needs them.
    """
    content, others = scenario.content, []
    with contextlib.suppress(BadInput):
        others.append(player_content())
    used = ids_in_use(scenario, others[0] if others else shipped_content())
    for name, table in TABLES.items():
        shipped = getattr(shipped_content(), table.field)
        for key, row in getattr(content, table.field).items():
            if key not in used:
                continue
            players = [found for c in others if (found := getattr(c, table.field).get(key))]
            if key not in shipped:
                yield row_section(name, row, folder, players)
            elif keys := _changed(row, [shipped[key], *players]):
                yield section(f"[{name}.{_key(key)}]", _portable(keys, folder))


def row_section(heading: str, row: Row, folder: Path, overriding: Iterable[Row] = ()) -> str:
    """A row that the shipped tables do not have."""
    keys = _changed(row, [type(row)(), *overriding], always=_GUESSED)
    return section(f"[{heading}.{_key(row.id)}]", _portable(keys, folder))


def _changed(new: Struct, olds: Iterable[Struct], always: Iterable[str] = ()) -> dict[str, Any]:
    """The keys in which `new` differs from any of `olds`, its id apart."""
    return {
        key: getattr(new, name)
        for name, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True)
        if key in always
        or (key != "id" and any(getattr(old, name) != getattr(new, name) for old in olds))
    }


def _portable(keys: dict[str, Any], folder: Path) -> dict[str, Any]:
    if picture := keys.get("picture"):
        return keys | {
            "picture": path_from(folder, Path(picture)) if is_file(Path(picture)) else ""
        }
    return keys


def section(heading: str, keys: Mapping[str, Any]) -> str:
    """tomli_w spells the values; the layout is ours, since it gives each number a line."""
    lines = [heading] if heading else []
    for key, value in keys.items():
        line = f"{_key(key)} = {_value(value)}"
        if len(line) > _WIDTH and isinstance(value, list | tuple):
            line = f"{_key(key)} = [\n" + "".join(f"    {_value(v)},\n" for v in value) + "]"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: Any) -> str:
    if isinstance(value, Row):
        value = {"id": value.id} | _changed(value, [type(value)()])
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    text = tomli_w.dumps({"v": "none" if value is None else value}, multiline_strings=True)
    return text.removeprefix("v = ").removesuffix("\n")
