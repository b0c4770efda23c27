"""Reads a battle's set-up from a scenario file or a bare Tiled map."""

import difflib
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.content import Content
from game.core.dice import MOST_DICE, MOST_SIDES, PURPOSES
from game.core.scenario import (
    Battlefield,
    Goal,
    GroundItem,
    HouseRules,
    Objective,
    Phase,
    Scenario,
    Side,
)
from game.files.content.creatures import check_thing
from game.files.content.tables import (
    HEADINGS,
    extend_content,
    player_content,
    read_headings,
    shipped_content,
    with_system,
)
from game.files.content.units import (
    LocatedUnit,
    read_unit,
    side_id,
    side_name,
    unit_label,
    with_names,
)
from game.files.parsing import limits
from game.files.parsing.forms import choose, convert, keys_of, read_keys, short_name, tables, within
from game.files.parsing.locating import MAP_SUFFIXES, find_map, is_vtt
from game.files.parsing.report import Location, Report
from game.files.parsing.toml import read_toml
from game.files.parsing.words import match, name_key, one_line, printable, quoted
from game.files.problems import BadInput, bad
from game.files.scenarios import setup_checks
from game.files.scenarios.catalog import title_from_name
from game.files.scenarios.copies import with_copies
from game.files.scenarios.edge_keys import EDGE_KEYS, with_written_edges
from game.files.scenarios.from_map import read_field, read_objects
from game.files.scenarios.house_rules import check_rules
from game.files.scenarios.sketch import read_sketch
from game.files.scenarios.stalemates import stalemates

Items = list[tuple[GroundItem, Location]]


class Heading(Struct, frozen=True):
    """The plain keys at the top of a scenario."""

    title: str = ""
    tagline: str = ""
    briefing: str = ""
    order: int = 0
    light: Literal["", "day", "dusk", "night", "indoor"] = ""
    phase: Phase = "surprise"
    map: str = ""
    map_units: bool = True  # whether the map's own units and items take part
    map_walls: bool = True  # and its own thin walls, windows and doors


