"""Reads the plain map through pytmx, and lays out the board, the units and the artwork."""

import math
import os
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from game.files.problems import BadInput
from game.files.tiled.cells import Cells, Patch, check_extent, extent, trimmed
from game.files.tiled.flatten import PlainLayer, PlainMap
from game.files.tiled.location import Notes
from game.files.tiled.model import (
    Artwork,
    Layer,
    MapUnit,
    Pair,
    Sprite,
    SpriteLayer,
    Stamp,
    TiledField,
    TileLayer,
)


def read_map(path: Path) -> TiledField:
    """Reads a map saved as XML or JSON. Raises BadInput with everything that is wrong with it."""
    notes = Notes()
    try:
        field = _Board(PlainMap(path, notes), notes).field()
    except BadInput as error:
        raise BadInput([*notes.problems, *error.problems]) from None
    if notes.problems:
        raise BadInput(notes.problems)
    return field


def _parsed(plain: PlainMap) -> Any:
    # pytmx imports pygame, which is slow to load and greets on stdout.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    tiled = pytmx.TiledMap(allow_duplicate_names=True, invert_y=False)
    tiled.filename = str(plain.place.file)
    return tiled.parse_xml(plain.root)


def _nearest(squares: float) -> int:
    """Half a square is not enough to leave home."""
    return int(math.copysign(math.ceil(abs(squares) - 0.5), squares))


