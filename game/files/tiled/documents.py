"""Finds and opens a map's files, XML or JSON, and gives each as an XML tree."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from game.files.parsing import limits
from game.files.parsing.locating import nearest_path
from game.files.parsing.text import decode, read_bytes
from game.files.parsing.words import quoted
from game.files.tiled import from_json
from game.files.tiled.location import MapLocation

_ADVICE = "The file may be cut short or badly edited: save it again in Tiled"


def locate(source: str, where: MapLocation, what: str) -> Path:
    """The file that `source` names, forgiving the separators and case of another system."""
    if os.path.lexists(path := nearest_path(source, where.folder)):
        return path
    advice = f"put it at {quoted(path)}, or open the map in Tiled and locate it"
    raise where.refusal(f"the {what} {quoted(source)} is missing: {advice}")


def read_tree(where: MapLocation, kind: str) -> ElementTree.Element:
    """The root of the file at `where`: a map, tileset, template, project or objecttypes."""
    raw = read_bytes(Path(where.file), limits.MAP_BYTES)
    where.count("files", 1)
    where.count("bytes of map, tileset and template files", len(raw))
    text = (decode(raw) or "").strip()
    if not text.startswith(("<", "{", "[")):
        found = "neither XML nor JSON" if raw.strip() else "empty"
        raise where.refusal(f"this file is {found}, so it is not a Tiled {kind}: save one in Tiled")
    root = _from_xml(text, where) if text.startswith("<") else _from_json(text, kind, where)
    if root.tag != kind:
        raise where.refusal(
            f"this is a {quoted(root.tag)} file, not a Tiled {kind}: choose a {kind}"
        )
    return root


def _from_xml(text: str, where: MapLocation) -> ElementTree.Element:
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise where.refusal("it declares XML entities, which Tiled never does: remove the DOCTYPE")
    where.count("elements", text.count("<"))
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        line = where.inside(f"line {error.position[0]}")
        raise line.refusal(f"broken XML ({expat.ErrorString(error.code)}). {_ADVICE}") from error


def _from_json(text: str, kind: str, where: MapLocation) -> ElementTree.Element:
    where.count("elements", text.count("[") + text.count("{"))
    try:
        return from_json.convert(json.loads(text), kind)
    except from_json.NotTiled as error:
        raise where.refusal(str(error)) from error
    except json.JSONDecodeError as error:
        line = where.inside(f"line {error.lineno}")
        raise line.refusal(f"broken JSON ({error.msg}). {_ADVICE}") from error
    except (RecursionError, ValueError) as error:
        raise where.refusal(f"JSON nested too deep, or with a vast number. {_ADVICE}") from error
