"""Writes painted ground as a Tiled map, with the game's tileset inside it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.core.edges import DOOR_STATES, Barrier, Edge
from game.core.scenario import Battlefield
from game.files.paths import ASSETS
from game.files.tiled.lines import runs_of

_TILESET = ASSETS / "tileset" / "shieldbreak.tsx"

Layers = dict[str, list[list[int]]]


def layers_of(field: Battlefield) -> Layers | None:
    """The ground as tile layers, or None if the game's tiles cannot show some square."""
    board, gids, terrains = field.board, _gids(), paint_terrains()
    layers: Layers = defaultdict(lambda: [[0] * board.width for _ in range(board.height)])
    for y, row in enumerate(field.scenery or ()):
        for x, words in enumerate(row):
            feet = field.elevation[y][x]
            shown = words and {*words, f"{feet:g}"} <= gids.keys()
            if not shown or terrains[words[-1]] != field.terrain[y][x]:
                return None
            for depth, word in enumerate(words):
                layers[f"Things {depth}" if depth else "Ground"][y][x] = gids[word]
            if feet:
                layers["Heights"][y][x] = gids[f"{feet:g}"]
    return dict(sorted(layers.items(), key=lambda layer: layer[0] == "Heights"))


def map_files(field: Battlefield, stem: str) -> dict[str, bytes]:
    """The tiles' picture and the map, by their names. None if `layers_of` gives none."""
    if not (layers := layers_of(field)):
        return {}
    tileset = ElementTree.parse(_TILESET).getroot()
    del tileset.attrib["version"]
    tileset.set("firstgid", "1")
    tileset.findall("image")[0].set("source", f"{stem}.png")
    size = {"width": str(field.board.width), "height": str(field.board.height)}
    square = {key: tileset.attrib[key] for key in ("tilewidth", "tileheight")}
    root = Element("map", size | square, version="1.10", orientation="orthogonal", infinite="0")
    root.attrib.update(renderorder="right-down", nextlayerid=str(len(layers) + 1))
    root.append(tileset)
    for number, (name, rows) in enumerate(layers.items(), 1):
        layer = SubElement(root, "layer", size, id=str(number), name=name)
        lines = ",\n".join(",".join(map(str, row)) for row in rows)
        SubElement(layer, "data", encoding="csv").text = f"\n{lines}\n"
    if field.edges:
        add_walls(root, dict(field.edges))
    ElementTree.indent(root, " ")
    return {
        f"{stem}.png": _TILESET.with_suffix(".png").read_bytes(),
        f"{stem}.tmx": ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n",
    }


def add_walls(root: Element, edges: Mapping[Edge, Barrier]) -> None:
    """Adds a layer to a map: a line for each door, and for each run of wall or window."""
    square, number = int(root.attrib["tilewidth"]), int(root.attrib["nextlayerid"])
    layer = SubElement(root, "objectgroup", {"class": "wall"}, id=str(number), name="Walls")
    first = int(root.get("nextobjectid", "1"))
    for index, ((x, y, facing), length, kind) in enumerate(runs_of(edges), first):
        name = "door" if kind in DOOR_STATES else kind
        line = SubElement(layer, "object", id=str(index), type=name)
        line.attrib.update(x=str(x * square), y=str(y * square))
        if kind in ("open", "stuck"):
            SubElement(SubElement(line, "properties"), "property", name="state", value=kind)
        end = f"{length * square},0" if facing == "north" else f"0,{length * square}"
        SubElement(line, "polyline", points=f"0,0 {end}")
    root.attrib.update(nextlayerid=str(number + 1), nextobjectid=str(first + len(layer)))


@cache
def paint_terrains() -> dict[str, str]:
    """The terrain of each `paint` word that has a tile."""
    return {facts["paint"]: facts["terrain"] for facts in _tiles().values() if "paint" in facts}


@cache
def _gids() -> dict[str, int]:
    """Each tile's number, by its paint or its height."""
    return {facts.get("paint") or facts["elevation"]: gid for gid, facts in _tiles().items()}


def _tiles() -> dict[int, dict[str, str]]:
    return {
        int(tile.attrib["id"]) + 1: {
            p.attrib["name"]: p.attrib["value"] for p in tile.iter("property")
        }
        for tile in ElementTree.parse(_TILESET).getroot().findall("tile")
    }
