"""Paints each kind of layer onto one chunk of the screen."""

import math

import numpy as np
import pygame

from game.files.tiled.model import (
    Artwork,
    Colour,
    Cut,
    ImageLayer,
    Layer,
    Look,
    Pair,
    SpriteLayer,
    Stamp,
    Style,
    TileLayer,
)
from game.ui.tiled_art.brush import Brush

_FINEST_PATTERN = 4  # pixels: a repeating picture is never drawn smaller
_MOST_OVERDRAW = 200  # times over that one layer may cover a chunk; what is below that is lost


class Chunk:
    """A piece of the drawing in the making, and which animated tiles it turns out to show."""

    def __init__(
        self, surface: pygame.Surface, corner: tuple[int, int], scale: Pair, milliseconds: int
    ) -> None:
        self.surface, self.corner, self.scale = surface, corner, scale
        self.crisp = min(scale) >= 2  # Tiled, too, keeps pixel art sharp from here up
        self.animated: dict[int, Look] = {}
        self._milliseconds = milliseconds

    def cut(self, look: Look) -> Cut:
        if not look.frames:
            return look.cut
        self.animated[id(look)] = look
        return look.frames[frame_at(look, self._milliseconds)][0]


def frame_at(look: Look, milliseconds: int) -> int:
    """As in Tiled, an animation stops at a frame that has no duration."""
    durations = [duration for _, duration in look.frames]
    if all(durations):
        milliseconds %= sum(durations)
    for index, duration in enumerate(durations):
        if milliseconds < duration or not duration:
            return index
        milliseconds -= duration
    return 0


def _fitted(look: Look, size: Pair) -> Pair:
    if not look.keeps_shape:
        return size
    width, height = look.cut.rect[2:]
    factor = min(size[0] / width, size[1] / height)
    return width * factor, height * factor


def _seat(stamp: Stamp, square_height: int) -> tuple[float, float, float, float]:
    """The box of a tile, from its cell's top left: it stands on the cell's bottom left corner."""
    look = stamp.look
    width, height = _fitted(look, look.size)
    x, y = look.offset[0] * width / look.cut.rect[2], look.offset[1] * height / look.cut.rect[3]
    room = look.size
    if stamp.transposed:
        width, height, room = height, width, (room[1], room[0])
    return x + (room[0] - width) / 2, y + square_height - (room[1] + height) / 2, width, height


def _wash(style: Style, opacity: float = 1.0) -> Colour:
    red, green, blue, alpha = style.tint
    share = style.opacity * opacity * alpha / 255
    return round(red * share), round(green * share), round(blue * share), round(255 * share)


def _pixel(length: float) -> int:
    return math.floor(length + 0.5)


class Painter:
    def __init__(self, artwork: Artwork, brush: Brush) -> None:
        self._artwork, self._brush = artwork, brush
        self._seats = np.zeros((max(artwork.stamps, default=0) + 1, 4))
        for gid, stamp in artwork.stamps.items():
            self._seats[gid] = _seat(stamp, artwork.tile_size[1])
        self._cells = {
            id(layer): np.array(layer.rows, np.int32)
            for layer in artwork.layers
            if isinstance(layer, TileLayer)
        }
        self._reach = (
            self._seats[:, :2].min(axis=0),
            (self._seats[:, :2] + self._seats[:, 2:]).max(axis=0),
        )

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
        seats = self._seats[gids]
        spots = np.floor((cells * square + at + seats[:, :2]) * scale + 0.5 + 1e-6) - corner
        sizes = np.maximum(1, np.ceil(seats[:, 2:] * scale - 1e-6))
        covered = np.maximum(0, np.minimum(spots + sizes, room) - np.maximum(spots, 0)).prod(axis=1)
        seen = (covered > 0) & (covered[::-1].cumsum()[::-1] <= _MOST_OVERDRAW * room.prod())

        wash, brush = _wash(layer.style), self._brush
        ready: dict[int, pygame.Surface | None] = {}
        boxes = np.column_stack((spots, sizes))[seen].astype(int).tolist()
        for gid, (x, y, width, height) in zip(gids[seen].tolist(), boxes, strict=True):
            stamp = self._artwork.stamps[gid]
            if gid not in ready:
                cut = chunk.cut(stamp.look)
                ready[gid] = brush.small(stamp, cut, (width, height), wash, chunk.crisp)
            if image := ready[gid]:
                chunk.surface.blit(image, (x, y), None, pygame.BLEND_PREMULTIPLIED)
            else:
                box = x, y, width, height
                brush.paste(chunk.surface, stamp, chunk.cut(stamp.look), box, wash, chunk.crisp)

    def _image(self, layer: ImageLayer, at: Pair, chunk: Chunk) -> None:
        cut = Cut(layer.picture, (0, 0, *layer.picture.size))
        stamp = Stamp(Look(cut, (), layer.picture.size, (0, 0), False), False, False, False)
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
        wash = _wash(layer.style)
        for y, height in spans[1]:
            for x, width in spans[0]:
                box = x, y, width, height
                self._brush.paste(chunk.surface, stamp, cut, box, wash, chunk.crisp)

    def _sprites(self, layer: SpriteLayer, at: Pair, chunk: Chunk) -> None:
        (scale_x, scale_y), (room_x, room_y) = chunk.scale, chunk.surface.size
        for sprite in layer.sprites:
            x = (sprite.centre[0] + at[0]) * scale_x - chunk.corner[0]
            y = (sprite.centre[1] + at[1]) * scale_y - chunk.corner[1]
            reach = math.hypot(*sprite.size) * max(scale_x, scale_y) / 2 + 1
            if not (-reach < x < room_x + reach and -reach < y < room_y + reach):
                continue
            stamp = self._artwork.stamps[sprite.stamp]
            cut, wash = chunk.cut(stamp.look), _wash(layer.style, sprite.opacity)
            width, height = _fitted(stamp.look, sprite.size)
            if sprite.rotation % 360:
                angle = math.radians(sprite.rotation)
                cos, sin = math.cos(angle), math.sin(angle)
                across = width * cos * scale_x, width * sin * scale_y
                down = -height * sin * scale_x, height * cos * scale_y
                self._brush.paste_turned(chunk.surface, stamp, cut, (x, y), across, down, wash)
            else:
                width, height = width * scale_x, height * scale_y
                left, top = _pixel(x - width / 2), _pixel(y - height / 2)
                right, bottom = _pixel(x + width / 2), _pixel(y + height / 2)
                box = left, top, max(1, right - left), max(1, bottom - top)
                self._brush.paste(chunk.surface, stamp, cut, box, wash, chunk.crisp)
