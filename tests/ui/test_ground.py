import tomllib
import xml.etree.ElementTree as ET
from itertools import combinations

import numpy as np
import pygame
import pytest

from game.core.scenario import Battlefield
from game.files.paths import ASSETS, MAPS
from game.files.tiled import read_map
from game.ui.ground import ZOOMS, Ground
from game.ui.ground.catalogue import catalogue
from game.ui.ground.painter import Painter
from game.ui.ground.plan import Plan

TERRAINS = ("open", "shadow", "rough", "water", "cover", "deep", "wall")
BATTLES = sorted(path.stem for path in MAPS.glob("*.toml"))
CREATURES = {
    name: row
    for path in (ASSETS / "tables").glob("*.toml")
    for name, row in tomllib.loads(path.read_text(encoding="utf-8")).get("creature", {}).items()
}
PINK = (255, 0, 255)


def grid(middle, around, size=3):
    return [[middle if x == y == size // 2 else around for x in range(size)] for y in range(size)]


def field_of(terrain, elevation, scenery=None, light="day"):
    return Battlefield(terrain, elevation, scenery, light=light)


def ground_of(*grids):
    return Ground(field_of(*grids))


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def picture(ground, size, square_px, origin=(0, 0)):
    surface = pygame.Surface(size, 0, 32)
    surface.fill(PINK)
    ground.finish(origin, square_px, surface.get_rect())
    ground.draw(surface, origin, square_px)
    return pixels(surface)


def lone(terrain, words=None, feet=0, light="day"):
    """The picture of one square amid plain ground."""
    scenery = None if words is None else grid(words, ())
    return picture(ground_of(grid(terrain, "open"), grid(feet, 0), scenery, light), (120, 120), 40)


def battle(name):
    return tomllib.loads((MAPS / f"{name}.toml").read_text(encoding="utf-8"))


def grids(name):
    field = read_map(MAPS / battle(name)["map"])
    return field.terrain, field.elevation, field.scenery, battle(name).get("light", "day")


@pytest.mark.parametrize("light", ["day", "dusk", "night", "indoor"])
def test_every_terrain_looks_unlike_every_other_in_every_light(light):
    squares = {word: lone(word, light=light)[44:76, 44:76] for word in TERRAINS}
    for one, other in combinations(TERRAINS, 2):
        assert np.abs(squares[one] - squares[other]).mean() > 12, (one, other)


def test_a_slope_and_a_cliff_look_unlike_each_other_and_level_ground():
    brinks = [lone("open", feet=feet)[44:76, 80:92] for feet in (0, 5, 10)]
    for one, other in combinations(brinks, 2):
        assert np.abs(one - other).mean() > 12


@pytest.mark.parametrize(
    ("terrain", "words"),
    [
        ("wall", ("grass",)),
        ("wall", ("a word from another tileset",)),
        ("open", ("grass", "tree")),
        ("open", ("deep_water",)),
        ("open", ("tree", "grass")),
        ("water", ("grass", "bush")),
    ],
)
def test_scenery_that_belies_the_terrain_gives_way_to_it(terrain, words):
    assert (lone(terrain, words) == lone(terrain)).all()


def test_a_torch_painted_on_bare_floor_brings_its_wall():
    assert (lone("wall", ("torch",)) == lone("wall", ("stone_wall", "torch"))).all()


def test_a_bridge_lies_across_the_stream_whichever_way_it_flows():
    flows_east = [[("deep_water",) if y == 1 else ()] * 3 for y in range(3)]
    flows_east[1][1] = ("deep_water", "bridge")
    for scenery, rails_upright in (
        (flows_east, True),
        (list(zip(*flows_east, strict=True)), False),
    ):
        terrain = [["deep" if len(words) == 1 else "open" for words in row] for row in scenery]
        deck = picture(ground_of(terrain, grid(0, 0), scenery), (120, 120), 40)[48:72, 48:72]
        planks_level = np.abs(np.diff(deck, axis=1)).sum() > np.abs(np.diff(deck, axis=0)).sum()
        assert planks_level == rails_upright


def test_every_word_can_be_painted_and_shows():
    bare = lone("open", ("cobbles",))
    for word, paint in catalogue().paint.items():
        if word != "cobbles":
            assert (lone(paint.terrain, ("cobbles", word)) != bare).any(), word


@pytest.mark.parametrize("name", ["ford", "downhill", "tavern", "dragon"])
def test_chunks_meet_without_a_seam(name):
    area = pygame.Rect(0, 0, 740, 500)
    whole = pixels(Painter(Plan(field_of(*grids(name))), area, 37).finish())
    assert np.abs(picture(ground_of(*grids(name)), area.size, 37) - whole).max() <= 2


def test_frames_refine_a_stand_in_into_the_finished_picture():
    ground, surface = ground_of(*grids("ford")), pygame.Surface((600, 400), 0, 32)
    surface.fill(PINK)
    ground.draw(surface, (-130, -70), 48)
    assert not (pixels(surface) == PINK).all(axis=2).any()
    for _ in range(20_000):
        if ground.settled:
            break
        ground.draw(surface, (-130, -70), 48)
    assert (
        pixels(surface) == picture(ground_of(*grids("ford")), (600, 400), 48, (-130, -70))
    ).all()


def test_nothing_is_drawn_outside_the_clip_or_the_map():
    surface = pygame.Surface((200, 200), 0, 32)
    surface.fill(PINK)
    surface.set_clip((0, 50, 100, 150))
    ground_of(grid("wall", "open"), grid(0, 0)).draw(surface, (20, 10), 40)
    drawn = np.argwhere((pixels(surface) != PINK).any(axis=2))
    assert (drawn.min(axis=0).tolist(), drawn.max(axis=0).tolist()) == ([20, 50], [99, 129])


@pytest.mark.parametrize("square_px", [1, 2, 7, ZOOMS[0], 53, ZOOMS[-1], 301])
def test_any_square_size_works(square_px):
    size = (min(20 * square_px, 300), min(14 * square_px, 300))
    drawn = picture(ground_of(*grids("tavern")), size, square_px)
    assert not (drawn == PINK).all(axis=2).any()


def test_scrolling_over_the_largest_map_keeps_a_bounded_number_of_chunks(monkeypatch):
    monkeypatch.setattr("game.ui.ground.ground._MOST_CHUNKS", 6)
    ground = ground_of(grid("wall", "open", 256), grid(5, 0, 256))
    for step in range(12):
        ground.finish((-step * 1000, -step * 900), 64, pygame.Rect(0, 0, 200, 200))
    assert len(ground._chunks) == 6
    assert ground.thumbnail((300, 200)).size == (200, 200)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (([["lava"]], [[0]]), "lava"),
        (([["open"]], [[0]], None, "noon"), "noon"),
        (([["open", "open"], ["open"]], [[0, 0], [0, 0]]), "rectangles"),
        (([], []), "rectangles"),
    ],
)
def test_bad_grids_are_refused_by_name(arguments, named):
    with pytest.raises(ValueError, match=named):
        ground_of(*arguments)


