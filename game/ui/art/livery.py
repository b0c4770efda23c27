"""The colour, base shape and emblem by which a side is known."""

import re
from collections.abc import Sequence
from itertools import cycle

import msgspec

from game.files.paths import asset

Colour = tuple[int, int, int]


class Livery(msgspec.Struct, frozen=True):
    name: str
    colour: Colour
    text: Colour  # readable on the dark panel
    trim: Colour  # the emblem's, readable on `colour`
    shape: str
    emblem: str


*_LIVERIES, NEUTRAL = asset("art/colours.toml", list[Livery], "livery")
_BY_WORD = {livery.name: livery for livery in _LIVERIES} | {"yellow": _LIVERIES[3]}


def liveries(sides: Sequence[str]) -> dict[str, Livery]:
    """Each side's livery: the colour in its name if it has one, or else the next unused."""
    named: dict[str, Livery] = {}
    for side in sides:
        for word in re.findall(r"[a-z]+", side.lower()):
            if word in _BY_WORD and _BY_WORD[word] not in named.values():
                named.setdefault(side, _BY_WORD[word])
    unused = [livery for livery in _LIVERIES if livery not in named.values()]
    spare = cycle([*unused, *named.values()])
    return {side: named.get(side) or next(spare) for side in dict.fromkeys(sides)}
