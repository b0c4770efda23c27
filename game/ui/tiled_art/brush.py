"""Puts one tile or picture on a chunk, at any size, flip and angle."""

import math

import pygame

from game.files.tiled.model import Colour, Cut, Pair, Picture, Stamp
from game.ui.tiled_art import pixels
from game.ui.tiled_art.pixels import Box

_SMALL = 512  # pixels a side: up to this an image is scaled whole, and kept
_GREATEST_STRETCH = 64
_SCALED_BYTES = 32 * 2**20
_DAMAGED = (96, 32, 64, 255)


class Brush:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self._pictures: dict[Picture, list[pygame.Surface]] = {}
        self._scaled = pixels.Cache(_SCALED_BYTES)

    def small(
        self, stamp: Stamp, cut: Cut, size: tuple[int, int], wash: Colour, crisp: bool
    ) -> pygame.Surface | None:
        """The tile ready to lay, unless it is too large to keep."""
        if max(size) > _SMALL:
            return None
        key = cut, stamp.flip_x, stamp.flip_y, stamp.transposed, size, wash, crisp
        if (image := self._scaled.get(key)) is None:
            upright = (size[1], size[0]) if stamp.transposed else size
            image = pixels.scaled(self._source(cut, upright), upright, crisp)
            self._scaled.keep(key, image := pixels.tinted(pixels.flipped(image, stamp), wash))
        return image

    def paste(
        self, chunk: pygame.Surface, stamp: Stamp, cut: Cut, box: Box, wash: Colour, crisp: bool
    ) -> None:
        x, y, width, height = box
        if x >= chunk.width or y >= chunk.height or x + width <= 0 or y + height <= 0:
            return
        stretch = max(width / cut.rect[2], height / cut.rect[3])
        if image := self.small(stamp, cut, (width, height), wash, crisp):
            pixels.lay(chunk, image, (x, y))
        elif stamp.flip_x or stamp.flip_y or stamp.transposed or stretch > _GREATEST_STRETCH:
            centre = x + width / 2, y + height / 2
            self.paste_turned(chunk, stamp, cut, centre, (width, 0), (0, height), wash)
        else:
            source = self._source(cut, (width, height))
            image, at = pixels.part_scaled(source, box, chunk.size, crisp)
            pixels.lay(chunk, pixels.tinted(image, wash), at)

    def paste_turned(
        self,
        chunk: pygame.Surface,
        stamp: Stamp,
        cut: Cut,
        centre: Pair,
        across: Pair,
        down: Pair,
        wash: Colour,
    ) -> None:
        """`across` and `down` are the top and left edges of the tile as it is seen."""
        reach = [(abs(across[axis]) + abs(down[axis])) / 2 for axis in (0, 1)]
        left, top = (max(0, math.floor(centre[axis] - reach[axis])) for axis in (0, 1))
        right, bottom = (min(chunk.size[a], math.ceil(centre[a] + reach[a])) for a in (0, 1))
        if left >= right or top >= bottom or abs(across[0] * down[1] - across[1] * down[0]) < 0.01:
            return
        if stamp.flip_x:
            across = -across[0], -across[1]
        if stamp.flip_y:
            down = -down[0], -down[1]
        if stamp.transposed:
            across, down = down, across
        source = self._source(cut, (math.hypot(*across), math.hypot(*down)))
        centre = centre[0] - left, centre[1] - top
        image = pixels.turned(source, centre, across, down, (right - left, bottom - top))
        pixels.lay(chunk, pixels.tinted(image, wash), (left, top))

    def _source(self, cut: Cut, wanted: Pair) -> pygame.Surface:
        """The cut's pixels; of a whole picture, the smallest halving that is large enough."""
        if (halvings := self._pictures.get(cut.picture)) is None:
            halvings = self._pictures[cut.picture] = [self._load(cut.picture)]
        if cut.rect[2:] != cut.picture.size:
            return halvings[0].subsurface(cut.rect)
        level = 0
        while True:
            image = halvings[level]
            half = image.width // 2, image.height // 2
            if half[0] < max(1, wanted[0]) or half[1] < max(1, wanted[1]):
                return image
            level += 1
            if level == len(halvings):
                halvings.append(pixels.halved(image))

    def _load(self, picture: Picture) -> pygame.Surface:
        try:
            return pixels.load(picture)
        except (pygame.error, OSError) as error:
            name = "An embedded picture" if isinstance(picture.source, bytes) else picture.source
            self.problems.append(f"{name}: cannot be drawn ({error}): save it again as a PNG")
            image = pixels.blank(picture.size)
            image.fill(_DAMAGED)
            return image
