"""Draws a map's artwork from cached chunks."""

import pygame

from game.files.tiled import TiledField
from game.files.tiled.model import TileImage
from game.ui.tiled_art import pixels
from game.ui.tiled_art.layers import Chunk, LayerPainter, frame_at

_CHUNK = 256  # pixels a side, at any zoom
_CHUNK_BYTES = 96 * 2**20
_BACKDROP = (24, 22, 26)  # of a thumbnail, where the map is bare


class TiledArt:
    """Pictures are loaded when first seen. Nothing is drawn outside the board's own squares."""

    def __init__(self, field: TiledField) -> None:
        self._field, self.size = field, (field.width, field.height)
        self._painter = LayerPainter(field.artwork)
        self._chunks = pixels.surface_cache(_CHUNK_BYTES)
        self._zoom = 0
        self._animated: dict[tuple[int, int], dict[int, TileImage]] = {}  # by chunk, at that zoom

    @property
    def problems(self) -> tuple[str, ...]:
        """Pictures that proved to be damaged, and are drawn as flat colour."""
        return tuple(self._painter.renderer.problems)

    def draw(
        self,
        surface: pygame.Surface,
        origin: tuple[int, int],
        square_px: int,
        seconds: float = 0.0,
    ) -> None:
        """Draws within the surface's clip, with the top left of square (0, 0) at `origin`."""
        if square_px != self._zoom:
            self._zoom, self._animated = square_px, {}
        board = pygame.Rect(0, 0, self._field.width * square_px, self._field.height * square_px)
        seen = surface.get_clip().move(-origin[0], -origin[1]).clip(board)
        if not seen:
            return
        milliseconds = round(seconds * 1000)
        frames: dict[int, int] = {}
        for y in range(seen.top // _CHUNK * _CHUNK, seen.bottom, _CHUNK):
            for x in range(seen.left // _CHUNK * _CHUNK, seen.right, _CHUNK):
                image = self._chunk(board.clip(x, y, _CHUNK, _CHUNK), milliseconds, frames)
                if image.get_masks()[3]:
                    pixels.blit(surface, image, (origin[0] + x, origin[1] + y))
                else:
                    surface.blit(image, (origin[0] + x, origin[1] + y))

    def thumbnail(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole map, as large as fits in `size` without changing its shape."""
        columns, rows = self._field.width, self._field.height
        square = min(size[0] / columns, size[1] / rows)
        whole = int(square) + 1
        image = pygame.Surface((columns * whole, rows * whole), 0, 32)
        image.fill(_BACKDROP)
        pixels.blit(image, self._painted(image.get_rect(), whole, 0).surface, (0, 0))
        fitted = max(1, round(columns * square)), max(1, round(rows * square))
        return pygame.transform.smoothscale(image, fitted)

    def _chunk(
        self, rect: pygame.Rect, milliseconds: int, frames: dict[int, int]
    ) -> pygame.Surface:
        def key() -> tuple[int, ...]:
            animated = self._animated.get(rect.topleft, {})
            for name in animated.keys() - frames.keys():
                frames[name] = frame_at(animated[name], milliseconds)
            return self._zoom, *rect.topleft, *(frames[name] for name in animated)

        if (image := self._chunks.get(key())) is None:
            chunk = self._painted(rect, self._zoom, milliseconds)
            if chunk.animated:
                self._animated[rect.topleft] = chunk.animated
            image = chunk.surface
            if pixels.is_opaque(image):  # then a plain copy, much the fastest blit, will do
                image = pygame.Surface(rect.size, 0, 32)
                image.blit(chunk.surface, (0, 0))
            self._chunks[key()] = image
        return image

    def _painted(self, rect: pygame.Rect, square_px: int, milliseconds: int) -> Chunk:
        artwork = self._field.artwork
        scale = square_px / artwork.tile_size[0], square_px / artwork.tile_size[1]
        image = pixels.blank(rect.size)
        if artwork.background:
            image.fill(pygame.Color(artwork.background).premul_alpha())
        chunk = Chunk(image, rect.topleft, scale, milliseconds)
        for layer in artwork.layers:
            if layer.style.mode in pixels.BLEND_MODES:
                chunk.surface = pixels.blank(rect.size)
                self._painter.paint(layer, chunk)
                pixels.blend(image, chunk.surface, layer.style.mode)
                chunk.surface = image
            else:
                self._painter.paint(layer, chunk)
        return chunk
