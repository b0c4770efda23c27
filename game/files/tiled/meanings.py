"""What tiles and objects mean to the rules, with warnings of likely slips."""

import contextlib

from game.core.board import TERRAIN
from game.core.edges import DOOR_STATES, Barrier
from game.files.parsing import limits
from game.files.parsing.forms import FEET_MARK
from game.files.parsing.words import match, match_key, quoted, resembles
from game.files.problems import unknown
from game.files.tiled.location import MapLocation
from game.files.tiled.properties import NO_PROJECT, EnumNumber, Properties

ROLES = ("unit", "item")
_BARRIERS: dict[str, Barrier] = {
    "wall": "wall",
    "thinwall": "wall",
    "window": "window",
    "door": "shut",
}
_SQUARE_PROPERTIES = ("terrain", "elevation")


def ground_properties(properties: Properties, tile: str, where: MapLocation) -> dict[str, str]:
    """The tile's `terrain`, `elevation` and `paint`, where it has them, in their plain form."""
    found = {}
    for name, value in properties.items():
        key = name.strip().lower()
        if key != name and key in _SQUARE_PROPERTIES and key in properties:
            continue
        if isinstance(value, list) and len(value) <= 1:  # an enum of flags
            value = value[0] if value else ""
        if not str(value).strip():
            continue
        with where.report.catching():
            if key in _SQUARE_PROPERTIES and isinstance(value, EnumNumber):
                raise where.refusal(f"the {key} of {tile} {NO_PROJECT}")
            if key == "terrain":
                found[key] = _terrain(value, tile, where)
            elif key == "elevation":
                found[key] = repr(_feet(value, tile, where))
            elif name == "paint":
                found[key] = str(value).strip()
        for meant in _SQUARE_PROPERTIES:
            if meant not in properties and resembles(name, meant):
                fate = "is read as" if key == meant else "is ignored, but looks like"
                where.labelled(tile).warn(f"the property {quoted(name)} {fate} '{meant}'")
    return found


def _terrain(value: object, tile: str, where: MapLocation) -> str:
    word = str(value).strip().lower()
    if word not in TERRAIN:
        raise where.refusal(f"{unknown('terrain', quoted(word)[1:-1], TERRAIN)} (set on {tile})")
    return word


def _feet(value: object, tile: str, where: MapLocation) -> float:
    text = FEET_MARK.sub("", str(value).strip().lower()).replace("−", "-")
    with contextlib.suppress(ValueError):
        if abs(feet := float(text)) <= limits.ELEVATION:
            return feet
    raise where.refusal(
        f"elevation {quoted(value)} is not a number of feet within {limits.ELEVATION:,} of 0: "
        f"set one, such as 10, on {tile}"
    )


def role_of(class_name: str, properties: Properties, where: MapLocation) -> str:
    """ "unit", "item", or "" for an object that is only a note or a decoration."""
    role = class_name.strip().lower()
    if role in ROLES:
        return role
    if near := [meant for meant in ROLES if resembles(role, meant)]:
        where.warn(f"its class {quoted(class_name)} is ignored: did you mean '{near[0]}'?")
    elif "side" in properties or "creature" in properties:
        where.warn("it has a side or creature but takes no part: set its class to 'unit'")
    else:
        warn_if_misplaced(properties, where)
    return ""


def barrier_named(class_name: str) -> Barrier | None:
    """What a line of this class, or on a layer of this class, stands for."""
    return _BARRIERS.get(match_key(class_name).removesuffix("s"))


def door_state(properties: Properties, where: MapLocation) -> Barrier:
    """By its `state`, or else by a true `open` or `stuck`."""
    given = {match_key(name): value for name, value in properties.items()}
    if isinstance(value := given.get("state", ""), EnumNumber):
        raise where.refusal(f"its 'state' {NO_PROJECT}")
    flagged = (state for state in DOOR_STATES if str(given.get(state)).lower() == "true")
    word = str(value).strip() or next(flagged, "shut")
    found = match(word, (*DOOR_STATES, "closed"))
    if not found:
        raise where.refusal(unknown("state of a door", quoted(word)[1:-1], DOOR_STATES))
    return next((state for state in DOOR_STATES if state == found), "shut")


def warn_if_misplaced(properties: Properties, where: MapLocation) -> None:
    """Warns of `terrain` or `elevation` on something other than a tile."""
    for name in _SQUARE_PROPERTIES:
        if properties.get(name):
            where.warn(f"its '{name}' is ignored: only tiles in tile layers set that")
