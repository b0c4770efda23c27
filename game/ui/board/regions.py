"""Sets of squares, drawn as an outline with a faint fill."""

import itertools
import re
from functools import lru_cache

from msgspec import Struct
from pygame import Rect, Surface

from game.ui.art.raster import INK
from game.ui.board.camera import Camera
from game.ui.board.marks import RangeStyle
from game.ui.toolkit.skins import fill_translucent
from game.ui.toolkit.theme import Colour


class Style(Struct, frozen=True):
    """How a region is drawn. Dashes and insets differ, so that shared edges all show."""

    colour: Colour
    fill: int
    dashes: int = 0  # to a square's side
    inset: int = 0


STYLES: dict[RangeStyle, Style] = {
    "move": Style("#9adcff", 30),
    "run": Style("#d5ecff", 10, dashes=2),
    "charge": Style("#ffa23e", 20, inset=1),
    "shoot": Style("#ff7d9a", 36, dashes=4, inset=2),
    "danger": Style("#ff5a44", 36, inset=1),
    "area": Style("#ffcf6a", 76),
    "spell": Style("#d2a8ff", 34),
    "deploy": Style("#a6f0a0", 44, dashes=2),
}
LIT = Style("#ffe58a", 84)
_Run = tuple[int, int, int]  # row or column, first square, and the square after the last


class _Shape(Struct, frozen=True):
    rows: list[_Run]
    # Each edge: whether it is level, which way is inward, its run, and how each end turns:
    # 1 at an outer corner, -1 at an inner one.
    edges: list[tuple[bool, int, _Run, int, int]]


@lru_cache(maxsize=64)
def _shape(mask: int, stride: int) -> _Shape:
    """The rows to fill and the edges to outline, for a mask of squares."""
    digits = bin(mask)[:1:-1]
    rows = [digits[n : n + stride].ljust(stride, "0") for n in range(0, len(digits), stride)]
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    edges = []
    for level, lines in ((True, rows), (False, columns)):
        bits = [0, *(int(text[::-1], 2) for text in lines), 0]
        for n, (before, after) in enumerate(itertools.pairwise(bits)):
            for inward, inner, outer in ((1, after, before), (-1, before, after)):
                for first, end in _runs(inner & ~outer):
                    turns = (-1 if inner << 1 >> at & 1 else 1 for at in (first, end + 1))
                    edges.append((level, inward, (n, first, end), next(turns), next(turns)))
    filled = [(y, *run) for y, text in enumerate(rows) for run in _runs(int(text[::-1], 2))]
    return _Shape(filled, edges)


def _runs(bits: int) -> list[tuple[int, int]]:
    """The start and end of each run of set bits."""
    return [found.span() for found in re.finditer("1+", bin(bits)[:1:-1])]


def draw_region(surface: Surface, camera: Camera, mask: int, stride: int, style: Style) -> None:
    """Fills and outlines the squares of a mask."""
    if not mask:
        return
    shape, clip, side = _shape(mask, stride), surface.get_clip(), camera.square
    for y, first, end in shape.rows:
        fill_translucent(surface, camera.rect(first, y, end - first), style.colour, style.fill)
    thick = max(1, min(round(2.2 * camera.scale), side // 12))
    inset = style.inset * (thick + 1) if side > 20 else 0
    strokes = []
    for level, inward, (n, first, end), opens, closes in shape.edges:
        along, across = camera.origin if level else camera.origin[::-1]
        across += n * side + inward * inset - thick // 2
        start = along + first * side + opens * inset - thick // 2
        stop = along + end * side - closes * inset + (thick + 1) // 2
        low, high = (clip.left, clip.right) if level else (clip.top, clip.bottom)
        spans = [(start, stop)]
        if style.dashes and side > 12:
            pitch = side / style.dashes
            steps = range(
                max(first * style.dashes, int((low - along) / pitch)),
                min(end * style.dashes, int((high - along) / pitch) + 1) + 1,
            )
            spans = [
                (max(start, round(at - pitch * 0.3)), min(stop, round(at + pitch * 0.3)))
                for at in (along + step * pitch for step in steps)
            ]
        for a, b in spans:
            stroke = Rect(a, across, b - a, thick) if level else Rect(across, a, thick, b - a)
            if b > a and stroke.colliderect(clip):
                strokes.append(stroke)
    for stroke in strokes:
        fill_translucent(surface, stroke.move(1, 1), INK, 150)
    for stroke in strokes:
        surface.fill(style.colour, stroke.clip(clip))
