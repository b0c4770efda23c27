"""Paints each kind of layer onto one chunk of the screen."""

import itertools
import math

import numpy as np
import pygame

from game.files.pictures import Colour
from game.files.tiled.model import (
    Artwork,
    ImageLayer,
    Layer,
    LayerStyle,
    OrientedTile,
    Pair,
    Region,
    SpriteLayer,
    TileImage,
    TileLayer,
)
from game.ui.tiled_art.renderer import Pose, TileRenderer

_FINEST_PATTERN = 4  # pixels: a repeating picture is never drawn smaller
_MOST_OVERDRAW = 200  # times over that one layer may cover a chunk; what is below that is lost


class Chunk:
    """A piece of the drawing while it is painted, and the animated tiles found in it."""

    def __init__(
        self, surface: pygame.Surface, corner: tuple[int, int], scale: Pair, milliseconds: int
    ) -> None:
        self.surface, self.corner, self.scale = surface, corner, scale
        self.crisp = min(scale) >= 2  # Tiled, too, keeps pixel art sharp from here up
        self.animated: dict[int, TileImage] = {}
        self._milliseconds = milliseconds

    def pose(self, tile: OrientedTile, tint: Colour) -> Pose:
        """How a tile is drawn here at this moment."""
        image, region = tile.image, tile.image.region
        if image.frames:
            self.animated[id(image)] = image
            region = image.frames[frame_at(image, self._milliseconds)][0]
        return Pose(region, tint, self.crisp, tile.flip_x, tile.flip_y, tile.transposed)


def frame_at(image: TileImage, milliseconds: int) -> int:
    """The index of the frame to show. As in Tiled, it stops at one that has no duration."""
    durations = [duration for _, duration in image.frames]
    if all(durations):
        milliseconds %= sum(durations)
    for index, duration in enumerate(durations):
        if milliseconds < duration or not duration:
            return index
        milliseconds -= duration
    return 0


def _fitted(image: TileImage, size: Pair) -> Pair:
    """The size at which a tile is drawn when it is stretched to `size`."""
    if not image.keeps_shape:
        return size
    width, height = image.region.rect[2:]
    factor = min(size[0] / width, size[1] / height)
    return width * factor, height * factor


def _box_in_cell(tile: OrientedTile, square_height: float) -> tuple[float, float, float, float]:
    """A tile's box, measured from its cell's top left. It stands on the bottom left corner."""
    image = tile.image
    width, height = _fitted(image, image.size)
    _, _, across, down = image.region.rect
    x, y = image.offset[0] * width / across, image.offset[1] * height / down
    room = image.size
    if tile.transposed:
        width, height, room = height, width, (room[1], room[0])
    return x + (room[0] - width) / 2, y + square_height - (room[1] + height) / 2, width, height


def _tint(style: LayerStyle, opacity: float = 1.0) -> Colour:
    """A layer's tint and opacity as one premultiplied colour."""
    red, green, blue, alpha = style.tint
    share = style.opacity * opacity * alpha / 255
    return round(red * share), round(green * share), round(blue * share), round(255 * share)


def _pixel(length: float) -> int:
    return math.floor(length + 0.5)


