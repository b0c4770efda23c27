"""Words as people type them: "Short Sword", "short-sword" and "shortsword" are one word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LONGEST = 200  # no name is as long, and composing accents is slow on a long text
_APOSTROPHES = re.compile(r"['‘’`]")
_GAPS = re.compile(r"[\W_]+")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")
_DEVICES = re.compile(r"con|prn|aux|nul|com.|lpt.")  # which Windows keeps for itself
_SPELLINGS = {
    "armor": "armour",
    "maneuver": "manoeuvre",
    "manoeuver": "manoeuvre",
    "paralyzes": "paralyses",
}


def printable(text: str) -> str:
    """With its accents composed, and nothing that would command a terminal."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_id(text: str) -> str:
    plain = unicodedata.normalize("NFKC", printable(text[:_LONGEST]))
    return _GAPS.sub("_", _APOSTROPHES.sub("", plain.lower())).strip("_")


def file_stem(name: str) -> str:
    """A short, harmless file name for a player's name of something."""
    stem = as_id(name)[:40].strip("_").replace("_", "-") or "unnamed"
    return f"my-{stem}" if _DEVICES.fullmatch(stem) else stem


def as_title(word: str) -> str:
    spaced = one_line(word.replace("_", " "))
    return spaced[:1].upper() + spaced[1:]


@lru_cache(maxsize=8192)
def match_key(text: str) -> str:
    """What is compared when words are matched."""
    word = as_id(text).replace("_", "") or text.strip()
    for other, ours in _SPELLINGS.items():
        word = word.replace(other, ours)
    return word


def match(text: str, choices: Iterable[str]) -> str | None:
    wanted = match_key(text)
    return next((choice for choice in choices if match_key(choice) == wanted), None)


def quoted(value: object) -> str:
    """A player's value, short enough for a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int | float):
        return "so large a number" if abs(value) > 10**12 else str(value)
    text = one_line(printable(str(value)[:_LONGEST]))
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"
