"""Turns parsed TOML into Structs: strict about meaning, forgiving about how it is typed.

    findings = Findings()
    lesson = convert(data, Lesson, findings.top(file, data))
    findings.settle()

`Annotated[int, msgspec.Meta(ge=..., le=...)]` and `Meta(max_length=...)` set limits.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect

from game.files.parsing import limits
from game.files.parsing.report import Location
from game.files.parsing.words import match, match_key, one_line, printable, quoted
from game.files.problems import unknown

T = TypeVar("T")

_NUMBER = re.compile(r"([+-]?[0-9]{1,12}(?:\.[0-9]{0,12})?) ?(?:['’′]|ft\.?|feet|foot)?")
_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "none"), False
)
# Other games' words for our keys, which are too unlike them to be guessed.
_MEANT = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int",
    "wisdom": "wis", "charisma": "cha", "hitpoints": "hp", "hitdice": "level", "hd": "level",
    "armourclass": "ac", "speed": "move", "position": "at", "pos": "at", "team": "side",
    "inventory": "carries", "equipment": "carries", "name": "title", "description": "briefing",
    "x": "at", "y": "at", "weapons": "carries", "monster": "creature", "type": "creature",
}  # fmt: skip
# In TOML a key belongs to the heading above it, which catches everyone once.
_BELONGS = dict.fromkeys(
    ("map", "grid", "heights", "title", "tagline", "briefing", "light"),
    "at the top of the file, before any [heading]",
) | dict.fromkeys(("sequence", "surprise", "off", "on"), "under [rules]")


class _Refused(Exception):
    """The value is no use, and its fault has been noted."""


def convert(value: object, kind: type[T], where: Location) -> T | None:
    """None if it cannot be made. A Struct's faulty field keeps its default, so reading goes on."""
    try:
        made: T = _read(value, _shape(kind), where)  # type: ignore[arg-type]
    except _Refused:
        return None
    return made


def read_fields(
    value: object, kind: type[Struct], where: Location, keys: Collection[str] = ()
) -> dict[str, Any]:
    """Those fields of `kind` that are given and sound, by attribute name.

    `keys` are those allowed, if not just the fields. Any that is no field is left to the caller.
    """
    fields, found = _fields(kind), {}
    for key, given in read_keys(value, keys or fields, where).items():
        try:
            if key in fields:
                found[fields[key].name] = _read(given, fields[key].type, where.at(key))
        except _Refused:
            continue
    return found


def read_keys(value: object, keys: Collection[str], where: Location) -> dict[str, Any]:
    """A table with its keys spelt as in `keys`. Any other key is a fault."""
    if not isinstance(value, Mapping):
        where.error(f"'{where.key}' must be a table of keys and values, not {quoted(value)}")
        return {}
    found, rest = take_keys(value, keys, where)
    for key in rest:
        where.at(key).error(unknown_key(key, keys))
    return found


