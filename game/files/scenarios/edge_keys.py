"""The keys that put thin walls, windows and doors into a scenario's text."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.core.edges import COMPASS, DOOR_STATES, Barrier, Edge, edge_of, on_map, outline
from game.core.scenario import Area, Battlefield
from game.files.parsing import limits
from game.files.parsing.forms import choose, convert, entries, within
from game.files.parsing.report import Location
from game.files.parsing.words import match, quoted
from game.files.tiled.lines import runs_of

# Later keys overwrite earlier ones, so a door may be put into a room's wall.
_KINDS: dict[str, Barrier] = {"thin_walls": "wall", "windows": "window", "doors": "shut"}
EDGE_KEYS = ("rooms", *_KINDS)
_SIDES = {side[0]: side for side in COMPASS} | dict(
    zip(("top", "right", "bottom", "left"), COMPASS, strict=True)
)
_STATES: dict[str, Barrier] = {"open": "open", "shut": "shut", "closed": "shut", "stuck": "stuck"}


def with_written_edges(field: Battlefield, data: Mapping[str, Any], top: Location) -> Battlefield:
    """The ground with what the text adds to its edges."""
    if not any(key in data for key in EDGE_KEYS):
        return field
    edges, size = dict(field.edges), (len(field.terrain[0]), len(field.terrain))
    for entry, where in _rows(data, "rooms", top):
        if room := _room(entry, size, where):
            edges |= {edge: "wall" for edge, _ in outline(*room) if edge not in edges}
    length = 0
    for key, kind in _KINDS.items():
        for entry, where in _rows(data, key, top):
            edges |= (run := _run(entry, kind, size, where))
            if (length := length + len(run)) > limits.WALL_LENGTH:
                raise where.refusal(f"the walls pass the limit of {limits.WALL_LENGTH:,} squares")
    return field.with_edges(edges)


def _rows(data: Mapping[str, Any], key: str, top: Location) -> Iterator[tuple[Any, Location]]:
    """Each entry of a key. A lone one may be written without the outer brackets."""
    value = data.get(key, ())
    if isinstance(value, str):
        value = [line for line in value.splitlines() if line.strip()]
    elif isinstance(value, list | tuple) and value and isinstance(value[0], int):
        value = [value]
    most = limits.LIST_LENGTH if key == "rooms" else limits.TEXT_PARTS
    for index, entry in enumerate(entries(value, top.at(key), most)):
        yield entry, top.at(key, index).labelled(f"{key} {index + 1}")


def _room(entry: object, size: tuple[int, int], where: Location) -> Area | None:
    if (room := convert(entry, tuple[int, int, int, int], where)) is None:
        return None
    x, y, width, height = room
    if min(x, y) < 0 or min(width, height) < 1 or x + width > size[0] or y + height > size[1]:
        where.error(
            f"the room {list(room)} is not wholly on the map, which is {size[0]} by {size[1]}:"
            " write it as [column, row, width, height]"
        )
        return None
    return room


def _run(
    entry: object, kind: Barrier, size: tuple[int, int], where: Location
) -> dict[Edge, Barrier]:
    """The edges of one entry: a square and its side, then perhaps a length and a door's state."""
    parts = entry.replace(",", " ").split() if isinstance(entry, str) else entry
    if not isinstance(parts, list | tuple) or not 3 <= len(parts) <= 5:
        example = '[4, 2, "north"]'
        where.error(f"{quoted(entry)} is not an edge: give a column, row and side, as in {example}")
        return {}
    errors, length = where.report.error_count, 1
    x, y = (convert(number, int, where) or 0 for number in parts[:2])
    word = convert(parts[2], str, where) or "north"
    side = _SIDES.get(word.lower()) or choose(word, COMPASS, "side", where) or "north"
    for extra in parts[3:]:
        if isinstance(extra, str) and kind in DOOR_STATES and not extra.isdecimal():
            state = match(extra, _STATES) or choose(extra, DOOR_STATES, "state of a door", where)
            kind = _STATES[state or "shut"]
        elif (number := convert(extra, int, where.at("length"))) is not None:
            length = number if within(number, 1, limits.MAP_SIDE, where.at("length")) else 1
    level = side in ("north", "south")
    run = [edge_of((x + n * level, y + n * (not level)), side) for n in range(length)]
    if where.report.error_count > errors:
        return {}
    if not (on_map(run[0], *size) and on_map(run[-1], *size)):
        last = [size[0] - 1, size[1] - 1]
        what = f"the {side} side of {[x, y]}" + (f", for {length} squares," if length > 1 else "")
        where.error(f"{what} is off the map, whose squares run from [0, 0] to {last}")
        return {}
    return dict.fromkeys(run, kind)


def edge_keys_of(field: Battlefield) -> dict[str, list[list[object]]]:
    """The keys that `with_written_edges` makes these edges from."""
    found: dict[str, list[list[object]]] = {key: [] for key in _KINDS}
    for edge, length, kind in runs_of(dict(field.edges)):
        key = {"wall": "thin_walls", "window": "windows"}.get(kind, "doors")
        found[key].append(
            [*edge, *([length] if length > 1 else []), *([kind] if kind != _KINDS[key] else [])]
        )
    return {key: rows for key, rows in found.items() if rows}
