"""Rewrites a map as one flat TMX tree, which pytmx reads rightly.

The flat map has no groups, chunks, templates or outside files. Its one tileset holds the tiles
in use, with only the properties that the rules read, and each object is the polygon of its box.
What pytmx has no room for is kept beside the tree, under the id of its layer, object or tile.
"""

import base64
import math
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.core.edges import Barrier
from game.files.parsing.words import quoted, resembles
from game.files.problems import BadInput
from game.files.tiled import meanings
from game.files.tiled.cells import Block, check_extent, read_cells
from game.files.tiled.documents import read_tree
from game.files.tiled.lines import Line
from game.files.tiled.location import MapLocation, flag
from game.files.tiled.model import WHITE, ImageLayer, LayerStyle
from game.files.tiled.objects import MapObject, ObjectReader
from game.files.tiled.properties import Project
from game.files.tiled.tilesets import FLIPS, GidTable, Tile, TilesetCache, picture_of

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")


class FlatLayer(Struct, frozen=True):
    where: MapLocation
    style: LayerStyle = LayerStyle()
    hidden: bool = False
    marks: bool = False  # has the property `marks`: shown in Tiled, but not in the game
    image: ImageLayer | None = None
    corner: tuple[int, int] = (0, 0)  # the square of a tile layer's first cell
    barrier: Barrier | None = None  # what its lines are, if they have no class of their own

    @property
    def shows(self) -> bool:
        return not self.hidden and not self.marks and self.style.opacity > 0


