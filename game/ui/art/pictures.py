"""A player's own image, cut to fit a token or a portrait."""

import struct
from functools import lru_cache
from pathlib import Path

import pygame

from game.ui.art.raster import with_alpha

_MOST_BYTES = 32 * 2**20
_MOST_PIXELS = 50_000_000
_KEPT_PX = 512
_BACKING = "#efe2c0"


@lru_cache(maxsize=32)
def square_picture(path: str) -> pygame.Surface | None:
    """The image cropped square, or None if it cannot be read."""
    try:
        if not path or not _is_small_enough(Path(path)):
            return None
        image = with_alpha(pygame.image.load(path))
    except (OSError, ValueError, pygame.error):
        return None
    side = min(image.size)
    # The face in a tall picture is near the top.
    crop = image.subsurface((image.width - side) // 2, (image.height - side) // 5, side, side)
    picture = pygame.Surface((_KEPT_PX, _KEPT_PX), pygame.SRCALPHA)
    picture.fill(_BACKING)
    picture.blit(pygame.transform.smoothscale(crop, picture.size))
    return picture


def _is_small_enough(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        return False
    with path.open("rb") as file:
        header = file.read(24)
    if len(header) < 24 or not header.startswith(b"\x89PNG"):
        return True
    # A small PNG can unpack to gigabytes.
    width, height = struct.unpack(">II", header[16:])
    return bool(width * height <= _MOST_PIXELS)


def cut_out(picture: pygame.Surface, stencil: pygame.Surface) -> pygame.Surface:
    """The picture stretched over a white stencil, and kept only where that is opaque."""
    cut = pygame.transform.smoothscale(picture, stencil.size)
    alpha = stencil.copy()
    alpha.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    cut.blit(alpha, special_flags=pygame.BLEND_RGBA_MULT)
    return cut
