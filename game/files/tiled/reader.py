"""Reads the flat map through pytmx, and lays out the board, the units and the artwork."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pytmx
from msgspec import structs

from game.core.edges import Barrier, Edge
from game.files.parsing.report import Report
from game.files.tiled.cells import Block, Cells, check_extent, extent, pasted, trimmed
from game.files.tiled.flatten import FlatLayer, FlatMap
from game.files.tiled.lines import Line, edges_along
from game.files.tiled.location import MapLocation
from game.files.tiled.model import (
    Artwork,
    Layer,
    OrientedTile,
    Pair,
    PlacedObject,
    Sprite,
    SpriteLayer,
    TiledField,
    TileLayer,
)


def read_map(path: Path) -> TiledField:
    """Reads a map saved as XML or JSON. Raises BadInput with everything that is wrong with it."""
    report = Report()
    with report.catching():
        field = _FieldBuilder(FlatMap(MapLocation(report, str(path), path.parent))).field()
    report.raise_errors()
    return field


def _rounded(squares: float) -> int:
    """To the nearest whole number, with a half going towards zero."""
    return int(math.copysign(math.ceil(abs(squares) - 0.5), squares))


class _FieldBuilder:
    def __init__(self, flat: FlatMap) -> None:
        self._flat = flat
        tiled = pytmx.TiledMap(allow_duplicate_names=True, invert_y=False)
        tiled.filename = flat.where.file
        tiled.parse_xml(flat.root)
        self._tiles = {
            gid: OrientedTile(flat.tiles[number - 1].image, *map(bool, flips))
            for number, uses in tiled.gidmap.items()
            for gid, flips in uses
        }
        self._properties: list[dict[str, Any]] = [
            tiled.get_tile_properties_by_gid(gid) or {} for gid in range(tiled.maxgid)
        ]
        self._groups = {group.id: group for group in tiled.objectgroups}
        self._rows = {each.id: each.data for each in tiled.layers if each.id not in self._groups}
        blocks = [
            (flat.layers[index], block)
            for index, rows in self._rows.items()
            for block in self._blocks(flat.layers[index], np.array(rows, np.uint32))
        ]
        bounds = self._bounds([block for _, block in blocks])
        self._left, self._top, self._width, self._height = bounds
        self._grids = [(layer, pasted([block], bounds)) for layer, block in blocks]

    def field(self) -> TiledField:
        feet = [float(word) for word in self._by_gid("elevation", "0")]
        return TiledField(
            width=self._width,
            height=self._height,
            terrain=self._topmost("terrain", self._by_gid("terrain", "open")),
            elevation=self._topmost("elevation", [int(n) if n.is_integer() else n for n in feet]),
            scenery=self._scenery(layers := self._layers()),
            units=self._placed("unit"),
            items=self._placed("item"),
            properties=self._flat.properties,
            warnings=tuple(self._flat.where.report.warnings),
            artwork=Artwork(
                tile_size=self._flat.square,
                origin=(self._left * self._flat.square[0], self._top * self._flat.square[1]),
                render_order=self._flat.render_order,
                background=self._flat.background,
                tiles=self._tiles,
                layers=layers,
            ),
            edges=self._edges(),
        )

    def _edges(self) -> dict[Edge, Barrier]:
        lines = (
            Line(kind, tuple((x - self._left, y - self._top) for x, y in points))
            for kind, points in self._flat.lines
        )
        return edges_along(lines, self._width, self._height, self._flat.where)

    def _squares(self, pixels: Pair) -> tuple[int, int]:
        across, down = self._flat.square
        return _rounded(pixels[0] / across), _rounded(pixels[1] / down)

    def _blocks(self, layer: FlatLayer, cells: Cells) -> list[Block]:
        """The layer's tiles, in the squares where Tiled shows them."""
        moves: dict[tuple[int, int], list[int]] = {}
        x, y = layer.style.offset
        # Plain `unique` imports numpy.ma, which takes as long as reading a map.
        for gid in sorted(np.unique_counts(cells[cells > 0]).values.tolist()):
            # A tileset's offset moves a tile that fills a square. Others are only drawn moved.
            image = self._tiles[gid].image
            shift = image.offset if image.size == self._flat.square else (0, 0)
            moves.setdefault(self._squares((x + shift[0], y + shift[1])), []).append(gid)
        layer.where.count("layers", max(0, len(moves) - 1))
        blocks = (
            trimmed(layer.corner[0] + dx, layer.corner[1] + dy, cells * np.isin(cells, gids))
            for (dx, dy), gids in moves.items()
        )
        return [block for block in blocks if block]

    def _bounds(self, blocks: list[Block]) -> tuple[int, int, int, int]:
        """The board's left, top, width and height, in Tiled's squares."""
        flat = self._flat
        if not flat.infinite:
            return 0, 0, *flat.size
        images = [layer.image for layer in flat.layers if layer.image]
        if blocks:
            bounds = extent(blocks)
        elif images:
            width, height = self._squares(images[0].picture.size)
            bounds = *self._squares(images[0].style.offset), max(1, width), max(1, height)
        else:
            flat.where.report.raise_errors()  # which say why its tiles could not be read
            raise flat.where.refusal("this infinite map has no tiles, so no size: paint its ground")
        check_extent(*bounds[2:], flat.where, "erase what lies far from the rest")
        return bounds

    def _by_gid(self, name: str, default: str) -> list[str]:
        """Each gid's value of a tile property."""
        return [properties.get(name, default) for properties in self._properties]

    def _topmost(self, name: str, values: list[Any]) -> tuple[tuple[Any, ...], ...]:
        """For each square, the value of the topmost tile that has the property."""
        has = np.array([name in properties for properties in self._properties])
        deciding = np.zeros((self._height, self._width), np.uint32)
        for layer, grid in self._grids:
            counts = has[grid]
            deciding[counts] = grid[counts]
            if layer.hidden and counts.any():
                layer.where.warn(f"it is hidden, but its {name} counts")
        return tuple(tuple(values[gid] for gid in row) for row in deciding.tolist())

    def _scenery(self, layers: tuple[Layer, ...]) -> tuple[tuple[tuple[str, ...], ...], ...] | None:
        """Each square's `paint` words, or None if the map has art of its own."""
        if not all(isinstance(layer, TileLayer) for layer in layers):
            return None
        paints = self._by_gid("paint", "")
        painted = np.array([bool(paint) for paint in paints])
        heights = np.array(["elevation" in f and "terrain" not in f for f in self._properties])
        own_art = ~(painted | heights)
        own_art[0] = False
        squares: list[tuple[str, ...]] = [()] * (self._width * self._height)
        for layer, grid in self._grids:
            if not layer.shows:
                continue
            if own_art[grid].any():
                return None
            gids = grid.ravel().tolist()
            for index in np.flatnonzero(painted[grid]).tolist():
                squares[index] += (paints[gids[index]],)
        starts = range(0, len(squares), self._width)
        return tuple(tuple(squares[start : start + self._width]) for start in starts)

    def _placed(self, role: str) -> tuple[PlacedObject, ...]:
        found = []
        across, down = self._flat.square
        for index, group in self._groups.items():
            layer = self._flat.layers[index]
            for obj in (obj for obj in group if obj.type == role):
                where, whole = self._flat.objects[obj.id]
                middle = _centre(obj)
                # Rounded, so that a turned object's centre does not fall just short of a line.
                centre = (
                    round((middle[0] + layer.style.offset[0]) / across - self._left, 6),
                    round((middle[1] + layer.style.offset[1]) / down - self._top, 6),
                )
                x, y = math.floor(centre[0]), math.floor(centre[1])
                if not (0 <= x < self._width and 0 <= y < self._height):
                    where.error(self._off_the_map(x, y))
                if layer.hidden:
                    layer.where.warn(f"it is hidden, but its {role}s count")
                elif not obj.visible:
                    where.warn("it is hidden, but counts")
                properties = {k: v for k, v in whole.properties.items() if v not in ("", [])}
                found.append(PlacedObject(obj.name, x, y, centre, properties, where.label))
        return tuple(found)

    def _off_the_map(self, x: int, y: int) -> str:
        left, top = self._left, self._top
        advice = "paint tiles out to it" if self._flat.infinite else "enlarge the map"
        return (
            f"it is at ({left + x}, {top + y}), off the map, which runs from ({left}, {top}) to "
            f"({left + self._width - 1}, {top + self._height - 1}): move it, or {advice}"
        )

    def _layers(self) -> tuple[Layer, ...]:
        layers: list[Layer] = []
        across, down = self._flat.square
        for index, layer in enumerate(self._flat.layers):
            if not layer.shows:
                continue
            if layer.image:
                layers.append(layer.image)
            elif index in self._rows:
                x, y = layer.style.offset
                offset = x + layer.corner[0] * across, y + layer.corner[1] * down
                style = structs.replace(layer.style, offset=offset)
                layers.append(TileLayer(style, tuple(map(tuple, self._rows[index]))))
            elif sprites := self._sprites(self._groups[index]):
                layers.append(SpriteLayer(layer.style, sprites))
        return tuple(layers)

    def _sprites(self, group: Any) -> tuple[Sprite, ...]:
        objects = [obj for obj in group if obj.visible and not obj.type]
        if group.draworder != "index":
            objects.sort(key=lambda obj: obj.y)
        sprites = []
        for obj in objects:
            _, whole = self._flat.objects[obj.id]
            left, top, right, bottom = whole.box()
            size = abs(right - left), abs(bottom - top)
            sprites.append(Sprite(obj.gid, _centre(obj), size, obj.rotation, whole.opacity))
        return tuple(sprites)


def _centre(obj: Any) -> Pair:
    first, _, opposite, _ = obj.apply_transformations()
    return (first[0] + opposite[0]) / 2, (first[1] + opposite[1]) / 2