def test_the_tileset_offers_every_word_with_its_true_terrain():
    tiles = [
        {entry.get("name"): entry.get("value") for entry in tile.iter("property")}
        for tile in ET.parse(ASSETS / "tileset" / "shieldbreak.tsx").iter("tile")
    ]
    offered = {tile["paint"]: tile["terrain"] for tile in tiles if set(tile) != {"elevation"}}
    assert offered == {word: paint.terrain for word, paint in catalogue().paint.items()}


@pytest.mark.parametrize("name", BATTLES)
def test_each_shipped_map_is_painted_by_the_game_and_has_a_preview(name):
    terrain, elevation, scenery, light = grids(name)
    assert scenery is not None
    preview = ground_of(terrain, elevation, scenery, light).thumbnail((240, 160))
    assert preview.width == 240 or preview.height == 160
    assert preview.width / preview.height == pytest.approx(len(terrain[0]) / len(terrain), 0.02)
    assert pixels(preview).std() > 15


@pytest.mark.parametrize("name", BATTLES)
def test_each_shipped_army_stands_on_free_ground_within_its_deployment(name):
    field, scenario = read_map(MAPS / battle(name)["map"]), battle(name)
    placed = [{**unit.properties, "at": (unit.x, unit.y)} for unit in field.units]
    zones = {side["id"]: side.get("deploy") for side in scenario["side"]}
    units = [*placed, *scenario.get("unit", [])]
    assert {unit["side"] for unit in units} == set(zones)
    assert len({tuple(unit["at"]) for unit in units}) == len(units)
    for unit in units:
        x, y = unit["at"]
        swims = "swim" in CREATURES.get(unit.get("creature"), {})
        assert field.terrain[y][x] not in (("wall",) if swims else ("wall", "deep")), unit
        if "arrives" not in unit:
            assert pygame.Rect(zones[unit["side"]] or (x, y, 1, 1)).collidepoint(x, y), unit
