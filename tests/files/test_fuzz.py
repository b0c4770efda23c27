"""Any input gives a result or BadInput."""

import copy
import itertools
import random
import tomllib
from pathlib import Path

from msgspec import json

from game.core.dice import dice
from game.core.scenario import Unit
from game.files.content.tables import TABLES, shipped_content
from game.files.parsing.toml import parse_toml
from game.files.problems import BadInput
from game.files.scenarios.reader import SCENARIO_KEYS, load_scenario, scenario_from
from game.files.scenarios.setup_checks import check_scenario, why_unplayable
from game.files.scenarios.writer import scenario_text
from game.systems.battle import Battle
from tests.fuzzing import TIMES, check_refusal, damaged, mutate

KEYS = [*SCENARIO_KEYS, *Unit.__struct_encode_fields__, "like", "large", "who", "count", "", "é"]


def opens(load, *arguments):
    """Whether it loads. What does must pass the checks, and be the same when written and read."""
    try:
        scenario = load(*arguments)
    except BadInput as error:
        check_refusal(error)
        return False
    assert check_scenario(scenario) == []
    text = scenario_text(scenario, Path())
    assert scenario_from(parse_toml(text), f"{scenario.id}.toml") == scenario
    if not why_unplayable(scenario):
        fight(scenario, random.Random(0))
    return True


def fight(scenario, rng, decisions=25):
    """The engine must take whatever the readers pass."""
    battle = Battle(scenario, record=False)
    for _ in range(decisions):
        if not (decision := battle.decision):
            break
        actions = [action.id for action in decision.open_actions]
        name = rng.choice([name for name in actions if name not in ("pass", "run")] or actions)
        command = rng.choice(list(itertools.islice(decision.options(name), 20)))
        decision.preview(command)
        battle.apply(command)
    battle.close()


def fielding(table, key):
    """A unit's keys that bring a row into play."""
    return {
        "weapon": {"weapon": key, "carries": [key, key]},
        "gear": {"carries": [f"{key}:sleep" if key in ("scroll", "wand", "focus") else key]},
        "spell": {"powers": [key] * 3, "level": 99},
        "manoeuvre": {},
    }.get(table, {table: key})


def test_a_scenario_with_odd_values_loads_or_is_refused(sample):
    rng, opened = random.Random(1), 0
    clean = tomllib.loads(sample.read_text(encoding="utf-8"))
    for _ in range(300 * TIMES):
        data = copy.deepcopy(clean)
        for _ in range(rng.randint(1, 2)):
            mutate(data, rng, KEYS)
        opened += opens(scenario_from, data, "a.toml")
    assert opened > 10


def test_content_with_odd_values_loads_or_is_refused():
    rng, opened = random.Random(2), 0
    for _ in range(300 * TIMES):
        name, table = rng.choice(list(TABLES.items()))
        model = rng.choice(list(getattr(shipped_content(), table.field).values()))
        row = json.decode(json.encode(model))
        del row["id"]
        mutate(row, rng, [*table.row.__struct_encode_fields__, "like"])
        key = rng.choice([model.id, "new"])
        units = [
            {"side": "blue", "at": [0, 0], "wounds": 1} | fielding(name, key),
            {"side": "red", "at": [rng.choice([2, 5]), 1], "creature": "orc", "hp": 30},
        ]
        data = {"grid": ["......"] * 3, "unit": units, name: {key: row}}
        opened += opens(scenario_from, data, "a.toml")
    assert opened > 10


def test_a_damaged_file_loads_or_is_refused(sample, write):
    rng, opened = random.Random(3), 0
    for _ in range(250 * TIMES):
        opened += opens(load_scenario, write(damaged(sample.read_bytes(), rng)))
    assert opened > 5


def test_any_text_is_dice_or_is_refused():
    rng, read = random.Random(4), 0
    for _ in range(5000 * TIMES):
        text = "".join(rng.choices("00112369ddD+-− x٣²\n", k=rng.randint(0, 7)))
        try:
            rolled = dice(text)
        except ValueError as error:
            assert str(error)
            continue
        assert dice(str(rolled)) == rolled
        read += 1
    assert read > 100
