"""Tilesets of every kind, and the tiles of them that a map uses."""

import base64
import bisect
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from game.files.parsing.words import quoted
from game.files.pictures import Picture, read_picture
from game.files.problems import BadInput, unknown
from game.files.tiled.documents import locate, read_tree
from game.files.tiled.location import MapLocation, class_of
from game.files.tiled.meanings import warn_if_misplaced
from game.files.tiled.model import Pair, Region, TileImage
from game.files.tiled.properties import Project, Properties

FLIPS = 0xE000_0000
_ADVICE = "paint over it in Tiled, or restore the tileset and its picture"
_NUMBER = 0x0FFF_FFFF  # the bit between these two turns hexagons, and means nothing here

_ANCHORS: dict[str, Pair] = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Tile(Struct, frozen=True):
    number: int  # its gid in the flattened map
    name: str
    class_name: str
    properties: Properties
    image: TileImage
    anchor: Pair  # which part of a tile object its x and y give, as fractions of its size


class TilesetCache:
    """Every tileset and picture that a map reaches, each read once, and the tiles in use."""

    def __init__(self, square: tuple[int, int], project: Project) -> None:
        self.square, self.project = square, project
        self.tiles: list[Tile] = []
        self._files: dict[Path, Tileset | None] = {}
        self._pictures: set[Picture] = set()

    def tileset(self, node: Element, where: MapLocation) -> "Tileset | BadInput | None":
        """The tileset; or, if its file is missing, the error to report should it be used.

        None if it is broken, which has been reported.
        """
        where.count("tilesets", 1)
        try:
            path = locate(source, where, "tileset") if (source := node.get("source")) else None
        except BadInput as missing:
            return missing
        with where.report.catching():
            if path is None:
                return Tileset(node, where, self)
            if path not in self._files:
                self._files[path] = None
                where = where.in_file(path)
                self._files[path] = Tileset(read_tree(where, "tileset"), where, self)
            return self._files[path]
        return None

    def picture(self, node: Element, where: MapLocation) -> Picture | None:
        picture = picture_of(node, where)
        if picture is not None and picture not in self._pictures:
            self._pictures.add(picture)
            if picture.warning:
                where.warn(picture.warning)
            where.count("pixels of pictures", picture.size[0] * picture.size[1])
        return picture


