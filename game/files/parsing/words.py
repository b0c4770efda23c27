"""Words as people type them: "Short Sword", "short-sword" and "shortsword" are one word."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from game.core.english import capitalised
from game.files.paths import asset

_LONGEST = 200  # no name is as long, and composing accents is slow on a long text
_APOSTROPHES = re.compile(r"['‘’`]")
_GAPS = re.compile(r"[\W_]+")
# What only separates words. A hyphen does not where it is a minus sign: "Sword -1", "Orc-".
_SEPARATORS = re.compile(r"""(?:[\s_.,;:/\\()\[\]{}"“”]|(?<=[^\W_])-(?=.)|-(?!\s*[0-9]|$))+""")
_DASHES = str.maketrans(dict.fromkeys("‐‑–—−", "-") | {"\ufe0f": None})
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")
_DEVICES = re.compile(r"con|prn|aux|nul|com.|lpt.")  # which Windows keeps for itself
_SPELLINGS = asset("words/typing.toml", dict[str, str], "spellings")


def printable(text: str) -> str:
    """The text with its accents composed, and without control characters."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_id(text: str) -> str:
    """Lower case, with underscores between the words: "Cave Bear" gives "cave_bear"."""
    plain = unicodedata.normalize("NFKC", printable(text[:_LONGEST]))
    return _GAPS.sub("_", _APOSTROPHES.sub("", plain.lower())).strip("_")


def row_id(text: str) -> str:
    """Like `as_id`, but signs and symbols stay: "Sword +1" gives "sword_+1"."""
    plain = unicodedata.normalize("NFKC", printable(text[:_LONGEST]).translate(_DASHES).lower())
    return _SEPARATORS.sub("_", _APOSTROPHES.sub("", plain.lower()).strip()).strip("_")


def file_stem(name: str) -> str:
    """A short file name, safe on every system, for a name that the player typed."""
    stem = as_id(name)[:40].strip("_").replace("_", "-") or "unnamed"
    return f"my-{stem}" if _DEVICES.fullmatch(stem) else stem


def as_title(word: str) -> str:
    spaced = one_line(word.replace("_", " "))
    return capitalised(spaced)


@lru_cache(maxsize=8192)
def match_key(text: str) -> str:
    """A word's letters and digits alone, for finding what a player meant."""
    return _respelt(as_id(text).replace("_", "") or text.strip())


@lru_cache(maxsize=8192)
def name_key(text: str) -> str:
    """Equal only for spellings of one name. Unlike `match_key`, it tells "Orc+" from "Orc"."""
    return _respelt(re.sub(r"(?<![0-9])_|_(?![0-9])", "", row_id(text)) or text.strip())


def _respelt(word: str) -> str:
    for other, ours in _SPELLINGS.items():
        word = word.replace(other, ours)
    return word


def match(text: str, choices: Iterable[str]) -> str | None:
    """The choice that `text` is a spelling of, if any.

    Signs may be left off one of the two, as long as only one choice then fits.
    """
    letters, name = match_key(text), name_key(text)
    alike = [choice for choice in choices if match_key(choice) == letters]
    if same := [choice for choice in alike if name_key(choice) == name]:
        return same[0]
    alike = [choice for choice in alike if letters in (name, name_key(choice))]
    return alike[0] if len(set(map(name_key, alike))) == 1 else None


@lru_cache(maxsize=1024)
def resembles(typed: str, meant: str) -> bool:
    """Whether one word is near enough to another to be a misspelling of it."""
    return difflib.SequenceMatcher(None, meant, typed[:60].strip().lower()).ratio() >= 0.75


def quoted(value: object) -> str:
    """A player's value as a message shows it: short, printable, and in quotes if it is text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int | float):
        return "so large a number" if abs(value) > 10**12 else str(value)
    text = str(value)
    text = one_line(printable(text if len(text) <= 100 else f"{text[:40]}…{text[-59:]}"))
    return f"'{text}'"


def file_names(title: str, suffix: str) -> Iterator[str]:
    """Names for a file of this title, to try in turn: ford.json, ford-2.json, and so on."""
    return (f"{file_stem(title)}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
