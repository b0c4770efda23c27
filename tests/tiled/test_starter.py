"""The folder that a new battle starts from."""

import json
import tomllib

import pygame
import pytest

from game.files.content.tables import shipped_content
from game.files.content.units import UNIT_KEYS
from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.starter import write_starter
from game.files.tiled import read_map
from game.ui.tiled_art import TiledArt
from tests.tiled.making import picture


def test_the_starter_has_two_sides_on_ground_that_the_game_paints(tmp_path):
    folder = tmp_path / "Tür des $Todes"
    written = write_starter(folder)
    assert sorted(written) == sorted(folder.iterdir())
    scenario = tomllib.loads(written[0].read_text(encoding="utf-8"))
    field = read_map(folder / scenario["map"])
    assert (scenario["title"], field.warnings) == ("Tür des Todes", ())
    assert field.scenery is not None
    assert [unit.properties["side"] for unit in field.units] == ["blue"] * 3 + ["red"] * 3
    for unit in field.units:
        assert field.terrain[unit.y][unit.x] == "open"
        assert unit.properties["creature"] in shipped_content().creatures
        assert set(unit.properties) == {"side", "creature"}  # no default overrides its kit


def test_the_scenario_loads_with_its_commented_example_too(tmp_path):
    path, warnings = write_starter(tmp_path / "ford")[0], []
    head, mark, example = path.read_text(encoding="utf-8").partition("\n# [[unit]]")
    path.write_text(head + (mark + example).replace("\n# ", "\n"), encoding="utf-8")
    units = {unit.name: unit for unit in load_scenario(path, warnings).units}
    assert (len(units), units["Sister Wyn"].level, warnings) == (7, 3, [])
    assert units["Aldric"].armour == shipped_content().creatures["veteran"].armour


def test_every_member_of_the_unit_class_is_a_units_field(tmp_path):
    write_starter(tmp_path / "ford")
    project = json.loads((tmp_path / "ford" / "ford.tiled-project").read_bytes())
    (unit,) = (custom for custom in project["propertyTypes"] if custom["name"] == "unit")
    assert {member["name"] for member in unit["members"]} <= set(UNIT_KEYS)


def test_the_project_offers_the_games_own_choices(tmp_path):
    write_starter(tmp_path / "ford")
    project = json.loads((tmp_path / "ford" / "ford.tiled-project").read_bytes())
    types = {custom["name"]: custom for custom in project["propertyTypes"]}
    assert set(types["creature"]["values"]) == {"", *shipped_content().creatures}
    assert "heavy_warhorse" in types["mount"]["values"]
    assert "orc" not in types["mount"]["values"]
    for member in types["unit"]["members"] + types["item"]["members"]:
        assert not member["value"]
        assert "propertyType" not in member or types[member["propertyType"]]["type"] == "enum"


def test_marks_painted_over_a_picture_count_but_do_not_cover_it(tmp_path):
    image = picture(tmp_path / "cave.png", (20 * 9 + 3, 20 * 6), "white")
    write_starter(tmp_path / "cave", image, 20)
    path = tmp_path / "cave" / "cave.tmx"
    sheet = (tmp_path / "cave" / "shieldbreak.tsx").read_text(encoding="utf-8")
    wall = int(sheet.partition('value="wall"')[0].rpartition('<tile id="')[2].split('"')[0]) + 1
    path.write_bytes(path.read_bytes().replace(b'"csv">\n0,', b'"csv">\n%d,' % wall, 1))
    image.unlink()
    field = read_map(path)
    assert (field.width, field.height, field.terrain[0][0]) == (9, 6, "wall")
    assert (field.scenery, field.warnings, len(field.units)) == (None, (), 6)
    screen = pygame.Surface((180, 120))
    TiledArt(field).draw(screen, (0, 0), 20)
    assert pygame.surfarray.array3d(screen).min() == 255


def test_a_picture_already_in_the_folder_is_used_where_it_is(tmp_path):
    written = write_starter(tmp_path, picture(tmp_path / "my cave.jpg", (32, 32)), 16)
    field = read_map(next(path for path in written if path.suffix == ".tmx"))
    assert field.artwork.layers[0].picture.source == tmp_path / "my cave.jpg"
    assert len({(unit.x, unit.y) for unit in field.units}) == 4


def test_nothing_is_written_if_anything_would_be_overwritten(tmp_path):
    mine = tmp_path / "shieldbreak.tsx"
    mine.write_bytes(b"mine")
    with pytest.raises(BadInput, match="never overwritten"):
        write_starter(tmp_path)
    assert (list(tmp_path.iterdir()), mine.read_bytes()) == ([mine], b"mine")


@pytest.mark.parametrize(
    ("size", "square", "words"),
    [
        ((64, 64), None, "width of one 5' square"),
        ((64, 64), 0, "from 8 to 512"),
        ((64, 64), 64, "1×1 squares"),
        ((2400, 16), 8, "300×2 squares"),
        (None, 70, "add --image"),
    ],
)
def test_a_square_that_does_not_suit_the_picture_is_refused(tmp_path, size, square, words):
    with pytest.raises(BadInput, match=words):
        write_starter(tmp_path / "new", size and picture(tmp_path / "a.png", size), square)
    assert not (tmp_path / "new").exists()