class Tileset:
    def __init__(self, node: Element, where: MapLocation, tilesets: TilesetCache) -> None:
        self._tilesets = tilesets
        name = node.get("name", Path(where.file).stem)
        self._where = where = where.labelled(f"tileset {quoted(name)}")
        warn_if_misplaced(tilesets.project.resolved(node, "tileset", where), where)
        self._nodes = {where.whole(tile, "id", None): tile for tile in node.findall("tile")}
        self._tiles: dict[int, Tile | None] = {}
        self._regions: dict[int, Region | None] = {}
        self._to_grid = node.get("tilerendersize") == "grid"
        self._keeps_shape = node.get("fillmode") == "preserve-aspect-fit"
        alignment = node.get("objectalignment") or "unspecified"
        if alignment not in _ANCHORS:
            raise where.refusal(unknown("object alignment", alignment, _ANCHORS))
        self._anchor = _ANCHORS[alignment]
        self._offset = (0.0, 0.0)
        if (offset := node.find("tileoffset")) is not None:
            self._offset = where.number(offset, "x"), where.number(offset, "y")
        self._sheet = tilesets.picture(node, where)
        if self._sheet is not None:
            self._width = where.whole(node, "tilewidth", None, least=1)
            self._height = where.whole(node, "tileheight", None, least=1)
            self._margin, self._spacing = where.whole(node, "margin"), where.whole(node, "spacing")
            self._warn_if_resized(node, self._sheet)

    def _count(self, pixels: int, tile_side: int) -> int:
        """How many tiles fit along one side of the sheet."""
        return (pixels - self._margin + self._spacing) // (tile_side + self._spacing)

    def _warn_if_resized(self, node: Element, sheet: Picture) -> None:
        """Tiles are numbered row by row, so a change in the number of columns scrambles them."""
        saved_width = self._where.whole(node.findall("image")[0], "width")
        had = self._where.whole(node, "columns") or self._count(saved_width, self._width)
        has = self._count(sheet.size[0], self._width)
        if had > 0 and had != has:
            self._where.warn(
                f"its picture had {had} columns of tiles and now has {has}, so tiles may be mixed"
                " up: open the map in Tiled, let it adjust the tiles, and save it"
            )

    def tile(self, index: int, used_at: MapLocation) -> Tile | None:
        """None if it cannot be read; the cause is reported once, at its first use."""
        if index not in self._tiles:
            self._tiles[index] = None
            with used_at.report.catching():
                self._tiles[index] = tile = self._read(index, used_at)
                self._tilesets.tiles.append(tile)
        return self._tiles[index]

    def _read(self, index: int, used_at: MapLocation) -> Tile:
        name = f"tile {index} of {self._where.label}"
        where = self._where.labelled(name)
        node = self._nodes.get(index, Element("tile"))
        region = self._region(index)
        if region is None:
            raise used_at.refusal(f"there is no {name}: {_ADVICE}")
        frames = []
        for frame in node.findall("animation/frame"):
            if shown := self._region(where.whole(frame, "tileid")):
                frames.append((shown, where.whole(frame, "duration")))
        size = self._tilesets.square if self._to_grid else region.rect[2:]
        return Tile(
            number=len(self._tilesets.tiles) + 1,
            name=name,
            class_name=class_of(node),
            properties=self._tilesets.project.own(node, where),
            image=TileImage(region, tuple(frames), size, self._offset, self._keeps_shape),
            anchor=self._anchor,
        )

    def _region(self, index: int) -> Region | None:
        if index not in self._regions:
            sheet = self._sheet
            self._regions[index] = (
                self._from_sheet(sheet, index) if sheet else self._from_collection(index)
            )
        return self._regions[index]

    def _from_sheet(self, sheet: Picture, index: int) -> Region | None:
        across, down = self._width + self._spacing, self._height + self._spacing
        columns = self._count(sheet.size[0], self._width)
        rows = self._count(sheet.size[1], self._height)
        if columns < 1 or index >= columns * rows:
            return None
        row, column = divmod(index, columns)
        left, top = self._margin + column * across, self._margin + row * down
        return Region(sheet, (left, top, self._width, self._height))

    def _from_collection(self, index: int) -> Region | None:
        node, where = self._nodes.get(index), self._where.inside(f"tile {index}")
        if node is None:
            return None
        where.count("files", 1)
        if (picture := self._tilesets.picture(node, where)) is None:
            raise where.refusal("it has no picture: choose one for it in Tiled")
        left, top = where.whole(node, "x"), where.whole(node, "y")
        room = picture.size[0] - left, picture.size[1] - top
        if min(room) < 1:
            raise where.refusal("its rectangle lies outside its picture: set it again in Tiled")
        width, height = where.whole(node, "width"), where.whole(node, "height")
        return Region(
            picture, (left, top, min(width or room[0], room[0]), min(height or room[1], room[1]))
        )


def picture_of(node: Element, where: MapLocation) -> Picture | None:
    """The picture that a node's <image> names or embeds, if it has one."""
    if (image := node.find("image")) is None:
        return None
    if source := image.get("source"):
        picture = read_picture(locate(source, where, "picture"))
    elif text := image.findtext("data"):
        try:
            picture = read_picture(base64.b64decode(text))
        except (ValueError, BadInput) as error:
            raise where.refusal(f"its embedded picture cannot be used: {error}") from error
    else:
        return None
    return replace(picture, transparent=where.colour(image, "trans"))


class GidTable:
    """Finds the tile for each gid, as one map or template numbers them."""

    def __init__(self, root: Element, where: MapLocation, tilesets: TilesetCache) -> None:
        self._tilesets = {
            where.inside("a tileset").whole(node, "firstgid", 1, least=1): tilesets.tileset(
                node, where
            )
            for node in root.findall("tileset")
        }
        self._firsts = sorted(self._tilesets)

    def warn_of_missing(self, where: MapLocation) -> None:
        """Warns of the missing tilesets that no tile came from."""
        for tileset in self._tilesets.values():
            if isinstance(tileset, BadInput):
                where.warn(f"no tile of it is used, but {tileset.problems[0].message}")

    def tile(self, gid: int, used_at: MapLocation) -> Tile | None:
        """None for an empty cell, and for a tile whose problem has been reported."""
        if not (number := gid & _NUMBER):
            return None
        if not (after := bisect.bisect_right(self._firsts, number)):
            used_at.error(f"tile number {number} is in no tileset: {_ADVICE}")
            return None
        first = self._firsts[after - 1]
        tileset = self._tilesets[first]
        if isinstance(tileset, BadInput):
            self._tilesets[first] = None  # so that it is reported once
            used_at.report.add(*tileset.problems)
            return None
        return tileset.tile(number - first, used_at) if tileset else None
