"""Smooth lines, translucent fills and outlined text, drawn in real pixels."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import ColorLike

from game.ui.art.raster import INK
from game.ui.toolkit import fonts
from game.ui.toolkit.theme import Colour, Face

_SUPERSAMPLE = 3  # shapes are drawn this much too large, and shrunk


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """The parts of `outer` that `inner` leaves bare."""
    inner = inner.clip(outer)
    if not inner:
        return [outer]
    parts = (
        Rect(outer.x, outer.y, outer.w, inner.y - outer.y),
        Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        Rect(outer.x, inner.y, inner.x - outer.x, inner.h),
        Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return [part for part in parts if part]


def polygon(surface: Surface, colour: Colour, points: Sequence[Vector2]) -> None:
    """Fills a polygon with smooth edges."""
    pygame.draw.aalines(surface, colour, True, points)
    pygame.draw.polygon(surface, colour, [(round(x), round(y)) for x, y in points])


def line(surface: Surface, colour: Colour, points: Sequence[Vector2], width: float) -> None:
    """Draws a smooth line through the points, with round ends and joints."""
    near = surface.get_clip().inflate(2 * width, 2 * width)
    for start, end in itertools.pairwise(points):
        if start != end and near.clipline(start, end):
            across = (end - start).normalize().rotate(90)
            # The fill's edge is jagged, so it is kept inside two smooth lines on each side.
            for inset in (0.5, 1.0):
                side = across * max(0.0, width / 2 - inset)
                pygame.draw.aaline(surface, colour, start + side, end + side)
                pygame.draw.aaline(surface, colour, start - side, end - side)
            side = across * max(0.0, width / 2 - 1.4)
            if width > 2.5:
                polygon(surface, colour, (start + side, end + side, end - side, start - side))
    if width > 2.5:
        for point in points:
            blit_centred(surface, disc(round(width - 0.5), colour), point + Vector2(0.5))


def blit_centred(surface: Surface, picture: Surface, centre: Vector2, alpha: float = 1.0) -> None:
    """Blits a picture with its middle at `centre`."""
    at = round(centre.x - picture.width / 2 + 0.01), round(centre.y - picture.height / 2 + 0.01)
    blit_faded(surface, picture, at, alpha)


def blit_faded(surface: Surface, picture: Surface, at: tuple[int, int], alpha: float) -> None:
    """Blits a picture with an opacity from 0 to 1, leaving the picture unchanged."""
    if alpha >= 1:
        surface.blit(picture, at)
    elif alpha > 0:
        picture.set_alpha(round(255 * alpha))
        surface.blit(picture, at)
        picture.set_alpha(255)


@lru_cache(maxsize=512)
def disc(across: int, colour: Colour, rim: Colour | None = None) -> Surface:
    """A smooth filled circle, with a rim if given."""
    across = max(1, across)
    large = Surface((across * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*pygame.Color(rim or colour)[:3], 0))
    pygame.draw.ellipse(large, rim or colour, large.get_rect())
    edge = -2 * max(_SUPERSAMPLE, across * _SUPERSAMPLE // 13)
    pygame.draw.ellipse(large, colour, large.get_rect().inflate(edge, edge))
    return pygame.transform.smoothscale(large, (across, across))


@lru_cache(maxsize=512)
def rounded_box(
    size: tuple[int, int],
    radius: float,
    fill: ColorLike,
    rim: ColorLike | None = None,
    weight: float = 1,
) -> Surface:
    """A smooth box with round corners, and a rim if given. The colours may be translucent."""
    large = Surface((size[0] * _SUPERSAMPLE, size[1] * _SUPERSAMPLE), pygame.SRCALPHA)
    large.fill((*pygame.Color(rim or fill)[:3], 0))
    for colour, inset in ((rim or fill, 0), (fill, weight)):
        box = large.get_rect().inflate(Vector2(-2 * round(inset * _SUPERSAMPLE)))
        pygame.draw.rect(large, colour, box, 0, max(0, round((radius - inset) * _SUPERSAMPLE)))
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=512)
def outlined_text(text: str, px: int, colour: Colour, face: Face = "bold") -> Surface:
    """One line of text with a dark outline, readable against any ground."""
    text = fonts.one_line(text)[:60]
    face, edge = fonts.face_for(face, text), max(1, round(px / 11))
    ink = fonts.render(text, face, px, INK)[0]
    picture = Surface((ink.width + 2 * edge, ink.height + 2 * edge + 1), pygame.SRCALPHA)
    for turn in range(0, 360, 30):
        x, y = Vector2(edge, 0).rotate(turn)
        picture.blit(ink, (edge + round(x), edge + round(y) + (y > 0.5)))
    picture.blit(fonts.render(text, face, px, colour)[0], (edge, edge))
    return picture
