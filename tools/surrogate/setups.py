"""Seeded armies and fields: mostly those of the benchmarks, and some odder ones."""

from functools import cache

import numpy as np

from benchmarks import armies
from game.ai.weights import Weights
from game.core.dice import Stream, derive
from tools.surrogate.tables import MUSTERS, tables_for

STRIDE, ROWS, MOST_FIGURES = 32, 22, 16
_WEIGHTS = (
    "sampled",
    "urge",
    "joining",
    "patience",
    "waste",
    "stir",
    "wide",
    "straggle",
    "mainstay",
)
PLAYER = np.dtype(
    [(name, "f") for name in (*_WEIGHTS, "heat", "habit", "habit_rounds", "compares")]
)
HABITS = ("charges", "waits", "shoots")
SETUP = np.dtype(
    [
        ("ground", "u1", (ROWS, STRIDE)), ("seed", "i"), ("by_sides", "i"), ("count", "i"),
        ("units", "i", (MOST_FIGURES, 7)), ("players", PLAYER, 2),
    ]
)  # fmt: skip
_GROUND = bytes.maketrans(b"#.%,~*", bytes([0, 1, 1, 2, 2, 3]))
_SLINGER = {"creature": "kobold", "weapon": "sling", "carries": ["dagger"]}  # as it soon will be
_OTHERS = [
    *(
        {"creature": name}
        for name in ("peasant", "skeleton", "giant_rat", "lizard_folk", "tiger", "bear")
    ),
    {"creature": "bandit", "mount": "light_horse"},
    {"creature": "spearman", "mount": "medium_warhorse"},
    {"creature": "veteran", "level": 2, "armour": "plate"},
]
_COMMON = armies.FOOT + armies.POLES + armies.SHOT
_ALL = _COMMON + armies.RARE + armies.MIGHTY + _OTHERS


def _kind(table):
    """Spells are spelt out, so that the tables can take them away one by one."""
    if table["creature"] == "kobold":
        return _SLINGER
    spells = {"wizard": ["fire_ball", "sleep", "magic_missile"], "priest": ["hold_person"]}
    return table | {"spells": spells[name]} if (name := table["creature"]) in spells else table


@cache
def tables():
    return tables_for({repr(table): _kind(table) for table in _ALL}.values())


@cache
def _stances():
    return {id(table): tables().kinds.index(_kind(table)) for table in _ALL}


def _band(stream, strength):
    """One to three kinds, of about that worth in all."""
    kinds, band = [stream.choice(_ALL) for _ in range(1 + stream.below(3))], []
    while len(band) < MOST_FIGURES // 2 and strength > _worth(kinds[0]) / 2 * bool(band):
        band.append(stream.choice(kinds))
        strength -= _worth(band[-1])
    return band


@cache
def _worths():
    return tables().stances[:, 0] * np.sqrt(tables().musters[:, :, 0].mean(1))


def _worth(table):
    return _worths()[_stances()[id(table)]]


def _armies(stream, odd):
    army = armies.mixed_army(stream)
    if not odd:
        return army, army
    if stream.below(2):
        return army, [each if stream.below(2) else stream.choice(_COMMON) for each in army]
    band = _band(stream, 8 + stream.below(30))
    return band, _band(stream, sum(map(_worth, band))) if stream.below(3) else band


def _field(stream, setup, odd):
    width, height = 16 + stream.below(15), 16 + stream.below(5)
    rows = armies.ground(stream, width, height)[0].encode().translate(_GROUND)
    ground = np.frombuffer(rows + b"\n", "u1").reshape(height, -1)[:, :width].copy()
    if odd and not stream.below(4):  # a wall across it, with one or two gaps
        ground[:, width // 2] = 0
        for y in (stream.below(height - 1) for _ in range(1 + stream.below(2))):
            ground[y : y + 1 + stream.below(2), width // 2 - 2 : width // 2 + 3] = 1
    setup["ground"][1 : height + 1, 1 : width + 1] = ground
    return width, height


def setups(seeds, odd_share=0.35, weights=None):
    """Both sides have these weights, or else those of `normal`."""
    found, musters, kinds = np.zeros(len(seeds), SETUP), tables().musters, tables().kinds
    for setup, seed in zip(found, seeds, strict=True):
        stream = Stream(derive(seed, 0))
        odd = stream.below(100) < 100 * odd_share
        (width, height), units, groups = _field(stream, setup, odd), [], {}
        for side, army in enumerate(_armies(stream, odd)):
            rows = min(len(army), stream.choice((3, 4, 8)) if odd else height // 2)
            top = stream.below(height - rows) if odd else (height - rows) // 2
            for number, table in enumerate(army):
                x, y = 2 - number // rows, top + number % rows
                x, y = (width - 1 - x, height - 1 - y) if side else (x, y)
                stance = _stances()[id(table)]
                hp, rank, morale = musters[stance, stream.below(MUSTERS)].tolist()
                group = groups.setdefault((side, kinds[stance]["creature"]), (len(groups), morale))
                units.append([stance, side, (y + 1) * STRIDE + x + 1, hp, rank, *group])
        for rank, unit in enumerate(sorted(units, key=lambda unit: unit[4])):
            unit[4] = rank
        setup["units"][: len(units)] = units
        setup["seed"], setup["by_sides"], setup["count"] = seed, seed % 4 == 3, len(units)
    for name in _WEIGHTS:
        found["players"][name] = getattr(weights or Weights(), name)
    return found
