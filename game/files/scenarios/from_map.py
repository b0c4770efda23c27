"""What a Tiled map brings to a scenario: its ground, its units and its items."""

import difflib
import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec.structs import replace

from game.core.content import Content
from game.core.scenario import Battlefield, GroundItem
from game.files.content.creatures import check_thing, figure_size
from game.files.content.units import UNIT_KEYS, LocatedUnit, read_unit
from game.files.parsing.forms import convert, take_keys, unknown_key
from game.files.parsing.report import Location, Report
from game.files.parsing.words import match
from game.files.problems import BadInput
from game.files.tiled import MapUnit, read_map
from game.files.tiled.properties import NO_PROJECT, EnumNumber

_LIGHTS = get_args(get_type_hints(Battlefield)["light"])
_PROPERTIES = tuple(key for key in UNIT_KEYS if key != "at")
_NEAR_MISS = 0.75
# Among figures that name their creatures, such a one is a slip and not a bare-fisted fighter.
_ONLY_A_SIDE = (
    "it has a 'side' and nothing else: give it a 'creature' as the others have,"
    " or a 'class' if it is to be an unarmed figure"
)


class FromMap(NamedTuple):
    field: Battlefield
    entries: list[LocatedUnit]
    items: list[tuple[GroundItem, Location]]


def from_map(path: Path, content: Content, report: Report, objects: bool) -> FromMap | None:
    try:
        tiled = read_map(path)
    except BadInput as error:
        report.add(*error.problems)
        return None
    report.warnings.extend(tiled.warnings)
    field = Battlefield(tiled.terrain, tiled.elevation, tiled.scenery, str(path.resolve()))
    if light := match(str(tiled.properties.get("light", "")), _LIGHTS):
        field = replace(field, light=light)
    if not objects:
        return FromMap(field, [], [])
    top = report.in_file(str(path))
    units = [_unit(thing, content, top.labelled(thing.place)) for thing in tiled.units]
    if any(entry.unit.id for entry in units):
        for thing, entry in zip(tiled.units, units, strict=True):
            if [key for key in thing.properties if match(key, _PROPERTIES)] == ["side"]:
                entry.where.error(_ONLY_A_SIDE)
    items = [_item(thing, content, top.labelled(thing.place)) for thing in tiled.items]
    return FromMap(field, units, items)


def _fields(
    properties: Mapping[str, object], keys: Collection[str], where: Location
) -> dict[str, Any]:
    """Tiled users add properties freely, so those that are not ours are let be."""
    found, rest = take_keys(properties, keys, where)
    for key in rest:
        alike = [known for known in keys if abs(len(known) - len(key)) < 2]
        if difflib.get_close_matches(key.lower(), alike, 1, _NEAR_MISS):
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


def _unit(thing: MapUnit, content: Content, where: Location) -> LocatedUnit:
    fields = _fields(thing.properties, _PROPERTIES, where) | {"at": (thing.x, thing.y)}
    if thing.name:
        fields["name"] = thing.name
    entry = read_unit(fields, content, where, required=())
    if not entry.unit.side:
        where.error("'side' is missing: give the object a custom property 'side', such as blue")
    unit = entry.unit
    # An object that covers 2x2 squares has its centre where their corners meet.
    if figure_size(unit) == 2 and all(abs(axis - round(axis)) < 0.25 for axis in thing.centre):
        x, y = (math.floor(axis - 0.5) for axis in thing.centre)
        unit = replace(unit, at=(x, y))
    return entry._replace(unit=unit, copied=True)


def _item(thing: MapUnit, content: Content, where: Location) -> tuple[GroundItem, Location]:
    fields = _fields(thing.properties, ("id", "item"), where)
    text = convert(fields.get("id") or fields.get("item") or thing.name, str, where.at("id"))
    if text == "":
        where.error("this item does not say what it is: name the object, such as barrel")
    return GroundItem(check_thing(text, content, where) if text else "", (thing.x, thing.y)), where