_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff", ".svg")
_OTHER_TILED_FILES = (".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".world", ".lua", ".csv")
_SKETCH = ("grid", "heights", "elevation")
_PARTS = ("rules", "dice", "side", "unit", "item", "objective", "goal")
SCENARIO_KEYS = (*keys_of(Heading), "system", *_SKETCH, *EDGE_KEYS, *_PARTS, *HEADINGS)


def load_scenario(path: str | PathLike[str], warnings: list[str] | None = None) -> Scenario:
    """Reads a scenario or map, with the player's content. Raises BadInput with every problem."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in _PICTURES:
        start = f"`shieldbreak new FOLDER --image {path.name} --square PIXELS`"
        raise bad(path, "", f"is not a battle but a picture: to play on it, run {start}")
    if suffix in _OTHER_TILED_FILES:
        raise bad(path, "", "is not a battle: open a scenario (.toml) or a Tiled map (.tmx, .tmj)")
    content = player_content()
    if suffix not in MAP_SUFFIXES:
        return scenario_from(read_toml(path), str(path), path.parent, warnings, content)
    return build_scenario({}, Report(warnings).in_file(str(path)), content, path)


def scenario_from(
    data: Mapping[str, Any],
    file: str = "",
    folder: Path | None = None,
    warnings: list[str] | None = None,
    content: Content | None = None,
    field: Battlefield | None = None,
) -> Scenario:
    """A scenario from parsed TOML, by default with the shipped content. Raises BadInput.

    `field` is the ground, for data that names no map and has no grid.
    """
    top = Report(warnings).in_file(file, data, folder)
    return build_scenario(
        read_headings(data, SCENARIO_KEYS, top), top, content or shipped_content(), field
    )


def require_playable(scenario: Scenario, file: object = "") -> None:
    """Raises BadInput unless the scenario has two sides to fight."""
    if reason := setup_checks.why_unplayable(scenario):
        raise bad(file, "", reason)


def build_scenario(
    data: dict[str, Any], top: Location, base: Content, map_: Path | Battlefield | None = None
) -> Scenario:
    """A scenario from the keys that `read_headings` gives. `map_` is a bare map to play on."""
    top = with_system(data, top)
    plain = {key: data[key] for key in keys_of(Heading) if key in data}
    heading = convert(plain, Heading, top) or Heading()
    title = short_name(heading.title, top.at("title"))
    content = extend_content(base, [(data, top)])
    field, entries, items = _ground(data, heading, content, top, map_)
    if field:
        own = field if heading.map_walls else field.with_edges({})
        field = with_written_edges(own, data, top)
    for number, (table, where) in enumerate(
        tables(data.get("unit", ()), top.at("unit"), limits.FIGURES), 1
    ):
        entries.append(read_unit(table, content, where.labelled(unit_label(table, number))))
    for table, where in tables(data.get("item", ()), top.at("item")):
        if item := convert(table, GroundItem, where):
            items.append((replace(item, id=check_thing(item.id, content, where.at("id"))), where))
    sides, entries = _sides(data.get("side", ()), entries, field, top)
    entries = with_names(
        with_copies(entries, content, sides, field.board if field else None, top), content
    )
    setup_checks.check_armies(entries, sides, top)
    if field:
        setup_checks.check_ground(field, content, entries, sides, items, top)
    # A map that would not open may hold the sides and units that these name.
    known = None if heading.map and not field else [side.id for side in sides]
    where = top.at("rules").labelled("[rules]")
    rules = check_rules(
        convert(data.get("rules", {}), HouseRules, where) or HouseRules(), known, where
    )
    objectives = _objectives(data.get("objective", ()), known, entries, field, top)
    goals = _goals(data.get("goal", ()), known, entries, top)
    staged = staged_dice(data.get("dice", {}), top.at("dice").labelled("[dice]"))
    top.report.raise_errors()
    assert field is not None
    file = Path(top.file)
    scenario = Scenario(
        title=title or title_from_name(file) or "Battle",
        field=replace(field, light=heading.light or field.light),
        content=content,
        sides=sides,
        units=tuple(entry.unit for entry in entries),
        rules=rules,
        items=tuple(item for item, _ in items),
        objectives=objectives,
        id=printable(file.stem),
        tagline=one_line(heading.tagline),
        briefing=heading.briefing,
        order=heading.order,
        phase=heading.phase,
        dice=staged,
        goals=goals,
    )
    if reason := setup_checks.why_unplayable(scenario):
        top.warn(reason)
    for reason in stalemates(scenario):
        top.warn(reason)
    if (last := max((unit.arrives for unit in scenario.units), default=1)) > rules.rounds:
        where.warn(f"a unit arrives in round {last}, but the battle ends after {rules.rounds}")
    if (needed := max((each.rounds for each in objectives), default=0)) > rules.rounds:
        where.warn(f"an objective takes {needed} rounds, but the battle ends after {rules.rounds}")
    return scenario


def _ground(
    data: dict[str, Any],
    heading: Heading,
    content: Content,
    top: Location,
    path: Path | Battlefield | None,
) -> tuple[Battlefield | None, list[LocatedUnit], Items]:
    """The battlefield, and whatever its map puts on it."""
    if isinstance(path, Battlefield):
        return path, [], []
    field = None
    if heading.map:
        path = find_map(heading.map, top.at("map"))
        for key in () if is_vtt(heading.map) and "grid" in data else _SKETCH:
            if key in data:
                top.at(key).error(f"there is both a 'map' and '{key}': keep one")
    elif "grid" in data:
        field = read_sketch(data, top)
    elif path is None:
        top.error('there is no battlefield: add map = "field.tmx", or a sketch as grid = """…"""')
    if path is None:
        return field, [], []
    try:
        field, tiled = read_field(path)
    except BadInput as error:
        top.report.add(*error.problems)
        return None, [], []
    top.report.warnings.extend(tiled.warnings)
    if is_vtt(path) and "grid" in data and (sketch := read_sketch(data, top)):
        if (sketch.board.width, sketch.board.height) == (tiled.width, tiled.height):
            field = replace(field, terrain=sketch.terrain, elevation=sketch.elevation)
        else:
            size = f"{tiled.width} wide and {tiled.height} high"
            top.at("grid").error(f"'grid' must match the map: make it {size}")
    if not heading.map_units:
        return field, [], []
    return field, *read_objects(
        tiled, content, replace(top.report.in_file(str(path)), system=top.system)
    )


def _sides(
    value: object, entries: Sequence[LocatedUnit], field: Battlefield | None, top: Location
) -> tuple[tuple[Side, ...], list[LocatedUnit]]:
    """The sides in order, and the units with their sides' ids."""
    sides: dict[str, Side] = {}
    locations: dict[str, Location] = {}
    for table, where in tables(value, top.at("side"), limits.SIDES):
        if (side := convert(table, Side, where)) is None:
            continue
        written = short_name(side.id, where.at("id"))
        if not written or name_key(written) in sides:
            where.at("id").error(f"each side needs an id of its own, and {quoted(written)} is not")
            continue
        name = short_name(side.name, where.at("name")) or side_name(written)
        sides[name_key(written)] = Side(side_id(written), name, side.deploy)
        locations[name_key(written)] = where
        if field:
            setup_checks.check_area(side.deploy, field.board, where.at("deploy"))
    placed = []
    for entry in entries:
        written = entry.unit.side
        if written and name_key(written) not in sides and len(sides) <= limits.SIDES:
            _warn_of_near_side(written, [side.id for side in sides.values()], entry.where)
        if written:
            side = sides.setdefault(name_key(written), Side(side_id(written), side_name(written)))
            entry = entry._replace(unit=replace(entry.unit, side=side.id))
            locations.pop(name_key(written), None)
        placed.append(entry)
    for key, where in locations.items():
        where.warn(f"no unit is on the side {quoted(sides[key].id)}")
    return tuple(sides.values()), placed


def _warn_of_near_side(written: str, ids: list[str], where: Location) -> None:
    """A misspelt side would quietly become a third army."""
    near = difflib.get_close_matches(side_id(written), ids, 1, cutoff=0.75)
    if near and not any(map(str.isdigit, written)) and " " not in written:
        where.at("side").warn(f"{quoted(written)} makes a new side: did you mean '{near[0]}'?")


def _objectives(
    value: object,
    sides: Sequence[str] | None,
    entries: Sequence[LocatedUnit],
    field: Battlefield | None,
    top: Location,
) -> tuple[Objective, ...]:
    found = []
    names = [entry.unit.name for entry in entries]
    for table, where in tables(value, top.at("objective"), limits.OBJECTIVES):
        if (objective := convert(table, Objective, where)) is None:
            continue
        for key in ("area", "rounds", "count", "who"):
            if key not in setup_checks.OBJECTIVE_KEYS[objective.kind] and match(key, table):
                where.at(key).error(f"an objective to {objective.kind} has no '{key}': remove it")
        if objective.kind == "survive" and not match("rounds", table):
            where.error("'rounds' is missing: an objective to survive needs it")
        if sides is None:
            continue
        side = choose(objective.side, sides, "side", where.at("side"))
        who = objective.who if objective.who in names else match(objective.who, names)
        objective = replace(objective, side=side or "", who=who or objective.who)
        setup_checks.check_objective(objective, entries, field.board if field else None, where)
        found.append(objective)
    return tuple(found)


def _goals(
    value: object, sides: Sequence[str] | None, entries: Sequence[LocatedUnit], top: Location
) -> tuple[Goal, ...]:
    found = []
    names = [entry.unit.name for entry in entries]
    for table, where in tables(value, top.at("goal"), limits.GOALS):
        if (goal := convert(table, Goal, where)) is None:
            continue
        needed = setup_checks.GOAL_KEYS[goal.kind]
        for key in ("round", "most", "who"):
            if key != needed and match(key, table):
                where.at(key).error(f"a goal of the kind '{goal.kind}' has no '{key}': remove it")
        if not match(needed, table):
            where.error(f"'{needed}' is missing: a goal of the kind '{goal.kind}' needs it")
        elif sides is not None:
            side = choose(goal.side, sides, "side", where.at("side"))
            who = goal.who if goal.who in names else match(goal.who, names)
            found.append(goal := replace(goal, side=side or "", who=who or goal.who))
            setup_checks.check_goal(goal, entries, where)
    return tuple(dict.fromkeys(found))


def staged_dice(value: object, where: Location) -> dict[str, tuple[int, ...]]:
    """Reads [dice]: the first rolls of each purpose."""
    staged = {}
    for purpose, totals in read_keys(value, PURPOSES, where).items():
        staged[purpose] = convert(totals, tuple[int, ...], where.at(purpose)) or ()
        for total in staged[purpose]:
            within(total, 1, MOST_DICE * MOST_SIDES, where.at(purpose))
    return staged
