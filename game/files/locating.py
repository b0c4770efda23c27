"""Files named in other files, or typed: whatever their slashes, case and accents."""

import contextlib
import os
from pathlib import Path

from game.files.problems import unknown
from game.files.spots import Spot
from game.files.words import printable, shown

MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")


def names_in(folder: Path) -> list[str]:
    """Sorted, and none if the folder cannot be read."""
    try:
        return sorted(path.name for path in folder.iterdir())
    except (OSError, ValueError):
        return []


def is_file(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return path.is_file()
    return False


def nearest_path(text: str, folder: Path) -> Path:
    """The path as written or, where that leads nowhere, as the disk spells it."""
    if is_file(folder / text):
        return Path(os.path.normpath((folder / text).absolute()))
    written = Path(os.path.normpath((folder / text.replace("\\", "/")).absolute()))
    found = Path(written.anchor)
    for part in written.parts[1:]:
        names, wanted = names_in(found), printable(part).casefold()
        alike = (name for name in names if printable(name).casefold() == wanted)
        found /= part if part in names else next(alike, part)
    return found


def find_file(text: str, kind: str, spot: Spot) -> Path | None:
    path = nearest_path(text, spot.source.folder)
    if is_file(path):
        return path
    alike = [name for name in names_in(path.parent) if Path(name).suffix == path.suffix]
    advice = unknown(kind, path.name, alike).rpartition("': ")[2]
    if not advice.startswith("did you mean"):
        advice = "give its path from this file's folder"
    spot.fault(f"the {kind} {shown(text)} is not there: {advice}")
    return None
