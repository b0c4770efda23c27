"""Tilesets of every kind, and the tiles of them that a map uses."""

import bisect
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.pictures import picture_of
from game.files.problems import BadInput, unknown
from game.files.tiled.documents import locate, read_tree
from game.files.tiled.location import Notes, Place, class_of, quoted
from game.files.tiled.meanings import warn_if_misplaced
from game.files.tiled.model import Cut, Look, Pair, Picture
from game.files.tiled.properties import Project, Properties

FLIPS = 0xE000_0000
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
    number: int  # in the plain map
    name: str
    class_name: str
    properties: Properties
    look: Look
    anchor: Pair  # which part of a tile object its x and y give, as fractions of its size


class Shelf:
    """Every tileset and picture that a map reaches, each read once, and the tiles in use."""

    def __init__(self, square: tuple[int, int], project: Project, notes: Notes) -> None:
        self.square, self.project, self.notes = square, project, notes
        self.tiles: list[Tile] = []
        self._files: dict[Path, Tileset | None] = {}
        self._pictures: set[Picture] = set()

    def tileset(self, node: Element, place: Place) -> "Tileset | BadInput | None":
        """A missing file is an error only if it is used. None if the cause is already noted."""
        self.notes.spend("tilesets", 1, place)
        try:
            path = locate(source, place, "tileset") if (source := node.get("source")) else None
        except BadInput as missing:
            return missing
        with self.notes.carrying_on():
            if path is None:
                return Tileset(node, place.file, self)
            if path not in self._files:
                self._files[path] = None
                self._files[path] = Tileset(read_tree(path, "tileset", self.notes), path, self)
            return self._files[path]
        return None

    def picture(self, node: Element, place: Place) -> Picture | None:
        picture = picture_of(node.find("image"), place)
        if picture is not None and picture not in self._pictures:
            self._pictures.add(picture)
            self.notes.spend("pixels of pictures", picture.size[0] * picture.size[1], place)
        return picture


class Tileset:
    def __init__(self, node: Element, file: Path, shelf: Shelf) -> None:
        self._shelf = shelf
        self._place = place = Place(file, f"tileset {quoted(node.get('name', file.stem))}")
        warn_if_misplaced(shelf.project.own(node, place), place, shelf.notes)
        self._nodes = {place.whole(tile, "id", None): tile for tile in node.findall("tile")}
        self._tiles: dict[int, Tile | None] = {}
        self._cuts: dict[int, Cut | None] = {}
        self._to_grid = node.get("tilerendersize") == "grid"
        self._keeps_shape = node.get("fillmode") == "preserve-aspect-fit"
        alignment = node.get("objectalignment") or "unspecified"
        if alignment not in _ANCHORS:
            raise place.bad(unknown("object alignment", alignment, _ANCHORS))
        self._anchor = _ANCHORS[alignment]
        self._offset = (0.0, 0.0)
        if (offset := node.find("tileoffset")) is not None:
            self._offset = place.number(offset, "x"), place.number(offset, "y")
        self._sheet = shelf.picture(node, place)
        if self._sheet is not None:
            self._width = place.whole(node, "tilewidth", None, least=1)
            self._height = place.whole(node, "tileheight", None, least=1)
            self._margin, self._spacing = place.whole(node, "margin"), place.whole(node, "spacing")

    def tile(self, index: int, used_at: Place) -> Tile | None:
        """None if it cannot be read; the cause is noted once, at its first use."""
        if index not in self._tiles:
            self._tiles[index] = None
            with self._shelf.notes.carrying_on():
                self._tiles[index] = tile = self._read(index, used_at)
                self._shelf.tiles.append(tile)
        return self._tiles[index]

    def _read(self, index: int, used_at: Place) -> Tile:
        name = f"tile {index} of {self._place.words}"
        place = Place(self._place.file, name)
        node = self._nodes.get(index, Element("tile"))
        cut = self._cut(index)
        if cut is None:
            raise _no_such_tile(used_at, f"there is no {name}")
        frames = []
        for frame in node.findall("animation/frame"):
            if shown := self._cut(place.whole(frame, "tileid")):
                frames.append((shown, place.whole(frame, "duration")))
        size = self._shelf.square if self._to_grid else cut.rect[2:]
        return Tile(
            number=len(self._shelf.tiles) + 1,
            name=name,
            class_name=class_of(node),
            properties=self._shelf.project.own(node, place),
            look=Look(cut, tuple(frames), size, self._offset, self._keeps_shape),
            anchor=self._anchor,
        )

    def _cut(self, index: int) -> Cut | None:
        if index not in self._cuts:
            sheet = self._sheet
            self._cuts[index] = self._from_sheet(sheet, index) if sheet else self._collected(index)
        return self._cuts[index]

    def _from_sheet(self, sheet: Picture, index: int) -> Cut | None:
        across, down = self._width + self._spacing, self._height + self._spacing
        columns = (sheet.size[0] - self._margin + self._spacing) // across
        rows = (sheet.size[1] - self._margin + self._spacing) // down
        if columns < 1 or index >= columns * rows:
            return None
        row, column = divmod(index, columns)
        left, top = self._margin + column * across, self._margin + row * down
        return Cut(sheet, (left, top, self._width, self._height))

    def _collected(self, index: int) -> Cut | None:
        node, place = self._nodes.get(index), self._place.at(f"tile {index}")
        if node is None:
            return None
        self._shelf.notes.spend("files", 1, place)
        if (picture := self._shelf.picture(node, place)) is None:
            raise place.bad("it has no picture: choose one for it in Tiled")
        left, top = place.whole(node, "x"), place.whole(node, "y")
        room = picture.size[0] - left, picture.size[1] - top
        if min(room) < 1:
            raise place.bad("its rectangle lies outside its picture: set it again in Tiled")
        width, height = place.whole(node, "width"), place.whole(node, "height")
        return Cut(
            picture, (left, top, min(width or room[0], room[0]), min(height or room[1], room[1]))
        )


def _no_such_tile(place: Place, cause: str) -> BadInput:
    return place.bad(f"{cause}: paint over it in Tiled, or restore the tileset and its picture")


class Numbering:
    """What the tile numbers of one map or template mean."""

    def __init__(self, root: Element, place: Place, shelf: Shelf) -> None:
        self._notes = shelf.notes
        self._tilesets = {
            place.at("a tileset").whole(node, "firstgid", 1, least=1): shelf.tileset(node, place)
            for node in root.findall("tileset")
        }
        self._firsts = sorted(self._tilesets)
        self._blamed: set[int] = set()

    def warn_of_missing(self, place: Place) -> None:
        for first, tileset in self._tilesets.items():
            if isinstance(tileset, BadInput) and first not in self._blamed:
                self._notes.warn(place, f"no tile of it is used, but {tileset.problems[0].message}")

    def tile(self, gid: int, used_at: Place) -> Tile | None:
        """None for an empty cell, and for a tile whose problem has been noted."""
        if not (number := gid & _NUMBER):
            return None
        if not (after := bisect.bisect_right(self._firsts, number)):
            self._notes.add(_no_such_tile(used_at, f"tile number {number} is in no tileset"))
            return None
        first = self._firsts[after - 1]
        tileset = self._tilesets[first]
        if isinstance(tileset, BadInput):
            self._blamed.add(first)
            self._notes.add(tileset)
            return None
        return tileset.tile(number - first, used_at) if tileset else None
