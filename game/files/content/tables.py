"""The data tables: the shipped ones, and what a player's folder or a scenario adds to them."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from game.core import content as kinds
from game.core.content import Content, Creature, Row
from game.files.content import creatures, rows
from game.files.content.stat_lines.reader import StatLine
from game.files.content.stats import STAT_KEYS, overridden, read_system, take_stats
from game.files.parsing import limits
from game.files.parsing.forms import (
    convert,
    keys_of,
    read_fields,
    short_name,
    take_keys,
    unknown_key,
)
from game.files.parsing.locating import is_file, names_in
from game.files.parsing.report import Location, Report
from game.files.parsing.toml import read_toml
from game.files.parsing.words import (
    as_id,
    as_title,
    match,
    match_key,
    name_key,
    one_line,
    quoted,
    row_id,
)
from game.files.paths import ASSETS, asset, data_folder
from game.files.problems import bad, unknown


class Table(NamedTuple):
    field: str  # of Content
    row: type[Row]
    check: Callable[[Any, Content, Location], Row]


# By their names in a file.
TABLES = {
    "weapon": Table("weapons", kinds.WeaponKind, rows.check_weapon),
    "armour": Table("armour", kinds.ArmourKind, rows.check_armour),
    "gear": Table("items", kinds.ItemKind, rows.check_item),
    "class": Table("classes", kinds.ClassKind, rows.check_class),
    "species": Table("species", kinds.SpeciesKind, rows.check_species),
    "spell": Table("spells", kinds.SpellKind, rows.check_spell),
    "manoeuvre": Table("manoeuvres", kinds.Manoeuvre, rows.check_manoeuvre),
    "morale": Table("morale", kinds.MoraleKind, rows.check_morale),
    "creature": Table("creatures", Creature, creatures.check_creature),
}
HEADINGS = (*TABLES, "character")
FORMAT = 1


class _Change(NamedTuple):
    """One [table.ID], read but not yet applied."""

    table: str
    written: str  # its id as it was typed
    like: str
    fields: dict[str, Any]
    trait_changes: dict[str, bool]
    where: Location
    line: StatLine | None = None


@cache
def shipped_content() -> Content:
    tables: dict[str, dict[str, Any]] = {table.field: {} for table in TABLES.values()}
    for path in sorted((ASSETS / "tables").glob("*.toml")):
        for name, found in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[TABLES[name].field] |= {key: {"id": key, **row} for key, row in found.items()}
    return msgspec.convert(tables, Content)


def gives_way(table: str, key: str) -> bool:
    """Whether a shipped row is replaced whole by a player's of the same id, and not amended."""
    return key not in asset("words/amendable.toml", dict[str, set[str]]).get(table, {key})


def displaced_by(table: str, row: Row) -> set[str]:
    """The ids of the shipped rows that give way to this one, since it goes by their names."""
    names = set(map(name_key, rows.names_of(row)))
    shipped = getattr(shipped_content(), TABLES[table].field)
    return {key for key in shipped if name_key(key) in names and gives_way(table, key)} - {row.id}


def is_own(kind: Creature) -> bool:
    """Whether a creature is the player's, rather than one of the game's, amended or not."""
    shipped = shipped_content().creatures.get(kind.id)
    return shipped is None or (gives_way("creature", kind.id) and kind != shipped)


def content_folder() -> Path:
    return data_folder() / "content"


def content_files() -> list[Path]:
    folder = content_folder()
    paths = [folder / name for name in names_in(folder) if not name.startswith(".")]
    return [path for path in paths if path.suffix.lower() == ".toml" and is_file(path)]


def player_content(warnings: list[str] | None = None) -> Content:
    """The shipped tables with the player's files over them, in the order of their names."""
    report, sources, paths = Report(warnings), [], content_files()
    if len(paths) > limits.CONTENT_FILES:
        raise bad(content_folder(), "", f"holds more than {limits.CONTENT_FILES} files: join some")
    for path in paths:
        with report.catching():
            top = report.in_file(str(path), data := read_toml(path))
            sources.append((read_headings(data, (*HEADINGS, "system"), top), top))
    content = extend_content(shipped_content(), sources)
    report.raise_errors()
    return content


def read_headings(data: Mapping[str, Any], keys: tuple[str, ...], top: Location) -> dict[str, Any]:
    """Checks a file's `format`, and returns its outermost keys. Headings may be plural."""
    found, rest = take_keys(data, ("format", *keys), top)
    version = convert(found.pop("format", FORMAT), int, top.at("format"))
    if version is not None and version != FORMAT:
        advice = "update Shieldbreak to open it" if version > FORMAT else f"write format = {FORMAT}"
        raise top.at("format").refusal(f"this file is of format {version}, not {FORMAT}: {advice}")
    for written, value in rest.items():
        word = match_key(written)
        key = match(word.removesuffix("s"), keys) or match(word.removesuffix("es"), keys)
        if key is None or not isinstance(value, list | Mapping):
            top.at(written).error(unknown_key(written, ("format", *keys)))
        elif key in found:
            top.at(written).error(f"both '{key}' and {quoted(written)} are used: keep to '{key}'")
        else:
            found[key] = value
    return found