class _Board:
    def __init__(self, plain: PlainMap, notes: Notes) -> None:
        self._plain, self._notes = plain, notes
        self._tiled = tiled = _parsed(plain)
        self._stamps = {
            gid: Stamp(plain.tiles[number - 1].look, *map(bool, flips))
            for number, uses in tiled.gidmap.items()
            for gid, flips in uses
        }
        self._facts: list[dict[str, Any]] = [
            tiled.get_tile_properties_by_gid(gid) or {} for gid in range(tiled.maxgid)
        ]
        self._groups = {group.id: group for group in tiled.objectgroups}
        self._rows = {
            layer.id: layer.data for layer in tiled.layers if layer.id not in self._groups
        }
        patches = [
            (plain.layers[index], patch)
            for index, rows in self._rows.items()
            for patch in self._patches(plain.layers[index], np.array(rows, np.uint32))
        ]
        self._left, self._top, self._width, self._height = self._frame([p for _, p in patches])
        self._grids = [(layer, self._on_board(patch)) for layer, patch in patches]

    def field(self) -> TiledField:
        feet = [float(word) for word in self._fact("elevation", "0")]
        return TiledField(
            width=self._width,
            height=self._height,
            terrain=self._topmost("terrain", self._fact("terrain", "open")),
            elevation=self._topmost("elevation", [int(n) if n.is_integer() else n for n in feet]),
            scenery=self._scenery(layers := self._layers()),
            units=self._placed("unit"),
            items=self._placed("item"),
            properties=self._plain.properties,
            warnings=tuple(self._notes.warnings),
            artwork=Artwork(
                tile_size=self._plain.square,
                origin=(self._left * self._plain.square[0], self._top * self._plain.square[1]),
                render_order=self._plain.render_order,
                background=self._plain.background,
                stamps=self._stamps,
                layers=layers,
            ),
        )

    def _squares(self, pixels: Pair) -> tuple[int, int]:
        across, down = self._plain.square
        return _nearest(pixels[0] / across), _nearest(pixels[1] / down)

    def _shift(self, stamp: Stamp) -> Pair:
        """A tileset's offset moves a tile that fills a square; other art it only seats."""
        return stamp.look.offset if stamp.look.size == self._plain.square else (0, 0)

    def _patches(self, layer: PlainLayer, cells: Cells) -> list[Patch]:
        """The layer's tiles, in the squares where Tiled shows them."""
        moves: dict[tuple[int, int], list[int]] = {}
        x, y = layer.style.offset
        # Plain `unique` imports numpy.ma, which takes as long as reading a map.
        for gid in sorted(np.unique_counts(cells[cells > 0]).values.tolist()):
            shift = self._shift(self._stamps[gid])
            moves.setdefault(self._squares((x + shift[0], y + shift[1])), []).append(gid)
        self._notes.spend("layers", max(0, len(moves) - 1), layer.place)
        patches = (
            trimmed(layer.corner[0] + dx, layer.corner[1] + dy, cells * np.isin(cells, gids))
            for (dx, dy), gids in moves.items()
        )
        return [patch for patch in patches if patch]

    def _frame(self, patches: list[Patch]) -> tuple[int, int, int, int]:
        plain = self._plain
        if not plain.infinite:
            return 0, 0, *plain.size
        images = [layer.image for layer in plain.layers if layer.image]
        if patches:
            frame = extent(patches)
        elif images:
            width, height = self._squares(images[0].picture.size)
            frame = *self._squares(images[0].style.offset), max(1, width), max(1, height)
        elif self._notes.problems:
            raise BadInput([])  # its tiles could not be read, and the reason is noted
        else:
            raise plain.place.bad("this infinite map has no tiles, so no size: paint its ground")
        check_extent(*frame[2:], plain.place, "erase what lies far from the rest")
        return frame

    def _on_board(self, patch: Patch) -> Cells:
        grid = np.zeros((self._height, self._width), np.uint32)
        x, y = patch.left - self._left, patch.top - self._top
        if x < self._width and y < self._height:
            part = patch.cells[max(0, -y) : self._height - y, max(0, -x) : self._width - x]
            x, y = max(0, x), max(0, y)
            grid[y : y + part.shape[0], x : x + part.shape[1]] = part
        return grid

    def _fact(self, name: str, default: str) -> list[str]:
        return [facts.get(name, default) for facts in self._facts]

    def _topmost(self, name: str, values: list[Any]) -> tuple[tuple[Any, ...], ...]:
        """For each square, the value of the topmost tile that has the property."""
        has = np.array([name in facts for facts in self._facts])
        deciding = np.zeros((self._height, self._width), np.uint32)
        for layer, grid in self._grids:
            counts = has[grid]
            deciding[counts] = grid[counts]
            if layer.hidden and counts.any():
                self._notes.warn(layer.place, f"it is hidden, but its {name} counts")
        return tuple(tuple(values[gid] for gid in row) for row in deciding.tolist())

    def _scenery(self, layers: tuple[Layer, ...]) -> tuple[tuple[tuple[str, ...], ...], ...] | None:
        if not all(isinstance(layer, TileLayer) for layer in layers):
            return None
        paints = self._fact("paint", "")
        painted = np.array([bool(paint) for paint in paints])
        heights = np.array(["elevation" in f and "terrain" not in f for f in self._facts])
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

    def _placed(self, role: str) -> tuple[MapUnit, ...]:
        found = []
        across, down = self._plain.square
        for index, group in self._groups.items():
            layer = self._plain.layers[index]
            for thing in (thing for thing in group if thing.type == role):
                kept = self._plain.objects[thing.id]
                middle = _centre(thing)
                # Rounded, so that a turned object's centre does not fall just short of a line.
                centre = (
                    round((middle[0] + layer.style.offset[0]) / across - self._left, 6),
                    round((middle[1] + layer.style.offset[1]) / down - self._top, 6),
                )
                x, y = math.floor(centre[0]), math.floor(centre[1])
                if not (0 <= x < self._width and 0 <= y < self._height):
                    self._notes.add(kept.place.bad(self._off_the_map(x, y)))
                if layer.hidden:
                    self._notes.warn(layer.place, f"it is hidden, but its {role}s count")
                elif not thing.visible:
                    self._notes.warn(kept.place, "it is hidden, but counts")
                properties = {k: v for k, v in kept.properties.items() if v not in ("", [])}
                found.append(MapUnit(thing.name, x, y, centre, properties, kept.place.words))
        return tuple(found)

    def _off_the_map(self, x: int, y: int) -> str:
        left, top = self._left, self._top
        mend = "paint tiles out to it" if self._plain.infinite else "enlarge the map"
        return (
            f"it is at ({left + x}, {top + y}), off the map, which runs from ({left}, {top}) to "
            f"({left + self._width - 1}, {top + self._height - 1}): move it, or {mend}"
        )

    def _layers(self) -> tuple[Layer, ...]:
        layers: list[Layer] = []
        across, down = self._plain.square
        for index, layer in enumerate(self._plain.layers):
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
        things = [thing for thing in group if thing.visible and not thing.type]
        if group.draworder != "index":
            things.sort(key=lambda thing: thing.y)
        sprites = []
        for thing in things:
            whole = self._plain.objects[thing.id].thing
            left, top, right, bottom = whole.box()
            size = abs(right - left), abs(bottom - top)
            sprites.append(Sprite(thing.gid, _centre(thing), size, thing.rotation, whole.opacity))
        return tuple(sprites)


def _centre(thing: Any) -> Pair:
    first, _, opposite, _ = thing.apply_transformations()
    return (first[0] + opposite[0]) / 2, (first[1] + opposite[1]) / 2
