"""Objects, with what they inherit from templates, tiles and classes, and the box each fills."""

from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from game.files.parsing.words import quoted
from game.files.tiled.documents import locate, read_tree
from game.files.tiled.location import MapLocation, class_of, flag
from game.files.tiled.model import Pair
from game.files.tiled.properties import Properties
from game.files.tiled.tilesets import FLIPS, GidTable, Tile, TilesetCache

Box = tuple[float, float, float, float]  # left, top, right, bottom


class MapObject(Struct, frozen=True):
    """An object, with what its template gives. The defaults are Tiled's."""

    name: str = ""
    class_name: str = ""
    size: Pair = (0.0, 0.0)
    rotation: float = 0.0
    opacity: float = 1.0
    visible: bool = True
    tile: Tile | None = None
    flips: int = 0
    points: tuple[Pair, ...] = ()  # of a point, a polyline, or a polygon with its first again
    properties: Properties = {}

    def box(self) -> Box:
        """Its bounds before it is rotated, measured from its x and y."""
        if self.tile is None:
            if not self.points:
                return 0, 0, *self.size
            xs, ys = zip(*self.points, strict=True)
            return min(xs), min(ys), max(xs), max(ys)
        image, anchor = self.tile.image, self.tile.anchor
        natural = image.region.rect[2:]
        width, height = self.size[0] or natural[0], self.size[1] or natural[1]
        left = width * (image.offset[0] / natural[0] - anchor[0])
        top = height * (image.offset[1] / natural[1] - anchor[1])
        return left, top, left + width, top + height


class ObjectReader:
    def __init__(self, tilesets: TilesetCache) -> None:
        self._tilesets = tilesets
        self._templates: dict[Path, MapObject] = {}
        self._paths: dict[tuple[str, str], Path] = {}

    def inherited(self, obj: MapObject, where: MapLocation) -> MapObject:
        """The object with its tile's class and properties, and its class's, beneath its own.

        A member whose default is empty, 0 or false is "not set". So is one set back to 0, and so
        is a false one if every member is written out, as an export that resolves classes does.
        """
        name = obj.class_name or (obj.tile.class_name if obj.tile else "")
        given = (obj.tile.properties if obj.tile else {}) | obj.properties
        defaults = self._tilesets.project.defaults(name, "object")
        where.count("properties", len(defaults | given) - len(obj.properties))
        exported = len(defaults) > 1 and defaults.keys() <= given.keys()
        properties = {
            key: value
            for key, value in (defaults | given).items()
            if value
            or defaults.get(key, True)
            or (value is False and key in given and not exported)
        }
        return replace(obj, class_name=name, properties=properties)

    def read(
        self, node: Element, gids: GidTable, where: MapLocation, within: tuple[Path, ...] = ()
    ) -> MapObject:
        """`within` holds the templates being read, to catch one that is built on itself."""
        source = node.get("template")
        base = self._template(source, where, within) if source else MapObject()
        where.count("properties", len(base.properties))
        gid = where.signed(node, "gid")
        return MapObject(
            name=node.get("name") or base.name,
            class_name=class_of(node) or base.class_name,
            size=(
                where.number(node, "width") or base.size[0],
                where.number(node, "height") or base.size[1],
            ),
            rotation=where.number(node, "rotation", base.rotation),
            opacity=where.opacity(node) if "opacity" in node.attrib else base.opacity,
            visible=flag(node, "visible", base.visible),
            tile=gids.tile(gid, where) if gid else base.tile,
            flips=gid & FLIPS if gid else base.flips,
            points=_points(node, where) or base.points,
            properties=base.properties | self._tilesets.project.own(node, where),
        )

    def _template(self, source: str, used_at: MapLocation, within: tuple[Path, ...]) -> MapObject:
        if (path := self._paths.get((used_at.file, source))) is None:
            path = self._paths[used_at.file, source] = locate(source, used_at, "template")
        if path in within:
            raise used_at.refusal(f"the template {quoted(source)} is built on itself: detach it")
        used_at.check_depth(len(within), "templates")
        if path not in self._templates:
            self._templates[path] = MapObject()  # so that a broken one is read and reported once
            root = read_tree(where := used_at.in_file(path), "template")
            if (node := root.find("object")) is None:
                raise where.refusal("the template holds no object: save it again in Tiled")
            gids = GidTable(root, where, self._tilesets)
            self._templates[path] = self.read(node, gids, where, (*within, path))
        return self._templates[path]


def _points(node: Element, where: MapLocation) -> tuple[Pair, ...]:
    for shape in node:
        if shape.tag == "point":
            return ((0, 0),)
        if shape.tag in ("polygon", "polyline") and (pairs := shape.get("points", "").split()):
            try:
                points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in pairs)]
            except ValueError:
                points = []
            if not points or not all(abs(x) + abs(y) < 2**32 for x, y in points):
                raise where.refusal(f"its {shape.tag}'s points are not x,y pairs: draw it again")
            return (*points, points[0]) if shape.tag == "polygon" else tuple(points)
    return ()
