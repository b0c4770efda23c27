"""One battlefield, saved in many ordinary ways and some broken ones."""

import json
import os
import subprocess
import sys

import pytest

from game.files.tiled import read_map
from tests.tiled.making import SAMPLES, VALID, refusal

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", VALID)
def test_every_way_of_saving_gives_the_same_battlefield(name):
    field = read_map(VALID[name])
    units = [
        {"name": u.name, "x": u.x, "y": u.y} | {k: u.properties[k] for k in ("side", "creature")}
        for u in sorted(field.units, key=lambda unit: unit.name)
    ]
    assert {
        "width": field.width,
        "height": field.height,
        "terrain": [list(row) for row in field.terrain],
        "elevation": [list(row) for row in field.elevation],
        "units": units,
    } == EXPECTED
    assert {type(feet) for row in field.elevation for feet in row} == {int}
    hidden = ("layer 'heights': it is hidden, but its elevation counts",)
    assert field.warnings == (hidden if name == "hidden_layer_counts" else ())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("isometric", ["'isometric'", "Orthogonal"]),
        ("hexagonal", ["'hexagonal'", "Orthogonal"]),
        ("missing_tileset", ["tileset 'terrain.tsx' is missing"]),
        ("missing_image", ["terrain.tsx", "'terrain.png' is missing"]),
        ("missing_template", ["'Mog' in layer 'units'", "'templates/orc.tx' is missing"]),
        ("truncated_xml", ["line 37", "cut short"]),
        ("short_layer", ["layer 'ground'", "only 84", "96"]),
        ("unknown_terrain", ["square (0, 0) in layer 'ground'", "'lava'", "rough"]),
        ("elevation_not_a_number", ["square (10, 0) in layer 'heights'", "'high'"]),
        ("unit_off_map", ["'Ushna'", "(12, 7), off the map"]),
    ],
)
def test_a_broken_map_is_refused_with_its_cause(name, words):
    message = refusal(SAMPLES / "refuse" / name / "map.tmx")
    assert [word for word in words if word not in message] == []


def test_reading_needs_no_display_and_prints_nothing():
    code = (
        "import sys, pathlib; from game.files.tiled import read_map;"
        "read_map(pathlib.Path(sys.argv[1])); import pygame; sys.exit(pygame.display.get_init())"
    )
    env = {k: v for k, v in os.environ.items() if not k.startswith(("SDL", "PYGAME", "DISPLAY"))}
    command = [sys.executable, "-c", code, VALID["reference"]]
    run = subprocess.run(command, capture_output=True, env=env, cwd=SAMPLES.parents[2])
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
