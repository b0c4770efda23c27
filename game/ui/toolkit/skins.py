"""Cached pictures of boxes, shadows and small marks, in real pixels."""

import io
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from game.files.paths import asset
from game.ui.toolkit.theme import GOLD, Colour, Skin

Mark = Literal[
    "left", "right", "up", "down", "plus", "minus", "diamond", "dot", "folder", "file",
    "closer", "farther", "square", "ring", "triangle", "tick", "cross",
]  # fmt: skip
# Left cap, a stretch of the middle, right cap: one entry serves boxes of every width.
Slices = tuple[Surface, Surface, Surface]

_STRIP = (2048, 32)
_MARKS = asset("art/marks.toml", dict[Mark, tuple[str, bool]], "marks")


def svg(width: int, height: int, body: str) -> Surface:
    text = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    return pygame.image.load(io.BytesIO(text.encode()), "box.svg").convert_alpha()


def hex_of(colour: Colour | pygame.Color) -> str:
    red, green, blue, _ = pygame.Color(colour)
    return f"#{red:02x}{green:02x}{blue:02x}"


@lru_cache(maxsize=256)
def tinted(colour: Colour, radius: int) -> Skin:
    base = pygame.Color(colour)
    dark = hex_of(base.lerp("black", 0.45))
    return Skin(hex_of(base.lerp("black", 0.08)), dark, dark, radius)


def _slice(picture: Surface, cap: int) -> Slices:
    height = picture.height
    middle = pygame.transform.scale(picture.subsurface(cap, 0, 1, height), (256, height))
    right = picture.subsurface(picture.width - cap, 0, cap, height)
    return picture.subsurface(0, 0, cap, height), middle, right


@lru_cache(maxsize=256)
def box(skin: Skin, height: int, scale: float) -> Slices:
    line = max(1, int(scale + 0.3))
    radius = min(skin.radius * scale, height / 2)
    cap = round(max(radius, 18 * scale if skin.corners else 0)) + 2 * line
    width = 2 * cap + 2
    body = (
        '<linearGradient id="g" x1="0%" y1="0%" x2="0%" y2="100%">'
        f'<stop offset="0" stop-color="{skin.top}"/><stop offset="1" stop-color="{skin.bottom}"/>'
        f'</linearGradient><rect x="{line / 2}" y="{line / 2}" width="{width - line}" '
        f'height="{height - line}" rx="{radius}" fill="url(#g)" stroke="{skin.edge}" '
        f'stroke-width="{line}"/>'
    )
    if skin.sheen:
        body += (
            f'<path d="M{radius + line} {line * 1.5}H{width - radius - line}" stroke="#ffffff" '
            f'stroke-width="{line}" opacity="0.13"/>'
        )
    if skin.corners:
        body += "".join(
            f'<g transform="translate({x} {y}) scale({-scale if x else scale} '
            f'{-scale if y else scale})"><path d="M4 16V4H16" fill="none" stroke="{GOLD}" '
            f'stroke-width="1.3" opacity="0.85"/><path d="M4 4h6l-6 6Z" fill="{GOLD}"/></g>'
            for x in (0, width)
            for y in (0, height)
        )
    picture = svg(width, height, body)
    left, middle, right = _slice(picture if radius else picture.convert(), cap)
    return left, middle.convert(), right  # only the corners let anything through


@lru_cache(maxsize=32)
def shadow(height: int, spread: int) -> Slices:
    """The shadow of a box, `spread` larger on every side and `height` tall in all."""
    small = Surface((26, max(13, round(height * 6 / spread))), pygame.SRCALPHA)
    small.fill((0, 0, 0, 160), small.get_rect().inflate(-12, -12))
    blurred = pygame.transform.gaussian_blur(small, 4)
    return _slice(pygame.transform.smoothscale(blurred, (4 * spread + 2, height)), 2 * spread)


def fill_translucent(surface: Surface, rect: Rect, colour: Colour, alpha: int) -> None:
    """Fills a rectangle translucently. Blitting a strip is far faster than a blended fill."""
    rect, strip = rect.clip(surface.get_clip()), _strip(colour, alpha)
    for y in range(rect.y, rect.bottom, strip.height):
        for x in range(rect.x, rect.right, strip.width):
            surface.blit(strip, (x, y), (0, 0, rect.right - x, rect.bottom - y))


@lru_cache(maxsize=48)
def _strip(colour: Colour, alpha: int) -> Surface:
    strip = Surface(_STRIP, pygame.SRCALPHA)
    strip.fill((*pygame.Color(colour)[:3], alpha))
    return strip


def stretch(target: Surface, slices: Slices, rect: Rect) -> None:
    left, middle, right = slices
    cap = min(left.width, rect.w // 2)
    end = rect.right - cap
    target.blit(left, rect, (0, 0, cap, rect.h))
    for x in range(rect.x + cap, end, middle.width):
        target.blit(middle, (x, rect.y), (0, 0, end - x, rect.h))
    target.blit(right, (end, rect.y), (right.width - cap, 0, cap, rect.h))


@lru_cache(maxsize=128)
def mark(name: Mark, px: int, colour: Colour) -> Surface:
    path, filled = _MARKS[name]
    ink = hex_of(colour)
    paint = f'fill="{ink}"' if filled else f'fill="none" stroke="{ink}" stroke-width="1.8"'
    return svg(
        px,
        px,
        f'<path transform="scale({px / 16})" d="{path}" {paint} stroke-linecap="round" '
        'stroke-linejoin="round"/>',
    )


@lru_cache(maxsize=256)
def resized(picture: Surface, size: tuple[int, int], alpha: int) -> Surface:
    copy = pygame.transform.smoothscale(picture.convert_alpha(), size)
    copy.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy
