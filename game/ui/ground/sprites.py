"""The scenery's SVG pictures, drawn at any size. In them a square runs from 0 to 100."""

import re
from functools import cache, lru_cache

import numpy as np
import pygame

from game.ui.art.raster import load_svg
from game.ui.ground.catalogue import SCENERY

Sprite = tuple[pygame.Surface, tuple[int, int]]  # and its offset from the square's top left

OVERHANG = 0.5  # how far, in squares, a picture may stray from its own
_SHADOW = (10, 14, 26, 125)


@cache
def variants(name: str) -> tuple[str, ...]:
    """The SVG text of NAME.svg, NAME-2.svg and so on; none if the word has no picture."""
    files = [*SCENERY.glob(f"{name}.svg"), *sorted(SCENERY.glob(f"{name}-[0-9].svg"))]
    return tuple(file.read_text(encoding="utf-8") for file in files)


def _with_shadow(picture: pygame.Surface, square_px: int) -> pygame.Surface:
    small = pygame.transform.smoothscale(picture, (40, 26))
    small.fill((0, 0, 0, _SHADOW[3]), special_flags=pygame.BLEND_RGBA_MULT)
    small.fill((*_SHADOW[:3], 0), special_flags=pygame.BLEND_RGBA_ADD)
    squat = (picture.width, round(picture.height * 0.66))
    shadow = pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), squat)
    both = pygame.Surface(picture.size, pygame.SRCALPHA)
    both.blit(shadow, (square_px * 0.13, square_px * 0.55))
    both.blit(picture)
    return both


@lru_cache(maxsize=2048)
def sprite(svg: str, square_px: int, turns: int, shadow: bool) -> Sprite:
    """One of a name's variants, turned anticlockwise by quarters."""
    # The margin is a whole number of pixels, so that tiles meet exactly.
    margin = int(square_px * OVERHANG)
    side, unit = square_px + 2 * margin, 100 / square_px
    box = f"{-margin * unit} {-margin * unit} {side * unit} {side * unit}"
    root = f'<svg width="{side}" height="{side}" viewBox="{box}">'
    sized = re.sub(r"<svg[^>]*>", root, svg, count=1)
    picture = load_svg(sized)
    if turns:
        picture = pygame.transform.rotate(picture, 90 * turns)
    if shadow:
        picture = _with_shadow(picture, square_px)
    used = picture.get_bounding_rect(2)
    return picture.subsurface(used).copy(), (used.x - margin, used.y - margin)


@lru_cache(maxsize=8)
def glow(radius_px: int, colour: tuple[int, int, int], alpha: int) -> pygame.Surface:
    """A pool of colour that fades to nothing at its rim."""
    across = np.linspace(-1, 1, 192)
    fall = (1 - np.hypot(*np.meshgrid(across, across)) ** 1.7).clip(0, 1) ** 2
    pool = pygame.Surface(fall.shape, pygame.SRCALPHA)
    pool.fill(colour)
    pygame.surfarray.pixels_alpha(pool)[:] = fall * alpha
    return pygame.transform.scale(pool, (2 * radius_px, 2 * radius_px))


@lru_cache(maxsize=64)
def height_mark(feet: float, size_px: int) -> pygame.Surface:
    """A spot height, as on a map: pale figures with a dark rim."""
    pygame.font.init()
    font, text = pygame.font.Font(None, size_px), f"{feet:g}'"
    rim = font.render(text, True, "#1c1620")
    mark = pygame.Surface((rim.width + 2, rim.height + 2), pygame.SRCALPHA)
    mark.blits([(rim, (x, y)) for x in range(3) for y in range(3)])
    mark.blit(font.render(text, True, "#fff6d8"), (1, 1))
    mark.set_alpha(190)
    return mark
