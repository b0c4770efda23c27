"""Rewrites a map as one plain TMX tree, which pytmx reads rightly.

The plain map has no groups, chunks, templates or outside files. Its one tileset holds the tiles
in use, with only the properties that the rules read, and each object is the polygon of its box.
What pytmx has no room for is kept beside the tree, under the id of its layer, object or tile.
"""

import base64
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec import Struct

from game.files.pictures import picture_of
from game.files.problems import BadInput
from game.files.tiled import meanings
from game.files.tiled.cells import Patch, check_extent, read_cells
from game.files.tiled.documents import read_tree
from game.files.tiled.location import Notes, Place, flag, quoted
from game.files.tiled.model import WHITE, ImageLayer, Style
from game.files.tiled.objects import Objects, Thing
from game.files.tiled.properties import Project, Properties
from game.files.tiled.tilesets import FLIPS, Numbering, Shelf, Tile

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")


class PlainLayer(Struct, frozen=True):
    place: Place
    style: Style = Style()
    hidden: bool = False
    marks: bool = False  # has the property `marks`: shown in Tiled, but not in the game
    image: ImageLayer | None = None
    corner: tuple[int, int] = (0, 0)  # the square of a tile layer's first cell

    @property
    def shows(self) -> bool:
        return not self.hidden and not self.marks and self.style.opacity > 0


class PlainObject(Struct, frozen=True):
    place: Place
    thing: Thing
    properties: Properties


