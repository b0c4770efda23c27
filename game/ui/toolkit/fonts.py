"""Fonts and single lines of text, in real pixels."""

import unicodedata
from functools import lru_cache

import pygame

from game.ui.toolkit.font_files import Piece, face_file, has_glyph, is_scalable, pieces
from game.ui.toolkit.theme import Colour, Face

_STAND_INS: dict[Face, Face] = {"title": "bold", "italic": "body"}
_CAPITAL = {"body": 0.66, "bold": 0.66, "italic": 0.66, "title": 0.7}
_LONGEST_LINE = 600  # characters: more than any screen shows, and cheap to measure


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


def face_for(face: Face, text: str) -> Face:
    """The face to set all of `text` in: the title and italic ones have only Latin letters."""
    if face not in _STAND_INS or all(c.isascii() or has_glyph(face_file(face), c) for c in text):
        return face
    return _STAND_INS[face]


@lru_cache(maxsize=256)
def _font(file: str, px: int, script: str = "Latn", right_to_left: bool = False) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(file, max(1, px))
    font.bold = file == face_file("title")
    if script != "Latn":
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _font_for(piece: Piece, px: int) -> pygame.Font:
    return _font(piece.file, px, piece.script, piece.right_to_left)


def _zoom(piece: Piece, px: int) -> float:
    """A colour emoji font may have one size only, and is then scaled once drawn."""
    return 1 if is_scalable(piece.file) else 1.15 * px / _font(piece.file, px).get_height()


def measure(text: str, face: Face, px: int) -> int:
    """The width of a cleaned line. `width` is the same, and cached."""
    if text.isascii():
        return _font(face_file(face), px).size(text)[0]
    return sum(
        round(_font_for(piece, px).size(piece.text)[0] * _zoom(piece, px))
        for piece in pieces(text, face)
    )


width = lru_cache(maxsize=16384)(measure)


def fitting(text: str, face: Face, px: int, room: int) -> int:
    """How many of the first characters of `text` fit in `room`."""
    low, high = 0, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle], face, px) <= room:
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
def line_width(text: str, face: Face, px: int) -> int:
    """The width of any text, set on one line."""
    text = one_line(text)
    return width(text, face_for(face, text), px)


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
    parts = [_render_piece(piece, px, colour) for piece in pieces(text, face)]
    if len(parts) == 1:
        return parts[0]
    ascent = max(above for _, above in parts)
    descent = max(part.height - above for part, above in parts)
    line = pygame.Surface((sum(part.width for part, _ in parts), ascent + descent), pygame.SRCALPHA)
    x = 0
    for part, above in parts:
        x += line.blit(part, (x, ascent - above)).width
    return line, ascent


def _render_piece(piece: Piece, px: int, colour: Colour) -> tuple[pygame.Surface, int]:
    font, zoom = _font_for(piece, px), _zoom(piece, px)
    if not font.size(piece.text)[0]:
        return pygame.Surface((0, 0)), 0
    picture = font.render(piece.text, True, colour)
    if zoom != 1:
        return pygame.transform.smoothscale_by(picture, zoom), round(font.get_ascent() * zoom)
    # A letter taller than the font's ascent pushes the whole line down.
    tops = [] if piece.text.isascii() else [m[3] for m in font.metrics(piece.text) if m]
    return picture, max([font.get_ascent(), *tops])


def baseline(face: Face, px: int, middle: float) -> int:
    """The baseline that centres capitals on `middle`."""
    return round(middle + px * _CAPITAL[face] / 2)
