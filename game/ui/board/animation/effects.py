"""Things that fly, flash and burn. Places and sizes are in squares."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
import pygame
from msgspec import Struct
from pygame import Surface, Vector2

from game.files.paths import asset
from game.ui.art import icon
from game.ui.art.raster import INK
from game.ui.board.animation.gestures import ease_out
from game.ui.board.animation.stage import Effect
from game.ui.board.camera import Camera
from game.ui.board.drawing import blit_centred, line, polygon
from game.ui.board.regions import Style, draw_region

_ICON_TILT = 45  # degrees above the level at which arrows and spears are drawn
_MOST_CLOUDS = 70


class Spray(Struct, frozen=True):
    colours: tuple[str, ...]
    count: int
    reach: float
    size: float
    fall: float = 0  # negative rises
    soft: bool = True  # or else hard-edged slivers


SPRAYS = asset("art/colours.toml", dict[str, Spray], "sprays")


def sparkles(colour: str) -> Spray:
    return Spray((colour, colour, "#ffffff"), 14, 0.5, 0.3, -0.7)


def _fading(share: float, start: float = 0.6) -> float:
    return min(1.0, (1 - share) / (1 - start))


def _glow(across: float, colour: str) -> Surface:
    """A soft disc, rounded to one of a few sizes so that it can be cached."""
    return _soft_disc(round(1.2 ** round(math.log(max(4.0, across), 1.2))), colour)


@lru_cache(maxsize=256)
def _soft_disc(across: int, colour: str) -> Surface:
    axis = np.linspace(-1, 1, across) ** 2
    picture = Surface((across, across), pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = (
        255 * np.clip(1.15 * (1 - axis - axis[:, None]), 0, 1) ** 2
    )
    return picture


def spray(place: Vector2, kind: Spray, rng: Random) -> Effect:
    specks = [
        (
            Vector2(kind.reach * rng.uniform(0.35, 1), 0).rotate(rng.uniform(0, 360)),
            kind.size * rng.uniform(0.6, 1.2),
            rng.choice(kind.colours),
        )
        for _ in range(kind.count)
    ]

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        for direction, size, colour in specks:
            out = direction.elementwise() * Vector2(1, 0.7) * ease_out(share)
            point = camera.to_screen(place + out + (0, kind.fall * share**2))
            across = size * camera.square
            if kind.soft:
                blit_centred(surface, _glow(across, colour), point, 0.85 * _fading(share, 0.3))
            else:
                half = direction.normalize().rotate(share * size * 2000) * across * _fading(share)
                side = half.rotate(90) * 0.28
                polygon(surface, colour, (point - half, point + side, point + half, point - side))

    return effect


def slash(place: Vector2, direction: Vector2, colour: str) -> Effect:
    """A crescent that sweeps down across the place."""
    sweep = -1 if direction.x < 0 else 1

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        head, tail = ease_out(share * 2.2 + 0.25), share**2
        outer, inner = [], []
        for n in range(11):
            spoke = direction.rotate(sweep * (-72 + 135 * (tail + (head - tail) * n / 10)))
            depth = 0.17 * math.sin(math.pi * (n / 10) ** 1.6) * (1 - share * 0.7)
            outer.append(camera.to_screen(place - direction * 0.45 + spoke * 0.66))
            inner.append(camera.to_screen(place - direction * 0.45 + spoke * (0.66 - depth)))
        polygon(surface, colour, outer + inner[::-1])

    return effect


def _arc(start: Vector2, end: Vector2, rise: float, share: float) -> Vector2:
    return start + (end - start) * share - (0, 4 * rise * share * (1 - share))


def projectile(
    start: Vector2, end: Vector2, name: str, size: float, rise: float, spin: int
) -> Effect:
    """An icon that flies in an arc: point first, unless it spins."""

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        place = _arc(start, end, rise, share)
        heading = (_arc(start, end, rise, share + 0.01) - place).as_polar()[1]
        shadow = camera.to_screen(start.lerp(end, share) + Vector2(0, 0.3))
        blit_centred(surface, _glow(camera.square * size * 0.5, INK), shadow, 0.35)
        trail = [
            camera.to_screen(_arc(start, end, rise, max(0, share - n * 0.05))) for n in range(5)
        ]
        pygame.draw.aalines(surface, "#fff8e4", False, trail)
        turn = -spin * share if spin else -heading - _ICON_TILT
        picture = pygame.transform.rotozoom(icon(name, round(camera.square * size)), turn, 1)
        blit_centred(surface, picture, camera.to_screen(place))

    return effect


def orb(start: Vector2, end: Vector2, colour: str, size: float) -> Effect:
    def effect(surface: Surface, camera: Camera, share: float) -> None:
        for n in range(8, -1, -1):
            point = camera.to_screen(_arc(start, end, 0.4, max(0.0, share - n * 0.025)))
            blit_centred(
                surface, _glow(camera.square * size * (1 - n / 11), colour), point, 1 - n / 10
            )
        blit_centred(surface, _glow(camera.square * size * 0.5, "#ffffff"), point)

    return effect


def _jitter(place: Vector2, least: float, most: float, rng: Random) -> Vector2:
    return place + Vector2(rng.uniform(least, most)).rotate(rng.uniform(0, 360))


def lightning(start: Vector2, end: Vector2, colour: str, rng: Random) -> Effect:
    joints = max(4, round(start.distance_to(end) * 2))
    straight = [start.lerp(end, n / joints) for n in range(1, joints)]
    forks = [[start, *(_jitter(at, 0, 0.3, rng) for at in straight), end] for _ in range(6)]

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        n, width = int(share * (len(forks) - 1)), camera.square * 0.13 * _fading(share)
        points = [camera.to_screen(place) for place in forks[n]]
        for point in points[::2]:
            blit_centred(surface, _glow(camera.square * 1.6, colour), point, 0.55 * _fading(share))
        line(surface, colour, [camera.to_screen(place) for place in forks[n + 1]], width * 0.3)
        line(surface, colour, points, width)
        line(surface, "#ffffff", points, width * 0.45)

    return effect


def template(mask: int, stride: int, colour: str) -> Effect:
    def effect(surface: Surface, camera: Camera, share: float) -> None:
        draw_region(surface, camera, mask, stride, Style(colour, 14 * round(5 * _fading(share))))

    return effect


def cloud_burst(
    source: Vector2, places: Sequence[Vector2], colour: str, core: str, name: str, rng: Random
) -> Effect:
    """Clouds that roll out from the source over every place, some with an icon in them."""
    farthest = max(source.distance_to(place) for place in places) or 1
    clouds = [
        (
            _jitter(place, 0.1, 0.4, rng),
            0.36 * source.distance_to(place) / farthest + rng.uniform(0, 0.09),
        )
        for place in rng.sample([*places] * 2, min(2 * len(places), _MOST_CLOUDS))
    ]

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        alive = []
        for n, (place, delay) in enumerate(clouds):
            if 0 < (age := (share - delay) / 0.55) < 1:
                drifted = source.lerp(place, 0.7 + 0.3 * ease_out(age * 2)) - (0, 0.2 * age)
                alive.append((camera.to_screen(drifted), age, n))
        for paint, size in ((colour, 1.9), (core, 1.15)):
            for point, age, n in alive:
                growth = 0.4 + (0.4 + n % 3 * 0.15) * ease_out(age * 2)
                glow = _glow(min(220, camera.square * size * growth), paint)
                fade = _fading(age, 0.5 if paint == colour else 0.1)
                blit_centred(surface, glow, point, 0.7 * fade)
        picture = icon(name, round(camera.square * 0.6))
        for point, age, n in alive:
            if n % 5 == 0:
                risen = point - (0, age * picture.height / 2)
                blit_centred(surface, picture, risen, math.sin(math.pi * age))

    return effect


def pulse(place: Vector2, radius: float, colour: str) -> Effect:
    """A ring that spreads over the ground from a flash."""

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        point, reach = camera.to_screen(place), radius * camera.square * ease_out(share)
        blit_centred(surface, _glow(camera.square * 1.7, colour), point, 0.8 * (1 - share))
        spokes = (Vector2(reach, 0).rotate(turn) for turn in range(0, 361, 15))
        rim = [point + spoke.elementwise() * Vector2(1, 0.62) for spoke in spokes]
        line(surface, colour, rim, camera.square * 0.08 * (1 - share))

    return effect


def rising_icon(place: Vector2, name: str) -> Effect:
    """An icon that rises and fades."""

    def effect(surface: Surface, camera: Camera, share: float) -> None:
        point = camera.to_screen(place - (0, 0.3 * ease_out(share)))
        picture = icon(name, round(camera.square * 0.7))
        blit_centred(surface, picture, point, min(share * 8, _fading(share)))

    return effect
