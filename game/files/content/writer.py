"""Which rows of the tables a battle depends on."""

from collections.abc import Iterator

from msgspec import Struct, structs

from game.core.content import Content
from game.core.scenario import Scenario
from game.files.content.tables import shipped_content

# The rules reach for these unasked.
_ALWAYS = ("fist", "shield", "barding")
_PROSE = ("name", "title", "summary", "side", "group", "picture")


def ids_in_use(scenario: Scenario, players: Content) -> set[str]:
    """Those that its figures and items name, directly or not.

    Also counted are manoeuvres, which anybody may try, changes to the shipped rows, which are
    house rules, and rows that are the scenario's own rather than the player's folder's.
    """
    tables = structs.astuple(scenario.content)
    own = (
        key
        for table, at_home, shipped in zip(
            tables, structs.astuple(players), structs.astuple(shipped_content()), strict=True
        )
        for key, row in table.items()
        if row != at_home.get(key) or row != shipped.get(key, row)
    )
    roots = (*_ALWAYS, *scenario.units, *scenario.items, *scenario.content.manoeuvres, *own)
    waiting, found = set(_words(roots)), set[str]()
    while waiting:
        found.add(word := waiting.pop())
        rows = tuple(table[word] for table in tables if word in table)
        waiting |= set(_words(rows)) - found
    return found


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from value.split(":")
    elif isinstance(value, Struct):
        for key, field in structs.asdict(value).items():
            yield from () if key in _PROSE else _words(field)
    elif isinstance(value, tuple | dict):
        for each in value:
            yield from _words(each)
