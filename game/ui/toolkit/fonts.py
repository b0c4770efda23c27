"""Fonts and single lines of text, in real pixels."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from game.ui.toolkit.theme import Colour, Face

_FILES = {
    "body": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "italic": ("font_source_sans_pro", "SourceSansPro-It.ttf"),
    "title": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_CAPITAL = {"body": 0.66, "bold": 0.66, "italic": 0.66, "title": 0.7}
_LONGEST_LINE = 600  # characters: more than any screen shows, and cheap to measure


@lru_cache(maxsize=128)
def font(face: Face, px: int) -> pygame.Font:
    package, name = _FILES[face]
    # Importing the font packages would slow the start; only their files are needed.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the font package {package} is not installed")
    pygame.font.init()
    loaded = pygame.Font(Path(spec.origin).parent / "files" / name, max(1, px))
    loaded.bold = face == "title"
    return loaded


def clean(text: str) -> str:
    """`text` without what a font cannot take. Newlines stay."""
    if text.isascii() and text.isprintable():
        return text
    kept = []
    for letter in unicodedata.normalize("NFC", text.replace("\r\n", "\n")):
        kind = unicodedata.category(letter)
        if letter in "\n\r\u2028\u2029":
            kept.append("\n")
        elif kind in ("Cc", "Cs"):
            kept.append(" " if letter.isspace() else "?")
        elif kind != "Cf":
            kept.append(letter)
    return "".join(kept)


@cache
def has_glyph(face: Face, letter: str) -> bool:
    return font(face, 40).metrics(letter) != font(face, 40).metrics("\ufffe")


def face_for(face: Face, text: str) -> Face:
    """The title face has Latin letters and little else; the bold face stands in for it."""
    if face == "title" and not text.isascii() and not all(has_glyph(face, c) for c in text):
        return "bold"
    return face


@lru_cache(maxsize=16384)
def width(text: str, face: Face, px: int) -> int:
    return font(face, px).size(text)[0]


def fitting(text: str, face: Face, px: int, room: int) -> int:
    """How many of the first characters of `text` fit in `room`."""
    low, high = 0, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if font(face, px).size(text[:middle])[0] <= room:
            low = middle
        else:
            high = middle - 1
    return low


def ellipsise(text: str, face: Face, px: int, room: int) -> str:
    room -= width("…", face, px)
    return text[: fitting(text, face, px, room)].rstrip() + "…" if room >= 0 else ""


def one_line(text: str) -> str:
    return clean(text[:_LONGEST_LINE]).replace("\n", " ")


@lru_cache(maxsize=4096)
def fit(text: str, face: Face, px: int, room: int) -> tuple[str, Face, int, bool]:
    """Shrinks by up to a fifth, then cuts. Returns the text, face, size and whether it was cut."""
    text = one_line(text)
    face = face_for(face, text)
    smallest = max(1, round(px * 0.8))
    for size in range(max(1, px), smallest - 1, -1):
        if width(text, face, size) <= room:
            return text, face, size, False
    return ellipsise(text, face, smallest, room), face, smallest, True


@lru_cache(maxsize=2048)
def render(text: str, face: Face, px: int, colour: Colour) -> tuple[pygame.Surface, int]:
    """A picture of a cleaned line, and how far below its top the baseline lies."""
    if not width(text, face, px):
        return pygame.Surface((0, 0)), 0
    chosen = font(face, px)
    # A letter taller than the font's ascent pushes the whole line down.
    tops = [] if text.isascii() else [m[3] for m in chosen.metrics(text) if m]
    return chosen.render(text, True, colour), max([chosen.get_ascent(), *tops])


def baseline(face: Face, px: int, middle: float) -> int:
    """The baseline that centres capitals on `middle`."""
    return round(middle + px * _CAPITAL[face] / 2)
