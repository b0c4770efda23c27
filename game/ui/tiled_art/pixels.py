"""Caching, tinting and blending of surfaces, which all have premultiplied alpha."""

from collections.abc import Callable, Hashable, MutableMapping
from typing import Any

import numpy as np
import pygame
from cachetools import LRUCache
from numpy.typing import NDArray

from game.files.pictures import Colour
from game.files.tiled.model import WHITE

Channels = NDArray[np.floating[Any]]

BLEND_MODES: dict[str, Callable[[Channels, Channels], Channels]] = {
    "add": lambda under, over: np.minimum(1, under + over),
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / np.maximum(1e-4, 1 - over)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / np.maximum(1e-4, over)),
    "hard-light": lambda under, over: _hard_light(under, over),
    "soft-light": lambda under, over: (1 - 2 * over) * under**2 + 2 * over * under,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def surface_cache(most_bytes: int) -> MutableMapping[Hashable, pygame.Surface]:
    return LRUCache(most_bytes, lambda surface: 4 * surface.width * surface.height + 512)


def blank(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def blit(target: pygame.Surface, image: pygame.Surface, at: tuple[int, int]) -> None:
    target.blit(image, at, special_flags=pygame.BLEND_PREMULTIPLIED)


def is_opaque(image: pygame.Surface) -> bool:
    return bool(pygame.surfarray.pixels_alpha(image).min() == 255)


def tinted(image: pygame.Surface, tint: Colour) -> pygame.Surface:
    """Multiplies the surface, in place, by a premultiplied colour."""
    if min(tint[:3]) < tint[3] and not is_opaque(image):
        # Tiled tints what shows through a translucent pixel too, as though it were white.
        colours = pygame.surfarray.pixels3d(image)
        alpha = pygame.surfarray.array_alpha(image).astype(np.uint32)[..., None]
        colours[:] = np.minimum(255, colours + (255 - alpha)) * alpha // 255
        del colours
    if tint != WHITE:
        image.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return image


def blend(target: pygame.Surface, layer: pygame.Surface, mode: str) -> None:
    """Draws a layer on `target` in one of Tiled's blend modes."""
    (under, below), (over, above) = _colour_and_alpha(target), _colour_and_alpha(layer)
    mixed = BLEND_MODES[mode](under / np.maximum(below, 1e-4), over / np.maximum(above, 1e-4))
    colour = over * (1 - below) + under * (1 - above) + mixed * above * below
    pygame.surfarray.pixels3d(target)[:] = np.clip(colour * 255 + 0.5, 0, 255)
    pygame.surfarray.pixels_alpha(target)[:] = (above + below - above * below)[..., 0] * 255 + 0.5


def _colour_and_alpha(image: pygame.Surface) -> tuple[Channels, Channels]:
    colour = pygame.surfarray.array3d(image).astype(np.float32) / 255
    return colour, pygame.surfarray.array_alpha(image).astype(np.float32)[..., None] / 255


def _hard_light(under: Channels, over: Channels) -> Channels:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))
