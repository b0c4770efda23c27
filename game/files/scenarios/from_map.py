"""What a map brings to a scenario: its ground, its units and its items."""

import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from game.core.content import Ability, Content
from game.core.scenario import Battlefield, GroundItem
from game.files.content.creatures import check_thing, figure_size
from game.files.content.rows import find_row
from game.files.content.stat_lines.reader import is_stat_line
from game.files.content.stats import STAT_KEYS
from game.files.content.units import UNIT_KEYS, LocatedUnit, read_unit
from game.files.parsing.forms import convert, take_keys, unknown_key
from game.files.parsing.locating import is_vtt
from game.files.parsing.report import Location
from game.files.parsing.words import match, resembles
from game.files.problems import unknown
from game.files.tiled import PlacedObject, TiledField, read_map
from game.files.tiled.properties import NO_PROJECT, EnumNumber
from game.files.vtt import read_vtt

_LIGHTS = get_args(get_type_hints(Battlefield)["light"])
_PROPERTIES = tuple(key for key in UNIT_KEYS if key not in ("at", "conditions", "final"))
_ABILITIES = get_args(Ability)


def read_field(path: Path) -> tuple[Battlefield, TiledField]:
    """A map's ground, and all else that it holds. Raises BadInput."""
    tiled = read_vtt(path) if is_vtt(path) else read_map(path)
    light: Any = match(str(tiled.properties.get("light", "")), _LIGHTS) or "day"
    source = str(path.resolve())
    field = Battlefield(tiled.terrain, tiled.elevation, tiled.scenery, source, light)
    return field.with_edges(tiled.edges), tiled


def read_objects(
    tiled: TiledField, content: Content, top: Location
) -> tuple[list[LocatedUnit], list[tuple[GroundItem, Location]]]:
    """A map's units and items."""
    units = [_unit(placed, content, top.labelled(placed.label)) for placed in tiled.units]
    return units, [_item(placed, content, top.labelled(placed.label)) for placed in tiled.items]


def _fields(
    properties: Mapping[str, object], keys: Collection[str], where: Location
) -> dict[str, Any]:
    """The properties that are among `keys`. Tiled users add others freely, so those pass."""
    found, rest = take_keys(properties, keys, where)
    for key in rest:
        if any(abs(len(known) - len(key)) < 2 and resembles(key, known) for known in keys):
            where.warn(f"{unknown_key(key, keys)} It is ignored.")
    for key, value in list(found.items()):
        if isinstance(value, EnumNumber):
            where.error(f"'{key}' {NO_PROJECT}")
            del found[key]
        elif isinstance(value, float):
            where.warn(
                f"'{key}' is {value}, and the game's {key} is never a fraction: it is ignored"
            )
            del found[key]
    return found


def _unit(placed: PlacedObject, content: Content, where: Location) -> LocatedUnit:
    fields = _fields(placed.properties, _PROPERTIES, where)
    # No ability can be 0, so this is a class's unset members, exported without their project.
    if any(fields.get(ability) == 0 for ability in _ABILITIES):
        fields = {key: value for key, value in fields.items() if value}
    for key in fields.keys() & {"species", "race"}:  # maps use these words for their own ends too
        if fields[key] != "" and not find_row(str(fields[key]), content.species):
            where.warn(
                f"{unknown('species', str(fields.pop(key))[:60], content.species)} It is ignored."
            )
    if not is_stat_line(stats := str(fields.get("stats", ""))):
        fields = {key: value for key, value in fields.items() if key not in STAT_KEYS}
        if stats:
            where.warn("'stats' is no stat line, having neither AC nor HD. It is ignored.")
    fields["at"] = placed.x, placed.y
    if placed.name:
        fields["name"] = placed.name
    entry = read_unit(fields, content, where, required=())
    if not entry.unit.side:
        where.error("'side' is missing: give the object a custom property 'side', such as blue")
    unit = entry.unit
    # An object that covers 2x2 squares has its centre where their corners meet.
    if figure_size(unit) == 2 and all(abs(axis - round(axis)) < 0.25 for axis in placed.centre):
        x, y = (math.floor(axis - 0.5) for axis in placed.centre)
        unit = replace(unit, at=(x, y))
    return entry._replace(unit=unit, from_map=True)


def _item(placed: PlacedObject, content: Content, where: Location) -> tuple[GroundItem, Location]:
    fields = _fields(placed.properties, ("id", "item"), where)
    text = convert(fields.get("id") or fields.get("item") or placed.name, str, where.at("id"))
    if text == "":
        where.error("this item does not say what it is: name the object, such as barrel")
    key = check_thing(text, content, where) if text else ""
    return GroundItem(key, (placed.x, placed.y)), where
