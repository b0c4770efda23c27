"""The picture behind the menus: dusk over the hills, and two armies waiting.

It is laid out afresh for each shape of window, so nothing in it is stretched or cropped.
"""

from functools import lru_cache
from random import Random

import pygame
from pygame import Surface

from game.ui.toolkit.skins import svg

_NEAR, _MIDDLE, _FAR = "#0c0d12", "#1f1d2b", "#383045"
_SOLDIER = "M-10 60V-24Q-10-31-4-33V-39H-7L-4-42Q0-51 4-42L7-39H4V-33Q10-31 10-24V60Z"
_PIKE = "M8-20L9-20L9-100L11-101L8.500-114L6-101L8-100Z"
_PENNON = "M9-98Q24-103 42-93L30-90L40-82Q23-89 9-84Z"
_KEEP = "M-44 40V-22h4v4h4v-4h4v10H-14V-52h5v5h4v-5h5v5h4v-5h5v5h4v-5h5V-14H30V-34l8-16l8 16V40Z"


@lru_cache(maxsize=4)
def backdrop(size: tuple[int, int]) -> Surface:
    rng = Random(3)
    picture = _sky(size, rng)
    # Only the lower part has shapes, and drawing them costs by the pixel.
    width, height = size[0], max(1, size[1] // 2)
    unit = min(size[0] / 1280, size[1] / 800)
    land = (
        _ridge(width, height, 0.6, 0.17, "79631013857", _FAR)
        + f'<g transform="translate({width * 0.8} {height * 0.45}) scale({unit})">'
        f'<path d="{_KEEP}" fill="{_FAR}"/><path d="M0-34h3v7h-3Z" fill="#f0b860"/></g>'
        + _ridge(width, height, 0.76, 0.16, "58412536", _MIDDLE)
        + _army(0, width, height, unit, "#35568c", rng)
        + _army(width, -width, height, unit, "#8a3630", rng)
        + _ridge(width, height, 0.95, 0.19, "998303899", _NEAR)
    )
    picture.blit(svg(width, height, land), (0, size[1] - height))
    return picture


def _sky(size: tuple[int, int], rng: Random) -> Surface:
    small = Surface((96, 60))
    for y in range(60):
        band = pygame.Color("#0f111c").lerp("#35334e", min(1.0, y / 46))
        for x in range(96):
            distance = ((x - 48) / 60) ** 2 + ((y - 48) / 22) ** 2
            small.set_at((x, y), band.lerp("#e09a4c", 0.85 / (1 + 2.2 * distance) ** 2))
    sky = pygame.transform.smoothscale(small, size).convert()
    # Grain hides the bands that so slow a gradient would show.
    noise = bytes(byte & 3 for byte in rng.randbytes(128 * 128 * 3))
    grain = pygame.image.frombytes(noise, (128, 128), "RGB").convert()
    for x in range(0, size[0], 128):
        for y in range(0, size[1], 128):
            sky.blit(grain, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    for _ in range(110):
        across, down = rng.random(), rng.random() * 0.55
        star = int(across * size[0]), int(down * size[1])
        light = sky.get_at(star).lerp("#efe6d2", rng.random() * (0.6 - down))
        pygame.draw.aacircle(sky, light, star, max(1.0, size[1] / 900))
    return sky


def _ridge(width: int, height: int, base: float, rise: float, peaks: str, fill: str) -> str:
    """A line of hills; each digit of `peaks` is the height of the next."""
    step = width / (len(peaks) - 1)
    tops = [height * (base - rise * int(digit) / 9) for digit in peaks]
    curves = "".join(
        f"C{(n - 0.5) * step} {tops[n - 1]} {(n - 0.5) * step} {tops[n]} {n * step} {tops[n]}"
        for n in range(1, len(tops))
    )
    return f'<path d="M0 {height + 2}V{tops[0]}{curves}V{height + 2}Z" fill="{fill}"/>'


def _army(edge: int, across: int, height: int, unit: float, cloth: str, rng: Random) -> str:
    """Pikemen down the slope from one edge, facing the middle."""
    body = ""
    for n in range(15):
        x, y = edge + across * (0.008 + n * 0.0155), height * (0.74 + 0.0075 * n)
        size = unit * rng.uniform(1.1, 1.25)
        pennon = f'<path d="{_PENNON}" fill="{cloth}"/>' if n % 4 == 1 else ""
        body += (
            f'<g transform="translate({x} {y}) scale({size if across > 0 else -size} {size})" '
            f'fill="{_NEAR}"><path d="{_SOLDIER}"/><g transform="rotate({rng.uniform(0, 9)}) '
            f'scale(1 {1.3 if pennon else 1})">{pennon}<path d="{_PIKE}"/></g></g>'
        )
    return body
