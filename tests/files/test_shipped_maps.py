"""Scenarios and saves name the shipped maps, so a released map keeps its name and its ground."""

import hashlib

import pytest

from game.files.paths import MAPS
from game.files.saves.store import read_save, write_save
from game.files.scenarios.catalog import shipped_battles, skirmish_maps
from game.files.scenarios.reader import load_scenario, scenario_from
from game.systems.battle import Battle

# Digests of what commit 40143d3 reads from each.
RELEASED = {
    "ambush": "5184ec81d217",
    "bridge": "4a1cb1252c14",
    "crypt": "eb5d0c38df18",
    "downhill": "3baeac64d57d",
    "dragon": "0e501b8a51ab",
    "field": "4453e402d50b",
    "ford": "52f8ab49ac67",
    "pikes": "d2c352638a4d",
    "retreat": "a03265d2f948",
    "tavern": "5b311c8fc932",
    "troll": "e0551a33eafd",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_scenario_that_borrows_a_released_map_gets_the_ground_that_it_had(name):
    scenario = scenario_from({"map": f"shipped:{name}"})
    field, units = scenario.field, [(unit.name, unit.at) for unit in scenario.units]
    found = repr((field.terrain, field.elevation, field.scenery, units))
    assert hashlib.sha256(found.encode()).hexdigest()[:12] == RELEASED[name]


def test_a_save_that_names_a_released_map_opens_on_it_and_not_on_the_battles(tmp_path):
    scenario, path = load_scenario(MAPS / "ford.tmx"), tmp_path / "save.json"
    write_save(path, Battle(scenario), {"blue": "human", "red": "easy"})
    assert '"shipped:ford"' in path.read_text(encoding="utf-8")
    field = read_save(path).battle.scenario.field
    assert field == scenario.field != load_scenario(MAPS / "ford.toml").field


def test_every_shipped_map_is_offered_once():
    offered = [listing.map.name for listing in (*shipped_battles(), *skirmish_maps())]
    assert sorted(offered) == sorted(path.name for path in MAPS.glob("*.tmx"))
