"""Units: a creature's row with a scenario's or a map's changes, and a name of its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from game.core.content import Content, Creature
from game.core.dice import MOST_PLUS
from game.core.scenario import Unit
from game.files.content.creatures import (
    OTHER_KEYS,
    check_creature,
    read_figure,
    warn_of_kit,
    warn_of_numbers,
    with_traits,
)
from game.files.content.rows import check_bounds, find_row, resolve_id
from game.files.content.stats import STAT_KEYS, overridden, take_stats
from game.files.parsing import limits
from game.files.parsing.forms import choose, convert, keys_of, short_name, take_keys, within
from game.files.parsing.report import Location, Report
from game.files.parsing.words import as_title, match, match_key, one_line, quoted
from game.files.problems import unknown
from game.rules.judging.conditions import on_offer

_ONLY_IN_ROWS = ("id", "title")
UNIT_KEYS = (
    "creature",
    "count",
    *(key for key in keys_of(Unit) if key not in _ONLY_IN_ROWS),
    *OTHER_KEYS,
    *STAT_KEYS,
)


class LocatedUnit(NamedTuple):
    """A unit, and where it was written."""

    unit: Unit
    where: Location
    placed: bool = True  # `at` is known
    from_map: bool = False  # so it may share its name with its copies
    many: int = 1  # its `count`
    hit_points: tuple[str, ...] = ()  # of those in turn, if a stat line lists them


def make_unit(content: Content, fields: Mapping[str, Any]) -> Unit:
    """A unit from the keys of a [[unit]], of which none is required. Raises BadInput."""
    report = Report()
    entry = read_unit(fields, content, report.in_file(), required=())
    report.raise_errors()
    return replace(entry.unit, side=side_id(entry.unit.side))


def side_id(text: str) -> str:
    return one_line(text).lower()


def side_name(written: str) -> str:
    return as_title(written.lower() if written.isupper() else written) or written


def read_unit(
    table: Mapping[str, Any],
    content: Content,
    where: Location,
    required: Sequence[str] = ("side", "at"),
) -> LocatedUnit:
    """Reads one [[unit]] or map object. Its side is left as it was typed."""
    special, rest = take_keys(table, ("creature", "count"), where)
    named = convert(special.get("creature", ""), str, where.at("creature")) or ""
    named, base = "" if match_key(named) == "none" else named, Creature()
    key = find_row(named, content.creatures) if named else None
    called = named or rest.get(match("name", rest) or "")
    line, rest = take_stats(rest, content, where, called if isinstance(called, str) else "")
    # With a stat line, a creature that the game lacks is only what the unit is called.
    if match_key(named) and (key or not match("stats", table)):
        base = _creature(named, content, where.at("creature"))
    fields, trait_changes = read_figure(rest, Unit, where, UNIT_KEYS)
    given = set(fields)
    if line:
        fields = overridden(line, fields, whole=not key)
        if line.title and not key:  # it has no creature's id to share morale by
            fields.setdefault("group", line.title)
    for word in ("name", "side", "group"):
        if word in fields:
            fields[word] = short_name(fields[word], where.at(word))
    if side_id(fields.get("side", "")) in ("none", "roll"):
        where.at("side").error(f"{quoted(fields['side'])} is a kind of surprise: rename the side")
    if "group" in fields:
        fields["group"] = fields["group"].lower()
    for key in required:
        if fields.get(key) == "" or (key not in fields and match(key, rest) is None):
            example = '"blue"' if key == "side" else "[column, row]"
            where.error(f"'{key}' is missing: add {key} = {example}")
    unit = check_creature(with_traits(Unit(**asdict(base) | fields), trait_changes), content, where)
    states = (
        choose(name, on_offer(content), "condition", where.at("conditions"))
        for name in unit.conditions
    )
    unit = replace(unit, conditions=tuple(dict.fromkeys(filter(None, states))))
    check_bounds(unit, {"wounds": (0, MOST_PLUS), "arrives": (1, limits.ROUNDS)}, where)
    warn_of_kit(unit, content, where)
    warn_of_numbers(unit, given, content, where)
    many = convert(special.get("count", 1), int, where.at("count"))
    if many is None or not within(many, 1, limits.FIGURES, where.at("count")):
        many = 1
    several = line.hit_points if line and line.hit_points[1:] and "hp" not in given else ()
    if line and (meant := max(line.count, len(several))) > 1 and "count" not in special:
        where.at("stats").warn(
            f"the stat line is for {meant}, and this is one: add count = {meant}"
        )
    return LocatedUnit(unit, where, placed="at" in fields, many=many, hit_points=several)


def _creature(named: str, content: Content, where: Location) -> Creature:
    if not find_row(named, content.creatures):
        mistake = unknown("creature", one_line(named), content.creatures)
        stop = "" if mistake.endswith(("?", "…")) else "."
        where.error(f"{mistake}{stop} For a module's monster, add its line as 'stats'")
        return Creature()
    key = resolve_id(named, content.creatures, "creature", where)
    return content.creatures.get(key, Creature())


def unit_label(table: Mapping[str, Any], number: int) -> str:
    """How messages name a [[unit]], before it has been read."""
    name, creature = (table.get(match(key, table) or "") for key in ("name", "creature"))
    if name and isinstance(name, str):
        return f"unit {quoted(name)}"
    return f"unit {number}" + (f" ({quoted(creature)[1:-1]})" if isinstance(creature, str) else "")


def with_names(entries: Sequence[LocatedUnit], content: Content) -> list[LocatedUnit]:
    """Numbers the units that have no name, and a map's copies of one object."""
    given = Counter(entry.unit.name.casefold() for entry in entries)
    units = [
        replace(unit, name="") if from_map and given[unit.name.casefold()] > 1 else unit
        for unit, _, _, from_map, *_ in entries
    ]
    stems = [entry.unit.name or _kind_name(entry.unit, content) for entry in entries]
    named = []
    for entry, unit in zip(entries, _numbered(units, stems), strict=True):
        if entry.unit.name not in ("", unit.name):
            entry.where.warn(f"several units are called '{entry.unit.name}': this is '{unit.name}'")
        named.append(entry._replace(unit=unit))
    return named


def _kind_name(unit: Unit, content: Content) -> str:
    kind = content.classes.get(unit.class_)
    return unit.title or (kind.title if kind else as_title(unit.class_))


def _numbered(units: Sequence[Unit], stems: Sequence[str]) -> tuple[Unit, ...]:
    taken = {unit.name.casefold() for unit in units}
    alike = Counter(stem.casefold() for stem in stems)
    counts: Counter[str] = Counter()
    named = []
    for unit, stem in zip(units, stems, strict=True):
        name = unit.name or (stem if alike[stem.casefold()] == 1 else "")
        while not unit.name and name.casefold() in taken | {""}:
            counts[stem] += 1
            name = f"{stem[: limits.NAME_LENGTH - 4].rstrip()} {counts[stem]}"
        taken.add(name.casefold())
        named.append(unit if unit.name else replace(unit, name=name))
    return tuple(named)
