"""`count` and `arrives` in a scenario."""

import pytest

from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario

FOE = {"side": "red", "at": [2, 1], "name": "Mog"}


def read(grid=("......",) * 3, top=None, **keys):
    unit = {"side": "blue", "at": [1, 1], "creature": "orc"} | keys
    return scenario_from({"grid": list(grid), "unit": [unit, FOE]} | (top or {}))


def squares(scenario):
    return [unit.at for unit in scenario.units[:-1]]


def test_copies_take_the_nearest_squares_that_nobody_names():
    scenario = read(count=4)
    assert squares(scenario) == [(1, 1), (1, 0), (0, 1), (1, 2)]
    assert [unit.name for unit in scenario.units] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4", "Mog"]
    assert [unit.name for unit in read(count="2", name="Guard").units[:2]] == ["Guard 1", "Guard 2"]


def test_copies_keep_to_their_side_of_a_wall_and_to_their_deploy_area():
    assert squares(read([".#....", "......", ".#...."], count=2, at=[0, 0])) == [(0, 0), (0, 1)]
    walled = read([".#....", ".#....", ".#....", "......"], count=4, at=[0, 0])
    assert {x for x, _ in squares(walled)} == {0}
    deploy = {"side": [{"id": "blue", "deploy": [1, 0, 1, 3]}]}
    assert {x for x, _ in squares(read(top=deploy, count=3))} == {1}


def test_swimmers_stay_together_in_deep_water():
    lake = ["......", "==....", "==...."]
    assert set(squares(read(lake, count=3, swim=30, at=[0, 2]))) == {(0, 2), (0, 1), (1, 2)}


def test_large_copies_do_not_overlap():
    assert squares(read(["......"] * 4, count=2, large=True, at=[0, 0])) == [(0, 0), (0, 2)]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"count": 18}, "room for only 17"),
        ({"count": 0}, "from 1 to 500"),
        ({"count": 500}, "501 units: the limit is 500"),
        ({"count": "many"}, "whole number"),
        ({"count": 2, "at": [9, 9]}, "off the map"),
        ({"arrives": 0}, "from 1 to 1000"),
        ({"arrives": 2, "at": [9, 9]}, "off the map"),
    ],
)
def test_bad_numbers_are_refused(keys, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(**keys)


def test_arrivals_may_name_a_taken_square_and_are_written_back(tmp_path):
    scenario = read(count=3, arrives=4, at=FOE["at"])
    save_scenario(scenario, path := tmp_path / "relief.toml")
    assert load_scenario(path).units == scenario.units
    assert [unit.arrives for unit in scenario.units] == [4, 4, 4, 1]
