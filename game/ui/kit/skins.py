"""Cached pictures of boxes, shadows, small marks and the backdrop, in real pixels."""

import io
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from game.ui.kit.theme import GOLD, Colour, Skin

Mark = Literal["left", "right", "up", "down", "plus", "minus", "diamond", "dot", "folder", "file"]
# Left cap, a stretch of the middle, right cap: one entry serves boxes of every width.
Slices = tuple[Surface, Surface, Surface]

_MARKS: dict[Mark, tuple[str, bool]] = {
    "left": ("M10.500 3L5.500 8l5 5", False),
    "right": ("M5.500 3l5 5l-5 5", False),
    "up": ("M3 10.500l5-5l5 5", False),
    "down": ("M3 5.500l5 5l5-5", False),
    "plus": ("M3 8h10M8 3v10", False),
    "minus": ("M3 8h10", False),
    "diamond": ("M8 0l8 8l-8 8l-8-8Z", True),
    "dot": ("M0 8a8 8 0 1 0 16 0a8 8 0 1 0-16 0Z", True),
    "folder": ("M1 2.500h5l2 2h7v9h-14Z", True),
    "file": ("M3.500 1.500h6l3 3v10h-9Z", False),
}


def _svg(width: int, height: int, body: str) -> Surface:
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
    picture = _svg(width, height, body)
    return _slice(picture if radius else picture.convert(), cap)


@lru_cache(maxsize=32)
def shadow(height: int, spread: int) -> Slices:
    """For a box grown by `spread` on every side, to `height`."""
    small = Surface((26, max(13, round(height * 6 / spread))), pygame.SRCALPHA)
    small.fill((0, 0, 0, 160), small.get_rect().inflate(-12, -12))
    blurred = pygame.transform.gaussian_blur(small, 4)
    return _slice(pygame.transform.smoothscale(blurred, (4 * spread + 2, height)), 2 * spread)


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
    return _svg(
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


def _ridge(width: int, height: int, base: float, rise: float, peaks: str, fill: str) -> str:
    """A line of hills; each digit of `peaks` is the height of the next."""
    step = width / (len(peaks) - 1)
    tops = [height * (base - rise * int(digit) / 9) for digit in peaks]
    curves = "".join(
        f"C{(n - 0.5) * step} {tops[n - 1]} {(n - 0.5) * step} {tops[n]} {n * step} {tops[n]}"
        for n in range(1, len(tops))
    )
    return f'<path d="M0 {height}V{tops[0]}{curves}V{height}Z" fill="{fill}"/>'


def _host(x: float, y: float, unit: float, count: int, lean: int, cloth: str) -> str:
    """A row of pikes on the skyline, some with pennons."""
    body = ""
    for n in range(count):
        foot = x + lean * unit * (n * 11 + n * n % 7)
        tip, top = foot + lean * unit * (8 + n * 5 % 9), y - unit * (150 - n * 5 + n * 37 % 29)
        body += (
            f'<path d="M{foot} {y}L{tip} {top}" stroke="#0c0d12" stroke-width="{unit * 1.8}"/>'
            f'<path transform="translate({tip} {top}) scale({lean * unit} {unit})" '
            'd="M1-12L3 0L0 3L-3-1Z" fill="#0c0d12"/>'
        )
        if n % 4 == 1:
            body += (
                f'<path transform="translate({tip} {top}) scale({lean * unit} {unit})" '
                f'd="M0 4Q16 0 34 10L22 13L32 21Q14 16-1 20Z" fill="{cloth}"/>'
            )
    return body


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> Surface:
    """Dusk over the hills, and two hosts waiting."""
    sky = Surface((96, 60))
    for y in range(60):
        band = pygame.Color("#10121b").lerp("#2b2c40", min(1.0, y / 44))
        for x in range(96):
            distance = ((x - 48) / 46) ** 2 + ((y - 47) / 20) ** 2
            sky.set_at((x, y), band.lerp("#b9793c", 0.8 / (1 + 2.2 * distance) ** 1.7))
    picture = pygame.transform.smoothscale(sky, size).convert()
    width, unit = size[0], size[1] / 800
    # Only the lower part has shapes, and drawing them costs by the pixel.
    height = max(1, size[1] * 2 // 5)
    land = (
        _ridge(width, height, 0.56, 0.3, "7958341326497", "#2c2836")
        + _ridge(width, height, 0.72, 0.24, "58412536", "#1d1c28")
        + _host(width * 0.01, height * 0.86, unit, 14, 1, "#2b4570")
        + _host(width * 0.99, height * 0.86, unit, 14, -1, "#6e2c28")
        + _ridge(width, height, 0.94, 0.26, "94049", "#0c0d12")
    )
    picture.blit(_svg(width, height, land), (0, size[1] - height))
    return picture
