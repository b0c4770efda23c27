"""Pictures as cameras and paint programs save them."""

import pygame
import pytest
from PIL import Image

from game.files.scenarios.starter import write_starter
from game.files.tiled import read_map
from game.ui.art.pictures import square_picture
from game.ui.tiled_art import TiledArt
from tests.tiled.making import layer, refusal, tileset, tmx

RED, BLUE = (200, 40, 40), (40, 40, 200)


def drawn(path, square=32):
    field = read_map(path)
    screen = pygame.Surface((field.width * square, field.height * square))
    (art := TiledArt(field)).draw(screen, (0, 0), square)
    assert art.problems == ()
    return screen


def is_colour(surface, at, colour):
    return tuple(surface.get_at(at))[:3] == pytest.approx(colour, abs=6)


def on_svg(folder, size, inside=""):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 4 2">{inside}</svg>'
    (folder / "a.svg").write_text(text, encoding="utf-8")
    return tmx(folder, '<imagelayer><image source="a.svg"/></imagelayer>')


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.jpg", "CMYK", {}),
        ("a.tif", "CMYK", {}),
        ("a.webp", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (64, 64), BLUE)]}),
        ("a.gif", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (64, 64), BLUE)]}),
        ("a.tga", "RGBA", {"compression": "tga_rle"}),
        ("a.ppm", "RGB", {}),
    ],
)
def test_a_tileset_or_a_units_picture_keeps_its_colours(tmp_path, name, mode, options):
    Image.new("RGB", (64, 64), RED).convert(mode).save(path := tmp_path / name, **options)
    assert is_colour(drawn(tmx(tmp_path, layer({(0, 0): 1}), tileset(image=path))), (9, 9), RED)
    assert is_colour(square_picture(str(path)), (9, 9), RED)


def test_sixteen_bit_grey_is_not_clipped_to_white(tmp_path):
    Image.new("I;16", (32, 32), 100 * 256).save(path := tmp_path / "a.png")
    screen = drawn(tmx(tmp_path, layer({(0, 0): 1}), tileset(image=path)))
    assert is_colour(screen, (9, 9), (100, 100, 100))


@pytest.mark.parametrize(("name", "said"), [("a.aseprite", "Aseprite"), ("a.PSD", "Photoshop")])
def test_an_editors_own_format_is_refused_by_name(tmp_path, name, said):
    (path := tmp_path / name).write_bytes(b"\x2c\x01\0\0\xe0\xa5\x01\0" + bytes(120))
    assert f"{said} pictures cannot be read" in refusal(tmx(tmp_path, "", tileset(image=path)))


@pytest.mark.parametrize(
    "size", [("101.6mm", "50.8mm"), ("4in", "2in"), ("288pt", "144pt"), ("360", "180px")]
)
def test_an_svg_is_as_large_as_in_tiled(tmp_path, size):
    inside = '<rect width="4" height="2" fill="#c82828"/>'
    path = on_svg(tmp_path, 'width="{}" height="{}"'.format(*size), inside)
    field = read_map(path)
    assert (field.artwork.layers[0].picture.size, field.warnings) == ((360, 180), ())
    assert is_colour(drawn(path), (120, 120), RED)


@pytest.mark.parametrize("tag", ["use", "text", "image", "clipPath"])
def test_what_is_not_drawn_of_an_svg_is_warned_of(tmp_path, tag):
    (warning,) = read_map(on_svg(tmp_path, "", f"<{tag}/>")).warnings
    assert f"<{tag}>" in warning


@pytest.mark.parametrize(("size", "warned"), [((96, 64), 3), ((32, 64), 1), ((70, 128), None)])
@pytest.mark.parametrize("columns", [{"columns": 2}, {}])
def test_a_sheet_with_other_columns_than_it_had_is_warned_of(tmp_path, size, warned, columns):
    Image.new("RGB", size).save(tmp_path / "a.png")
    own = tileset('<image source="a.png" width="64" height="64"/>', image=None, **columns)
    warnings = read_map(tmx(tmp_path, layer({(0, 0): 1}), own)).warnings
    said = [f"had 2 columns of tiles and now has {warned}" in warning for warning in warnings]
    assert said == ([True] if warned else [])


@pytest.mark.parametrize("name", ["photo.jpg", "photo.png", "new/background.jpg"])
def test_a_photograph_on_its_side_starts_an_upright_map(tmp_path, name):
    photo, exif = Image.new("RGB", (120, 80), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 40, 80))
    exif[0x0112] = 6  # its left side is the top
    (tmp_path / "new").mkdir()
    photo.save(tmp_path / name, exif=exif)
    write_starter(tmp_path / "new", tmp_path / name, 20)
    screen = drawn(path := tmp_path / "new" / "new.tmx", 20)
    assert screen.size == (80, 120)
    assert is_colour(screen, (70, 5), RED) and is_colour(screen, (5, 110), BLUE)
    with Image.open(read_map(path).artwork.layers[0].picture.source) as saved:
        assert (saved.size, saved.getexif().get(0x0112, 1)) == ((80, 120), 1)


def test_a_square_with_a_fraction_does_not_drift(tmp_path):
    image = Image.new("RGB", (500, 350), BLUE)
    image.paste(RED, (483, 333, 500, 350))  # the last square
    image.save(tmp_path / "a.png")
    write_starter(tmp_path / "new", tmp_path / "a.png", 16.667)
    screen = drawn(tmp_path / "new" / "new.tmx", 20)
    assert screen.size == (600, 420)
    assert is_colour(screen, (583, 403), RED) and is_colour(screen, (598, 418), RED)
    assert is_colour(screen, (576, 410), BLUE)
