"""The colour, base shape and emblem by which a side is known."""

import re
from collections.abc import Sequence
from itertools import cycle

import msgspec

Colour = tuple[int, int, int]


class Livery(msgspec.Struct, frozen=True):
    name: str
    colour: Colour
    text: Colour  # readable on the dark panel
    trim: Colour  # the emblem's, readable on `colour`
    shape: str
    emblem: str


_GOLD, _WHITE, _DARK = (255, 219, 112), (255, 248, 232), (52, 36, 40)
_LIVERIES = (
    Livery("blue", (47, 116, 220), (128, 186, 255), _GOLD, "circle", "chevron"),
    Livery("red", (208, 52, 44), (255, 142, 120), _WHITE, "square", "tower"),
    Livery("green", (24, 146, 92), (112, 222, 156), _WHITE, "hexagon", "tree"),
    Livery("gold", (242, 184, 40), (255, 214, 102), _DARK, "diamond", "ring"),
    Livery("purple", (142, 72, 200), (208, 162, 255), _GOLD, "star", "crescent"),
    Livery("white", (232, 234, 238), (244, 244, 248), (44, 52, 96), "quatrefoil", "cross"),
    Livery("black", (58, 56, 70), (176, 178, 198), _WHITE, "shield", "mullet"),
)
NEUTRAL = Livery("neutral", (146, 126, 98), (200, 190, 170), (226, 212, 180), "pebble", "none")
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
