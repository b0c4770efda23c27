"""A player's own art, drawn as Tiled draws it."""

import os
import shutil
import subprocess

import numpy as np
import pygame
import pytest

from game.files.tiled import read_map
from game.ui.tiled_art import TiledArt, pixels
from tests.tiled.making import VALID, layer, objects, picture, thing, tileset, tmx

RED, GREEN, BLUE, YELLOW, BARE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (9, 9, 9)
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def drawn(path, square=32, seconds=0.0):
    field = read_map(path)
    screen = pygame.Surface((field.width * square, field.height * square))
    screen.fill(BARE)
    TiledArt(field).draw(screen, (0, 0), square, seconds)
    return screen


def colour(screen, x, y):
    return tuple(screen.get_at((x, y)))[:3]


def unlike(first, second, by):
    """The share of pixels that differ by more than `by`."""
    a, b = (pygame.surfarray.array3d(image).astype(int) for image in (first, second))
    return (np.abs(a - b).max(axis=2) > by).mean()


def unlike_tiled(path, folder, by):
    out = folder / "tiled.png"
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(folder)}
    command = ["tmxrasterizer", "--hide-layer", "units", path, out]
    subprocess.run(command, env=env, check=True, capture_output=True)
    ours = drawn(path)
    theirs = pygame.Surface(ours.size)
    theirs.fill(BARE)
    theirs.blit(pygame.image.load(out), (0, 0))
    return unlike(ours, theirs, by)


def image_layer(source, attributes=""):
    return f'<imagelayer {attributes}><image source="{source}"/></imagelayer>'


@needs_tiled
@pytest.mark.parametrize(
    "name",
    ["flipped", "groups_opacity_tint", "image_background", "tileset_colour_key", "collection"],
)
def test_samples_are_drawn_as_tiled_draws_them(name, tmp_path):
    assert unlike_tiled(VALID[name], tmp_path, by=3) == 0


@needs_tiled
@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_large_flipped_tiles_overlap_as_in_tiled(order, tmp_path):
    image = picture(tmp_path / "a.png", (48, 80))
    own = tileset('<tileoffset x="-5" y="7"/>', image, tilewidth=48, tileheight=80)
    tiles = {(x, y): 1 | (x + 3 * y) % 8 << 29 for x in range(1, 9) for y in range(3, 9)}
    path = tmx(tmp_path, layer(tiles, (10, 10)), own, width=10, height=10, renderorder=order)
    assert unlike_tiled(path, tmp_path, by=3) == 0


@needs_tiled
def test_turned_and_stretched_tile_objects_lie_as_in_tiled(tmp_path):
    image = picture(tmp_path / "a.png", (64, 64))
    own = tileset(
        '<tileoffset x="6" y="-4"/>', image, tilewidth=64, tileheight=64, objectalignment="top"
    )
    body = objects(
        thing(gid=1 | FLIP_X, x=200, y=150, width=120, height=60, rotation=30),
        thing(gid=1 | FLIP_Y, x=210, y=100, width=48, height=128),
        thing(gid=1, x=100, y=280, width=64, height=64, rotation=-90),
        name="props",
    )
    assert unlike_tiled(tmx(tmp_path, body, own, width=10, height=10), tmp_path, by=60) < 0.01


@needs_tiled
def test_a_picture_repeats_as_in_tiled(tmp_path):
    picture(tmp_path / "a.png", (50, 30))
    body = image_layer("a.png", 'repeatx="1" offsetx="13" offsety="40" tintcolor="#ffc040"')
    assert unlike_tiled(tmx(tmp_path, body, width=10), tmp_path, by=3) == 0


