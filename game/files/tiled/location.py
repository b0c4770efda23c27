"""Where in a file we are, what is wrong so far, and how much of each limit is spent."""

import contextlib
import difflib
import functools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.parsing import limits
from game.files.problems import BadInput, Problem, bad
from game.files.tiled.model import Colour

_MOST_NOTES = 100
_FARTHEST = 2**32
_ALLOWANCES = {
    "bytes of map, tileset and template files": limits.MAP_BYTES,
    "files": limits.MAP_FILES,
    "tilesets": limits.MAP_FILES,
    "elements": limits.MAP_ELEMENTS,
    "layers": limits.MAP_LAYERS,
    "squares in its tile layers": limits.MAP_CELLS,
    "different tiles": limits.MAP_TILES,
    "objects": limits.MAP_OBJECTS,
    "properties": limits.MAP_PROPERTIES,
    "pixels of pictures": limits.IMAGE_PIXELS,
    "units": limits.FIGURES,
}


class Stop(BadInput):
    """A problem after which nothing more is read."""


def quoted(text: object) -> str:
    """A player's text, short and printable enough for a message."""
    words = str(text)
    words = words if len(words) <= 100 else f"{words[:40]}…{words[-59:]}"
    return "'" + "".join(c if c.isprintable() else "?" for c in words) + "'"


@functools.lru_cache(maxsize=1024)
def resembles(word: str, meant: str) -> bool:
    return difflib.SequenceMatcher(None, word[:30].strip().lower(), meant).ratio() >= 0.75


class Place(Struct, frozen=True):
    """A spot in a file. Reads attributes there, and blames it for their mistakes."""

    file: Path
    words: str = ""

    def at(self, words: str) -> "Place":
        return Place(self.file, f"{words} in {self.words}" if self.words else words)

    def bad(self, message: str) -> BadInput:
        return bad(self.file, self.words, message)

    def check_depth(self, depth: int, what: str) -> None:
        if depth > limits.MAP_NESTING:
            message = f"{what} are nested more than {limits.MAP_NESTING} deep: flatten them"
            raise Stop(Place(self.file).bad(message).problems)

    def number(self, node: Element, key: str, default: float | None = 0.0) -> float:
        text = node.get(key, "").strip()
        if not text:
            if default is None:
                raise self.bad(f"'{key}' is missing: set it, or save the file again in Tiled")
            return default
        with contextlib.suppress(ValueError):
            if abs(value := float(text)) < _FARTHEST:
                return value
        raise self.bad(f"'{key}' is {quoted(text)}: make it a number of ordinary size")

    def whole(self, node: Element, key: str, default: int | None = 0, least: int = 0) -> int:
        value = self.number(node, key, default)
        if value != int(value) or value < least:
            raise self.bad(f"'{key}' is {value:g}: make it a whole number, {least} or more")
        return int(value)

    def signed(self, node: Element, key: str) -> int:
        return self.whole(node, key, least=-_FARTHEST)

    def opacity(self, node: Element) -> float:
        return min(1.0, max(0.0, self.number(node, "opacity", 1.0)))

    def colour(self, node: Element, key: str) -> Colour | None:
        text = node.get(key, "").strip().removeprefix("#")
        if not text:
            return None
        if not re.fullmatch(r"[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}", text):
            raise self.bad(f"'{key}' is {quoted(text)}: write a colour as #RRGGBB or #AARRGGBB")
        if len(text) == 3:
            text = "".join(digit * 2 for digit in text)
        alpha, red, green, blue = bytes.fromhex(text.rjust(8, "f"))
        return red, green, blue, alpha


def flag(node: Element, key: str, default: bool = False) -> bool:
    text = node.get(key, "").strip().lower()
    return text not in ("0", "false") if text else default


def class_of(node: Element) -> str:
    """Tiled 1.9 wrote `class` where every other version writes `type`."""
    return node.get("type") or node.get("class") or ""


class Notes:
    """The findings of one reading of one map."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        self.warnings: dict[str, None] = {}
        self._spent: Counter[str] = Counter()

    def warn(self, place: Place, message: str) -> None:
        if len(self.warnings) < _MOST_NOTES:
            self.warnings[f"{place.words}: {message}" if place.words else message] = None

    def add(self, error: BadInput) -> None:
        self.problems.update(dict.fromkeys(error.problems))
        if len(self.problems) >= _MOST_NOTES:
            raise Stop(bad(error.problems[0].file, "", "and perhaps more: mend these").problems)

    @contextlib.contextmanager
    def carrying_on(self) -> Iterator[None]:
        """Notes a problem in the block, so that the rest of the map is still checked."""
        try:
            yield
        except Stop:
            raise
        except BadInput as error:
            self.add(error)

    def spend(self, what: str, amount: int, place: Place) -> None:
        self._spent[what] += amount
        if self._spent[what] > _ALLOWANCES[what]:
            message = f"a map may have at most {_ALLOWANCES[what]:,} {what}: make it smaller"
            raise Stop(place.bad(message).problems)
