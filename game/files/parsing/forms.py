"""Turns parsed TOML into Structs: strict about meaning, forgiving about how it is typed.

msgspec.convert checks and converts each value. This module respells values for it, and walks
tables and lists itself, since msgspec would stop at the first mistake.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import UNSET, Meta, Struct, inspect

from game.files.parsing import limits
from game.files.parsing.report import Location
from game.files.parsing.words import match, match_key, one_line, printable, quoted
from game.files.paths import asset
from game.files.problems import unknown

T = TypeVar("T")

FEET_MARK = re.compile(r"(?<=[0-9.]) ?(?:['’′]|ft\.?|feet|foot)$")
_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "none"), False
)
# A plain type's limits, and what an error message calls it.
_LIMITED: dict[object, object] = {
    int: Annotated[int, Meta(gt=-(10**12), lt=10**12)],
    float: Annotated[float, Meta(gt=-(10**12), lt=10**12)],
    str: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)],
}
_DESCRIPTIONS: dict[type, str] = {
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.StrType: 'one word or text in "quotes"',
}
_type_info = cache(inspect.type_info)
_fields = cache(msgspec.structs.fields)
_SYNONYMS = asset("words/typing.toml", dict[str, str], "synonyms")
_PROPER_PLACES = asset("words/typing.toml", dict[str, str], "proper_places")


def convert(value: object, kind: type[T], where: Location) -> T | None:
    """`value` as a `kind`, or None. A Struct's faulty field keeps its default, if it has one."""
    converted = _read(value, kind, where)
    return None if converted is UNSET else converted


def read_fields(
    value: object, kind: type[Struct], where: Location, keys: Collection[str] = ()
) -> dict[str, Any]:
    """The valid fields of `kind` that a table gives, by attribute name.

    `keys` are those allowed, if not just the fields. Any that is no field is left to the caller.
    """
    given = read_keys(value, keys or keys_of(kind), where)
    found = {
        field.name: _read(given[field.encode_name], field.type, where.at(field.encode_name))
        for field in _fields(kind)
        if field.encode_name in given
    }
    return {name: value for name, value in found.items() if value is not UNSET}


def read_keys(value: object, keys: Collection[str], where: Location) -> dict[str, Any]:
    """A table with its keys spelt as in `keys`. Any other key is an error."""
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
    """Splits a table in two: the `keys` that it has, properly spelt, and the rest."""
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
    if (meant := _SYNONYMS.get(match_key(key))) in keys:
        return f"unknown key {quoted(key)}: did you mean '{meant}'?"
    if place := _PROPER_PLACES.get(match_key(key)):
        return f"unknown key {quoted(key)} here: it belongs {place}"
    return unknown("key", quoted(key)[1:-1], keys)


def choose(text: str, choices: Collection[str], kind: str, where: Location) -> str | None:
    """The choice that `text` spells. If there is none, records an error."""
    chosen = text if text in choices else match(text, choices)
    if chosen is None:
        where.error(unknown(kind, one_line(text), filter(None, choices)))
    return chosen


def entries(value: object, where: Location, most: int = limits.LIST_LENGTH) -> list[Any]:
    """A value as a list. Text is split at commas and line ends; all else is a list of one."""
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
    """Each table of a [[list]], with its location."""
    for index, table in enumerate(entries(value, where, most)):
        here = (where if isinstance(value, Mapping) else where.at(index)).labelled(
            f"{where.key} {index + 1}"
        )
        if isinstance(table, Mapping):
            yield table, here
        else:
            here.error(f"{quoted(table)} is not a table: put its keys under [[{where.key}]]")


def within(value: float, least: float, most: float, where: Location) -> bool:
    """Whether a number is in a range. If not, records an error."""
    if not least <= value <= most:
        where.error(f"'{where.key}' is {quoted(value)}: make it from {least} to {most}")
    return least <= value <= most


def short_name(text: str, where: Location) -> str:
    """A name on one line. If it is too long, records an error and cuts it."""
    name = one_line(text)
    if len(name) > limits.NAME_LENGTH:
        where.error(f"{quoted(name)} is too long: the limit is {limits.NAME_LENGTH} characters")
    return name[: limits.NAME_LENGTH]


