"""The defaults that a Tiled project's classes give."""

import json

import pytest

from game.files.content.tables import shipped_content
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.starter import write_starter
from game.files.tiled import read_map
from tests.tiled.making import (
    FIVE_FEET,
    TERRAIN,
    WALL,
    layer,
    objects,
    squares,
    thing,
    tileset,
    tmx,
)

TYPES = {bool: "bool", int: "int", str: "string"}
BLANKS = dict.fromkeys(("level", "ac", "move", "str"), 0) | {"shield": False, "weapon": ""}
VETERAN = shipped_content().creatures["veteran"]


def listed(values):
    return [{"name": k, "type": TYPES[type(v)], "value": v} for k, v in values.items()]


def custom(name, use, **members):
    return {"type": "class", "name": name, "useAs": [use], "members": listed(members)}


def project(folder, *types, **more):
    text = json.dumps({"propertyTypes": types} | more)
    (folder / "game.tiled-project").write_text(text, encoding="utf-8")


def veteran(folder, **values):
    each = "".join(
        '<property name="{name}" type="{type}" value="{value}"/>'.format(**member)
        for member in listed({"side": "blue", "creature": "veteran"} | values)
    )
    body = objects(thing(f"<properties>{each}</properties>", type="unit"))
    return load_scenario(tmx(folder, body)).units[0]


def test_a_number_set_back_to_zero_leaves_the_creatures_own(tmp_path):
    project(tmp_path, custom("unit", "object", **BLANKS))
    assert veteran(tmp_path, level=0, ac=0, move=0) == veteran(tmp_path)


def test_a_true_zero_or_false_can_still_be_given(tmp_path):
    assert veteran(tmp_path, level=0).level == 0
    project(tmp_path, custom("unit", "object", **BLANKS))
    unit = veteran(tmp_path, ac="0", shield=False, str=0)
    assert (unit.ac, unit.shield, unit.level) == (0, False, VETERAN.level)


@pytest.mark.parametrize("with_project", [True, False])
def test_an_export_with_its_classes_resolved_reads_as_the_original(tmp_path, with_project):
    if with_project:
        project(tmp_path, custom("unit", "object", **BLANKS))
    assert veteran(tmp_path, **BLANKS) == veteran(tmp_path)


def test_the_starters_members_can_all_be_written_out_or_given_a_zero(tmp_path):
    path = write_starter(tmp_path / "new")[1]
    types = {each["name"]: each for each in json.loads(path.read_bytes())["propertyTypes"]}
    members = {member["name"]: member["value"] for member in types["unit"]["members"]}
    del members["side"], members["creature"]
    assert veteran(tmp_path, **members) == veteran(tmp_path)
    assert veteran(path.parent, ac=type(members["ac"])(0)).ac == 0


ROCK = (
    '<objecttype name="rock"><property name="terrain" type="string" default="wall"/></objecttype>'
)


@pytest.mark.parametrize(
    "text",
    [
        f"<objecttypes>{ROCK}</objecttypes>",
        json.dumps([{"name": "rock", "properties": listed({"terrain": "wall"})}]),
    ],
    ids=["xml", "json"],
)
def test_the_projects_object_types_file_gives_defaults(tmp_path, text):
    project(tmp_path, objectTypesFile="types/all")
    path = tmx(tmp_path, layer({(2, 0): 1}), tileset('<tile id="0" type="rock"/>'))
    assert "'types/all' is missing" in read_map(path).warnings[0]
    (tmp_path / "types").mkdir()
    (tmp_path / "types" / "all").write_text(text, encoding="utf-8")
    assert squares(read_map(path), "wall") == {(2, 0)}


@pytest.mark.parametrize(
    "body",
    [layer({(0, 0): WALL}, **{"class": "x"}), f'<group class="x">{layer({(0, 0): WALL})}</group>'],
    ids=["layer", "group"],
)
def test_a_layer_has_the_defaults_of_its_class(tmp_path, body):
    project(tmp_path, custom("x", "layer", marks=True), custom("x", "object", marks=False))
    field = read_map(tmx(tmp_path, body))
    assert (field.artwork.layers, squares(field, "wall")) == ((), {(0, 0)})


def test_a_map_a_tileset_and_a_tile_have_the_defaults_of_theirs(tmp_path):
    types = custom("m", "map", light="dusk"), custom("s", "tileset", terrain="wall")
    project(tmp_path, *types, custom("pit", "tile", elevation=0))
    own = tileset('<tile id="0" type="pit"/>', firstgid=101, **{"class": "s"})
    body = layer({(0, 0): FIVE_FEET, (1, 0): FIVE_FEET}) + layer({(0, 0): 101})
    field = read_map(tmx(tmp_path, body, TERRAIN + own, **{"class": "m"}))
    assert (field.properties, field.elevation[0][:2]) == ({"light": "dusk"}, (0, 5))
    assert "its 'terrain' is ignored" in field.warnings[0]
