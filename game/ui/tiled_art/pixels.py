"""Loading, scaling, turning and blending. Every surface here has premultiplied alpha."""

import io
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.files.tiled.model import WHITE, Colour, Pair, Picture, Stamp

Shades = NDArray[np.floating[Any]]
Box = tuple[int, int, int, int]  # like a Rect, but never overflows

_MODES: dict[str, Callable[[Shades, Shades], Shades]] = {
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


class Cache:
    """Keeps the surfaces used most lately, up to a number of bytes."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._kept: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable) -> pygame.Surface | None:
        if (surface := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return surface

    def keep(self, key: Hashable, surface: pygame.Surface) -> pygame.Surface:
        if (replaced := self._kept.pop(key, None)) is not None:
            self._room += _cost(replaced)
        self._kept[key] = surface
        self._room -= _cost(surface)
        while self._room < 0:
            self._room += _cost(self._kept.popitem(last=False)[1])
        return surface


def _cost(surface: pygame.Surface) -> int:
    return 4 * surface.width * surface.height + 512


def blank(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def lay(target: pygame.Surface, image: pygame.Surface, at: tuple[int, int]) -> None:
    target.blit(image, at, special_flags=pygame.BLEND_PREMULTIPLIED)


def load(picture: Picture) -> pygame.Surface:
    """Needs no display. Raises pygame.error or OSError if the picture is damaged or gone."""
    source = picture.source
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream:
        if picture.kind == "svg":
            loaded = pygame.image.load_sized_svg(stream, picture.size)
        else:
            loaded = pygame.image.load(stream, f"picture.{picture.kind}")
    if loaded.size != picture.size:
        loaded = pygame.transform.scale(loaded, picture.size)
    image = blank(picture.size)
    image.blit(loaded, (0, 0))
    if picture.key is not None:
        colours = pygame.surfarray.pixels2d(image)
        colours[colours == image.map_rgb(picture.key) & 0xFFFF_FFFF] = 0
        del colours
    return image.premul_alpha_ip()


def is_opaque(image: pygame.Surface) -> bool:
    return bool(pygame.surfarray.pixels_alpha(image).min() == 255)


def scaled(image: pygame.Surface, size: tuple[int, int], crisp: bool = False) -> pygame.Surface:
    """A new surface, even at the same size."""
    if size == image.size or (crisp and size[0] >= image.width and size[1] >= image.height):
        return pygame.transform.scale(image, size)
    result = pygame.transform.smoothscale(image, size)
    if is_opaque(image):  # smoothscale rounds alpha down
        result.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MAX)
    return result


def halved(image: pygame.Surface) -> pygame.Surface:
    """Unlike smoothscale, does not darken a little each time."""
    result = blank((image.width // 2, image.height // 2))
    source, target = pygame.surfarray.pixels2d(image).T, pygame.surfarray.pixels2d(result).T

    def mean(a: NDArray[Any], b: NDArray[Any], up: bool) -> NDArray[Any]:
        gap = (a ^ b) >> 1 & 0x7F7F_7F7F  # four channels at once
        return np.asarray((a | b) - gap if up else (a & b) + gap)

    for top in range(0, result.height, 64):  # in strips, to need little memory
        strip = source[2 * top : 2 * min(top + 64, result.height), : 2 * result.width]
        rows = mean(strip[::2], strip[1::2], up=True)
        target[top : top + 64] = mean(rows[:, ::2], rows[:, 1::2], up=False)
    return result


def flipped(image: pygame.Surface, stamp: Stamp) -> pygame.Surface:
    if stamp.transposed:
        image = pygame.transform.rotate(image, -90)
    flip_x = stamp.flip_x != stamp.transposed
    return pygame.transform.flip(image, flip_x, stamp.flip_y) if flip_x or stamp.flip_y else image


def tinted(image: pygame.Surface, wash: Colour) -> pygame.Surface:
    if min(wash[:3]) < wash[3] and not is_opaque(image):
        # Tiled tints what shows through a translucent pixel too, as though it were white.
        colours = pygame.surfarray.pixels3d(image)
        alpha = pygame.surfarray.array_alpha(image).astype(np.uint32)[..., None]
        colours[:] = np.minimum(255, colours + (255 - alpha)) * alpha // 255
        del colours
    if wash != WHITE:
        image.fill(wash, special_flags=pygame.BLEND_RGBA_MULT)
    return image


def part_scaled(
    image: pygame.Surface, box: Box, size: tuple[int, int], crisp: bool
) -> tuple[pygame.Surface, tuple[int, int]]:
    """What shows on a surface of `size` of `image` stretched over `box`, and where it goes."""
    left, right, x, end_x = _span(image.width, box[0], box[2], size[0], crisp)
    top, bottom, y, end_y = _span(image.height, box[1], box[3], size[1], crisp)
    part = image.subsurface(left, top, right - left, bottom - top)
    return scaled(part, (max(1, end_x - x), max(1, end_y - y)), crisp), (x, y)


def _span(source: int, start: int, length: int, room: int, crisp: bool) -> Box:
    """Along one axis: the first and last source pixels needed, and where they fall."""
    factor = length / source
    first = min(source - 1, max(0, math.floor(-start / factor) - 2))
    last = max(first + 1, min(source, math.ceil((room - start) / factor) + 2))
    # In enlarging, smoothscale runs from the middle of the first pixel to that of the last.
    inset = 0.5 if factor > 1 and not crisp else 0
    begin = first + inset if first else 0
    end = last - inset if last < source else source
    return first, last, start + round(begin * factor), start + round(end * factor)


def turned(
    image: pygame.Surface, centre: Pair, across: Pair, down: Pair, size: tuple[int, int]
) -> pygame.Surface:
    """`image` on a surface of `size`, its top edge along `across` and its side along `down`."""
    x, y = np.meshgrid(
        np.arange(size[0]) + 0.5 - centre[0], np.arange(size[1]) + 0.5 - centre[1], indexing="ij"
    )
    area = across[0] * down[1] - across[1] * down[0]
    u = (x * down[1] - y * down[0]) / area + 0.5
    v = (y * across[0] - x * across[1]) / area + 0.5
    inside = (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
    u = np.clip(u[inside] * image.width - 0.5, 0, image.width - 1)
    v = np.clip(v[inside] * image.height - 0.5, 0, image.height - 1)
    left, top = u.astype(int), v.astype(int)
    right, bottom = np.minimum(left + 1, image.width - 1), np.minimum(top + 1, image.height - 1)
    source = pygame.surfarray.pixels2d(image)

    def row(at: NDArray[np.int_]) -> Shades:
        first, second = (source[side, at].view(np.uint8).reshape(-1, 4) for side in (left, right))
        share = (u - left).astype(np.float32)[:, None]
        return np.asarray(first * (1 - share) + second * share, np.float32)

    share = (v - top).astype(np.float32)[:, None]
    mixed = (row(top) * (1 - share) + row(bottom) * share + 0.5).astype(np.uint8)
    result = blank(size)
    pygame.surfarray.pixels2d(result)[inside] = mixed.view(np.uint32).ravel()
    return result


def blends(mode: str) -> bool:
    return mode in _MODES


def blend(target: pygame.Surface, layer: pygame.Surface, mode: str) -> None:
    """Lays a layer on `target` in one of Tiled's blend modes."""
    (under, below), (over, above) = _shades(target), _shades(layer)
    mixed = _MODES[mode](under / np.maximum(below, 1e-4), over / np.maximum(above, 1e-4))
    colour = over * (1 - below) + under * (1 - above) + mixed * above * below
    pygame.surfarray.pixels3d(target)[:] = np.clip(colour * 255 + 0.5, 0, 255)
    pygame.surfarray.pixels_alpha(target)[:] = (above + below - above * below)[..., 0] * 255 + 0.5


def _shades(image: pygame.Surface) -> tuple[Shades, Shades]:
    colour = pygame.surfarray.array3d(image).astype(np.float32) / 255
    return colour, pygame.surfarray.array_alpha(image).astype(np.float32)[..., None] / 255


def _hard_light(under: Shades, over: Shades) -> Shades:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))