def keys_of(kind: type[Struct]) -> tuple[str, ...]:
    """A Struct's fields, as a file spells them."""
    return kind.__struct_encode_fields__


def _read(value: object, kind: Any, where: Location) -> Any:
    """The converted value, or UNSET once its error has been recorded."""
    info = _type_info(_LIMITED.get(kind, kind))
    members = get_args(get_args(kind)[0] if get_origin(kind) is Annotated else kind)
    match info:
        case inspect.UnionType() if members[1:] == (NoneType,):
            unset = value is None or (
                isinstance(value, str) and match(value, ("", "none")) is not None
            )
            return None if unset else _read(value, members[0], where)
        case inspect.StructType():
            return _read_struct(value, info.cls, where)
        case inspect.DictType() if isinstance(value, Mapping):
            keys = entries(list(value), where)
            found = {key: _read(value[key], members[1], where.at(key)) for key in keys}
            return {key: member for key, member in found.items() if member is not UNSET}
        case inspect.TupleType() | inspect.VarTupleType() | inspect.ListType():
            return _read_list(value, info, members, where)
        case inspect.LiteralType():
            if (text := _read(value, str, where)) is UNSET:
                return UNSET
            text = "" if "" in info.values and match_key(text) == "none" else text
            chosen = choose(text, members, where.key.removesuffix("s"), where)
            return UNSET if chosen is None else chosen
    try:
        return msgspec.convert(_respelt(value, info), _LIMITED.get(kind, kind), strict=False)
    except (msgspec.ValidationError, UnicodeError):
        if isinstance(value, str) and isinstance(info, inspect.StrType):
            where.error(f"'{where.key}' is too long: the limit is {info.max_length:,} characters")
        elif type(value) is int and isinstance(info, inspect.IntType) and info.le is not None:
            within(value, info.ge or 0, info.le, where)
        else:
            wanted = _DESCRIPTIONS.get(type(info), "a table")
            where.error(f"'{where.key}' must be {wanted}, not {quoted(value)}")
        return UNSET


def _respelt(value: object, info: inspect.Type) -> object:
    """A single value as msgspec expects it: "30 ft" as "30", "Yes" as True, 7 as "7" for text."""
    match info, value:
        case inspect.BoolType(), str():
            return _TRUTH.get(match_key(value), value)
        case inspect.IntType() | inspect.FloatType(), str():
            number = FEET_MARK.sub("", one_line(value).lower()).replace("−", "-")
            return re.sub(r"^\+?(-?)0*(?=[0-9])|\.$", r"\1", number)
        case inspect.StrType(), str() if len(value) <= limits.TEXT_LENGTH:
            return printable(value).strip()
        case inspect.StrType(), int() | float() if not isinstance(value, bool):
            return f"{value:.12g}" if abs(value) < 10**12 else value
    return value


def _read_list(value: object, info: inspect.Type, kinds: tuple[Any, ...], where: Location) -> Any:
    given = value
    if isinstance(value, str) and kinds[0] in (int, float):  # "10/20/30" or "10 20 30"
        given = re.sub(r"[/;]|(?<=[0-9]) (?=[0-9])", ",", value)
    members = entries(given, where, getattr(info, "max_length", None) or limits.LIST_LENGTH)
    if isinstance(info, inspect.TupleType):
        if len(members) == len(kinds):
            fixed = tuple(_read(*pair, where) for pair in zip(members, kinds, strict=True))
            return UNSET if UNSET in fixed else fixed
        wanted = f"a list of {len(kinds)}, such as {list(range(1, len(kinds) + 1))}"
        where.error(f"'{where.key}' must be {wanted}, not {quoted(value)}")
        return UNSET
    read = (_read(member, kinds[0], where.at(index)) for index, member in enumerate(members))
    found = [member for member in read if member is not UNSET]
    if members and not found:
        return UNSET
    return found if isinstance(info, inspect.ListType) else tuple(found)


def _read_struct(value: object, kind: type[Struct], where: Location) -> Any:
    found = read_fields(value, kind, where)
    if not isinstance(value, Mapping):
        return UNSET
    lacking = [f.encode_name for f in _fields(kind) if f.required and f.name not in found]
    for key in lacking:
        if match(key, value) is None:
            where.error(f"'{key}' is missing: add it")
    return UNSET if lacking else kind(**found)
