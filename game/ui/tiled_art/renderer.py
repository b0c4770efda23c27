"""Draws one tile or picture onto a chunk, at any size, flip and angle."""

import math

import numpy as np
import pygame
from msgspec import Struct
from PIL import Image

from game.files.decoding import decode_picture
from game.files.pictures import Colour, Picture
from game.files.problems import BadInput
from game.files.tiled.model import Pair, Region
from game.ui.tiled_art import pixels

Box = tuple[int, int, int, int]  # like a Rect, but never overflows

_CACHED_SIDE = 512  # pixels: a tile drawn no larger than this is scaled whole, and cached
_CACHE_BYTES = 32 * 2**20
_DAMAGED_COLOUR = (96, 32, 64, 255)


class Pose(Struct, frozen=True):
    """What to draw, and how, apart from its place and size."""

    region: Region
    tint: Colour
    crisp: bool  # enlarged without smoothing
    flip_x: bool = False
    flip_y: bool = False
    transposed: bool = False


class TileRenderer:
    """Pillow resamples the pictures, in premultiplied alpha ("RGBa"), and pygame blits them."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._mipmaps: dict[Picture, list[Image.Image]] = {}
        self._cache = pixels.surface_cache(_CACHE_BYTES)

    def cached(self, pose: Pose, size: tuple[int, int]) -> pygame.Surface | None:
        """The tile ready to blit, or None if it is too large to cache."""
        if max(size) > _CACHED_SIDE:
            return None
        if (surface := self._cache.get((pose, size))) is None:
            image = self._source(pose.region, size[::-1] if pose.transposed else size)
            if pose.transposed:
                image = image.transpose(Image.Transpose.TRANSPOSE)
            image = image.resize(size, _filter(pose.crisp and size[0] >= image.width))
            surface = pygame.transform.flip(_surface(image, pose.tint), pose.flip_x, pose.flip_y)
            self._cache[pose, size] = surface
        return surface

    def draw(self, chunk: pygame.Surface, pose: Pose, box: Box) -> None:
        """Draws as much of the tile, stretched over `box`, as falls on the chunk."""
        x, y, width, height = box
        left, top = max(0, x), max(0, y)
        right, bottom = min(chunk.width, x + width), min(chunk.height, y + height)
        if left >= right or top >= bottom:
            return
        if surface := self.cached(pose, (width, height)):
            pixels.blit(chunk, surface, (x, y))
        elif pose.flip_x or pose.flip_y or pose.transposed:
            centre = x + width / 2, y + height / 2
            self.draw_rotated(chunk, pose, centre, (width, 0), (0, height))
        else:
            image = self._source(pose.region, (width, height))
            x0, x1 = ((edge - x) / width * image.width for edge in (left, right))
            y0, y1 = ((edge - y) / height * image.height for edge in (top, bottom))
            size = right - left, bottom - top
            image = image.resize(size, _filter(pose.crisp), (x0, y0, x1, y1))
            pixels.blit(chunk, _surface(image, pose.tint), (left, top))

    def draw_rotated(self, chunk: pygame.Surface, pose: Pose, centre: Pair, *edges: Pair) -> None:
        """`edges` are the tile's top and left edges as they are seen, as vectors."""
        axes = np.array(edges, float) * [[-1 if pose.flip_x else 1], [-1 if pose.flip_y else 1]]
        axes = axes[::-1] if pose.transposed else axes
        reach = np.abs(axes).sum(axis=0) / 2
        start = np.maximum(0, np.floor(centre - reach))
        size = np.minimum(chunk.size, np.ceil(centre + reach)) - start
        if size.min() < 1 or abs(np.linalg.det(axes)) < 0.01:
            return
        image = self._source(pose.region, (math.hypot(*axes[0]), math.hypot(*axes[1])))
        to_source = np.diag(image.size) @ np.linalg.inv(axes.T)
        shift = to_source @ (start - centre) + np.array(image.size) / 2
        matrix = np.column_stack((to_source, shift)).ravel().tolist()
        wanted = int(size[0]), int(size[1])
        image = image.transform(wanted, Image.Transform.AFFINE, matrix, _filter(crisp=False))
        pixels.blit(chunk, _surface(image, pose.tint), (int(start[0]), int(start[1])))

    def _source(self, region: Region, wanted: Pair) -> Image.Image:
        """The region's pixels. For a whole picture, the smallest mipmap that is large enough."""
        if (levels := self._mipmaps.get(region.picture)) is None:
            levels = self._mipmaps[region.picture] = [self._load(region.picture)]
        left, top, width, height = region.rect
        if (width, height) != region.picture.size:
            return levels[0].crop((left, top, left + width, top + height))
        level = int(math.log2(max(1, min(width / max(1, wanted[0]), height / max(1, wanted[1])))))
        while len(levels) <= level:
            levels.append(levels[-1].reduce(2))
        return levels[level]

    def _load(self, picture: Picture) -> Image.Image:
        try:
            image = decode_picture(picture)
        except BadInput as error:
            self.problems.append(str(error))
            return Image.new("RGBa", picture.size, _DAMAGED_COLOUR)
        if picture.transparent is not None:
            colours = np.array(image)
            colours[(colours == picture.transparent).all(axis=2)] = 0
            image = Image.fromarray(colours)
        return image.convert("RGBa")


def _filter(crisp: bool) -> Image.Resampling:
    return Image.Resampling.NEAREST if crisp else Image.Resampling.BILINEAR


def _surface(image: Image.Image, tint: Colour) -> pygame.Surface:
    surface = pygame.image.frombytes(image.tobytes("raw", "BGRa"), image.size, "BGRA")
    return pixels.tinted(surface, tint)