@pytest.mark.parametrize(
    ("flips", "top_left", "top_right"),
    [(0, RED, GREEN), (FLIP_X, GREEN, RED), (FLIP_Y, BLUE, YELLOW), (TRANSPOSE, RED, BLUE)],
)
@pytest.mark.parametrize("square", [10, 32, 600])
def test_a_tile_is_flipped_at_any_zoom(tmp_path, flips, top_left, top_right, square):
    own = tileset(image=picture(tmp_path / "a.png", (32, 32)))
    screen = drawn(
        tmx(tmp_path, layer({(0, 0): 1 | flips}, (1, 1)), own, width=1, height=1), square
    )
    corners = colour(screen, 1, 1) + colour(screen, square - 2, 1)
    assert corners == pytest.approx(top_left + top_right, abs=2)  # smoothscale rounds down


def test_tiles_cut_from_one_picture_look_like_those_of_a_sheet():
    assert unlike(drawn(VALID["collection_subrects"]), drawn(VALID["reference"]), by=0) == 0


def test_an_infinite_map_is_drawn_from_its_first_used_square():
    assert unlike(drawn(VALID["infinite_negative"]), drawn(VALID["reference"]), by=0) == 0


def test_unit_tokens_are_left_for_the_game_to_draw():
    assert unlike(drawn(VALID["units_tokens"]), drawn(VALID["reference"]), by=0) == 0


def test_an_animation_loops_through_its_frames(tmp_path):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="300"/>'
    inside = f'<tile id="0"><animation>{frames}</animation></tile>'
    own = tileset(inside, picture(tmp_path / "a.png", (64, 64)))
    art = TiledArt(read_map(tmx(tmp_path, layer({(0, 0): 1}), own)))
    screen, seen = pygame.Surface((32, 32)), []
    for seconds in (0, 0.15, 0.39, 0.45, 0.55):
        art.draw(screen, (0, 0), 32, seconds)
        seen.append(colour(screen, 9, 9))
    assert seen == [GREEN, BLUE, BLUE, GREEN, BLUE]


@pytest.mark.parametrize("square", [23, 70, 101, 150])
def test_a_painted_background_has_no_seams_at_any_zoom(tmp_path, square):
    picture(tmp_path / "a.png", (700, 560), "white")
    path = tmx(tmp_path, image_layer("a.png"), width=10, height=8, tilewidth=70, tileheight=70)
    assert pygame.surfarray.array3d(drawn(path, square)).min() >= 250


def test_the_background_colour_shows_and_a_layer_can_multiply_it(tmp_path):
    picture(tmp_path / "a.png", (32, 32), (128, 255, 0))
    path = tmx(tmp_path, image_layer("a.png", 'mode="multiply"'), backgroundcolor="#c86432")
    screen = drawn(path)
    assert (colour(screen, 5, 5), colour(screen, 40, 5)) == ((100, 100, 0), (200, 100, 50))


def test_only_the_clip_is_drawn_in_and_the_origin_moves_the_map():
    screen = pygame.Surface((300, 200))
    screen.fill(BARE)
    wanted, clip = screen.copy(), pygame.Rect(50, 40, 200, 100)
    for surface in (screen, wanted):
        surface.set_clip(clip)
    TiledArt(read_map(VALID["reference"])).draw(screen, (-70, 60), 32)
    wanted.blit(drawn(VALID["reference"]), (-70, 60))
    assert unlike(screen, wanted, by=0) == 0


def test_a_thumbnail_keeps_the_maps_shape():
    small = TiledArt(read_map(VALID["reference"])).thumbnail((120, 120))
    wanted = pygame.transform.smoothscale(drawn(VALID["reference"]), (120, 80))
    assert small.size == (120, 80)
    assert unlike(small, wanted, by=40) < 0.05


def test_a_picture_damaged_past_its_header_is_reported_and_drawn_flat(tmp_path):
    path = picture(tmp_path / "a.png", (128, 128))
    path.write_bytes(path.read_bytes()[:60])
    art, screen = TiledArt(read_map(tmx(tmp_path, image_layer("a.png")))), pygame.Surface((9, 9))
    art.draw(screen, (0, 0), 32)
    assert "a.png: cannot be drawn" in art.problems[0]
    assert colour(screen, 4, 4) != (0, 0, 0)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = pixels.surface_cache(100_000)
    for key in "abc":
        cache[key] = pixels.blank((100, 100))
        cache.get("a")
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]
