"""The `stats` and `system` of a unit or a creature's row."""

import re
from collections.abc import Mapping
from typing import Any

from game.core.content import Content
from game.core.facts import listed
from game.files.content.stat_lines.findings import SYSTEMS, WORDS, System
from game.files.content.stat_lines.reader import EXAMPLE, StatLine, read_stat_line
from game.files.parsing.forms import choose, convert, take_keys
from game.files.parsing.report import Location
from game.files.parsing.words import match, match_key, quoted
from game.files.paths import asset
from game.files.problems import BadInput

STAT_KEYS = ("stats", "system")
_NAMES = asset(WORDS, dict[str, System], "system_names")
_LISTS = asset(WORDS, dict[str, list[str]], "lists")
_FOREIGN_VALUES = {"level": r"\d ?[-–+/] ?\d|\d\*|½", "move": r"\(\d", "ac": r"\d ?[(\[]"}
HINT = f'paste its whole line, as in stats = "{EXAMPLE}"'


def read_system(value: object, where: Location) -> System | None:
    text = convert(value, str, where)
    if not text:
        return None
    name = _NAMES.get(match_key(text)) or choose(text, SYSTEMS, "system", where)
    return next((system for system in SYSTEMS if system == name), None)


def _foreign(key: str, value: object) -> bool:
    """Whether it is a module's key, or has a value in a module's manner."""
    pattern = _FOREIGN_VALUES.get(match_key(key))
    copied = pattern and isinstance(value, str) and re.search(pattern, value[:100])
    return bool(copied) or match_key(key) in _LISTS["foreign_keys"]


def take_stats(
    table: Mapping[str, Any], content: Content, where: Location, name: str
) -> tuple[StatLine | None, dict[str, Any]]:
    """The table's stat line, if it has a sound one, and its other keys."""
    given, rest = take_keys(table, STAT_KEYS, where)
    if any(_foreign(key, value) for key, value in rest.items()):
        foreign = [
            k for k, v in rest.items() if _foreign(k, v) or match_key(k) in _LISTS["also_foreign"]
        ]
        keys = listed([quoted(key) for key in foreign[:10]])
        where.at(foreign[0]).error(f"{keys} must not be copied from a module one by one: {HINT}")
        rest = {key: value for key, value in rest.items() if key not in foreign}
    system = read_system(given.get("system", ""), where.at("system"))
    system = system or next((each for each in SYSTEMS if each == where.system), None)
    here = where.at("stats")
    if not (text := convert(given.get("stats", ""), str, here)):
        return None, rest
    try:
        line = read_stat_line(text, system, content, name)
    except BadInput as error:
        here.error(error.problems[0].message)
        return None, rest
    if not (system or "system" in given):
        here.warn(
            f"'system' is missing, so the stat line is read as {SYSTEMS[line.system]}'s:"
            f' add system = "{line.system}", or another of {", ".join(SYSTEMS)}'
        )
    for finding in line.findings:
        key = getattr(finding, "key", "")
        if finding.doubtful and not (key and match(key, rest)):  # unless another key settles it
            part = f"'{finding.source}' in the stat line" if finding.source else ""
            here.warn(f"{part or f'the stat line gives no {key}, which'} is {finding.text}")
    return line, rest


def overridden(line: StatLine, fields: Mapping[str, Any], *, whole: bool) -> dict[str, Any]:
    """The line's fields, with those that other keys give over them."""
    found = line.fields(whole=whole)
    if "attacks" in fields:
        found.pop("weapon", None)  # in hand, it would be used in their place
    return found | dict(fields)
