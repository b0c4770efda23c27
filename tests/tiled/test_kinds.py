"""Forms that combine, or lie beside, those of the samples."""

import base64
import gzip
import json
import zlib

import pytest
import zstandard

from game.files.pictures import read_picture
from game.files.tiled import read_map
from tests.tiled.making import (
    FIVE_FEET,
    GRASS,
    ROUGH,
    SAMPLES,
    TERRAIN,
    VALID,
    WALL,
    layer,
    objects,
    packed,
    picture,
    properties,
    refusal,
    squares,
    thing,
    tileset,
    tmx,
)

SHEET = {"name": "own", "image": str(SAMPLES / "terrain.png"), "tilewidth": 32, "tileheight": 32}


def saved(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def tmj(folder, layers, **more):
    tilesets = [{"firstgid": 1, "source": str(SAMPLES / "terrain.tsx")}]
    size = {"width": 4, "height": 4, "tilewidth": 32, "tileheight": 32}
    return saved(folder / "map.json", size | {"tilesets": tilesets, "layers": layers} | more)


def one_tile(folder, **facts):
    own = tileset(f'<tile id="0">{properties(**facts)}</tile>')
    return tmx(folder, layer({(0, 0): 1}), own)


@pytest.mark.parametrize(
    ("compression", "compress"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_an_infinite_json_map_is_cropped_in_any_compression(tmp_path, compression, compress):
    chunks = [
        {"x": -2, "y": -2, "width": 2, "height": 2, "data": packed([0, 0, 0, WALL], compress)},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": packed([0, ROUGH, 0, 0], compress)},
    ]
    tiles = {"type": "tilelayer", "encoding": "base64", "compression": compression}
    units = {"type": "objectgroup", "objects": [{"type": "unit", "x": 5, "y": -5, "point": True}]}
    layers = [tiles | {"chunks": chunks}, tiles | {"chunks": [], "width": 16, "height": 16}, units]
    field = read_map(tmj(tmp_path, layers, infinite=True))
    assert field.terrain == (("wall", "open", "open"), ("open", "open", "rough"))
    assert (field.units[0].x, field.units[0].y) == (1, 0)


def test_an_infinite_map_may_have_empty_layers_and_xml_chunks(tmp_path):
    chunk = f'<chunk x="4" y="4" width="2" height="1"><tile/><tile gid="{WALL}"/></chunk>'
    body = '<layer width="30" height="20"><data encoding="csv"/></layer>'
    field = read_map(tmx(tmp_path, f"{body}<layer><data>{chunk}</data></layer>", infinite=1))
    assert field.terrain == (("wall",),)


def test_an_infinite_map_with_only_a_picture_takes_its_size(tmp_path):
    picture(tmp_path / "a.png", (96, 64))
    field = read_map(tmx(tmp_path, '<imagelayer><image source="a.png"/></imagelayer>', infinite=1))
    assert (field.width, field.height) == (3, 2)


def test_the_offsets_of_nested_groups_add_up(tmp_path):
    inner = layer({(0, 0): WALL, (3, 3): WALL}, offsetx=10) + objects(thing(type="unit", x=2, y=2))
    body = f'<group offsetx="20" offsety="70"><group offsetx="30.5">{inner}</group></group>'
    field = read_map(tmx(tmp_path, body))
    assert squares(field, "wall") == {(2, 2)}
    assert (field.units[0].x, field.units[0].y) == (1, 2)


@pytest.mark.parametrize(("size", "square"), [(32, (2, 1)), (64, (1, 1))])
def test_a_tileset_offset_moves_only_tiles_that_fill_a_square(tmp_path, size, square):
    inside = f'<tileoffset x="32" y="0"/><tile id="0">{properties(terrain="wall")}</tile>'
    own = tileset(inside, tilewidth=size, tileheight=size)
    assert squares(read_map(tmx(tmp_path, layer({(1, 1): 1}), own)), "wall") == {square}


@pytest.mark.parametrize(
    ("alignment", "upright", "turned"),
    [
        ("unspecified", (3, 1.5), (2.5, 3)),
        ("topleft", (3, 2.5), (1.5, 3)),
        ("top", (2, 2.5), (1.5, 2)),
        ("topright", (1, 2.5), (1.5, 1)),
        ("left", (3, 2), (2, 3)),
        ("center", (2, 2), (2, 2)),
        ("right", (1, 2), (2, 1)),
        ("bottomleft", (3, 1.5), (2.5, 3)),
        ("bottom", (2, 1.5), (2.5, 2)),
        ("bottomright", (1, 1.5), (2.5, 1)),
    ],
)
def test_a_token_turns_about_the_point_its_alignment_names(tmp_path, alignment, upright, turned):
    token = {"type": "unit", "gid": 1, "x": 64, "y": 64, "width": 64, "height": 32}
    body = objects(thing(**token), thing(**token, rotation=90))
    field = read_map(tmx(tmp_path, body, tileset(objectalignment=alignment)))
    assert [unit.centre for unit in field.units] == [upright, turned]
    assert (field.units[1].x, field.units[1].y) == tuple(map(int, turned))


@pytest.mark.parametrize(
    ("inside", "size", "centre"),
    [
        ('<polygon points="0,0 -64,0 -32,-32"/>', {}, (1, 1.5)),
        ('<polyline points="32,32 64,32"/>', {}, (3.5, 3)),
        ("<text>Mog</text>", {"width": 32, "height": 16}, (2.5, 2.25)),
        ("<capsule/>", {"width": 64, "height": 64}, (3, 3)),
        ("<point/>", {"width": 64, "height": 64}, (2, 2)),
        ("", {"gid": 1}, (2.5, 1.5)),
    ],
)
def test_a_unit_of_any_shape_stands_at_its_centre(tmp_path, inside, size, centre):
    field = read_map(tmx(tmp_path, objects(thing(inside, type="unit", x=64, y=64, **size))))
    assert field.units[0].centre == centre


def test_an_object_beats_its_json_template_its_tile_and_its_class_in_that_order(tmp_path):
    def listed(value, names):
        return [{"name": name, "type": "string", "value": value} for name in names]

    members = [*listed("class", "abcd"), {"name": "level", "type": "int", "value": 0}]
    custom = [{"type": "class", "name": "unit", "members": members}]
    saved(tmp_path / "game.tiled-project", {"propertyTypes": custom})
    folder = tmp_path / "maps"
    tile = {"id": 2, "class": "unit", "properties": listed("tile", "abc")}
    saved(folder / "tokens.json", SHEET | {"tiles": [tile]})
    base = {"name": "Mog", "gid": 9, "properties": listed("template", "ab")}
    tokens = {"firstgid": 7, "source": "..\\Tokens.JSON"}
    saved(folder / "kit" / "orc.tj", {"type": "template", "tileset": tokens, "object": base})
    body = objects(thing(properties(a="object"), id=4, template="kit\\orc.tj", x=32, y=32))
    (unit,) = read_map(tmx(folder, body)).units
    assert unit.properties == {"a": "object", "b": "template", "c": "tile", "d": "class"}
    assert (unit.x, unit.y, unit.label) == (1, 0, "object 4 'Mog' in layer 'Units'")


def test_enums_classes_and_lists_are_resolved_through_the_project(tmp_path):
    skills = {"values": ["hide", "rally", "quick_draw"], "valuesAsFlags": True}
    members = [
        {"name": "side", "type": "int", "propertyType": "Side", "value": 0},
        {"name": "hp", "type": "int", "value": 7},
    ]
    custom = [
        {"type": "enum", "name": "Skills", **skills},
        {"type": "enum", "name": "Side", "values": ["blue", "red"]},
        {"type": "class", "name": "Stats", "members": members},
    ]
    saved(tmp_path / "game.tiled-project", {"propertyTypes": custom})
    own = [
        {"name": "skills", "type": "int", "propertytype": "Skills", "value": 5},
        {"name": "worded", "type": "string", "propertytype": "Skills", "value": "hide,rally"},
        {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"side": 1}},
        {"name": "carries", "type": "list", "value": [{"type": "string", "value": "sword"}]},
        {"name": "shield", "type": "bool", "value": False},
        {"name": "weapon", "type": "string", "value": ""},
    ]
    units = {"type": "objectgroup", "objects": [{"class": "unit", "properties": own}]}
    assert read_map(tmj(tmp_path, [units])).units[0].properties == {
        "skills": ["hide", "quick_draw"],
        "worded": ["hide", "rally"],
        "stats": {"side": "red", "hp": 7},
        "carries": ["sword"],
        "shield": False,
    }


def test_a_tile_takes_its_terrain_from_its_class(tmp_path):
    custom = {"type": "class", "name": "Rock", "members": [{"name": "terrain", "value": "wall"}]}
    saved(tmp_path / "game.tiled-project", {"propertyTypes": [custom]})
    own = tileset('<tile id="0" type="Rock" terrain="0,0,0,0"/><tile id="1" terrain="0,0,0,0"/>')
    assert squares(read_map(tmx(tmp_path, layer({(1, 0): 1, (2, 0): 2}), own)), "wall") == {(1, 0)}


def test_a_numbered_enum_without_its_project_asks_for_the_project(tmp_path):
    fact = '<property name="terrain" type="int" propertytype="Terrain" value="2"/>'
    own = tileset(f'<tile id="0"><properties>{fact}</properties></tile>')
    assert ".tiled-project" in refusal(tmx(tmp_path, layer({(0, 0): 1}), own))


def test_json_from_before_tiled_1_2_is_read(tmp_path):
    own = SHEET | {"firstgid": 1, "tileproperties": {"0": {"terrain": "deep"}}}
    layers = [{"type": "tilelayer", "data": [1] + [0] * 15}]
    field = read_map(tmj(tmp_path, layers, tilesets=[own], properties={"light": "dusk"}))
    assert (squares(field, "deep"), field.properties) == ({(0, 0)}, {"light": "dusk"})


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_map_may_be_in_any_usual_encoding(tmp_path, encoding):
    path = tmx(tmp_path, objects(thing(type="unit", name="Éowyn")))
    text = '<?xml version="1.0" encoding="UTF-8"?>\r\n<!DOCTYPE map SYSTEM "map.dtd">'
    path.write_bytes((text + path.read_text(encoding="utf-8")).encode(encoding))
    assert read_map(path).units[0].name == "Éowyn"


def test_terrain_and_elevation_are_forgiven_their_spelling(tmp_path):
    field = read_map(one_tile(tmp_path, Terrain=" Deep ", elevation="7.5 ft"))
    assert (field.terrain[0][0], field.elevation[0][0]) == ("deep", 7.5)


@pytest.mark.parametrize("feet", ["nan", "inf", "1e9", "true"])
def test_an_elevation_must_be_an_ordinary_number(tmp_path, feet):
    assert f"elevation '{feet}' is not a number" in refusal(one_tile(tmp_path, elevation=feet))


def test_near_misses_and_hidden_things_are_warned_of(tmp_path):
    own = tileset(f'<tile id="0">{properties(terain="wall", elevaton=5)}</tile>')
    body = layer({(0, 0): 1}) + objects(
        thing(type="unti"), thing(properties(side="red")), thing(type="unit"), visible=0
    )
    field = read_map(tmx(tmp_path, body, own))
    warnings = "\n".join(field.warnings)
    for words in ("'terain'", "'elevaton'", "'unti'", "set its class", "but its units count"):
        assert words in warnings
    assert (len(field.units), squares(field, "wall")) == (1, set())


def test_a_missing_picture_is_only_warned_of_if_its_layer_is_hidden(tmp_path):
    body = '<imagelayer visible="{}"><image source="gone.png"/></imagelayer>'
    assert "'gone.png' is missing" in read_map(tmx(tmp_path, body.format(0))).warnings[0]
    assert "'gone.png' is missing" in refusal(tmx(tmp_path, body.format(1)))


def test_items_are_kept_apart_from_units(tmp_path):
    field = read_map(tmx(tmp_path, objects(thing(type="item", name="sword", x=40, y=70))))
    assert ([(i.name, i.x, i.y) for i in field.items], field.units) == ([("sword", 1, 2)], ())


def test_every_problem_is_told_at_once(tmp_path):
    own = tileset(f'<tile id="0">{properties(terrain="wal", elevation="high")}</tile>')
    body = (
        layer({(1, 2): 1, (3, 3): 99})
        + '<layer name="torn"><data encoding="base64" compression="zlib">AAAA</data></layer>'
        + objects(thing(type="unit", name="Mog", x=-9), thing(template="gone.tx"))
    )
    lines = refusal(tmx(tmp_path, body, own)).splitlines()
    wanted = ["mean 'wall'", "'high'", "no tile 98", "'torn'", "'gone.tx'", "(-1, 0), off the map"]
    assert [word in line for word, line in zip(wanted, lines, strict=True)] == [True] * 6


PAINTED = TERRAIN + tileset(
    f'<tile id="0">{properties(paint="grass")}</tile>'
    f'<tile id="1">{properties(paint="tree", terrain="wall")}</tile>',
    firstgid=101,
)


@pytest.mark.parametrize(
    ("more", "painted"),
    [
        (layer({(0, 0): FIVE_FEET}), True),
        (layer({(0, 0): GRASS}, visible=0), True),
        (objects(thing(type="unit", gid=GRASS, y=32)), True),
        (layer({(0, 0): GRASS}), False),
        (objects(thing(gid=101, y=32)), False),
        (f'<imagelayer><image source="{SAMPLES / "terrain.png"}"/></imagelayer>', False),
    ],
    ids=["heights", "hidden art", "token", "own tile", "tile object", "picture"],
)
def test_the_game_paints_a_map_only_if_it_has_no_art_of_its_own(tmp_path, more, painted):
    body = layer({(0, 0): 101}) + layer({(0, 0): 102}) + more
    scenery = read_map(tmx(tmp_path, body, PAINTED)).scenery
    assert (scenery and scenery[0][:2]) == ((("grass", "tree"), ()) if painted else None)


@pytest.mark.parametrize("kind", ["png", "jpg", "bmp"])
def test_a_pictures_size_comes_from_its_header_whatever_it_is_called(tmp_path, kind):
    path = picture(tmp_path / f"a.{kind}", (300, 70)).rename(tmp_path / "a.gif")
    assert (read_picture(path).kind, read_picture(path).size) == (kind, (300, 70))


def test_a_tileset_may_hold_its_picture(tmp_path):
    data = base64.b64encode((SAMPLES / "terrain.png").read_bytes()).decode()
    inside = f'<image format="png"><data encoding="base64">{data}</data></image>'
    field = read_map(tmx(tmp_path, layer({(0, 0): 16}), tileset(inside, image=None)))
    assert field.artwork.tiles[1].image.region.rect == (96, 96, 32, 32)


def test_a_file_of_another_kind_is_named_as_such():
    assert "'tileset' file, not a Tiled map" in refusal(SAMPLES / "terrain.tsx")
    assert "neither XML nor JSON" in refusal(SAMPLES / "terrain.png")
    assert "not a Tiled map" in refusal(SAMPLES / "expected.json")
    assert "no such file" in refusal(VALID["reference"].with_name("none.tmx"))


@pytest.mark.parametrize("source", ["gone.tsx", ":/automap-tiles.tsx"])
def test_a_missing_tileset_matters_only_if_a_tile_of_it_is_used(tmp_path, source):
    tilesets = f'{TERRAIN}<tileset firstgid="101" source="{source}"/>'
    field = read_map(tmx(tmp_path, layer({(1, 0): WALL}), tilesets))
    assert squares(field, "wall") == {(1, 0)} and f"'{source}' is missing" in field.warnings[0]
    said = refusal(tmx(tmp_path, layer({(0, 0): 101, (1, 0): 102}), tilesets))
    assert said.count(f"'{source}' is missing") == 1


def test_terrain_set_on_a_whole_tileset_is_warned_of(tmp_path):
    field = read_map(tmx(tmp_path, layer({(0, 0): 1}), tileset(properties(terrain="wall"))))
    assert "tileset 'own': its 'terrain' is ignored" in field.warnings[0]
