"""Tidies a stat line, and cuts it into its labelled fields."""

import re
import unicodedata
from typing import NamedTuple

from game.files.content.stat_lines.findings import WORDS, Finding, NotUnderstood, System
from game.files.parsing.words import one_line, printable
from game.files.paths import asset

_KEYS = {
    label: key
    for key, labels in asset(WORDS, dict[str, list[str]], "labels").items()
    for label in labels
}
_LABEL = re.compile(
    rf"(?<![\w#/'])({'|'.join(map(re.escape, sorted(_KEYS, key=len, reverse=True)))})"
    r"(?![a-z])[.:= ]*",
    re.IGNORECASE | re.ASCII,
)
_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("‘’′´`", "'") | dict.fromkeys("“”″", '"')
    | {"×": " x ", "½": " 1/2", "¼": " 1/4", "⁄": "/", "∗": "*", "|": ", ", "\u00ad": ""}
)  # fmt: skip
_NUMBER = re.compile(r"[-+(\[]? ?\d")
LETTERED = re.compile(r"(?:^|[ /+])\d?[A-Z] (?:\d*d\d|[a-z]{4})")  # as Blueholme's attacks are


class Field(NamedTuple):
    label: str  # as it was printed
    value: str

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


def tidied(line: str) -> str:
    """On one line, with plain dashes, quotes and digits, and without Markdown's bold."""
    line = unicodedata.normalize("NFKC", line.translate(_SIGNS))
    line = re.sub(r"(?<![\w*)])(\*\*|__)(?=[#A-Za-z])(.+?)\1", r"\2", one_line(line))
    line = re.sub(r"\d", lambda digit: str(int(digit[0])), line.replace("''", '"'))
    return one_line(re.sub(r"-+", "-", printable(line)))


def trimmed(text: str) -> str:
    """Without the punctuation that parted it from its neighbours."""
    text = one_line(re.sub(r"[(\[][ ,;]*[)\]]", " ", text)).strip(" ,;:./▶•&")
    if text.count(")") > text.count("("):
        text = text.removesuffix(")").strip(" ,;:.")
    return text.removesuffix("(").strip(" ,;:")


def cut(line: str) -> tuple[str, dict[str, Field]]:
    """What stands before the first field, and the fields by their keys."""
    starts: dict[str, re.Match[str]] = {}
    last: re.Match[str] | None = None
    for found in _LABEL.finditer(line):
        key = _KEYS[found[1].lower()]
        if key not in starts and _is_label(line, found, last):
            starts[key] = last = found
    ends = [*(found.start() for found in starts.values()), len(line)]
    fields = {
        key: Field(found[1], trimmed(line[found.end() : end]))
        for (key, found), end in zip(starts.items(), ends[1:], strict=True)
    }
    return trimmed(line[: ends[0]]), fields


def _is_label(line: str, found: re.Match[str], last: re.Match[str] | None) -> bool:
    key, rest = _KEYS[found[1].lower()], line[found.end() :]
    numbered = bool(_NUMBER.match(rest))
    if found[1].lower() == "d" and found[0] == found[1]:  # a die, a save, or a dwarf
        return False
    if last is None:
        return numbered or (found[1].isupper() and key == "ac")
    between = line[last.end() : found.start()]
    if not between or between.count("(") > between.count(")") or not re.match(r"[\w(\[+-]", rest):
        return False
    parted = between.rstrip()[-1] in ",;." or ":" in found[0]
    if key == "hp":  # not that of "HD 1d4 hp"
        return numbered and not rest.startswith("(")
    return parted or (found[1] != "level" and (numbered or not found[1][0].islower()))


def likely_system(fields: dict[str, Field]) -> System:
    """That in whose manner the line is written."""
    ac, dice, damage = (fields.get(key, Field("", "")).value for key in ("ac", "hd", "damage"))
    if "[" in ac or " x " in fields.get("attacks", Field("", "")).value:
        return "ose"
    if re.match(r"[12]\d", ac) and not ac.startswith("10"):
        return "bfrpg"
    plain_move = not re.search(r"[(\"]", fields.get("move", Field("", "")).value)
    if LETTERED.search(damage) or (re.match(r"[\d-]+d8", dice) and plain_move):
        return "blueholme"
    return "bx"


def left_over(text: str) -> list[Finding]:
    """A finding for what remains of a field, unless that is only punctuation."""
    text = re.sub(r"^(?:[*) ]|\+(?! ?\d))+", "", trimmed(text))
    return [NotUnderstood(text)] if re.search(r"[\w†‡]", text) else []
