"""Universal VTT maps."""

import contextlib
import json
import os
import random

import pytest
from msgspec.structs import replace

from game.core.edges import outline
from game.files.parsing import limits
from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario, require_playable
from game.files.scenarios.regions import main_region
from game.files.scenarios.starter import write_starter
from game.files.scenarios.writer import save_scenario
from game.files.vtt import read_vtt
from tests.files.vtt_maps import export, picture, points, written

EDGES = {edge: "wall" for edge, _ in outline(1, 1, 4, 4)}
EDGES |= {(5, 2, "west"): "shut", (2, 1, "north"): "window"}


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.uvtt", "A.DF2VTT"])
def test_it_gives_the_picture_and_what_lies_inside_the_crop(tmp_path, name):
    path = written(tmp_path, name)
    field, art = load_scenario(path).field, read_vtt(path).artwork
    assert (field.board.width, field.board.height) == (8, 6) and dict(field.edges) == EDGES
    assert art.tile_size == (16, 16) and art.layers[0].picture.size == (128, 96)


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 0.2, "objects_line_of_sight": None},
        {"image": picture((64, 48), "WEBP")},
        {"image": "data:image/png;base64," + picture().rstrip("=")},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_ways_of_saving_it_read_the_same(tmp_path, changes, encoding):
    (path := tmp_path / "a.uvtt").write_text(json.dumps(export(**changes)), encoding)
    field = read_vtt(path)
    assert field.edges == EDGES
    assert field.artwork.layers[0].picture.size[0] == 8 * field.artwork.tile_size[0]


@pytest.mark.parametrize("overlap", [0.01, 0, -0.01])
def test_a_door_astride_two_squares_is_one_door_and_leaves_no_gap(tmp_path, overlap):
    top, bottom = (3, 1.5 - overlap), (3, 2.5 + overlap)
    walls = [points((3, 0), top), points(bottom, (3, 6))]
    portals = [{"bounds": points(top, bottom), "closed": True}]
    edges = read_vtt(written(tmp_path, line_of_sight=walls, portals=portals)).edges
    assert sorted(edges) == [(3, y, "west") for y in range(6)]
    assert sorted(edges.values()) == ["shut"] + ["wall"] * 5


def test_a_pillar_is_walled_round(tmp_path):
    pillar = points((6.2, 4.2), (6.8, 4.2), (6.8, 4.8), (6.2, 4.8), (6.2, 4.2))
    edges = read_vtt(written(tmp_path, objects_line_of_sight=[pillar])).edges
    assert edges.keys() - EDGES.keys() == {edge for edge, _ in outline(6, 4, 1, 1)}


def test_one_without_a_picture_is_painted_plain(tmp_path):
    warnings = []
    assert load_scenario(written(tmp_path, image=""), warnings).field.scenery
    assert "no picture" in warnings[0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"resolution": {}}, "missing required field `map_size`"),
        ({"resolution": {"map_size": {"x": 900, "y": 2}}}, "900 by 2 squares, and may have"),
        ({"resolution": {"map_size": {"x": 0, "y": 2}}}, "0 by 2 squares"),
        ({"portals": [{"bounds": points((1, 1))}]}, r"portals\[0\].bounds"),
        ({"line_of_sight": [[{"x": "far", "y": 1}]]}, r"line_of_sight\[0\]\[0\].x"),
        ({"image": "not a picture"}, "image: its picture is damaged"),
        ({"image": picture()[:-40]}, "image: its picture is damaged"),
        ({"image": picture((20_000, 1))}, "20,000×1 pixels"),
    ],
)
def test_a_damaged_one_is_refused_by_name(tmp_path, changes, cause):
    with pytest.raises(BadInput, match=rf"crypt\.dd2vtt.*{cause}"):
        load_scenario(written(tmp_path, **changes))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (json.dumps(export()).encode()[:-50], "cut short"), (b"[" * 600_000, "many")],
    ids=["empty", "cut", "nested"],
)
def test_what_is_not_one_is_refused_by_name(tmp_path, data, cause):
    (path := tmp_path / "crypt.dd2vtt").write_bytes(data)
    with pytest.raises(BadInput, match=rf"crypt\.dd2vtt.*{cause}"):
        load_scenario(path)


def test_past_each_limit_it_is_refused(tmp_path, monkeypatch):
    os.truncate(huge := written(tmp_path, "huge.uvtt"), limits.VTT_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 128 MB"):
        read_vtt(huge)
    for limit, cause in (("DOORS", "doors"), ("WALL_LENGTH", "too long")):
        monkeypatch.setattr(limits, limit, 0)
        with pytest.raises(BadInput, match=cause):
            read_vtt(written(tmp_path))


def garbled(value, rng):
    odd = [None, True, "", "7", -1, 0.5, 1e5, 1e300, 10**30, [], {}, [[]], {"x": 1}, "\ud800"]
    if rng.random() < 0.02:
        return rng.choice(odd)
    if isinstance(value, dict):
        return {key: garbled(each, rng) for key, each in value.items() if rng.random() > 0.01}
    return [garbled(each, rng) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(int(os.environ.get("SHIELDBREAK_SEEDS", "4"))))
def test_a_garbled_one_is_read_or_refused_and_never_crashes(tmp_path, seed):
    rng, path, read = random.Random(seed), tmp_path / "a.dd2vtt", 0
    for turn in range(60):
        data = bytearray(json.dumps(garbled(export(), rng) if turn % 2 else export()).encode())
        for _ in range(rng.randrange(3) * (1 - turn % 2)):
            data[rng.randrange(len(data))] = rng.choice(b'AZ09+/"{[,-e\xff')
        path.write_bytes(data)
        with contextlib.suppress(BadInput):
            read += bool(load_scenario(path).field.board.grid.whole)
    assert 0 < read < 60


def test_a_scenario_on_one_keeps_the_picture_under_its_own_ground_and_doors(tmp_path):
    scenario = load_scenario(written(tmp_path))
    terrain = (("water",) * 8, *scenario.field.terrain[1:])
    field = replace(scenario.field, terrain=terrain).with_edges({(5, 2, "west"): "stuck"})
    save_scenario(replace(scenario, field=field), path := tmp_path / "mine.toml")
    assert load_scenario(path).field == field
    path.write_text('map = "crypt.dd2vtt"\ngrid = "..."', encoding="utf-8")
    with pytest.raises(BadInput, match="8 wide and 6 high"):
        load_scenario(path)


def test_new_makes_a_playable_tiled_map_of_it(tmp_path):
    files = write_starter(tmp_path / "mine", written(tmp_path))
    warnings = []
    require_playable(scenario := load_scenario(files[0], warnings))
    assert dict(scenario.field.edges) == EDGES and not warnings
    assert (tmp_path / "mine" / "background.png").exists()
    with pytest.raises(BadInput, match="knows its own squares"):
        write_starter(tmp_path / "other", written(tmp_path), 16)


def test_figures_go_where_the_doors_are_and_not_in_the_rock_outside(tmp_path):
    walls = [points((1, 1), (4, 1), (4, 3), (1, 3), (1, 1))]
    portals = [{"bounds": points((2, 1), (2, 2)), "closed": True}]
    board = load_scenario(written(tmp_path, line_of_sight=walls, portals=portals)).field.board
    assert main_region(board) == board.grid.block(1, 1, 3, 2)
