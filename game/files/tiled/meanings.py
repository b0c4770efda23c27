"""What tiles and objects mean to the rules, and warnings of what was probably meant to."""

import contextlib
import re

from game.core.board import TERRAIN
from game.files.parsing import limits
from game.files.problems import unknown
from game.files.tiled.location import Notes, Place, quoted, resembles
from game.files.tiled.properties import NO_PROJECT, EnumNumber, Properties

ROLES = ("unit", "item")
_OF_SQUARES = ("terrain", "elevation")


def tile_facts(properties: Properties, tile: str, place: Place, notes: Notes) -> dict[str, str]:
    """The tile's `terrain`, `elevation` and `paint`, where it has them, in their plain form."""
    facts = {}
    for name, value in properties.items():
        key = name.strip().lower()
        if key != name and key in _OF_SQUARES and key in properties:
            continue
        if isinstance(value, list) and len(value) <= 1:  # an enum of flags
            value = value[0] if value else ""
        if not str(value).strip():
            continue
        with notes.carrying_on():
            if key in _OF_SQUARES and isinstance(value, EnumNumber):
                raise place.bad(f"the {key} of {tile} {NO_PROJECT}")
            if key == "terrain":
                facts[key] = _terrain(value, tile, place)
            elif key == "elevation":
                facts[key] = repr(_feet(value, tile, place))
            elif name == "paint":
                facts[key] = str(value).strip()
        for meant in _OF_SQUARES:
            if meant not in properties and resembles(name, meant):
                fate = "is read as" if key == meant else "is ignored, but looks like"
                notes.warn(Place(place.file, tile), f"the property {quoted(name)} {fate} '{meant}'")
    return facts


def _terrain(value: object, tile: str, place: Place) -> str:
    word = str(value).strip().lower()
    if word not in TERRAIN:
        raise place.bad(f"{unknown('terrain', quoted(word)[1:-1], TERRAIN)} (set on {tile})")
    return word


def _feet(value: object, tile: str, place: Place) -> float:
    text = re.sub(r"(ft\.?|feet|['’′])$", "", str(value).strip().lower()).replace("−", "-")
    with contextlib.suppress(ValueError):
        if abs(feet := float(text)) <= limits.ELEVATION:
            return feet
    raise place.bad(
        f"elevation {quoted(value)} is not a number of feet within {limits.ELEVATION:,} of 0: "
        f"set one, such as 10, on {tile}"
    )


def role_of(class_name: str, properties: Properties, place: Place, notes: Notes) -> str:
    """One of ROLES, or nothing for an object that is only a note or a decoration."""
    role = class_name.strip().lower()
    if role in ROLES:
        return role
    if near := [meant for meant in ROLES if resembles(role, meant)]:
        notes.warn(place, f"its class {quoted(class_name)} is ignored: did you mean '{near[0]}'?")
    elif "side" in properties or "creature" in properties:
        notes.warn(place, "it has a side or creature but takes no part: set its class to 'unit'")
    else:
        warn_if_misplaced(properties, place, notes)
    return ""


def warn_if_misplaced(properties: Properties, place: Place, notes: Notes) -> None:
    for name in _OF_SQUARES:
        if properties.get(name):
            notes.warn(place, f"its '{name}' is ignored: only tiles in tile layers set that")