class FlatMap:
    """`root` is the flat tree, whose ids index `layers`, `objects` and `tiles`."""

    def __init__(self, where: MapLocation) -> None:
        self.where = where
        source = read_tree(where, "map")
        if (orientation := source.get("orientation", "orthogonal")) != "orthogonal":
            raise where.refusal(
                f"the map's orientation is {quoted(orientation)}, and the game is played on "
                "squares: in Tiled, set Orientation to Orthogonal in the map's properties"
            )
        self.infinite = flag(source, "infinite")
        self.size = (0, 0) if self.infinite else self._pair(source, "width", "height")
        check_extent(*self.size, where, "in Tiled, use Map > Resize Map")
        self.square = self._pair(source, "tilewidth", "tileheight")
        self.render_order = source.get("renderorder", "right-down")
        self.background = where.colour(source, "backgroundcolor")

        self._project = project = Project(where)
        self.properties = project.resolved(source, "map", where)
        self._tilesets = TilesetCache(self.square, project)
        self._gids = GidTable(source, where, self._tilesets)
        self._objects = ObjectReader(self._tilesets)

        self.root = Element("map")
        self.layers: list[FlatLayer] = []
        self.objects: list[tuple[MapLocation, MapObject]] = []
        self.lines: list[Line] = []  # in Tiled's squares
        self.tiles = self._tilesets.tiles
        self._tileset = SubElement(self.root, "tileset", firstgid="1")
        self._defined: set[int] = set()
        self._add_layers(source, FlatLayer(where), 0)
        self._gids.warn_of_missing(where)

    def _pair(self, node: Element, across: str, down: str) -> tuple[int, int]:
        where = self.where.inside("the map")
        return where.whole(node, across, None, least=1), where.whole(node, down, None, least=1)

    def _add_layers(self, parent: Element, group: FlatLayer, depth: int) -> None:
        self.where.check_depth(depth, "groups")
        for node in parent:
            if node.tag not in _LAYERS:
                continue
            kind = "group" if node.tag == "group" else "layer"
            where = self.where.inside(f"{kind} {quoted(node.get('name', ''))}")
            where.count("layers", 1)
            with where.report.catching():
                properties = self._project.resolved(node, "layer", where)
                meanings.warn_if_misplaced(properties, where)
                marks = properties.get("marks") in (True, "true")
                layer = _layer_in_group(group, node, where, marks)
                if node.tag == "group":
                    self._add_layers(node, layer, depth + 1)
                elif node.tag == "layer":
                    self._add_tiles(node, layer)
                elif node.tag == "objectgroup":
                    self._add_objects(node, layer)
                else:
                    self._add_image(node, layer)

    def _new_layer(self, layer: FlatLayer, tag: str) -> Element:
        self.layers.append(layer)
        return SubElement(self.root, tag, id=str(len(self.layers) - 1))

    def _add_tiles(self, node: Element, layer: FlatLayer) -> None:
        where = layer.where
        block = read_cells(node, self.size, where)
        if block is None:
            return
        corner = block.left + where.signed(node, "x"), block.top + where.signed(node, "y")
        cells = self._renumbered(Block(*corner, block.cells), where)
        flat = self._new_layer(replace(layer, corner=corner), "layer")
        flat.attrib.update(width=str(block.cells.shape[1]), height=str(block.cells.shape[0]))
        SubElement(flat, "data", encoding="base64").text = base64.b64encode(cells).decode("ascii")

    def _renumbered(self, block: Block, where: MapLocation) -> bytes:
        """The block's cells, with the gids of the flat map's one tileset."""
        gids, firsts, spread = np.unique(block.cells, return_index=True, return_inverse=True)
        where.count("different tiles", len(gids))
        numbers = np.zeros(len(gids), "<u4")
        for index in np.argsort(firsts):
            gid = int(gids[index])
            y, x = divmod(int(firsts[index]), block.cells.shape[1])
            here = where.inside(f"square ({block.left + x}, {block.top + y})")
            if tile := self._gids.tile(gid, here):
                numbers[index] = tile.number | gid & FLIPS
                self._define_tile(tile, here)
        return numbers[spread].tobytes()

    def _define_tile(self, tile: Tile, here: MapLocation) -> None:
        if tile.number in self._defined:
            return
        self._defined.add(tile.number)
        if tile.class_name.strip().lower() in meanings.ROLES:
            here.warn(f"{tile.name} takes part only if placed on an object layer")
        properties = self._project.defaults(tile.class_name, "tile") | tile.properties
        here.count("properties", len(properties))
        node = SubElement(SubElement(self._tileset, "tile", id=str(tile.number - 1)), "properties")
        for name, value in meanings.ground_properties(properties, tile.name, here).items():
            SubElement(node, "property", name=name, value=value)

    def _add_image(self, node: Element, layer: FlatLayer) -> None:
        where, style = layer.where, layer.style
        if not layer.shows:
            # A picture that was only traced over need not travel with the map.
            try:
                picture_of(node, where)
            except BadInput as error:
                where.warn(f"it is not shown, but {error.problems[0].message}")
            return
        if (picture := self._tilesets.picture(node, where)) is None:
            return
        if "offsetx" not in node.attrib:  # older versions of Tiled kept it in x and y
            x, y = style.offset
            offset = x + where.number(node, "x"), y + where.number(node, "y")
            style = replace(style, offset=offset)
        image = ImageLayer(style, picture, (flag(node, "repeatx"), flag(node, "repeaty")))
        self.layers.append(FlatLayer(where, style, image=image))

    def _add_objects(self, node: Element, layer: FlatLayer) -> None:
        children = node.findall("object")
        layer.where.count("objects", len(children))
        flat = self._new_layer(layer, "objectgroup")
        flat.set("draworder", node.get("draworder", "topdown"))
        for child in children:
            with layer.where.report.catching():
                self._add_object(child, layer, flat)

    def _add_object(self, node: Element, layer: FlatLayer, group: Element) -> None:
        where = layer.where.inside(_object_label(node, node.get("name", "")))
        obj = self._objects.read(node, self._gids, where)
        where = layer.where.inside(_object_label(node, obj.name))
        obj = self._objects.inherited(obj, where)
        if obj.tile is None and self._add_line(node, obj, layer, where):
            return
        role = meanings.role_of(obj.class_name, obj.properties, where)
        if role == "unit":
            where.count("units", 1)
        elif not role and obj.tile is None:
            return
        left, top, right, bottom = obj.box()
        flat = SubElement(
            group,
            "object",
            id=str(len(self.objects)),
            name=obj.name.strip(),
            type=role,
            gid=str(obj.tile.number | obj.flips if obj.tile else 0),
            x=repr(where.number(node, "x")),
            y=repr(where.number(node, "y")),
            rotation=repr(obj.rotation),
            visible=str(obj.visible),
        )
        corners = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
        SubElement(flat, "polygon", points=corners)
        self.objects.append((where, obj))

    def _add_line(
        self, node: Element, obj: MapObject, layer: FlatLayer, where: MapLocation
    ) -> bool:
        """Keeps a wall, window or door. Returns whether the object was meant for one."""
        name, drawn = obj.class_name.strip(), len(obj.points) > 1
        kind = meanings.barrier_named(name) if name else layer.barrier
        if not kind:
            if drawn and (near := [w for w in ("wall", "window", "door") if resembles(name, w)]):
                where.warn(f"its class {quoted(name)} is ignored: did you mean '{near[0]}'?")
            return False
        if not drawn:
            where.warn("it is ignored, since it is no line: draw it with the Insert Polygon tool")
            return True
        if layer.hidden:
            layer.where.warn("it is hidden, but its walls and doors count")
        elif not obj.visible:
            where.warn("it is hidden, but counts")
        where.count("points in its walls", len(obj.points))
        (across, down), (left, top) = self.square, layer.style.offset
        left, top = left + where.number(node, "x"), top + where.number(node, "y")
        cos, sin = math.cos(math.radians(obj.rotation)), math.sin(math.radians(obj.rotation))
        points = tuple(
            ((left + x * cos - y * sin) / across, (top + x * sin + y * cos) / down)
            for x, y in obj.points
        )
        kind = meanings.door_state(obj.properties, where) if kind == "shut" else kind
        self.lines.append(Line(kind, points))
        return True


def _object_label(node: Element, name: str) -> str:
    number = node.get("id", "")
    words = ("object", number[:12] if number.isdecimal() else "", quoted(name) if name else "")
    return " ".join(word for word in words if word)


def _layer_in_group(group: FlatLayer, node: Element, where: MapLocation, marks: bool) -> FlatLayer:
    """The layer `node`, with the offset, opacity, tint and visibility of its group."""
    outer, (x, y) = group.style, group.style.offset
    tint = where.colour(node, "tintcolor") or WHITE
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(outer.tint, tint, strict=True))
    style = LayerStyle(
        offset=(x + where.number(node, "offsetx"), y + where.number(node, "offsety")),
        opacity=outer.opacity * where.opacity(node),
        tint=(red, green, blue, alpha),
        mode=node.get("mode", outer.mode),
    )
    hidden = group.hidden or not flag(node, "visible", True)
    barrier = meanings.barrier_named(node.get("class", "")) or group.barrier
    return FlatLayer(where, style, hidden, group.marks or marks, barrier=barrier)
