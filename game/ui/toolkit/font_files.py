"""Chooses the font file for each letter: one of the game's own, or else one of the system's."""

import contextlib
import itertools
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import freetype

from game.ui.toolkit.theme import Face

_FILES = {
    "body": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "italic": ("font_source_sans_pro", "SourceSansPro-It.ttf"),
    "title": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
# The system's families that are tried, in order: Windows', macOS's, and then Linux's.
_EMOJI_FAMILIES = ("Segoe UI Emoji", "Apple Color Emoji", "Noto Color Emoji", "Noto Emoji")
_FAMILIES = (
    "Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI",
    "Ebrima", "Segoe UI Symbol", "Segoe UI Historic",
    "Arial Unicode MS", "Hiragino Sans GB", "Apple SD Gothic Neo", "Apple Symbols", "Arial",
    "Noto Sans", "Noto Sans CJK JP", "Noto Sans CJK SC", "Source Han Sans", "DejaVu Sans",
    "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback", "Nanum Gothic",
    "Noto Sans Symbols", "Noto Sans Symbols 2", "FreeSans", "Symbola", "Unifont",
)  # fmt: skip
_FIRST_EMOJI = "\U0001f000"
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Letters by direction: L left to right, R right to left, D a digit, M a mark, N neutral.
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "NSM": "M"}
_RIGHT_TO_LEFT = re.compile("(R(?:[^L]*R)?M*)")
# The ISO 15924 codes of scripts whose letters must be joined or reordered to be read.
_SCRIPTS = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru",
    "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda",
    "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt",
    "MYANMAR": "Mymr", "KHMER": "Khmr",
}  # fmt: skip


class Piece(NamedTuple):
    """A stretch of a line that one font draws in one direction."""

    text: str
    file: str
    script: str = "Latn"
    right_to_left: bool = False


@cache
def face_file(face: Face) -> str:
    package, name = _FILES[face]
    # Importing the font packages would slow the start; only their files are needed.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the font package {package} is not installed")
    return str(Path(spec.origin).parent / "files" / name)


@cache
def _opened(file: str) -> freetype.Font:
    """Unlike pygame.Font, this tells a missing glyph from one of the same size."""
    freetype.init()
    font = freetype.Font(file, 20)
    if not font.scalable:
        font.size = font.get_sizes()[0][3:]
    return font


def is_scalable(file: str) -> bool:
    return _opened(file).scalable


def has_glyph(file: str, letter: str) -> bool:
    return _opened(file).get_metrics(letter) != [None]


def _script_name(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _system_files(letter: str) -> Iterator[str]:
    emoji_first = _EMOJI_FAMILIES if letter >= _FIRST_EMOJI else ()
    for family in (*emoji_first, *_FAMILIES, f"Noto Sans {_script_name(letter)}", *_EMOJI_FAMILIES):
        if file := _installed().get(family.lower().replace(" ", "")):
            yield file


@cache
def _installed() -> dict[str, str | None]:
    return {name: pygame.font.match_font(name) for name in pygame.font.get_fonts()}


@lru_cache(maxsize=8192)
def file_for(letter: str, face: Face = "body") -> str | None:
    """The first font file that has the letter, if any has."""
    for file in itertools.chain((face_file(face), face_file("body")), _system_files(letter)):
        with contextlib.suppress(OSError, pygame.error):  # a system's font may be unreadable
            if has_glyph(file, letter):
                return file
    return None


def missing_letters(text: str) -> list[str]:
    """The letters of `text` that no font here has, each once."""
    letters = dict.fromkeys(unicodedata.normalize("NFC", _VARIATION_SELECTORS.sub("", text)))
    return [letter for letter in letters if letter.isprintable() and not file_for(letter)]


def pieces(text: str, face: Face) -> list[Piece]:
    """Splits a line by font and direction, in the order in which it is drawn from the left."""
    if text.isascii():
        return [Piece(text, face_file(face))]
    text = _VARIATION_SELECTORS.sub("", text)
    directions = "".join(_DIRECTIONS.get(unicodedata.bidirectional(c), "N") for c in text)
    found, letters = [], iter(text)
    for run in _RIGHT_TO_LEFT.split(directions):
        backwards = run.startswith("R")
        single = (_piece(next(letters), face, backwards and way != "D") for way in run)
        joined = [
            Piece("".join(each.text for each in alike), *style)
            for style, alike in itertools.groupby(single, lambda each: each[1:])
        ]
        found += joined[::-1] if backwards else joined
    return found


def _piece(letter: str, face: Face, right_to_left: bool) -> Piece:
    file = file_for(letter, face) or face_file(face)
    return Piece(letter, file, _SCRIPTS.get(_script_name(letter), "Latn"), right_to_left)
