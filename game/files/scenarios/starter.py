"""Writes a folder to start a battle from: a map, its tileset, a scenario and a Tiled project."""

import io
import json
import os
import re
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from string import Template
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from game.core.board import FEET, Board, WalledBoard
from game.core.edges import DOOR_STATES
from game.files.content.tables import shipped_content
from game.files.decoding import decode_picture
from game.files.parsing import limits
from game.files.parsing.locating import is_vtt
from game.files.paths import ASSETS, asset
from game.files.pictures import Picture, read_picture, why_too_large
from game.files.problems import bad
from game.files.scenarios.regions import main_region
from game.files.tiled.model import ImageLayer
from game.files.tiled.writer import add_walls
from game.files.vtt import read_vtt
from game.files.writing import write_new

_TILESET = ASSETS / "tileset" / "shieldbreak.tsx"
_SHEET = _TILESET.with_suffix(".png")
_SQUARES = range(8, 513)  # pixels
_SIDES = ("blue", "red", "green", "gold")


def write_starter(
    folder: Path, image: Path | None = None, square: float | None = None
) -> list[Path]:
    """Returns the files written, the scenario first. Writes all of them, or raises BadInput."""
    name = Path(os.path.normpath(folder.absolute())).name
    stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "battle"
    title = " ".join(re.sub(r"[^\w']|_", " ", name).split()) or "battle"
    scenario = Template((ASSETS / "starter" / "scenario.txt").read_text(encoding="utf-8"))
    files = {
        f"{stem}.toml": scenario.substitute(
            stem=stem, title=f'"{title[0].upper()}{title[1:]}"'
        ).encode(),
        f"{stem}.tiled-project": json.dumps(_project(), indent=4).encode() + b"\n",
    }
    plan = asset("starter/map.toml", dict[str, Any])
    tileset = ElementTree.parse(_TILESET).getroot()
    board = None
    if image is not None and is_vtt(image):
        tiled, more, board = _on_vtt(folder, image, square, tileset)
        files |= more
    elif image is not None:
        tiled, more = _on_picture(folder, image, read_picture(image), square, tileset)
        files |= more
    elif square is not None:
        raise bad("", "--square", "it gives the size of a picture's squares: add --image FILE")
    else:
        tiled = _sketched(plan, tileset)
        files[_SHEET.name] = _SHEET.read_bytes()
    tiled.add_units(plan["sides"], board)
    add_walls(tiled.root, board.edges if board else {})
    files |= {f"{stem}.tmx": _xml(tiled.root), _TILESET.name: _xml(tileset)}
    return write_new({folder / name: data for name, data in files.items()})


