"""Turns Tiled's JSON formats into the XML they stand for, so that one reader serves both."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.files.tiled.location import Place, quoted

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_VALUE_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def convert(data: Json, kind: str, place: Place) -> Element:
    """Older files do not say what they are, and are taken for the `kind` that was asked for."""
    converter = _Converter(place)
    readers = {
        "map": converter.map,
        "tileset": converter.tileset,
        "template": converter.template,
        "project": converter.project,
    }
    said = data.get("type")
    if said in ("map", "tileset", "template"):
        kind = said
    elif kind == "map" and "layers" not in data:
        raise place.bad("this JSON has no layers, so it is not a Tiled map: save one in Tiled")
    return readers[kind](data)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    # JSON can spell half of a surrogate pair, which nothing can print.
    return "" if value is None else re.sub("[\ud800-\udfff]", "\ufffd", str(value))


class _Converter:
    def __init__(self, place: Place) -> None:
        self._place = place

    def map(self, data: Json) -> Element:
        node = self._element("map", data)
        node.extend([self.tileset(tileset) for tileset in self._each(data, "tilesets")])
        node.extend([self._layer(layer, 0) for layer in self._each(data, "layers")])
        return node

    def tileset(self, data: Json) -> Element:
        node = self._element("tileset", data)
        self._image(node, data)
        if offset := self._one(data, "tileoffset"):
            node.append(self._element("tileoffset", offset))
        if isinstance(data.get("tiles"), dict) or "tileproperties" in data:
            data = {"tiles": self._tiles_before_1_2(data)}
        for tile in self._each(data, "tiles"):
            child = self._element("tile", tile)
            self._image(child, tile)
            frames = [self._element("frame", frame) for frame in self._each(tile, "animation")]
            SubElement(child, "animation").extend(frames)
            node.append(child)
        return node

    def template(self, data: Json) -> Element:
        node = Element("template")
        if tileset := self._one(data, "tileset"):
            node.append(self.tileset(tileset))
        if thing := self._one(data, "object"):
            node.append(self._object(thing))
        return node

    def project(self, data: Json) -> Element:
        node = Element("project")
        for custom in self._each(data, "propertyTypes"):
            tag = "class" if custom.get("type") == "class" else "enum"
            child = self._element(tag, custom | {"properties": self._each(custom, "members")})
            for value in self._list(custom, "values"):
                SubElement(child, "value").text = _text(value)
            node.append(child)
        return node

    def _tiles_before_1_2(self, data: Json) -> list[Json]:
        tiles, properties = self._one(data, "tiles"), self._one(data, "tileproperties")
        return [
            self._one(tiles, key) | {"id": key, "properties": self._one(properties, key)}
            for key in tiles | properties
        ]

    def _layer(self, data: Json, depth: int) -> Element:
        self._place.check_depth(depth, "groups")
        kind = _text(data.get("type"))
        if kind not in _LAYER_TAGS:
            place = self._place.at(f"layer {quoted(data.get('name', ''))}")
            raise place.bad(f"its type is {quoted(kind)}: use one of {', '.join(_LAYER_TAGS)}")
        node = self._element(_LAYER_TAGS[kind], data | {"type": None})
        self._image(node, data)
        node.extend([self._layer(layer, depth + 1) for layer in self._each(data, "layers")])
        node.extend([self._object(thing) for thing in self._each(data, "objects")])
        if kind == "tilelayer":
            listed = data.get("encoding") != "base64"
            cells = SubElement(node, "data", encoding=_text(data.get("encoding") or "csv"))
            cells.set("compression", "" if listed else _text(data.get("compression")))
            cells.text = self._cells(data)
            for chunk in self._each(data, "chunks"):
                cells.append(self._element("chunk", chunk))
                cells[-1].text = self._cells(chunk)
        return node

    def _cells(self, data: Json) -> str:
        cells = data.get("data")
        return repr(cells)[1:-1] if isinstance(cells, list) else _text(cells)

    def _object(self, data: Json) -> Element:
        node = self._element("object", data)
        for shape in ("polygon", "polyline"):
            if points := self._each(data, shape):
                text = " ".join(f"{point.get('x', 0)},{point.get('y', 0)}" for point in points)
                SubElement(node, shape, points=text)
        if data.get("point"):
            SubElement(node, "point")
        return node

    def _image(self, node: Element, data: Json) -> None:
        if source := data.get("image"):
            key = _text(data.get("transparentcolor"))
            SubElement(node, "image", source=_text(source), trans=key)

    def _element(self, tag: str, data: Json) -> Element:
        node = Element(tag)
        for key, value in data.items():
            if key != "data" and isinstance(value, str | int | float):
                node.set(key, _text(value))
        if isinstance(plain := data.get("properties"), dict):  # before Tiled 1.2
            listed = [{"name": name, "value": value} for name, value in plain.items()]
        else:
            listed = self._each(data, "properties")
        if listed:
            SubElement(node, "properties").extend([self._property("property", p) for p in listed])
        return node

    def _property(self, tag: str, data: Json, depth: int = 0) -> Element:
        self._place.check_depth(depth, "properties")
        value = data.get("value")
        node = Element(
            tag,
            name=_text(data.get("name")),
            type=_text(data.get("type") or _VALUE_TYPES.get(type(value), "string")),
            propertytype=_text(data.get("propertytype") or data.get("propertyType")),
        )
        if isinstance(value, dict):
            members = SubElement(node, "properties")
            for name, member in value.items():
                members.append(
                    self._property("property", {"name": name, "value": member}, depth + 1)
                )
        elif isinstance(value, list):
            for item in value:
                typed = item if isinstance(item, dict) and "value" in item else {"value": item}
                node.append(self._property("item", typed, depth + 1))
        else:
            node.set("value", _text(value))
        return node

    def _list(self, data: Json, key: str) -> list[Any]:
        value = data.get(key) or []
        if not isinstance(value, list):
            raise self._place.bad(f"'{key}' should be a list: save the file again in Tiled")
        return value

    def _each(self, data: Json, key: str) -> list[Json]:
        return [self._one({key: value}, key) for value in self._list(data, key)]

    def _one(self, data: Json, key: str) -> Json:
        value = data.get(key) or {}
        if not isinstance(value, dict):
            message = f"{quoted(key)} holds {quoted(value)} where an object in braces belongs"
            raise self._place.bad(f"{message}: save the file again in Tiled")
        return value