def take_keys(
    table: Mapping[str, Any], keys: Collection[str], where: Location
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Splits a table into those of `keys`, properly spelt, and the rest."""
    found, rest = {}, {}
    for written, value in table.items():
        key = written if written in keys else match(written, keys)
        if key is None:
            rest[written] = value
        elif key in found:
            where.at(key).error(f"'{key}' is given twice, in different spellings: keep one")
        else:
            found[key] = value
    return found, rest


def unknown_key(key: str, keys: Collection[str]) -> str:
    if (meant := _MEANT.get(match_key(key))) in keys:
        return f"unknown key {quoted(key)}: did you mean '{meant}'?"
    if where := _BELONGS.get(match_key(key)):
        return f"unknown key {quoted(key)} here: it belongs {where}"
    return unknown("key", quoted(key)[1:-1], keys)


def choose(text: str, choices: Collection[str], kind: str, where: Location) -> str | None:
    """The choice that `text` spells. If none, that is a fault."""
    chosen = text if text in choices else match(text, choices)
    if chosen is None:
        where.error(unknown(kind, one_line(text), filter(None, choices)))
    return chosen


def entries(value: object, where: Location, most: int = limits.LIST_LENGTH) -> list[Any]:
    """A list's members. Text is split at commas and line ends; all else is a list of one."""
    if isinstance(value, str):
        parts = re.split(r"[,\n]\s*", value.strip().strip("[]()"), maxsplit=most)
        value = [word for part in parts if (word := part.strip().strip('"'))]
    found = list(value) if isinstance(value, list | tuple) else [value]
    if len(found) > most:
        where.error(f"'{where.key}' has too many entries: the limit is {most}")
        return []
    return found


def tables(
    value: object, where: Location, most: int = limits.LIST_LENGTH
) -> Iterator[tuple[Any, Location]]:
    """Each table of a [[list]], and its spot."""
    for index, table in enumerate(entries(value, where, most)):
        here = (where if isinstance(value, Mapping) else where.at(index)).labelled(
            f"{where.key} {index + 1}"
        )
        if isinstance(table, Mapping):
            yield table, here
        else:
            here.error(f"{quoted(table)} is not a table: put its keys under [[{where.key}]]")


def within(value: float, least: float, most: float, where: Location) -> bool:
    if not least <= value <= most:
        where.error(f"'{where.key}' is {quoted(value)}: make it from {least} to {most}")
    return least <= value <= most


def short_name(text: str, where: Location) -> str:
    name = one_line(text)
    if len(name) > limits.NAME_LENGTH:
        where.error(f"{quoted(name)} is too long: the limit is {limits.NAME_LENGTH} characters")
    return name[: limits.NAME_LENGTH]


def keys_of(kind: type[Struct]) -> tuple[str, ...]:
    return kind.__struct_encode_fields__


@cache
def _shape(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


@cache
def _fields(kind: type[Struct]) -> dict[str, inspect.Field]:
    shape = _shape(kind)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: field for field in shape.fields}


def _refuse(value: object, wanted: str, where: Location) -> _Refused:
    where.error(f"'{where.key}' must be {wanted}, not {quoted(value)}")
    return _Refused()


def _read(value: object, shape: inspect.Type, where: Location) -> Any:
    match shape:
        case inspect.StrType():
            return _text(value, shape.max_length or limits.TEXT_LENGTH, where)
        case inspect.IntType() | inspect.FloatType():
            return _number(value, shape, where)
        case inspect.BoolType():
            if isinstance(value, str | int) and (word := match_key(quoted(value))) in _TRUTH:
                return _TRUTH[word]
            raise _refuse(value, "true or false", where)
        case inspect.LiteralType():
            return _literal(value, shape, where)
        case inspect.TupleType():
            return _fixed(value, shape, where)
        case inspect.VarTupleType() | inspect.ListType():
            return _list(value, shape, where)
        case inspect.DictType():
            return _table(value, shape, where)
        case inspect.StructType():
            return _struct(value, shape.cls, where)
        case inspect.UnionType():
            return _read(value, _likeliest(value, shape.types), where)
        case inspect.NoneType():
            return None
        case inspect.Metadata():
            return _read(value, shape.type, where)
    return value


def _likeliest(value: object, shapes: tuple[inspect.Type, ...]) -> inspect.Type:
    natural: tuple[type[inspect.Type], ...] = (inspect.StrType, inspect.LiteralType)
    if value is None or (isinstance(value, str) and value.strip().lower() in ("", "none")):
        natural = (inspect.NoneType,)
    elif isinstance(value, bool):
        natural = (inspect.BoolType,)
    elif isinstance(value, int | float):
        natural = (inspect.FloatType, inspect.IntType)
    elif isinstance(value, Mapping):
        natural = (inspect.StructType, inspect.DictType)
    elif isinstance(value, list | tuple):
        natural = (inspect.TupleType, inspect.VarTupleType, inspect.ListType)
    suited = [shape for kind in natural for shape in shapes if isinstance(shape, kind)]
    return (suited or [shape for shape in shapes if not isinstance(shape, inspect.NoneType)])[0]


def _text(value: object, most: int, where: Location) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**12:
        return str(int(value) if value == int(value) else value)
    if not isinstance(value, str):
        raise _refuse(value, 'one word or text in "quotes"', where)
    if len(value) > most:
        where.error(f"'{where.key}' is too long: the limit is {most:,} characters")
        raise _Refused
    return printable(value).strip()


def _number(value: object, shape: inspect.IntType | inspect.FloatType, where: Location) -> float:
    whole, number = isinstance(shape, inspect.IntType), value
    if isinstance(value, str) and (
        found := _NUMBER.fullmatch(one_line(value).lower().replace("−", "-"))
    ):
        number = float(found[1])
    if (
        isinstance(number, bool)
        or not isinstance(number, int | float)
        or not abs(number) < 10**12
        or (whole and number != int(number))
    ):
        raise _refuse(value, "a whole number" if whole else "a number", where)
    number = int(number) if number == int(number) else number
    least = -(10**12) if shape.ge is None else shape.ge
    if not within(number, least, 10**12 if shape.le is None else shape.le, where):
        raise _Refused
    return number


def _literal(value: object, shape: inspect.LiteralType, where: Location) -> object:
    choices = {str(choice): choice for choice in shape.values}
    text = _text(value, limits.TEXT_LENGTH, where)
    if "" in choices and match_key(text) == "none":
        return ""
    if (chosen := choose(text, choices, where.key.removesuffix("s"), where)) is None:
        raise _Refused
    return choices[chosen]


def _numbers_apart(value: object, shape: inspect.Type) -> object:
    """Numbers in text may also be parted by slashes or spaces: "10/20/30"."""
    if isinstance(value, str) and isinstance(shape, inspect.IntType | inspect.FloatType):
        return re.sub(r"[/;]|(?<=[0-9]) (?=[0-9])", ",", value)
    return value


def _fixed(value: object, shape: inspect.TupleType, where: Location) -> tuple[Any, ...]:
    kinds = shape.item_types
    given = entries(_numbers_apart(value, kinds[0]), where)
    if len(given) != len(kinds):
        example = ", ".join(str(number + 1) for number in range(len(kinds)))
        raise _refuse(value, f"a list of {len(kinds)}, such as [{example}]", where)
    return tuple(_read(member, kind, where) for member, kind in zip(given, kinds, strict=True))


def _list(value: object, shape: inspect.VarTupleType | inspect.ListType, where: Location) -> Any:
    before, found = where.error_count, []
    most = shape.max_length or limits.LIST_LENGTH
    for index, member in enumerate(entries(_numbers_apart(value, shape.item_type), where, most)):
        try:
            found.append(_read(member, shape.item_type, where.at(index)))
        except _Refused:
            continue
    if where.error_count > before and not found:
        raise _Refused
    return found if isinstance(shape, inspect.ListType) else tuple(found)


def _table(value: object, shape: inspect.DictType, where: Location) -> dict[Any, Any]:
    if not isinstance(value, Mapping) or len(value) > limits.LIST_LENGTH:
        raise _refuse(value, f"a table of up to {limits.LIST_LENGTH} keys", where)
    found = {}
    for key, member in value.items():
        here = where.at(key)
        try:
            found[_read(key, shape.key_type, here)] = _read(member, shape.value_type, here)
        except _Refused:
            continue
    return found


def _struct(value: object, kind: type[Struct], where: Location) -> Struct:
    found = read_fields(value, kind, where)
    if not isinstance(value, Mapping):
        raise _Refused
    lacking = [f.encode_name for f in _fields(kind).values() if f.required and f.name not in found]
    for key in lacking:
        if match(key, value) is None:
            where.error(f"'{key}' is missing: add it")
    if lacking:
        raise _Refused
    return kind(**found)
