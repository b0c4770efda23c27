"""Thin walls, windows and doors in a scenario's text."""

import contextlib
import random

import pytest
from msgspec.structs import replace

from game.files.paths import MAPS
from game.files.problems import BadInput
from game.files.scenarios.edge_keys import EDGE_KEYS
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario
from game.generator.battles import Request, generate

GRID = ["....", "....", "...."]
UNITS = [{"side": "blue", "at": [0, 0]}, {"side": "red", "at": [3, 2]}]


def edges(warnings=None, **keys):
    return dict(scenario_from({"grid": GRID, "unit": UNITS} | keys, warnings=warnings).field.edges)


@pytest.mark.parametrize(
    "written",
    [
        [[2, 1, "west"]], [[1, 1, "east"]], [2, 1, "West"], [["2", "1", "w"]], ["1, 1, right"],
        "2 1 west", [[2, 1, "west", "closed", 1]],
    ],
)  # fmt: skip
def test_a_door_may_be_written_in_several_ways(written):
    assert edges(doors=written) == {(2, 1, "west"): "shut"}


def test_a_room_is_walled_round_and_later_keys_go_into_its_walls():
    found = edges(rooms=[[3, 1, 1, 2]], windows=[[3, 2, "east"]], doors=[[3, 1, "west", 2, "open"]])
    assert found == {
        (3, 1, "north"): "wall", (3, 3, "north"): "wall", (4, 1, "west"): "wall",
        (4, 2, "west"): "window", (3, 1, "west"): "open", (3, 2, "west"): "open",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"doors": [[5, 0, "west"]]}, r"doors 1: the west side of \[5, 0\] is off the map"),
        ({"thin_walls": [[2, 0, "north", 3]]}, "for 3 squares, is off the map"),
        ({"doors": [[1, 1, "wset"]]}, "did you mean 'west'"),
        ({"doors": [[1, 1, "west", "ajar"]]}, "unknown state of a door 'ajar'"),
        ({"windows": [[1, 1]]}, "is not an edge"),
        ({"thin_walls": [[1, 1, "west", 0]]}, "'length' is 0"),
        ({"rooms": [[2, 0, 3, 1]]}, "not wholly on the map"),
        ({"walls": []}, "did you mean 'thin_walls'"),
        (
            {"doors": [[1, 0, "west"]], "unit": [UNITS[0] | {"creature": "hill_giant"}]},
            "astride a wall or a shut door",
        ),
    ],
)
def test_a_mistake_is_named(keys, cause):
    with pytest.raises(BadInput, match=cause):
        edges(**keys)


@pytest.mark.parametrize(
    ("keys", "warned"), [({}, True), ({"doors": [[2, 0, "west", "stuck"]]}, False)]
)
def test_sides_that_no_door_joins_are_warned_of(keys, warned):
    edges(warnings := [], thin_walls=[[2, 0, "west", 3]], **keys)
    assert any("cannot fight" in warning for warning in warnings) == warned


@pytest.mark.parametrize("on_its_map", [True, False])
def test_they_are_saved_and_read_back_over_a_map_or_a_sketch(tmp_path, on_its_map):
    scenario = load_scenario(MAPS / "cellars.toml")
    field = scenario.field.with_edges(dict(scenario.field.edges[3:]) | {(2, 6, "north"): "stuck"})
    field = field if on_its_map else replace(field, map="", scenery=None)
    save_scenario(replace(scenario, field=field), path := tmp_path / "mine.toml")
    again = load_scenario(path)
    assert again.field == field and again.units == scenario.units


def test_garbled_keys_are_read_or_refused_and_never_crash():
    rng, read = random.Random(0), 0
    odd = [0, 1, 2, 1, 2, -1, 10**20, 1.5, True, "", "west", "n", "open", "²", "1 1 s", [], {}]
    for _ in range(150):
        entry = [1, 1, "west", 1][: rng.randint(2, 4)]
        entry[rng.randrange(len(entry))] = rng.choice(odd)
        value = rng.choice([[entry], [entry], entry, rng.choice(odd), [[entry]]])
        with contextlib.suppress(BadInput):
            read += bool(edges(**{rng.choice(EDGE_KEYS): value}))
    assert 0 < read < 150


@pytest.mark.parametrize("seed", range(4))
def test_generated_vaults_have_every_room_in_reach_and_are_written_whole(tmp_path, seed):
    made = generate(Request(seed=seed, points=120, layout="vaults"))
    field, grid = made.scenario.field, made.scenario.field.board.grid
    opened, start = field.board.with_shut(frozenset()).grid, grid.bit(made.scenario.units[0].at)
    assert opened.flood(start).reached == grid.standing(1) != grid.flood(start).reached
    for name, data in made.files().items():
        (tmp_path / name).write_bytes(data)
    assert load_scenario(tmp_path / "battle.toml").field.edges == field.edges