class LayerPainter:
    """Works out where each tile, picture and tile object falls on a chunk, and draws it."""

    def __init__(self, artwork: Artwork) -> None:
        self._artwork, self.renderer = artwork, TileRenderer()
        self._boxes = boxes = np.zeros((max(artwork.tiles, default=0) + 1, 4))
        for gid, tile in artwork.tiles.items():
            boxes[gid] = _box_in_cell(tile, artwork.tile_size[1])
        self._cells = {
            id(layer): np.array(layer.rows, np.int32)
            for layer in artwork.layers
            if isinstance(layer, TileLayer)
        }
        self._reach = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)

    def paint(self, layer: Layer, chunk: Chunk) -> None:
        offset, origin = layer.style.offset, self._artwork.origin
        at = offset[0] - origin[0], offset[1] - origin[1]
        if isinstance(layer, TileLayer):
            self._tiles(layer, at, chunk)
        elif isinstance(layer, ImageLayer):
            self._image(layer, at, chunk)
        else:
            self._sprites(layer, at, chunk)

    def _tiles(self, layer: TileLayer, at: Pair, chunk: Chunk) -> None:
        square, scale = np.array(self._artwork.tile_size), np.array(chunk.scale)
        corner, room = np.array(chunk.corner), np.array(chunk.surface.size)
        first = np.maximum(0, (corner / scale - at - self._reach[1]) // square).astype(int)
        last = np.maximum(0, ((corner + room) / scale - at - self._reach[0]) // square + 1)
        near = self._cells[id(layer)][first[1] : int(last[1]), first[0] : int(last[0])]
        rows, columns = np.nonzero(near)
        horizontal, _, vertical = self._artwork.render_order.partition("-")
        order = np.lexsort(
            (-columns if horizontal == "left" else columns, -rows if vertical == "up" else rows)
        )
        gids = near[rows, columns][order]
        cells = np.column_stack((columns, rows))[order] + first
        boxes = self._boxes[gids]
        corners = np.floor((cells * square + at + boxes[:, :2]) * scale + 0.5 + 1e-6) - corner
        sizes = np.maximum(1, np.ceil(boxes[:, 2:] * scale - 1e-6))
        overlaps = np.minimum(corners + sizes, room) - np.maximum(corners, 0)
        covered = np.maximum(0, overlaps).prod(axis=1)
        seen = (covered > 0) & (covered[::-1].cumsum()[::-1] <= _MOST_OVERDRAW * room.prod())

        tint = _tint(layer.style)
        ready: dict[int, pygame.Surface | None] = {}
        placed = np.column_stack((gids, corners, sizes))[seen].astype(int).tolist()
        for gid, x, y, width, height in placed:
            tile = self._artwork.tiles[gid]
            if gid not in ready:
                ready[gid] = self.renderer.cached(chunk.pose(tile, tint), (width, height))
            if surface := ready[gid]:
                chunk.surface.blit(surface, (x, y), None, pygame.BLEND_PREMULTIPLIED)
            else:
                self.renderer.draw(chunk.surface, chunk.pose(tile, tint), (x, y, width, height))

    def _image(self, layer: ImageLayer, at: Pair, chunk: Chunk) -> None:
        spans = []
        for axis in (0, 1):
            start = at[axis] * chunk.scale[axis] - chunk.corner[axis]
            length = layer.picture.size[axis] * chunk.scale[axis]
            copies = range(1)
            if layer.repeat[axis]:
                length = max(_FINEST_PATTERN, length)
                end = math.ceil((chunk.surface.size[axis] - start) / length)
                copies = range(math.floor(-start / length), end)
            edges = [(_pixel(start + n * length), _pixel(start + (n + 1) * length)) for n in copies]
            spans.append([(begin, max(1, end - begin)) for begin, end in edges])
        region = Region(layer.picture, (0, 0, *layer.picture.size))
        pose = Pose(region, _tint(layer.style), chunk.crisp)
        for (x, width), (y, height) in itertools.product(*spans):
            self.renderer.draw(chunk.surface, pose, (x, y, width, height))

    def _sprites(self, layer: SpriteLayer, at: Pair, chunk: Chunk) -> None:
        (scale_x, scale_y), (room_x, room_y) = chunk.scale, chunk.surface.size
        for sprite in layer.sprites:
            x = (sprite.centre[0] + at[0]) * scale_x - chunk.corner[0]
            y = (sprite.centre[1] + at[1]) * scale_y - chunk.corner[1]
            reach = math.hypot(*sprite.size) * max(scale_x, scale_y) / 2 + 1
            if not (-reach < x < room_x + reach and -reach < y < room_y + reach):
                continue
            tile = self._artwork.tiles[sprite.gid]
            pose = chunk.pose(tile, _tint(layer.style, sprite.opacity))
            width, height = _fitted(tile.image, sprite.size)
            if sprite.rotation % 360:
                angle = math.radians(sprite.rotation)
                cos, sin = math.cos(angle), math.sin(angle)
                across = width * cos * scale_x, width * sin * scale_y
                down = -height * sin * scale_x, height * cos * scale_y
                self.renderer.draw_rotated(chunk.surface, pose, (x, y), across, down)
            else:
                width, height = width * scale_x, height * scale_y
                left, top = _pixel(x - width / 2), _pixel(y - height / 2)
                right, bottom = _pixel(x + width / 2), _pixel(y + height / 2)
                box = left, top, max(1, right - left), max(1, bottom - top)
                self.renderer.draw(chunk.surface, pose, box)
