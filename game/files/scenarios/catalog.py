"""The battles there are to choose from. Listing them opens no map."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.parsing import limits
from game.files.parsing.forms import convert, keys_of, take_keys
from game.files.parsing.locating import MAP_SUFFIXES, is_file, map_path, names_in, nearest_path
from game.files.parsing.report import Report
from game.files.parsing.toml import read_toml
from game.files.parsing.words import (
    as_title,
    file_names,
    match,
    match_key,
    name_key,
    one_line,
    printable,
)
from game.files.paths import MAPS, data_folder
from game.files.problems import BadInput, bad, guess, unknown

# JSON and XML files may as well be tilesets or templates.
_MAP_SIGNS = re.compile(rb'<map\b|"layers"|"infinite"')
_HEAD_BYTES = 2**16
SAVED_CAMPAIGN = ".campaign"


class Listing(Struct, frozen=True):
    id: str
    title: str
    path: Path
    tagline: str = ""
    order: int = 0
    shipped: bool = False
    map: Path | None = None  # the Tiled map that it is, or is played on


class _Head(Struct):
    title: str = ""
    tagline: str = ""
    order: int = 0
    map: str = ""


def battles_folder() -> Path:
    return data_folder() / "battles"


def title_from_name(path: Path) -> str:
    return as_title(printable(path.stem).replace("-", " "))[: limits.NAME_LENGTH].strip()


def new_battle_path(title: str, beside: Sequence[str] = ()) -> Path:
    """A path in the player's folder, unused by itself and with any of the suffixes `beside`."""
    used = (Path(name.casefold()) for name in names_in(battles_folder()))
    taken = {path.stem for path in used if path.suffix in (".toml", *beside)}
    paths = (battles_folder() / name for name in file_names(title, ".toml"))
    return next(path for path in paths if path.stem.casefold() not in taken)


def shipped_battles() -> list[Listing]:
    found = [_shipped_listing(path) for path in MAPS.glob("*.toml")]
    return sorted(found, key=lambda listing: (listing.order, listing.id))


@cache
def _shipped_listing(path: Path) -> Listing:
    return replace(_listing(path), shipped=True)


def skirmish_maps() -> list[Listing]:
    """The shipped maps that no shipped battle uses. Players' scenarios and saves may name them."""
    used = {listing.map for listing in shipped_battles()}
    return [
        Listing(path.stem, title_from_name(path), path, shipped=True, map=path.resolve())
        for path in sorted(MAPS.glob("*.tmx"))
        if path.resolve() not in used
    ]


def player_battles() -> list[Listing]:
    """The player's scenarios, and the maps that none of them uses. Broken files are listed too."""
    top, paths = battles_folder(), list(_files(battles_folder(), depth=1))
    found = [_listing(path) for path in paths if path.suffix.lower() == ".toml"]
    used = {listing.map for listing in found}
    found += [
        Listing("", title_from_name(path), path, map=path.resolve())
        for path in paths
        if _is_map(path) and path.resolve() not in used
    ]
    taken, named = {path.stem for path in MAPS.glob("*.toml")}, []
    for listing in found:
        within = listing.path.relative_to(top)
        ids = (printable(name.as_posix()) for name in (Path(within.stem), within.with_suffix("")))
        key = next((key for key in ids if key not in taken), printable(within.as_posix()))
        taken.add(key)
        named.append(replace(listing, id=key))
    return sorted(named, key=lambda listing: (listing.order, listing.title.casefold(), listing.id))


def all_battles() -> list[Listing]:
    return shipped_battles() + player_battles()


def find_battle(word: str | os.PathLike[str]) -> Path:
    """A shipped battle or the player's, by id or title, or else any file. Raises BadInput."""
    word = os.fspath(word)
    path = nearest_path(word, Path())
    if Path(word).suffix and is_file(path):
        return path
    files = list(_files(path, depth=0)) if word else []
    inside = [f for f in files if f.suffix.lower() == ".toml"] or list(filter(_is_map, files))
    if len(inside) == 1 and re.search(r"[\\/]", word):  # "crypt/" is a folder, "crypt" a name
        return inside[0]
    listings = all_battles()
    for names in (
        lambda listing: word == listing.id,
        lambda listing: name_key(word) in (name_key(listing.id), name_key(listing.title)),
        lambda listing: match_key(word) in (match_key(listing.id), match_key(listing.title)),
        lambda listing: _without_the(word) in map(_without_the, (listing.id, listing.title)),
    ):
        if listing := next(filter(names, listings), None):
            return listing.path
    if is_file(path):
        return path
    if len(inside) == 1:
        return inside[0]
    raise _not_found(word, path, listings)


def is_lesson(path: Path) -> bool:
    """Whether a file is a lesson: a scenario with steps."""
    with contextlib.suppress(BadInput):
        return path.suffix.lower() == ".toml" and bool(match("step", read_toml(path)))
    return False


def is_campaign(path: Path) -> bool:
    """Whether a file is a saved campaign, or a campaign: it has an enemy, jobs or a last battle."""
    if path.suffix == SAVED_CAMPAIGN:
        return True
    with contextlib.suppress(BadInput):
        keys = read_toml(path) if path.suffix.lower() == ".toml" else ()
        return any(match(key, keys) for key in ("enemy", "job", "jobs", "last_battle"))
    return False


def _without_the(name: str) -> str:
    return match_key(re.sub(r"^the[\W_]+", "", name.strip().lower()))


def _not_found(word: str, path: Path, listings: list[Listing]) -> BadInput:
    word = one_line(printable(word))
    if word and names_in(path):
        return bad(word, "", "is a folder: name a scenario or map in it")
    if not re.search(r"[\\/.]", word):
        return bad("", "", unknown("battle", word, [listing.id for listing in listings]))
    advice = guess(path.name, names_in(path.parent)) or "check its name and folder"
    return bad(word, "", f"there is no such file: {advice}")


def _files(folder: Path, depth: int) -> Iterator[Path]:
    for name in names_in(folder)[: limits.LIST_LENGTH]:
        if name.startswith("."):
            continue
        if is_file(folder / name):
            yield folder / name
        elif depth:
            yield from _files(folder / name, depth - 1)


def _is_map(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".json", ".xml"):
        with contextlib.suppress(OSError), path.open("rb") as stream:
            return bool(_MAP_SIGNS.search(stream.read(_HEAD_BYTES).replace(b"\0", b"")))
        return False
    return suffix in MAP_SUFFIXES


def _listing(path: Path) -> Listing:
    head = _Head()
    with contextlib.suppress(BadInput):  # its mistakes are reported when it is opened
        keys, _ = take_keys(read_toml(path), keys_of(_Head), top := Report().in_file())
        head = convert(keys, _Head, top) or head
    title = one_line(head.title)[: limits.NAME_LENGTH] or title_from_name(path)
    map_ = map_path(head.map, path.parent) if head.map else None
    return Listing(path.stem, title, path, one_line(head.tagline), head.order, map=map_)
