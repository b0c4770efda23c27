"""Walls, windows and doors drawn as lines in Tiled."""

import itertools
import json
import math
import random

import pytest

from game.core.board import WalledBoard
from game.files.parsing.report import Report
from game.files.paths import MAPS
from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario
from game.files.tiled import read_map
from game.files.tiled.lines import Line, edges_along
from game.files.tiled.writer import map_files

HEAD = '<map orientation="orthogonal" width="6" height="4" tilewidth="10" tileheight="20">'


def read(tmp_path, objects, layer="", around="{}"):
    layers = around.format(f"<objectgroup {layer}>{objects}</objectgroup>")
    (path := tmp_path / "map.tmx").write_text(f"{HEAD}{layers}</map>", encoding="utf-8")
    return read_map(path)


def line(name, points="0,0 0,20", at='x="20" y="20"', more="", shape="polyline"):
    return f'<object id="1" type="{name}" {at}>{more}<{shape} points="{points}"/></object>'


def state(name, value, kind="string"):
    return f'<properties><property name="{name}" type="{kind}" value="{value}"/></properties>'


@pytest.mark.parametrize(
    ("drawn", "kind"),
    [
        (line("wall"), "wall"),
        (line("Thin Wall", "2,-3 -2,24"), "wall"),
        (line("window"), "window"),
        (line("Door"), "shut"),
        (line("door", "0,0 20,0", 'x="20" y="20" rotation="90"'), "shut"),
        (line("door", "0,2 0,7"), "shut"),
        (line("door", more=state("state", "Stuck")), "stuck"),
        (line("door", more=state("state", "closed")), "shut"),
        (line("door", more=state("open", "true", "bool")), "open"),
    ],
)
def test_a_line_falls_on_the_edge_that_it_was_drawn_along(tmp_path, drawn, kind):
    field = read(tmp_path, drawn)
    assert field.edges == {(2, 1, "west"): kind} and not field.warnings


def test_a_polygon_is_closed_and_a_door_replaces_the_wall_drawn_over_it(tmp_path):
    room = line("wall", "0,0 10,0 10,20 0,20", shape="polygon")
    assert read(tmp_path, line("door") + room).edges == {
        (2, 1, "west"): "shut", (2, 1, "north"): "wall", (3, 1, "west"): "wall",
        (2, 2, "north"): "wall",
    }  # fmt: skip


def test_a_line_takes_the_class_and_the_offset_of_its_layer_and_group(tmp_path):
    group = '<group class="wall" offsetx="10">{}</group>'
    assert read(tmp_path, line(""), 'offsety="20"', group).edges == {(3, 2, "west"): "wall"}


def test_json_maps_and_templates_have_lines_too(tmp_path):
    (tmp_path / "door.tx").write_text(
        f"<template>{line('door', at='')}</template>", encoding="utf-8"
    )
    layer = {"type": "objectgroup", "objects": [
        {"template": "door.tx", "x": 60, "y": 0},
        {"class": "wall", "x": 0, "y": 80, "polyline": [{"x": 0, "y": 0}, {"x": 10, "y": 0}]},
    ]}  # fmt: skip
    size = {"width": 6, "height": 4, "tilewidth": 10, "tileheight": 20}
    (path := tmp_path / "map.tmj").write_text(
        json.dumps(size | {"layers": [layer]}), encoding="utf-8"
    )
    assert read_map(path).edges == {(6, 0, "west"): "shut", (0, 4, "north"): "wall"}


@pytest.mark.parametrize(
    ("drawn", "warning"),
    [
        ('<object type="door" x="0" y="0" width="10" height="3"/>', "it is no line"),
        (line("wal"), "did you mean 'wall'"),
    ],
)
def test_what_looks_meant_for_one_is_warned_of(tmp_path, drawn, warning):
    field = read(tmp_path, drawn)
    assert not field.edges and warning in field.warnings[0]


def test_an_unknown_state_is_refused_by_name(tmp_path):
    with pytest.raises(BadInput, match=r"object 1.*unknown state of a door 'ajar'"):
        read(tmp_path, line("door", more=state("state", "ajar")))


def test_the_writer_gives_back_every_edge(tmp_path):
    field = load_scenario(MAPS / "cellars.toml").field
    for name, data in map_files(field, "copy").items():
        (tmp_path / name).write_bytes(data)
    assert load_scenario(tmp_path / "copy.tmx").field.edges == field.edges


@pytest.mark.parametrize("seed", range(12))
def test_a_closed_wall_of_any_shape_parts_the_inside_from_the_outside(seed):
    rng, grain = random.Random(seed), (0.5, 0.01)[seed % 2]  # halves run through the middles
    spokes = ((turn * math.pi / 4, rng.uniform(2, 5)) for turn in range(8))
    points = [
        tuple(grain * round((6 + far * way(angle)) / grain) for way in (math.cos, math.sin))
        for angle, far in spokes
    ]
    edges = edges_along([Line("wall", (*points, points[0]))], 12, 12, Report().in_file())
    grid = WalledBoard([["open"] * 12] * 12, [[0] * 12] * 12, edges).grid
    assert not grid.flood(grid.bit((6, 6))).reached & grid.bit((0, 0))
    on_the_wall = [
        (a[0] + (b[0] - a[0]) * n / 20, a[1] + (b[1] - a[1]) * n / 20)
        for a, b in itertools.pairwise((*points, points[0]))
        for n in range(20)
    ]
    assert all(min(math.dist(edge[:2], at) for at in on_the_wall) < 1.3 for edge in edges)


@pytest.mark.parametrize("seed", range(4))
def test_a_garbled_line_is_read_or_refused_and_never_crashes(tmp_path, seed):
    rng = random.Random(seed)
    words = ["", "0", "-0", "nan", "inf", "1e9", "-4e9", "1e-320", "15", "x", "0,0", "3.5", "٣"]
    for _ in range(40):
        x, y, turn, *numbers = rng.choices(words, [1] * 6 + [6] * 3 + [1, 1, 6, 1], k=9)
        points = " ".join(map(",".join, zip(numbers[::2], numbers[1::2], strict=True)))
        name = rng.choice(["wall", "door", "window"])
        drawn = line(name, points, f'x="{x}" y="{y}" rotation="{turn}"')
        try:
            edges = read(tmp_path, drawn).edges
        except BadInput as error:
            assert "map.tmx" in error.problems[0].file
        else:
            assert all(0 <= x <= 6 and 0 <= y <= 4 for x, y, _ in edges)
