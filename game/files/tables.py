"""The shipped data tables."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from game.core.content import Content
from game.files.paths import ASSETS

# A table's name in a file, and the field of Content that it fills.
TABLES = {
    "weapon": "weapons",
    "armour": "armour",
    "gear": "items",
    "class": "classes",
    "spell": "spells",
    "manoeuvre": "manoeuvres",
    "morale": "morale",
    "creature": "creatures",
}


@cache
def shipped_content() -> Content:
    tables: dict[str, dict[str, Any]] = {field: {} for field in TABLES.values()}
    for path in sorted((ASSETS / "tables").glob("*.toml")):
        for name, rows in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[TABLES[name]] |= {key: {"id": key, **row} for key, row in rows.items()}
    return msgspec.convert(tables, Content)
