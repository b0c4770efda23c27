"""Seeded random battles: varied ground, armies, kit and house rules."""

import random

from game.core.edges import either_side
from game.files.content.powers import CONDITIONS, DAMAGES
from game.files.content.tables import shipped_content
from game.files.scenarios.reader import scenario_from
from game.rules.book import RULES

CONTENT = shipped_content()
HORSES = [c.id for c in CONTENT.creatures.values() if "horse" in c.traits]
FIGHTERS = [c.id for c in CONTENT.creatures.values() if "horse" not in c.traits]
PEOPLE = [c.id for c in CONTENT.creatures.values() if c.class_ != "monster"]
WEAPONS = [w.id for w in CONTENT.weapons.values() if not (w.large_only or w.from_pack)]
SPELLS = [s.id for s in CONTENT.spells.values() if s.levels]
PACK = [*WEAPONS, "oil", "acid", "holy_water", "healing_potion", "dagger", "javelin"]
SIDES = ("blue", "red", "green")


INFLICTED = [
    "poison +2", "paralysis", "drain", "drain 2", "petrify +4", "fear", "charm", "grab",
    "grab 1d4", "grab 1d6 both",
]  # fmt: skip
POWERS = {
    "stare": {"effect": "afflict", "inflicts": ["petrify +4"], "range": 30, "at_will": True},
    "wail": {"effect": "afflict", "inflicts": ["fear"], "shape": "burst", "length": 15},
    "lure": {"effect": "afflict", "inflicts": ["charm"], "range": 60, "targets": 2},
    "rime": {"like": "breath", "element": "cold", "dice": "2d6"},
}
ARMS = {
    "moon_knife": {"like": "dagger", "silver": True},
    "rune_axe": {"like": "battle_axe", "bonus": 1},
    "venom_dart": {"like": "javelin", "inflicts": ["poison"]},
}
STEEDS = {
    "winged_steed": {"like": HORSES[0], "fly": 50},
    "river_steed": {"like": HORSES[0], "move": 30, "swim": 40},
}


def _horror(rng):
    """A creature with a few powers of every kind."""
    attacks = []
    for routine in range(1, rng.choice((2, 2, 3))):
        attack = {
            "id": rng.choice(("bite", "claw", "sting")), "routine": routine,
            "damage": rng.choice(("1d4", "1d8", "none")), "inflicts": [rng.choice(INFLICTED)],
            "to_hit": rng.choice((0, 4)), "reach": rng.choice((5, 5, 10)),
        }  # fmt: skip
        attacks += [attack] * rng.randint(1, 2)
    modes = rng.sample(("fly", "swim", "climb"), rng.choice((0, 1, 1, 2, 3)))
    return {
        "creature": rng.choice(("wolf", "ghoul", "ogre")), "weapon": "none", "attacks": attacks,
        "move": rng.choice((0, 15, 30, 30) if modes else (30,)),
        "immune": rng.sample(DAMAGES + CONDITIONS, 2) + ["plain_weapons"] * (rng.random() < 0.3),
        "resists": rng.sample(DAMAGES, 2), "powers": rng.sample(list(POWERS), rng.randrange(2)),
    } | {mode: rng.choice((15, 30, 50)) for mode in modes}  # fmt: skip


def _ground(rng, width, height):
    marks = "." * rng.choice((8, 20, 60)) + "%,~*=#"
    grid = [[rng.choice(marks) for _ in range(width)] for _ in range(height)]
    peak, top = (rng.randrange(width), rng.randrange(height)), rng.choice((0, 0, 2, 4))
    steep = rng.choice((0.5, 1, 2))
    heights = [
        [max(top - int(steep * max(abs(x - peak[0]), abs(y - peak[1]))), 0) for x in range(width)]
        for y in range(height)
    ]
    return grid, heights


def _hero(rng):
    class_ = rng.choice(("fighter", "cleric", "thief", "magic_user"))
    unit = {
        "class": class_,
        "level": rng.choice((1, 2, 3, 5, 10)),
        "armour": rng.choice(("none", "leather", "mail", "plate")),
        "shield": rng.random() < 0.5,
        "weapon": rng.choice(WEAPONS if rng.random() < 0.8 else list(ARMS)),
        "carries": rng.choices(PACK, k=rng.randrange(4)),
        "skills": rng.sample(("quick_draw", "rally", "hide"), rng.randrange(3)),
        "morale": rng.choice(("hero", "hero", "low", "high")),
    } | {ability: rng.randint(3, 18) for ability in ("str", "dex", "con", "cha")}
    if rng.random() < 0.4:
        unit["species"] = rng.choice(list(CONTENT.species))
        second = rng.choice(("fighter", "cleric", "thief", "magic_user"))
        unit["class"] = "/".join(dict.fromkeys((class_, second)))
    if rng.random() < 0.3:
        bonus = rng.choice(("+1", "+3", "-1"))
        unit |= {"armour": f"mail {bonus}", "shield": bonus}
        unit["carries"].append(rng.choice(("silver dagger", f"spear {bonus}")))
        unit["weapon"] = f"{rng.choice(('sword', 'lance', 'long_bow'))} {bonus}"
    if class_ in ("cleric", "magic_user"):
        unit["spells"] = rng.choices(SPELLS, k=3)
    if rng.random() < 0.3:
        unit["carries"].append(rng.choice(("scroll:{}", "wand:{}:2")).format(rng.choice(SPELLS)))
    return unit


