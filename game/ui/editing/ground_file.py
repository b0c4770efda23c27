"""Painted ground as a Tiled map, since a scenario's text grid cannot hold its scenery."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from game.core.scenario import Battlefield
from game.files.paths import ASSETS
from game.files.writing import write_atomically
from game.ui.ground.plan import look

SUFFIXES = (".tmx", ".png")  # of the files that go beside the scenario's
_TILESET = ASSETS / "tileset" / "shieldbreak.tsx"

Layers = dict[str, list[list[int]]]


def needs_map(field: Battlefield) -> bool:
    return not field.map and any(any(row) for row in field.scenery or ())


def layers_of(field: Battlefield) -> Layers | None:
    """The ground as tile layers, or None if the game's tiles cannot show some square."""
    board, (gids, terrains) = field.board, _tiles()
    layers: Layers = defaultdict(lambda: [[0] * board.width for _ in range(board.height)])
    for y, row in enumerate(field.scenery or ()):
        for x, words in enumerate(row):
            terrain, feet = field.terrain[y][x], field.elevation[y][x]
            stack = [gids.get(word, 0) for word in words or look(terrain, (), field.light)]
            if not all(stack) or terrains[stack[-1]] != terrain or f"{feet:g}" not in gids:
                return None
            for depth, gid in enumerate(stack):
                layers[f"Things {depth}" if depth else "Ground"][y][x] = gid
            if feet:
                layers["Heights"][y][x] = gids[f"{feet:g}"]
    return dict(sorted(layers.items(), key=lambda layer: layer[0] == "Heights"))


def with_map(field: Battlefield, scenario: Path) -> Battlefield:
    """Writes the map and its tiles beside a scenario's file, if it needs them. Raises BadInput."""
    if not (needs_map(field) and (layers := layers_of(field))):
        return field
    path, sheet = map(scenario.with_suffix, SUFFIXES)
    tileset = ElementTree.parse(_TILESET).getroot()
    del tileset.attrib["version"]
    tileset.set("firstgid", "1")
    tileset.findall("image")[0].set("source", sheet.name)
    size = {"width": str(field.board.width), "height": str(field.board.height)}
    square = {key: tileset.attrib[key] for key in ("tilewidth", "tileheight")}
    root = Element("map", size | square, version="1.10", orientation="orthogonal", infinite="0")
    root.attrib.update(renderorder="right-down", nextlayerid=str(len(layers) + 1))
    root.append(tileset)
    for number, (name, rows) in enumerate(layers.items(), 1):
        layer = SubElement(root, "layer", size, id=str(number), name=name)
        lines = ",\n".join(",".join(map(str, row)) for row in rows)
        SubElement(layer, "data", encoding="csv").text = f"\n{lines}\n"
    ElementTree.indent(root, " ")
    write_atomically(sheet, _TILESET.with_suffix(".png").read_bytes())
    write_atomically(path, ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")
    return replace(field, map=str(path))


@cache
def _tiles() -> tuple[dict[str, int], dict[int, str]]:
    """Each tile's number by its paint or its height, and its terrain by its number."""
    gids, terrains = {}, {}
    for tile in ElementTree.parse(_TILESET).getroot().findall("tile"):
        facts = {fact.attrib["name"]: fact.attrib["value"] for fact in tile.iter("property")}
        gids[facts.get("paint") or facts["elevation"]] = gid = int(tile.attrib["id"]) + 1
        terrains[gid] = facts.get("terrain", "")
    return gids, terrains
