"""Seeded mirror battles of mixed arms on made-up ground, for the benchmarks and the tests."""

from msgspec.structs import replace

from game.core.dice import Stream, derive
from game.core.scenario import HOLDING_GROUND, Objective, Scenario
from game.files.scenarios.reader import scenario_from

Table = dict[str, object]

FOOT: list[Table] = [
    {"creature": "veteran"},
    {"creature": "veteran", "level": 3},
    {"creature": "veteran", "level": 2, "weapon": "great_sword", "shield": False},
    {"creature": "bandit"},
    {"creature": "orc"},
    {"creature": "gnoll"},
    {"creature": "wolf"},
]
POLES: list[Table] = [
    {"creature": "spearman"},
    {"creature": "spearman", "level": 2},
    {"creature": "pikeman"},
    {"creature": "hobgoblin"},
    {"creature": "veteran", "weapon": "glaive", "shield": False},
]
SHOT: list[Table] = [
    {"creature": "archer"},
    {"creature": "archer", "level": 2},
    {"creature": "crossbowman"},
    {"creature": "goblin"},
    {"creature": "kobold"},
]
RARE: list[Table] = [
    {"creature": name}
    for name in ("knight", "knight", "knight", "ogre", "ogre", "priest", "burglar", "bugbear",
                 "wizard", "troll", "ghoul")
]  # fmt: skip
MIGHTY: list[Table] = [
    *({"creature": name, "level": 5} for name in ("veteran", "spearman", "archer", "priest")),
    *({"creature": name} for name in ("zombie", "harpy", "minotaur", "knight")),
]
PLAIN: list[Table] = [
    {"creature": name} for name in ("knight", "veteran", "veteran", "spearman", "pikeman", "archer")
]


def ground(stream: Stream, width: int, height: int) -> tuple[str, str]:
    """A grid and its heights, the same from either end."""
    terrain = [["."] * width for _ in range(height)]
    heights = [["0"] * width for _ in range(height)]
    for _ in range(stream.below(1 + width * height // 50)):
        mark = stream.choice("##,~*%1")
        left, top = 4 + stream.below(width - 10), stream.below(height - 3)
        wide, tall = (1 if mark == "#" else 1 + stream.below(3)), 1 + stream.below(3)
        layer = heights if mark == "1" else terrain
        for y in range(top, top + tall):
            for x in range(left, left + wide):
                layer[y][x] = layer[height - 1 - y][width - 1 - x] = mark
    return "\n".join(map("".join, terrain)), "\n".join(map("".join, heights))


def mixed_army(stream: Stream) -> list[Table]:
    """Five to eight figures, with at least one each of foot, poles and shot."""
    arms = [FOOT, POLES, SHOT, RARE]
    arms += [stream.choice([FOOT, FOOT, POLES, SHOT, RARE]) for _ in range(1 + stream.below(4))]
    return [stream.choice(arm) for arm in arms]


def mirrored(army: list[Table], field: tuple[str, str], sequence: str) -> Scenario:
    grid, heights = field
    width, height = grid.index("\n"), grid.count("\n") + 1
    rows = min(len(army), height // 2)
    units = []
    for number, table in enumerate(army):
        x, y = 2 - number // rows, (height - rows) // 2 + number % rows
        units.append({**table, "side": "blue", "at": [x, y]})
        units.append({**table, "side": "red", "at": [width - 1 - x, height - 1 - y]})
    rules = {"sequence": sequence, "on": list(HOLDING_GROUND)}
    return scenario_from({"grid": grid, "heights": heights, "unit": units, "rules": rules})


def mirror_battle(seed: int) -> Scenario:
    """One in four is fought under side initiative."""
    stream = Stream(derive(seed, 0))
    size = (16 + stream.below(15), 16 + stream.below(5))
    return mirrored(
        mixed_army(stream), ground(stream, *size), "sides" if seed % 4 == 3 else "phases"
    )


def door_battle(seed: int) -> Scenario:
    """A wall down the middle of the field, with one doorway."""
    rows = ["." * 10 + ("." if y == 7 else "#") + "." * 10 for y in range(15)]
    field = "\n".join(rows), "\n".join(["0" * 21] * 15)
    army = mixed_army(Stream(derive(seed, 0)))
    return mirrored(army, field, "sides" if seed % 4 == 3 else "phases")


def uneven_battle(seed: int) -> Scenario:
    """Two different armies. Blue has an objective of some kind in every other battle."""
    stream = Stream(derive(seed, 0))
    width, height = 16 + stream.below(15), 16 + stream.below(5)
    field, army = ground(stream, width, height), mixed_army(stream)
    other = [
        each if stream.below(2) else stream.choice(FOOT + POLES + SHOT + RARE) for each in army
    ]
    blue, red = (
        mirrored(each, field, "sides" if seed % 4 == 3 else "phases") for each in (army, other)
    )
    pairs = zip(blue.units[::2], red.units[1::2], strict=True)
    units = [
        replace(unit, name=f"{unit.side} {n}") for n, pair in enumerate(pairs) for unit in pair
    ]
    objective = stream.choice(
        [
            Objective("blue", "hold", (width // 2 - 2, height // 2 - 2, 4, 4), 2 + stream.below(3)),
            Objective("blue", "escape", (width - 1, 0, 1, height), count=2 + stream.below(3)),
            Objective("blue", "fell", who=stream.choice(units[1::2]).name),
            Objective("blue", "protect", who=stream.choice(units[::2]).name),
            Objective("blue", "survive", rounds=5 + stream.below(6)),
        ]
    )
    return replace(blue, units=tuple(units), objectives=(objective,) if seed % 2 else ())


def plain_battle(times: int, size: tuple[int, int]) -> Scenario:
    """A knight, two swords, a spear, a pike and a bow, so many times over."""
    return mirrored(PLAIN * times, ground(Stream(3), *size), "phases")
