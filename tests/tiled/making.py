"""Small maps written for a test, on the samples' tileset."""

import base64
import struct
from pathlib import Path

import pygame
import pytest

from game.files.problems import BadInput
from game.files.tiled import read_map

SAMPLES = Path(__file__).parent / "samples"
VALID = {path.parent.name: path for path in sorted(SAMPLES.glob("valid/*/map.tm?"))}
TERRAIN = f'<tileset firstgid="1" source="{(SAMPLES / "terrain.tsx").as_posix()}"/>'
GRASS, ROUGH, WATER, WALL, FIVE_FEET = 1, 3, 4, 6, 11


def tmx(folder, body, tilesets=TERRAIN, **attributes):
    attributes = {"width": 4, "height": 4, "tilewidth": 32, "tileheight": 32} | attributes
    path = folder / "map.tmx"
    text = f'<map orientation="orthogonal" {_written(attributes)}>{tilesets}{body}</map>'
    path.write_text(text, encoding="utf-8")
    return path


def _written(attributes):
    return " ".join(f'{key}="{value}"' for key, value in attributes.items())


def layer(tiles, size=(4, 4), **attributes):
    cells = ",".join(str(tiles.get((x, y), 0)) for y in range(size[1]) for x in range(size[0]))
    attributes = {"name": "ground", "width": size[0], "height": size[1]} | attributes
    return f'<layer {_written(attributes)}><data encoding="csv">{cells}</data></layer>'


def objects(*things, **attributes):
    return (
        f"<objectgroup {_written({'name': 'Units'} | attributes)}>{''.join(things)}</objectgroup>"
    )


def thing(inside="", **attributes):
    return f"<object {_written(attributes)}>{inside}</object>"


def properties(**values):
    each = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{each}</properties>"


def tileset(inside="", image=SAMPLES / "terrain.png", **attributes):
    attributes = {"firstgid": 1, "name": "own", "tilewidth": 32, "tileheight": 32} | attributes
    picture = f'<image source="{Path(image).as_posix()}"/>' if image else ""
    return f"<tileset {_written(attributes)}>{picture}{inside}</tileset>"


def packed(gids, compress=bytes):
    return base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids))).decode()


def picture(path, size, colour=None):
    """One colour, or else four different quarters, so that any flip shows."""
    image = pygame.Surface(size)
    half = size[0] // 2, size[1] // 2
    image.fill(colour or "red")
    if colour is None:
        image.fill("green", (half[0], 0, *size))
        image.fill("blue", (0, half[1], *size))
        image.fill("yellow", (*half, *size))
    pygame.image.save(image, path)
    return path


def refusal(path):
    with pytest.raises(BadInput) as caught:
        read_map(path)
    return str(caught.value)


def squares(field, word):
    return {(x, y) for y, row in enumerate(field.terrain) for x, w in enumerate(row) if w == word}