class PlainMap:
    def __init__(self, path: Path, notes: Notes) -> None:
        self._notes = notes
        self.place = place = Place(path)
        source = read_tree(path, "map", notes)
        if (orientation := source.get("orientation", "orthogonal")) != "orthogonal":
            raise place.bad(
                f"the map's orientation is {quoted(orientation)}, and the game is played on "
                "squares: in Tiled, set Orientation to Orthogonal in the map's properties"
            )
        self.infinite = flag(source, "infinite")
        self.size = (0, 0) if self.infinite else self._pair(source, "width", "height")
        check_extent(*self.size, place, "in Tiled, use Map > Resize Map")
        self.square = self._pair(source, "tilewidth", "tileheight")
        self.render_order = source.get("renderorder", "right-down")
        self.background = place.colour(source, "backgroundcolor")

        self._project = project = Project(path, notes)
        self.properties = project.defaults(source.get("class", "")) | project.own(source, place)
        self._shelf = Shelf(self.square, project, notes)
        self._numbering = Numbering(source, place, self._shelf)
        self._objects = Objects(self._shelf)

        self.root = Element("map")
        self.layers: list[PlainLayer] = []
        self.objects: list[PlainObject] = []
        self.tiles = self._shelf.tiles
        self._tileset = SubElement(self.root, "tileset", firstgid="1")
        self._laid: set[int] = set()
        self._add_layers(source, PlainLayer(place), 0)
        self._numbering.warn_of_missing(place)

    def _pair(self, node: Element, across: str, down: str) -> tuple[int, int]:
        place = self.place.at("the map")
        return place.whole(node, across, None, least=1), place.whole(node, down, None, least=1)

    def _add_layers(self, parent: Element, group: PlainLayer, depth: int) -> None:
        self.place.check_depth(depth, "groups")
        for node in parent:
            if node.tag not in _LAYERS:
                continue
            kind = "group" if node.tag == "group" else "layer"
            place = self.place.at(f"{kind} {quoted(node.get('name', ''))}")
            self._notes.spend("layers", 1, place)
            with self._notes.carrying_on():
                properties = self._project.own(node, place)
                meanings.warn_if_misplaced(properties, place, self._notes)
                layer = _within(group, node, place, properties.get("marks") in (True, "true"))
                if node.tag == "group":
                    self._add_layers(node, layer, depth + 1)
                elif node.tag == "layer":
                    self._add_tiles(node, layer)
                elif node.tag == "objectgroup":
                    self._add_objects(node, layer)
                else:
                    self._add_image(node, layer)

    def _keep(self, layer: PlainLayer, tag: str) -> Element:
        self.layers.append(layer)
        return SubElement(self.root, tag, id=str(len(self.layers) - 1))

    def _add_tiles(self, node: Element, layer: PlainLayer) -> None:
        place = layer.place
        patch = read_cells(node, self.size, place, self._notes)
        if patch is None:
            return
        corner = patch.left + place.signed(node, "x"), patch.top + place.signed(node, "y")
        cells = self._renumbered(Patch(*corner, patch.cells), place)
        plain = self._keep(
            PlainLayer(place, layer.style, layer.hidden, layer.marks, corner=corner), "layer"
        )
        plain.attrib.update(width=str(patch.cells.shape[1]), height=str(patch.cells.shape[0]))
        SubElement(plain, "data", encoding="base64").text = base64.b64encode(cells).decode("ascii")

    def _renumbered(self, patch: Patch, place: Place) -> bytes:
        gids, firsts, spread = np.unique(patch.cells, return_index=True, return_inverse=True)
        self._notes.spend("different tiles", len(gids), place)
        numbers = np.zeros(len(gids), "<u4")
        for index in np.argsort(firsts):
            gid = int(gids[index])
            y, x = divmod(int(firsts[index]), patch.cells.shape[1])
            spot = place.at(f"square ({patch.left + x}, {patch.top + y})")
            if tile := self._numbering.tile(gid, spot):
                numbers[index] = tile.number | gid & FLIPS
                self._lay(tile, spot)
        return numbers[spread].tobytes()

    def _lay(self, tile: Tile, spot: Place) -> None:
        if tile.number in self._laid:
            return
        self._laid.add(tile.number)
        if tile.class_name.strip().lower() in meanings.ROLES:
            self._notes.warn(spot, f"{tile.name} takes part only if placed on an object layer")
        properties = self._project.defaults(tile.class_name) | tile.properties
        self._notes.spend("properties", len(properties), spot)
        node = SubElement(SubElement(self._tileset, "tile", id=str(tile.number - 1)), "properties")
        for name, value in meanings.tile_facts(properties, tile.name, spot, self._notes).items():
            SubElement(node, "property", name=name, value=value)

    def _add_image(self, node: Element, layer: PlainLayer) -> None:
        place, style = layer.place, layer.style
        if not layer.shows:
            # A picture that was only traced over need not travel with the map.
            try:
                picture_of(node.find("image"), place)
            except BadInput as error:
                self._notes.warn(place, f"it is not shown, but {error.problems[0].message}")
            return
        if (picture := self._shelf.picture(node, place)) is None:
            return
        if "offsetx" not in node.attrib:  # older versions of Tiled kept it in x and y
            x, y = style.offset
            offset = x + place.number(node, "x"), y + place.number(node, "y")
            style = Style(offset, style.opacity, style.tint, style.mode)
        image = ImageLayer(style, picture, (flag(node, "repeatx"), flag(node, "repeaty")))
        self.layers.append(PlainLayer(place, style, image=image))

    def _add_objects(self, node: Element, layer: PlainLayer) -> None:
        children = node.findall("object")
        self._notes.spend("objects", len(children), layer.place)
        plain = self._keep(layer, "objectgroup")
        plain.set("draworder", node.get("draworder", "topdown"))
        for child in children:
            with self._notes.carrying_on():
                self._add_object(child, layer, plain)

    def _add_object(self, node: Element, layer: PlainLayer, group: Element) -> None:
        place = layer.place.at(_called(node, node.get("name", "")))
        thing = self._objects.read(node, self._numbering, place)
        place = layer.place.at(_called(node, thing.name))
        class_name, properties = self._objects.class_and_properties(thing, place)
        role = meanings.role_of(class_name, properties, place, self._notes)
        if role == "unit":
            self._notes.spend("units", 1, place)
        elif not role and thing.tile is None:
            return
        left, top, right, bottom = thing.box()
        plain = SubElement(
            group,
            "object",
            id=str(len(self.objects)),
            name=thing.name.strip(),
            type=role,
            gid=str(thing.tile.number | thing.flips if thing.tile else 0),
            x=repr(place.number(node, "x")),
            y=repr(place.number(node, "y")),
            rotation=repr(thing.rotation),
            visible=str(thing.visible),
        )
        corners = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
        SubElement(plain, "polygon", points=corners)
        self.objects.append(PlainObject(place, thing, properties))


def _called(node: Element, name: str) -> str:
    number = node.get("id", "")
    words = ("object", number[:12] if number.isdecimal() else "", quoted(name) if name else "")
    return " ".join(word for word in words if word)


def _within(group: PlainLayer, node: Element, place: Place, marks: bool) -> PlainLayer:
    """The layer `node`, with the offset, opacity, tint and visibility of its group."""
    outer = group.style
    tint = place.colour(node, "tintcolor") or WHITE
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(outer.tint, tint, strict=True))
    style = Style(
        offset=(
            outer.offset[0] + place.number(node, "offsetx"),
            outer.offset[1] + place.number(node, "offsety"),
        ),
        opacity=outer.opacity * place.opacity(node),
        tint=(red, green, blue, alpha),
        mode=node.get("mode", outer.mode),
    )
    hidden = group.hidden or not flag(node, "visible", True)
    return PlainLayer(place, style, hidden, group.marks or marks)