def _unit(rng):
    roll = rng.random()
    if roll < 0.04:
        return {"creature": rng.choice(HORSES)}
    if roll < 0.22:
        unit = _horror(rng)
    elif roll < 0.45:
        unit = {"creature": rng.choice(FIGHTERS)}
    else:
        unit = _hero(rng) if roll < 0.75 else {"creature": rng.choice(PEOPLE)}
        if rng.random() < 0.2:
            return unit | {"mount": rng.choice([*HORSES, *STEEDS]), "barding": rng.random() < 0.3}
    for flag in ("hidden", "leader", "prone"):
        if rng.random() < 0.08 and unit.get("creature") != "knight":
            unit[flag] = True
    return unit


def _place(rng, unit, grid, heights, taken):
    """Finds the unit a place, and levels the ground under it."""
    creature = CONTENT.creatures.get(unit.get("creature"))
    size = 2 if creature and "large" in creature.traits else 1
    for _ in range(50):
        x, y = rng.randrange(len(grid[0]) - size + 1), rng.randrange(len(grid) - size + 1)
        squares = {(x + across, y + down) for across in range(size) for down in range(size)}
        if not squares & taken:
            taken |= squares
            for column, row in squares:
                grid[row][column] = grid[row][column].replace("#", ".").replace("=", ".")
                heights[row][column] = heights[y][x]
            return unit | {"at": [x, y]}
    return None


def _objectives(rng, sides, width, height):
    if rng.random() < 0.75:
        return []
    side, area = rng.choice(sides), [rng.randrange(width - 2), rng.randrange(height - 2), 3, 3]
    other = rng.choice([each for each in sides if each != side])
    return [
        {"side": side}
        | rng.choice(
            (
                {"kind": "hold", "area": area, "rounds": 2},
                {"kind": "escape", "area": area, "count": 1},
                {"kind": "fell", "who": f"{other} captain"},
                {"kind": "protect", "who": f"{side} captain"},
                {"kind": "survive", "rounds": 6},
            )
        )
    ]


def _walls(rng, width, height, taken, units):
    """A wall across the map with doors in it, and some strays. Some figures wait behind them."""
    x = rng.randrange(2, width - 1)
    edges = [(x, y, "west") for y in range(height)]
    edges += [
        (rng.randrange(width), rng.randrange(height), rng.choice(("north", "west")))
        for _ in range(width)
    ]
    keys = {"thin_walls": [], "windows": [], "doors": []}
    for edge in (edge for edge in edges if not set(either_side(edge)) <= taken):
        key = rng.choice(("thin_walls", "thin_walls", "windows", "doors", "doors", "doors"))
        state = [rng.choice(("open", "shut", "shut", "stuck"))] * (key == "doors")
        keys[key].append([*edge, *state])
    for unit in filter(None, units[3:]):
        unit["waiting"] = rng.random() < 0.25
    return keys


def random_scenario(seed, rounds=12):
    rng = random.Random(seed)
    width, height = rng.randint(6, 16), rng.randint(6, 11)
    grid, heights = _ground(rng, width, height)
    sides = SIDES[: rng.choice((2, 2, 2, 3))]
    taken = set()
    units = [
        _place(rng, _hero(rng) | {"side": side, "name": f"{side} captain"}, grid, heights, taken)
        for side in sides
    ]
    for side in sides:
        for _ in range(rng.randint(1, 3)):
            unit = _unit(rng) | {"side": side, "arrives": rng.choice((1, 1, 1, 1, 1, 1, 2, 4))}
            units += [_place(rng, unit, grid, heights, taken) for _ in range(rng.choice((1, 1, 3)))]
    optional = [rule.id for rule in RULES if rule.optional and rule.id != "judge"]
    usual = [rule.id for rule in RULES if not (rule.fixed or rule.optional)]
    deploying = [{"id": sides[0], "deploy": [0, 0, width, height]}] if rng.random() < 0.1 else []
    walls = _walls(random.Random(seed), width, height, taken, units) if seed % 4 == 3 else {}
    return scenario_from(
        {
            **walls,
            "title": f"Random battle {seed}",
            "grid": "\n".join(map("".join, grid)),
            "heights": "\n".join("".join(map(str, row)) for row in heights),
            "rules": {
                "sequence": rng.choice(("phases", "phases", "sides")),
                "surprise": rng.choice(("none", "none", "roll", sides[0])),
                "on": rng.sample(optional, rng.randrange(len(optional) + 1)),
                "off": rng.sample(usual, rng.choice((0, 0, 1, 5))),
                "rounds": rounds,
            },
            "spell": POWERS,
            "weapon": ARMS,
            "creature": STEEDS,
            "side": deploying,
            "unit": [unit for unit in units if unit],
            "item": [
                {"id": rng.choice(("barrel", "barrel", "shield", "spear")), "at": list(square)}
                for square in rng.sample(sorted(taken), 2)
            ],
            "objective": _objectives(rng, sides, width, height),
        }
    )
