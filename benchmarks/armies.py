"""Seeded mirror battles of mixed arms on made-up ground, for the benchmarks and the tests."""

from game.core.dice import Stream, derive
from game.core.scenario import Scenario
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


def mirrored(army: list[Table], stream: Stream, size: tuple[int, int], sequence: str) -> Scenario:
    width, height = size
    grid, heights = ground(stream, width, height)
    rows = min(len(army), height // 2)
    units = []
    for number, table in enumerate(army):
        x, y = 2 - number // rows, (height - rows) // 2 + number % rows
        units.append({**table, "side": "blue", "at": [x, y]})
        units.append({**table, "side": "red", "at": [width - 1 - x, height - 1 - y]})
    rules = {"sequence": sequence}
    return scenario_from({"grid": grid, "heights": heights, "unit": units, "rules": rules})


def mirror_battle(seed: int) -> Scenario:
    """One in four is fought under side initiative."""
    stream = Stream(derive(seed, 0))
    size = (16 + stream.below(15), 16 + stream.below(5))
    return mirrored(mixed_army(stream), stream, size, "sides" if seed % 4 == 3 else "phases")


def plain_battle(times: int, size: tuple[int, int]) -> Scenario:
    """A knight, two swords, a spear, a pike and a bow, so many times over."""
    return mirrored(PLAIN * times, Stream(3), size, "phases")
