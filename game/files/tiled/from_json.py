"""Turns Tiled's JSON formats into the XML they stand for, so that one reader serves both."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import msgspec

from game.files.parsing.words import quoted

Json = dict[str, Any]

_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
_VALUE_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


class NotTiled(Exception):
    """Valid JSON that is not shaped as Tiled writes it."""


def convert(data: Any, kind: str) -> Element:
    """Older files do not say what they are, and are taken for the `kind` that was asked for."""
    if kind == "objecttypes":
        return _element(kind, {}, *(_element("class", each) for each in _get({kind: data}, kind)))
    if not isinstance(data, dict):
        raise NotTiled(f"this JSON is a list, so it is not a Tiled {kind}: save one in Tiled")
    if data.get("type") in ("map", "tileset", "template"):
        kind = data["type"]
    elif kind == "map" and "layers" not in data:
        raise NotTiled("this JSON has no layers, so it is not a Tiled map: save one in Tiled")
    readers = {"map": _map, "tileset": _tileset, "template": _template, "project": _project}
    return readers[kind](data)


def _map(data: Json) -> Element:
    tilesets = map(_tileset, _get(data, "tilesets"))
    return _element("map", data, *tilesets, *map(_layer, _get(data, "layers")))


def _tileset(data: Json) -> Element:
    node = _element("tileset", data, _element("tileoffset", _get(data, "tileoffset", dict)))
    if isinstance(data.get("tiles"), dict) or "tileproperties" in data:  # before Tiled 1.2
        tiles, properties = _get(data, "tiles", dict), _get(data, "tileproperties", dict)
        listed = [
            _get(tiles, key, dict) | {"id": key, "properties": _get(properties, key, dict)}
            for key in tiles | properties
        ]
    else:
        listed = _get(data, "tiles")
    for tile in listed:
        frames = [_element("frame", frame) for frame in _get(tile, "animation")]
        node.append(_element("tile", tile, _element("animation", {}, *frames)))
    return node


def _template(data: Json) -> Element:
    parts = {"tileset": _tileset, "object": _object}
    children = [read(_get(data, key, dict)) for key, read in parts.items() if data.get(key)]
    return _element("template", {}, *children)


def _project(data: Json) -> Element:
    node = Element("project", objectTypesFile=_text(data.get("objectTypesFile")))
    for custom in _get(data, "propertyTypes"):
        tag = "class" if custom.get("type") == "class" else "enum"
        uses = " ".join(map(_text, _get(custom, "useAs", list)))
        node.append(_element(tag, custom | {"properties": _get(custom, "members"), "useAs": uses}))
        for value in _get(custom, "values", list):
            SubElement(node[-1], "value").text = _text(value)
    return node


def _layer(data: Json) -> Element:
    if (kind := data.get("type")) not in _LAYER_TYPES:
        layer, types = f"layer {quoted(data.get('name', ''))}", ", ".join(_LAYER_TYPES)
        raise NotTiled(f"{layer}: its type is {quoted(_text(kind))}: use one of {types}")
    children = [*map(_layer, _get(data, "layers")), *map(_object, _get(data, "objects"))]
    node = _element(str(kind).removeprefix("tile"), data | {"type": None}, *children)
    if kind == "tilelayer":
        encoding = {"encoding": data.get("encoding") or "csv", "data": data.get("data")}
        chunks = [_element("chunk", chunk) for chunk in _get(data, "chunks")]
        node.append(_element("data", encoding | {"compression": data.get("compression")}, *chunks))
    return node


def _object(data: Json) -> Element:
    node = _element("object", data)
    for shape in ("polygon", "polyline"):
        if points := _get(data, shape):
            text = " ".join(f"{point.get('x', 0)},{point.get('y', 0)}" for point in points)
            SubElement(node, shape, points=text)
    if data.get("point"):
        SubElement(node, "point")
    return node


def _element(tag: str, data: Json, *children: Element) -> Element:
    """An element with an object's plain values as attributes, and its image and properties."""
    plain = {k: v for k, v in data.items() if k != "data" and isinstance(v, str | int | float)}
    node = Element(tag, {key: _text(value) for key, value in plain.items()})
    node.extend(children)
    if tag in ("data", "chunk"):
        cells = data.get("data")
        node.text = repr(cells)[1:-1] if isinstance(cells, list) else _text(cells)
    if source := data.get("image"):
        SubElement(node, "image", source=_text(source), trans=_text(data.get("transparentcolor")))
        node[-1].set("width", _text(data.get("imagewidth")))
    if isinstance(named := data.get("properties"), dict):  # a class's members, or before Tiled 1.2
        listed = [{"name": name, "value": value} for name, value in named.items()]
    else:
        listed = _get(data, "properties")
    SubElement(node, "properties").extend([_property("property", each) for each in listed])
    return node


def _property(tag: str, data: Json) -> Element:
    value = data.get("value")
    attributes = {
        "name": data.get("name"),
        "value": value,
        "type": data.get("type") or _VALUE_TYPES.get(type(value), "string"),
        "propertytype": data.get("propertytype") or data.get("propertyType"),
        "properties": value if isinstance(value, dict) else None,
    }
    items = [
        _property("item", item if isinstance(item, dict) and "value" in item else {"value": item})
        for item in (value if isinstance(value, list) else ())
    ]
    return _element(tag, attributes, *items)


def _get(data: Json, key: str, kind: Any = list[Json]) -> Any:
    """A key's list of objects, or other `kind` of container; an empty one if it is absent."""
    try:
        return msgspec.convert(data[key], kind) if data.get(key) else kind()
    except msgspec.ValidationError as error:
        raise NotTiled(f"{quoted(key)} is malformed ({error}): save it again in Tiled") from error


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    # JSON can spell half of a surrogate pair, which nothing can print.
    return "" if value is None else re.sub("[\ud800-\udfff]", "\ufffd", str(value))
