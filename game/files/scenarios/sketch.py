"""A battlefield typed as text, one character a square."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from game.core.board import FEET
from game.core.scenario import Battlefield
from game.files.parsing import limits
from game.files.parsing.forms import convert, within
from game.files.parsing.report import Location
from game.files.parsing.words import quoted

T = TypeVar("T")

SIGNS = {
    ".": "open", "%": "shadow", ",": "rough", "~": "water", "*": "cover", "=": "deep", "#": "wall"
}  # fmt: skip
DIGITS = {str(digit): digit * FEET for digit in range(10)}
_LEGEND = "use " + "  ".join(f"{sign} {word}" for sign, word in SIGNS.items())
_SIGNS_A_ROW = 3  # unknown ones that are reported; a stray sentence is full of them
# TOML takes a comment after the opening quotes for text. Its words tell it from a row of wall.
_COMMENT = re.compile(r"\A[ \t]*#[ \t]+[^\W\d_]{2}.*")


def read_sketch(data: Mapping[str, Any], top: Location) -> Battlefield | None:
    """The ground that `grid` draws, with its `heights` or `elevation`; None after an error."""
    terrain = _squares(data["grid"], SIGNS, _LEGEND, top.at("grid").labelled("grid"))
    key = "elevation" if "elevation" in data else "heights"
    where = top.at(key).labelled(key)
    elevation: tuple[tuple[float, ...], ...] | None = None
    if "elevation" in data:
        if "heights" in data:
            where.error("'heights' and 'elevation' say the same thing: keep one")
        elevation = _feet(data[key], where)
    elif "heights" in data:
        elevation = _squares(data[key], DIGITS, "use one digit a square, in steps of 5'", where)
    if terrain is None:
        return None
    width, height = len(terrain[0]), len(terrain)
    if elevation and (len(elevation) != height or any(len(row) != width for row in elevation)):
        where.error(f"'{key}' must match the grid: make it {width} wide and {height} high")
        elevation = None
    return Battlefield(terrain, elevation or ((0,) * width,) * height)


def _feet(value: object, where: Location) -> tuple[tuple[float, ...], ...] | None:
    before = where.report.error_count
    rows = convert(value, tuple[tuple[float, ...], ...], where)
    if rows is None or where.report.error_count > before:
        return None
    valid = all(
        within(feet, -limits.ELEVATION, limits.ELEVATION, where) for r in rows for feet in r
    )
    whole = tuple(tuple(int(feet) if feet % 1 == 0 else feet for feet in row) for row in rows)
    return whole if valid else None


def _squares(
    value: object, meanings: Mapping[str, T], legend: str, where: Location
) -> tuple[tuple[T, ...], ...] | None:
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        where.error(f'\'{where.key}\' must be rows of text between """ marks, not {quoted(value)}')
        return None
    # An editor may have joined three dots into an ellipsis.
    text = _COMMENT.sub("", value).replace("…", "...")
    lines = ("".join(line.split()) for line in text.splitlines())
    rows = [(down, line) for down, line in enumerate(lines) if line]
    if not rows:
        where.error(f"'{where.key}' is empty: {legend}")
        return None
    widths = [len(row) for _, row in rows]
    if max(len(rows), *widths) > limits.MAP_SIDE:
        where.error(
            f"it is {max(widths)} by {len(rows)} squares:"
            f" the limit is {limits.MAP_SIDE} by {limits.MAP_SIDE}"
        )
        return None
    before, width = where.report.error_count, max(widths, key=widths.count)
    for y, (down, row) in enumerate(rows):
        if len(row) != width:
            where.error(f"row {y} is {len(row)} wide and others {width}: make them equal", down)
        for sign in [sign for sign in dict.fromkeys(row) if sign not in meanings][:_SIGNS_A_ROW]:
            where.error(f"unknown sign {sign!r} at [{row.index(sign)}, {y}]: {legend}", down)
    if where.report.error_count > before:
        return None
    return tuple(tuple(meanings[sign] for sign in row) for _, row in rows)


def sketch_of(field: Battlefield) -> dict[str, Any]:
    """The keys that `read_sketch` makes this ground from."""
    found: dict[str, Any] = {"grid": _text(field.terrain, SIGNS)}
    heights = {feet for row in field.elevation for feet in row}
    if not heights <= set(DIGITS.values()):
        found["elevation"] = [" ".join(map(_plain, row)) for row in field.elevation]
    elif heights != {0}:
        found["heights"] = _text(field.elevation, DIGITS)
    return found


def _plain(feet: float) -> str:
    return f"{feet:.12f}".rstrip("0").rstrip(".")


def _text(rows: tuple[tuple[Any, ...], ...], meanings: Mapping[str, Any]) -> str:
    signs = {meaning: sign for sign, meaning in meanings.items()}
    return "".join("".join(signs[square] for square in row) + "\n" for row in rows)
