"""A place in a Tiled map's files: reads attributes there, and keeps the map within its limits."""

import contextlib
import re
from collections import Counter
from pathlib import Path
from typing import NoReturn, Self
from xml.etree.ElementTree import Element

from msgspec import field
from msgspec.structs import replace

from game.files.parsing import limits
from game.files.parsing.report import Abandoned, Location
from game.files.parsing.words import quoted
from game.files.pictures import Colour

_FARTHEST = 2**32


class MapLocation(Location, frozen=True):
    counts: Counter[str] = field(default_factory=Counter)  # shared by all the map's locations

    def in_file(self, path: Path, label: str = "") -> Self:
        return replace(self, file=str(path), folder=path.parent, label=label)

    def inside(self, label: str) -> Self:
        """A part of this place, such as "object 4 in layer 'Units'"."""
        return self.labelled(f"{label} in {self.label}" if self.label else label)

    def count(self, what: str, amount: int) -> None:
        """Adds to the map's total of something, and abandons the map if that is too many."""
        self.counts[what] += amount
        if self.counts[what] > (limit := limits.MAP_TOTALS[what]):
            self._abandon(f"a map may have at most {limit:,} {what}: make it smaller")

    def check_depth(self, depth: int, what: str) -> None:
        if depth > limits.MAP_NESTING:
            message = f"{what} are nested more than {limits.MAP_NESTING} deep: flatten them"
            self.labelled("")._abandon(message)

    def _abandon(self, message: str) -> NoReturn:
        self.error(message)
        raise Abandoned(self.report.in_order())

    def number(self, node: Element, key: str, default: float | None = 0.0) -> float:
        """An attribute as a number. It is required if `default` is None."""
        text = node.get(key, "").strip()
        if not text:
            if default is None:
                raise self.refusal(f"'{key}' is missing: set it, or save the file again in Tiled")
            return default
        with contextlib.suppress(ValueError):
            if abs(value := float(text)) < _FARTHEST:
                return value
        raise self.refusal(f"'{key}' is {quoted(text)}: make it a number of ordinary size")

    def whole(self, node: Element, key: str, default: int | None = 0, least: int = 0) -> int:
        value = self.number(node, key, default)
        if value != int(value) or value < least:
            raise self.refusal(f"'{key}' is {value:g}: make it a whole number, {least} or more")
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
            raise self.refusal(f"'{key}' is {quoted(text)}: write a colour as #RRGGBB or #AARRGGBB")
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
