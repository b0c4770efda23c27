"""Writes rows of content as TOML that is pleasant to edit."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct, structs

from game.core.content import Content, Creature, Row
from game.core.scenario import Scenario
from game.files.content.tables import (
    TABLES,
    displaced_by,
    gives_way,
    player_content,
    shipped_content,
)
from game.files.parsing.locating import is_file, path_from
from game.files.problems import BadInput

_WIDTH = 100
# Always written, since a new creature that leaves these out has them inferred.
_INFERRED = ("class", "morale", "traits")
_ALWAYS_USED = ("fist", "shield", "barding")  # the rules look these up by id
_NOT_IDS = ("name", "title", "summary", "tactics", "side", "group", "picture")


def content_sections(scenario: Scenario, folder: Path) -> Iterator[str]:
    """The rows that turn the shipped tables into a scenario's content, on any computer.

    Rows that came from the player's folder are left out unless the battle needs them.
    """
    content, players = scenario.content, shipped_content()
    with contextlib.suppress(BadInput):
        players = player_content()
    used = _ids_in_use(scenario, players)
    for name, table in TABLES.items():
        shipped, rows = getattr(shipped_content(), table.field), getattr(content, table.field)
        # A shipped row is written out if another would otherwise take its name.
        contested = {key for own in rows.keys() - shipped for key in displaced_by(name, rows[own])}
        contested |= shipped.keys() - getattr(players, table.field).keys()
        for key, row in rows.items():
            if key not in used:
                continue
            theirs = [found] if (found := getattr(players, table.field).get(key)) else []
            if key not in shipped:
                yield row_section(name, row, folder, theirs)
            elif gives_way(name, key):
                if key in contested or changed_keys(row, [shipped[key], *theirs]):
                    yield row_section(name, row, folder, theirs)
            elif keys := changed_keys(row, [shipped[key], *theirs]):
                yield section(f"[{name}.{_key(key)}]", with_relative_picture(keys, folder))


def row_section(heading: str, row: Row, folder: Path, overriding: Iterable[Row] = ()) -> str:
    """The TOML for a row that the shipped tables do not have."""
    keys = changed_keys(row, [type(row)(), *overriding], always=_INFERRED)
    return section(f"[{heading}.{_key(row.id)}]", with_relative_picture(keys, folder))


def changed_keys(new: Struct, olds: Iterable[Struct], always: Iterable[str] = ()) -> dict[str, Any]:
    """The keys in which `new` differs from any of `olds`, its id apart."""
    keys = {
        key: getattr(new, name)
        for name, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True)
        if key in always
        or (key != "id" and any(getattr(old, name) != getattr(new, name) for old in olds))
    }
    if isinstance(new, Creature) and new.shield_bonus and "shield" in keys:
        keys["shield_bonus"] = new.shield_bonus  # which a bare `shield` would undo
    return keys


def with_relative_picture(keys: dict[str, Any], folder: Path) -> dict[str, Any]:
    if not (picture := keys.get("picture")):
        return keys
    return keys | {"picture": path_from(folder, Path(picture)) if is_file(Path(picture)) else ""}


def section(heading: str, keys: Mapping[str, Any]) -> str:
    """One TOML table. The layout is ours, since tomli_w gives each number a line."""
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
        value = {"id": value.id} | changed_keys(value, [type(value)()])
    elif isinstance(value, Struct):
        value = changed_keys(value, [type(value)()])
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    text = tomli_w.dumps({"v": "none" if value is None else value}, multiline_strings=True)
    return text.removeprefix("v = ").removesuffix("\n")


def _ids_in_use(scenario: Scenario, players: Content) -> set[str]:
    """The ids that a scenario's figures and items name, directly or not.

    Also counted are manoeuvres, which anybody may try, changes to the shipped rows, which are
    house rules, and rows that are the scenario's own rather than the player's folder's.
    """
    tables, shipped = structs.astuple(scenario.content), shipped_content()
    own = (
        key
        for name, table in TABLES.items()
        for key, row in getattr(scenario.content, table.field).items()
        if row != getattr(players, table.field).get(key)
        or not (gives_way(name, key) or row == getattr(shipped, table.field).get(key, row))
    )
    roots = (*_ALWAYS_USED, *scenario.units, *scenario.items, *scenario.content.manoeuvres, *own)
    waiting, found = set(_strings_in(roots)), set[str]()
    while waiting:
        found.add(word := waiting.pop())
        rows = tuple(table[word] for table in tables if word in table)
        waiting |= set(_strings_in(rows)) - found
    return found


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from re.split("[:/ ]", value)
    elif isinstance(value, Struct):
        for key, field in structs.asdict(value).items():
            yield from () if key in _NOT_IDS else _strings_in(field)
    elif isinstance(value, tuple | dict):
        for each in value:
            yield from _strings_in(each)
