"""Finds and opens a map's files, XML or JSON, and gives each as an XML tree."""

import codecs
import contextlib
import json
import os
import re
import stat
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from game.files.parsing.locating import nearest_path
from game.files.parsing.text import wide_encoding
from game.files.tiled import from_json
from game.files.tiled.location import Notes, Place, quoted

_DAMAGED = "The file may be cut short or badly edited: save it again in Tiled"


def locate(source: str, place: Place, what: str) -> Path:
    """The file that `source` names, forgiving the separators and case of another system."""
    if os.path.lexists(path := nearest_path(source, place.file.parent)):
        return path
    raise place.bad(
        f"the {what} {quoted(source)} is missing: put it at {quoted(path)}, "
        "or open the map in Tiled and locate it"
    )


def file_size(path: Path) -> int:
    """Refuses a folder, and a device or pipe, which might never finish being read."""
    try:
        status = path.stat()
    except (FileNotFoundError, ValueError):
        raise Place(path).bad("there is no such file: check its name and folder") from None
    except OSError as error:
        raise Place(path).bad(f"cannot be read: {error.strerror}") from error
    if not stat.S_ISREG(status.st_mode):
        raise Place(path).bad("this is a folder or device, not an ordinary file: name a file")
    return status.st_size


def read_tree(path: Path, kind: str, notes: Notes) -> ElementTree.Element:
    """The root of a "map", "tileset", "template" or "project", whichever way it was saved."""
    place = Place(path)
    size = file_size(path)
    notes.spend("files", 1, place)
    notes.spend("bytes of map, tileset and template files", size, place)
    try:
        with path.open("rb") as stream:
            text = _decoded(stream.read(size)).strip()
    except OSError as error:
        raise place.bad(f"cannot be read: {error.strerror}") from error
    if text.startswith("<"):
        root = _xml(text, place, notes)
    elif text.startswith("{"):
        root = _json(text, kind, place, notes)
    else:
        found = "neither XML nor JSON" if text else "empty"
        raise place.bad(f"this file is {found}, so it is not a Tiled {kind}: save one in Tiled")
    if root.tag != kind:
        raise place.bad(f"this is a {quoted(root.tag)} file, not a Tiled {kind}: choose a {kind}")
    return root


def _decoded(data: bytes) -> str:
    if wide := wide_encoding(data):
        return data.decode(wide, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    # Editors save in a new encoding and leave the old declaration, so UTF-8 is tried first.
    with contextlib.suppress(UnicodeError):
        return data.decode("utf-8")
    if declared := re.match(rb"""<\?xml[^>]{0,40}encoding=["']([\w-]{1,20})""", data):
        with contextlib.suppress(ValueError, LookupError):
            return data.decode(declared[1].decode("ascii"))
    return data.decode("cp1252", "replace")


def _xml(text: str, place: Place, notes: Notes) -> ElementTree.Element:
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise place.bad("it declares XML entities, which Tiled never does: remove the DOCTYPE")
    notes.spend("elements", text.count("<"), place)
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        cause = expat.ErrorString(error.code)
        spot = place.at(f"line {error.position[0]}")
        raise spot.bad(f"broken XML ({cause}). {_DAMAGED}") from error
    except ValueError as error:
        raise place.bad(f"broken XML. {_DAMAGED}") from error


def _json(text: str, kind: str, place: Place, notes: Notes) -> ElementTree.Element:
    notes.spend("elements", text.count("[") + text.count("{"), place)
    try:
        return from_json.convert(json.loads(text), kind, place)
    except json.JSONDecodeError as error:
        spot = place.at(f"line {error.lineno}")
        raise spot.bad(f"broken JSON ({error.msg}). {_DAMAGED}") from error
    except (RecursionError, ValueError) as error:
        raise place.bad(f"JSON nested too deep, or with an endless number. {_DAMAGED}") from error