def extend_content(base: Content, sources: Iterable[tuple[Mapping[str, Any], Location]]) -> Content:
    """`base` with the rows of each source added or changed."""
    changes = [
        change
        for data, top in sources
        for heading in HEADINGS
        if heading in data
        for change in _read_table(heading, data[heading], base, with_system(data, top).at(heading))
    ]
    if not changes:
        return base
    content = Content(**{t.field: dict(getattr(base, t.field)) for t in TABLES.values()})
    applied, elsewhere = _apply_all(changes, content), replace(changes[0].where, keys=())
    amended = {
        name
        for name, table in TABLES.items()
        if not getattr(base, table.field).items() <= getattr(content, table.field).items()
    }
    for name, table in TABLES.items():
        found = getattr(content, table.field)
        for key, row in found.items():
            # A change can spoil a row that it does not touch: the knight, through his horse.
            change = applied.get((name, key))
            if name == "creature" and not (change or amended - {name} or (amended and row.mount)):
                continue
            where = change.where if change else elsewhere.labelled(f"{name} '{key}'")
            found[key] = table.check(row, content, where)
            if name == "creature" and (name, key) in applied:
                creatures.warn_of_kit(found[key], content, where)
                creatures.warn_of_numbers(found[key], applied[name, key].fields, content, where)
    return content


def with_system(data: Mapping[str, Any], top: Location) -> Location:
    """The top of a file, knowing which game its stat lines are from."""
    return replace(top, system=read_system(data.get("system", ""), top.at("system")) or "")


def _read_table(heading: str, value: object, base: Content, where: Location) -> Iterable[_Change]:
    name = "creature" if heading == "character" else heading
    if not isinstance(value, Mapping):
        where.error(f"give each {heading} a heading with its id, as in [{heading}.my_{heading}]")
        return
    if len(value) > limits.LIST_LENGTH:
        where.error(f"there are too many of [{heading}]: the limit is {limits.LIST_LENGTH}")
        return
    keys = ["like", *(key for key in keys_of(TABLES[name].row) if key != "id")]
    keys += (*creatures.OTHER_KEYS, *STAT_KEYS) if name == "creature" else ()
    spellings: dict[str, str] = {}
    for written, table in value.items():
        here = where.at(written).labelled(f"{heading} {quoted(written)}")
        if (first := spellings.setdefault(name_key(written), written)) != written:
            here.warn(f"this is the same id as {quoted(first)}, so it changes that {heading}")
        if not isinstance(table, Mapping):
            here.error(f"put this key under a heading with an id, as in [{heading}.my_{heading}]")
        elif not as_id(written) or (match_key(written) == "none" and name != "armour"):
            here.error("this cannot be an id: use a word or two, such as cave_bear")
        else:
            special, rest = take_keys(table, ("like",), here)
            like = convert(special.get("like", ""), str, here.at("like")) or ""
            line = None
            if name == "creature":
                line, rest = take_stats(rest, base, here, as_title(written))
                fields, trait_changes = creatures.read_figure(rest, Creature, here, keys)
            else:
                fields, trait_changes = read_fields(rest, TABLES[name].row, here, keys), {}
            if "title" in fields:
                fields["title"] = short_name(fields["title"], here.at("title"))
            yield _Change(name, short_name(written, here), like, fields, trait_changes, here, line)


def _apply_all(changes: list[_Change], content: Content) -> dict[tuple[str, str], _Change]:
    """Applies them in order, but each after the row that it is like. Returns each row's last."""
    applied: dict[tuple[str, str], _Change] = {}
    written = {(change.table, name_key(change.written)) for change in changes}

    def apply(change: _Change) -> None:
        found = getattr(content, field := TABLES[change.table].field)
        key = _apply(change, content)
        applied[change.table, key] = change
        for other in displaced_by(change.table, found[key]):
            ours = found.get(other) == getattr(shipped_content(), field)[other]
            meant = (change.table, name_key(other)) in written or match(change.like, [other])
            if ours and not meant:
                del found[other]

    for _ in range(limits.NESTING):
        waiting, held = [], set()
        coming = Counter((change.table, name_key(change.written)) for change in changes)
        for change in changes:
            own, model = ((change.table, name_key(name)) for name in (change.written, change.like))
            if own in held or (model != own and coming[model]):
                waiting.append(change)
                held.add(own)
            else:
                apply(change)
                coming[own] -= 1
        changes = waiting
    for change in changes:
        change.where.at("like").error(
            "'like' leads round in a circle: copy a row that stands alone"
        )
        apply(change._replace(like=""))
    return applied


def _apply(change: _Change, content: Content) -> str:
    """Adds or changes one row, and returns its id."""
    table = TABLES[change.table]
    found = getattr(content, table.field)
    same = (key for key in found if name_key(key) == name_key(change.written))
    key = next(same, row_id(change.written))
    row = found.get(key)
    ours = row is not None and row == getattr(shipped_content(), table.field).get(key)
    if ours and gives_way(change.table, key) and rows.find_row(change.like, found) != key:
        del found[key]
        key, row = row_id(change.written), None
    fields = {"id": key, "title": row.title if row else as_title(key)} | change.fields
    fields["title"] = fields["title"] or as_title(key)
    if change.like:
        if model := rows.find_row(change.like, found):
            row = found[model]
        else:
            change.where.at("like").error(unknown(change.table, one_line(change.like), found))
        if model and model != key and change.table == "weapon":
            fields.setdefault("aliases", ())
        if model and model != key and change.table == "creature":
            fields.setdefault("look", found[model].look or model)
    if change.line:
        fields = overridden(change.line, fields, whole=row is None)
    if row is not None:
        row = replace(row, **fields)
    elif change.table == "creature":
        row = creatures.new_creature(fields, change.trait_changes)
    else:
        row = table.row(**fields)
    found[key] = creatures.with_traits(row, change.trait_changes)
    return key
