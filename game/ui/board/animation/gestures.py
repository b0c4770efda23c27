"""The ways in which a miniature moves. Several may act on one figure at once."""

import math
from collections.abc import Sequence

from pygame import Vector2

from game.ui.board.animation.stage import Gesture
from game.ui.board.pieces import Motion


def ease_out(share: float) -> float:
    """Quick at first, then settling."""
    return 1 - (1 - max(0.0, min(1.0, share))) ** 3


def _rise_and_fall(share: float) -> float:
    return math.sin(math.pi * share)


def walk(places: Sequence[Vector2], hop: float, lean: float = 0) -> Gesture:
    """Hops along `places`. The view must already have the figure at the last of them."""
    steps = len(places) - 1

    def gesture(motion: Motion, share: float) -> None:
        step = min(int(share * steps), steps - 1)
        here, there = places[step], places[step + 1]
        part = min(1.0, share * steps - step)
        motion.shift += here.lerp(there, part) - places[-1]
        motion.lift += hop * _rise_and_fall(part)
        motion.tilt += lean * (there.x - here.x) * min(1.0, 3 * _rise_and_fall(share))

    return gesture


def strike(direction: Vector2, depth: float, lands: float) -> Gesture:
    """Draws back, darts `depth` squares forward by the share `lands`, and recovers."""
    drawn = lands * 0.72

    def gesture(motion: Motion, share: float) -> None:
        if share < drawn:
            out = -0.16 * ease_out(share / drawn)
        elif share < lands:
            out = -0.16 + (depth + 0.16) * ((share - drawn) / (lands - drawn)) ** 2
        else:
            out = depth * (1 - ease_out((share - lands) / (1 - lands)))
        motion.shift += direction * out
        motion.tilt += direction.x * max(-11, min(13, out * 70))

    return gesture


def recoil(direction: Vector2, depth: float, flash: float = 0) -> Gesture:
    def gesture(motion: Motion, share: float) -> None:
        out = _rise_and_fall(share**0.5)
        motion.shift += direction * depth * out
        motion.tilt += direction.x * depth * 55 * out
        motion.flash += flash * max(0.0, 1 - share * 1.8)

    return gesture


def hop(height: float) -> Gesture:
    def gesture(motion: Motion, share: float) -> None:
        motion.lift += height * _rise_and_fall(share)

    return gesture


def tremble(motion: Motion, share: float) -> None:
    motion.shift.x += 0.06 * math.sin(share * 28) * (1 - share)


def topple(degrees: float) -> Gesture:
    def gesture(motion: Motion, share: float) -> None:
        motion.tilt += degrees * share**2

    return gesture


def appear(motion: Motion, share: float) -> None:
    motion.alpha *= share


def vanish(direction: Vector2) -> Gesture:
    def gesture(motion: Motion, share: float) -> None:
        motion.shift += direction * share
        motion.alpha *= 1 - share

    return gesture
