"""Finds the files that a player names, whatever their slashes, case and accents."""

import os
from pathlib import Path

from game.files.parsing.report import Location
from game.files.parsing.words import as_id, printable, quoted
from game.files.paths import MAPS
from game.files.problems import guess, unknown

VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml", *VTT_SUFFIXES)
SHIPPED = "shipped:"  # before the name of one of the game's own maps, wherever it is installed


def names_in(folder: Path) -> list[str]:
    """The sorted names in a folder; none if it cannot be read."""
    try:
        return sorted(path.name for path in folder.iterdir())
    except (OSError, ValueError):
        return []


def is_file(path: Path) -> bool:
    """Like Path.is_file, but false for a path that the system refuses."""
    return os.path.isfile(path)  # noqa: PTH113


def is_vtt(path: Path | str) -> bool:
    """Whether it is named as a Universal VTT map is."""
    return Path(path).suffix.lower() in VTT_SUFFIXES


def changed_at(path: Path) -> int:
    """When the file was last written, or 0 if it is not there."""
    return path.stat().st_mtime_ns if is_file(path) else 0


def nearest_path(text: str, folder: Path) -> Path:
    """The path as written or, where that leads nowhere, as the disk spells it."""
    written = Path(os.path.normpath(folder / text.replace("\\", "/")))
    found = Path(written.anchor)
    for part in written.parts[bool(written.anchor) :]:
        if not os.path.lexists(found / part):
            wanted = printable(part).casefold()
            part = next((n for n in names_in(found) if printable(n).casefold() == wanted), part)
        found /= part
    # Where the folder is a link, ".." may lead somewhere else than it seems to.
    return folder / text if not is_file(found) and is_file(folder / text) else found


def find_file(text: str, kind: str, where: Location) -> Path | None:
    """The file that `text` names from the folder of `where`. If none, records an error."""
    path = nearest_path(text, where.folder)
    if is_file(path):
        return path.resolve()
    alike = [name for name in names_in(path.parent) if Path(name).suffix == path.suffix]
    advice = guess(path.name, alike) or "give its path from this file's folder"
    where.error(f"the {kind} {quoted(text)} is not there: {advice}")
    return None


def map_path(text: str, folder: Path) -> Path:
    """Where a scenario's `map` leads, whether or not there is a file."""
    if text.lower().startswith(SHIPPED):
        return MAPS / f"{as_id(text[len(SHIPPED) :].removesuffix('.tmx'))}.tmx"
    return Path(os.path.realpath(nearest_path(printable(text), folder)))


def find_map(text: str, where: Location) -> Path | None:
    if not text.lower().startswith(SHIPPED):
        return find_file(text, "map", where)
    if is_file(path := map_path(text, MAPS)):
        return path
    where.error(unknown("shipped map", path.stem, (path.stem for path in MAPS.glob("*.tmx"))))
    return None


def path_from(folder: Path, path: Path) -> str:
    """What a file in `folder` should write to name `path`."""
    if path.resolve().parent == MAPS.resolve() and path.suffix == ".tmx":
        return SHIPPED + path.stem
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
