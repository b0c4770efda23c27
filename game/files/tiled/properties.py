"""Custom properties, with the class defaults and enums that only the Tiled project knows."""

import contextlib
import math
import os
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.files.parsing.words import quoted
from game.files.problems import BadInput
from game.files.tiled.documents import locate, read_tree
from game.files.tiled.location import MapLocation, flag

Properties = dict[str, object]


class EnumNumber(int):
    """An enum's value whose word is unknown, for want of the project that defines it."""


NO_PROJECT = (
    "is an enum stored as a number, and its word is in no Tiled project: "
    "keep the .tiled-project file in or above the map's folder"
)


def _projects(map_path: Path) -> list[Path]:
    for folder in Path(os.path.normpath(map_path.absolute())).parents:
        with contextlib.suppress(OSError):
            if found := sorted(p for p in folder.glob("[!.]*.tiled-project") if p.is_file()):
                return found
    return []


class Project:
    """The custom types of the nearest Tiled project in or above the map's folder."""

    def __init__(self, where: MapLocation) -> None:
        self._classes: dict[tuple[str, str], tuple[Element, MapLocation]] = {}  # by name and use
        self._enums: dict[str, tuple[list[str], bool]] = {}
        self._defaults: dict[tuple[str, str], Properties] = {}
        self._member_types: dict[tuple[str, str], str] = {}
        for path in reversed(_projects(Path(where.file))):
            with where.report.catching():
                root = read_tree(project := where.in_file(path), "project")
                if source := root.get("objectTypesFile"):
                    self._read_object_types(source, project)
                for node in root.iterfind("*[@name]"):
                    self._define(node, project)

    def _read_object_types(self, source: str, project: MapLocation) -> None:
        """Before Tiled 1.9, the classes of objects and tiles were kept in a file of their own."""
        try:
            where = project.in_file(locate(source, project, "object types file"))
        except BadInput as missing:
            project.warn(f"no defaults come from it, as {missing.problems[0].message}")
            return
        for node in read_tree(where, "objecttypes"):
            members = node.findall("property")  # JSON's are in their usual place already
            SubElement(node, "properties").extend(members)
            for member in members:
                member.set("value", member.get("default", member.get("value", "")))
            self._define(node, where)

    def _define(self, node: Element, where: MapLocation) -> None:
        name = node.get("name", "")
        if node.tag == "enum":
            words = [value.text or "" for value in node.iterfind("value")]
            self._enums[name] = words, flag(node, "valuesAsFlags")
            return
        for use in ("", *node.get("useAs", "").split()):
            self._classes[name, use] = node, where.labelled(f"class {quoted(name)}")
        for member in node.iterfind("properties/property"):
            self._member_types[name, member.get("name", "")] = member.get("propertytype", "")

    def defaults(self, class_name: str, use: str) -> Properties:
        """The members of the class of a "map", "layer", "tileset", "tile" or "object"."""
        if (class_name, use) not in self._defaults:
            self._defaults[class_name, use] = self._members(class_name, use, 0)
        return self._defaults[class_name, use]

    def resolved(self, node: Element, use: str, where: MapLocation) -> Properties:
        """The properties of a map, layer or tileset, over the defaults of its class."""
        return self.defaults(node.get("class", ""), use) | self.own(node, where)

    def own(self, node: Element, where: MapLocation, owner: str = "", depth: int = 0) -> Properties:
        """The properties written on `node` itself."""
        found: Properties = {}
        for child in node.findall("properties/property"):
            name = child.get("name", "")
            # JSON leaves out the types of a class's members.
            custom = child.get("propertytype") or self._member_types.get((owner, name), "")
            found[name] = self._value(child, custom, where, depth)
        return found

    def _members(self, class_name: str, use: str, depth: int) -> Properties:
        found = self._classes.get((class_name, use)) or self._classes.get((class_name, ""))
        return self.own(*found, depth=depth) if class_name and found else {}

    def _value(self, node: Element, custom: str, where: MapLocation, depth: int) -> object:
        where.check_depth(depth, "properties")
        where.count("properties", 1)
        kind = node.get("type", "string")
        if kind == "class":
            members = self._members(custom, "property", depth + 1)
            return members | self.own(node, where, custom, depth + 1)
        if kind == "list":
            return [
                self._value(item, item.get("propertytype", ""), where, depth + 1)
                for item in node.findall("item")
            ]
        text = node.get("value", node.text or "")
        if kind == "file" and text:
            return os.path.normpath(where.folder.absolute() / text.replace("\\", "/"))
        value = _typed(text, kind)
        return self._enum(value, custom) if custom else value

    def _enum(self, value: object, name: str) -> object:
        words, as_flags = self._enums.get(name, ([], False))
        if not isinstance(value, int):
            return [word for word in str(value).split(",") if word] if as_flags else value
        if as_flags:
            return [word for bit, word in enumerate(words[:64]) if value >> bit & 1]
        return words[value] if 0 <= value < len(words) else EnumNumber(value)


def _typed(text: str, kind: str) -> object:
    """Text as its declared type. One that does not fit stays text, as it may never be used."""
    if kind == "bool":
        return text.strip().lower() in ("true", "1")
    with contextlib.suppress(ValueError):
        if kind in ("int", "object", "float") and math.isfinite(number := float(text)):
            return int(number) if number.is_integer() else number
    return text
