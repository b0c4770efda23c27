"""A player's own image, cut to fit a token or a portrait."""

from functools import lru_cache
from pathlib import Path

import pygame

from game.files.decoding import decode_picture
from game.files.pictures import read_picture
from game.files.problems import BadInput

_KEPT_PX = 512
_BACKING = "#efe2c0"


@lru_cache(maxsize=32)
def square_picture(path: str) -> pygame.Surface | None:
    """The image cropped square, or None if it cannot be read."""
    if not path:
        return None
    try:
        decoded = decode_picture(read_picture(Path(path)), upright=True)
    except BadInput:
        return None
    image = pygame.image.frombytes(decoded.tobytes(), decoded.size, "RGBA")
    side = min(image.size)
    # The face in a tall picture is near the top.
    crop = image.subsurface((image.width - side) // 2, (image.height - side) // 5, side, side)
    picture = pygame.Surface((_KEPT_PX, _KEPT_PX), pygame.SRCALPHA)
    picture.fill(_BACKING)
    picture.blit(pygame.transform.smoothscale(crop, picture.size))
    return picture


def cut_out(picture: pygame.Surface, stencil: pygame.Surface) -> pygame.Surface:
    """The picture stretched over a white stencil, and kept only where that is opaque."""
    cut = pygame.transform.smoothscale(picture, stencil.size)
    alpha = stencil.copy()
    alpha.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    cut.blit(alpha, special_flags=pygame.BLEND_RGBA_MULT)
    return cut
