"""Objects, with what they inherit from templates, tiles and classes, and the box each fills."""

from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.tiled.documents import locate, read_tree
from game.files.tiled.location import Place, class_of, flag, quoted
from game.files.tiled.model import Pair
from game.files.tiled.properties import Properties
from game.files.tiled.tilesets import FLIPS, Numbering, Shelf, Tile

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Thing(Struct, frozen=True):
    """An object in full. The defaults are those of an object that says nothing."""

    name: str = ""
    class_name: str = ""
    size: Pair = (0.0, 0.0)
    rotation: float = 0.0
    opacity: float = 1.0
    visible: bool = True
    tile: Tile | None = None
    flips: int = 0
    outline: Box | None = None  # of a point, polygon or polyline
    properties: Properties = {}

    def box(self) -> Box:
        """Where it lies before it is turned, measured from its x and y."""
        if self.tile is None:
            return self.outline or (0, 0, *self.size)
        look, anchor = self.tile.look, self.tile.anchor
        natural = look.cut.rect[2:]
        width, height = self.size[0] or natural[0], self.size[1] or natural[1]
        left = width * (look.offset[0] / natural[0] - anchor[0])
        top = height * (look.offset[1] / natural[1] - anchor[1])
        return left, top, left + width, top + height


class Objects:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._templates: dict[Path, Thing] = {}
        self._paths: dict[tuple[Path, str], Path] = {}

    def read(self, node: Element, numbering: Numbering, place: Place) -> Thing:
        return self._read(node, numbering, place, ())

    def class_and_properties(self, thing: Thing, place: Place) -> tuple[str, Properties]:
        """The object's own word beats its template's, its tile's and lastly its class's."""
        name = thing.class_name or (thing.tile.class_name if thing.tile else "")
        of_tile = thing.tile.properties if thing.tile else {}
        properties = self._shelf.project.defaults(name) | of_tile | thing.properties
        self._shelf.notes.spend("properties", len(properties) - len(thing.properties), place)
        return name, properties

    def _read(
        self, node: Element, numbering: Numbering, place: Place, within: tuple[Path, ...]
    ) -> Thing:
        source = node.get("template")
        base = self._template(source, place, within) if source else Thing()
        self._shelf.notes.spend("properties", len(base.properties), place)
        gid = place.signed(node, "gid")
        return Thing(
            name=node.get("name") or base.name,
            class_name=class_of(node) or base.class_name,
            size=(
                place.number(node, "width") or base.size[0],
                place.number(node, "height") or base.size[1],
            ),
            rotation=place.number(node, "rotation", base.rotation),
            opacity=place.opacity(node) if "opacity" in node.attrib else base.opacity,
            visible=flag(node, "visible", base.visible),
            tile=numbering.tile(gid, place) if gid else base.tile,
            flips=gid & FLIPS if gid else base.flips,
            outline=_outline(node, place) or base.outline,
            properties=base.properties | self._shelf.project.own(node, place),
        )

    def _template(self, source: str, used_at: Place, within: tuple[Path, ...]) -> Thing:
        if (path := self._paths.get((used_at.file, source))) is None:
            path = self._paths[used_at.file, source] = locate(source, used_at, "template")
        if path in within:
            raise used_at.bad(f"the template {quoted(source)} is built on itself: detach it")
        used_at.check_depth(len(within), "templates")
        if path not in self._templates:
            self._templates[path] = Thing()  # so that a broken one is read, and blamed, once
            root, place = read_tree(path, "template", self._shelf.notes), Place(path)
            if (node := root.find("object")) is None:
                raise place.bad("the template holds no object: save it again in Tiled")
            numbering = Numbering(root, place, self._shelf)
            self._templates[path] = self._read(node, numbering, place, (*within, path))
        return self._templates[path]


def _outline(node: Element, place: Place) -> Box | None:
    for shape in node:
        if shape.tag == "point":
            return 0, 0, 0, 0
        if shape.tag in ("polygon", "polyline") and (pairs := shape.get("points", "").split()):
            try:
                points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in pairs)]
            except ValueError:
                points = []
            if not points or not all(abs(x) + abs(y) < 2**32 for x, y in points):
                raise place.bad(f"its {shape.tag}'s points are not x,y pairs: draw it again")
            xs, ys = zip(*points, strict=True)
            return min(xs), min(ys), max(xs), max(ys)
    return None