def _xml(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


class _Map:
    def __init__(self, width: int, height: int, square: int) -> None:
        self._width, self._height, self._square = width, height, square
        size = {"width": width, "height": height, "tilewidth": square, "tileheight": square}
        self.root = Element("map", version="1.10", orientation="orthogonal", infinite="0")
        self.root.attrib |= {"renderorder": "right-down", "nextlayerid": "1"}
        self.root.attrib |= {key: str(value) for key, value in size.items()}
        _child(self.root, "tileset", firstgid=1, source=_TILESET.name)

    def add_layer(self, tag: str, name: str, **attributes: object) -> Element:
        number = int(self.root.attrib["nextlayerid"])
        self.root.set("nextlayerid", str(number + 1))
        return _child(self.root, tag, id=number, name=name, **attributes)

    def add_tiles(self, name: str, gids: dict[tuple[int, int], int]) -> Element:
        layer = self.add_layer("layer", name, width=self._width, height=self._height)
        rows = (
            ",".join(str(gids.get((x, y), 0)) for x in range(self._width))
            for y in range(self._height)
        )
        _child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        return layer

    def add_units(self, sides: dict[str, list[list[str]]], board: Board | None) -> None:
        """Two ranks that face each other across the middle of the map, inside any walls."""
        layer, size = self.add_layer("objectgroup", "Units", color="#ffd24a"), self._square
        left, free = max(self._width // 8, self._width // 2 - 6), main_region(board) if board else 0
        for (side, figures), x in zip(sides.items(), (left, self._width - 1 - left), strict=True):
            figures = figures[: self._height]
            for y, (name, creature) in enumerate(figures, (self._height - len(figures) + 1) // 2):
                at = board.nearest((x, y), free) if board else (x, y)
                if not at:
                    break
                free &= ~board.grid.bit(at) if board else 0
                box = {"x": at[0] * size, "y": at[1] * size, "width": size, "height": size}
                unit = _child(layer, "object", id=len(layer) + 1, name=name, type="unit", **box)
                properties = _child(unit, "properties")
                for key, value in (("creature", creature), ("side", side)):
                    _child(properties, "property", name=key, propertytype=key, value=value)
                _child(unit, "ellipse")
        self.root.set("nextobjectid", str(len(layer) + 1))


def _sketched(plan: dict[str, Any], tileset: Element) -> _Map:
    """The starter map, drawn from the letters of its plan."""
    gids = {
        (fact.get("name"), fact.get("value")): int(tile.attrib["id"]) + 1
        for tile in reversed(tileset.findall("tile"))
        for fact in tile.iter("property")
    }

    def gid(mark: str) -> int:
        if mark.isdigit():
            return gids["elevation", str(int(mark) * FEET)]
        return gids["paint", plan["letters"][mark]]

    ground = plan["layers"]["Ground"]
    tiled = _Map(len(ground[0]), len(ground), int(tileset.attrib["tilewidth"]))
    for name, rows in plan["layers"].items():
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        tiled.add_tiles(name, {at: gid(mark) for at, mark in marks.items() if mark != " "})
    return tiled


def _on_vtt(
    folder: Path, image: Path, square: float | None, tileset: Element
) -> tuple[_Map, dict[str, bytes], Board]:
    """A map over a Universal VTT map's picture, its files, and the board with its walls."""
    if square is not None:
        raise bad(image, "--square", "a Universal VTT map knows its own squares: leave it out")
    vtt = read_vtt(image)
    pictures = [layer.picture for layer in vtt.artwork.layers if isinstance(layer, ImageLayer)]
    if not pictures or vtt.artwork.tile_size[0] < _SQUARES[0]:
        raise bad(image, "", "it has no picture to speak of: export it again with one")
    squares = vtt.width, vtt.height
    tiled, files = _on_picture(
        folder, image, pictures[0], vtt.artwork.tile_size[0], tileset, squares
    )
    return tiled, files, WalledBoard(vtt.terrain, vtt.elevation, vtt.edges)


def _on_picture(
    folder: Path,
    image: Path,
    picture: Picture,
    square: float | None,
    tileset: Element,
    squares: tuple[int, int] | None = None,
) -> tuple[_Map, dict[str, bytes]]:
    """A map over the picture from that file, and the files that it needs beside it."""
    upright = decode_picture(picture, upright=True) if picture.rotated else None
    size = upright.size if upright else picture.size
    if square is None or not (squares or _SQUARES[0] <= square <= _SQUARES[-1]):
        raise bad(
            image,
            "--square",
            f"give the width of one 5' square in the picture, from {_SQUARES[0]} to "
            f"{_SQUARES[-1]} pixels: its {size[0]} pixels divided by the squares across it",
        )
    width, height = squares or (int(side / square + 0.5) for side in size)
    if (min(width, height) < 2 and not squares) or max(width, height) > limits.MAP_SIDE:
        raise bad(
            image,
            "--square",
            f"at {square:g} pixels a square the picture is {width}×{height} squares, and a map "
            f"needs from 2 to {limits.MAP_SIDE} a side: check the size of a square",
        )
    # Tiled's squares are whole pixels, and it ignores EXIF, so the picture is made to suit.
    whole = min(round(square), _SQUARES[-1])
    size = round(size[0] * whole / square), round(size[1] * whole / square)
    files = {_SHEET.name: _resize_tileset(tileset, whole)}
    sheet = tileset.findall("image")[0].attrib
    room = limits.IMAGE_PIXELS - int(sheet["width"]) * int(sheet["height"])
    if size[0] * size[1] > room:
        raise bad(image, "", f"beside the tileset it may have {room:,} pixels: scale it down")
    if reason := why_too_large(*size):
        raise bad(image, "", reason)
    source = image.name
    if upright or size != picture.size:
        source = "background.jpg" if picture.kind == "jpg" else "background.png"
        source = f"fitted-{source}" if source == image.name.lower() else source
        files[source] = _encoded((upright or decode_picture(picture)).resize(size), picture.kind)
    elif squares or image.parent.resolve() != folder.resolve() or not source.isprintable():
        source = f"background.{picture.kind}"
        files[source] = picture.data()

    tiled = _Map(width, height, whole)
    layer = tiled.add_layer("imagelayer", "Picture", locked=1)
    _child(layer, "image", source=source, width=size[0], height=size[1])
    for name in ("Terrain", "Heights"):
        layer = tiled.add_tiles(name, {})
        layer.set("opacity", "0.6")
        _child(_child(layer, "properties"), "property", name="marks", type="bool", value="true")
    return tiled, files


def _resize_tileset(tileset: Element, square: int) -> bytes:
    """Tiled cannot stretch an image layer, so the tiles are brought to the picture's scale."""
    old, shipped = Image.open(_SHEET).convert("RGBA"), int(tileset.attrib["tilewidth"])
    columns, rows = old.width // shipped, old.height // shipped
    new = Image.new("RGBA", (columns * square, rows * square))
    for x, y in product(range(columns), range(rows)):  # singly, so that none bleeds into the next
        tile = old.crop((x * shipped, y * shipped, (x + 1) * shipped, (y + 1) * shipped))
        new.paste(tile.resize((square, square)), (x * square, y * square))
    tileset.attrib.update(tilewidth=str(square), tileheight=str(square))
    tileset.findall("image")[0].attrib.update(width=str(new.width), height=str(new.height))
    return _encoded(new, "png")


def _encoded(image: Image.Image, kind: str) -> bytes:
    """As a JPEG if `kind` is one, and otherwise as a PNG."""
    saved = io.BytesIO()
    if kind == "jpg":
        image.convert("RGB").save(saved, "JPEG", quality=95)
    else:
        image.save(saved, "PNG", compress_level=3)
    return saved.getvalue()


def _project() -> dict[str, object]:
    """The Tiled project: an enum for each of the game's tables, and the classes that use them."""
    content = shipped_content()
    choices: dict[str, Iterable[str]] = {
        "side": _SIDES,
        "creature": sorted(content.creatures),
        "class": content.classes,
        "species": content.species,
        "armour": [key for key in content.armour if key != "barding"],
        "weapon": sorted(content.weapons),
        "mount": [key for key, kind in content.creatures.items() if "horse" in kind.traits],
        "morale": content.morale,
        "shield": ("yes", "no"),
        "barding": ("yes", "no"),
        "state": DOOR_STATES,
        "gear": sorted([*content.items, *content.weapons]),
    }
    types: list[dict[str, Any]] = [
        {"type": "enum", "name": name, "storageType": "string", "values": ["", *words]}
        for name, words in choices.items()
    ]
    types += asset("starter/project.toml", list[dict[str, Any]], "classes")
    numbered = [{"id": number, **custom} for number, custom in enumerate(types, 1)]
    return {"folders": ["."], "propertyTypes": numbered}
