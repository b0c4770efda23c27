"""Layout by cutting rectangles. The `cut_` functions shrink the rectangle they are given."""

from pygame import Rect


def cut_top(rect: Rect, height: int, gap: int = 0) -> Rect:
    piece = Rect(rect.x, rect.y, rect.w, min(height, rect.h))
    taken = min(height + gap, rect.h)
    rect.update(rect.x, rect.y + taken, rect.w, rect.h - taken)
    return piece


def cut_bottom(rect: Rect, height: int, gap: int = 0) -> Rect:
    height = min(height, rect.h)
    piece = Rect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(0, rect.h - height - gap)
    return piece


def cut_left(rect: Rect, width: int, gap: int = 0) -> Rect:
    piece = Rect(rect.x, rect.y, min(width, rect.w), rect.h)
    taken = min(width + gap, rect.w)
    rect.update(rect.x + taken, rect.y, rect.w - taken, rect.h)
    return piece


def cut_right(rect: Rect, width: int, gap: int = 0) -> Rect:
    width = min(width, rect.w)
    piece = Rect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(0, rect.w - width - gap)
    return piece


def inset(rect: Rect, x: int, y: int | None = None) -> Rect:
    y = x if y is None else y
    return Rect(rect.x + x, rect.y + y, max(0, rect.w - 2 * x), max(0, rect.h - 2 * y))


def centred(rect: Rect, width: int, height: int) -> Rect:
    """A box in the middle of `rect`, and no larger than it."""
    return Rect(0, 0, min(width, rect.w), min(height, rect.h)).move_to(center=rect.center)


def _shares(start: int, length: int, count: int, gap: int) -> list[tuple[int, int]]:
    edges = [start + (length + gap) * n // max(1, count) for n in range(count + 1)]
    return [(edges[n], max(0, edges[n + 1] - edges[n] - gap)) for n in range(count)]


def columns(rect: Rect, count: int, gap: int = 8) -> list[Rect]:
    return [Rect(x, rect.y, w, rect.h) for x, w in _shares(rect.x, rect.w, count, gap)]


def rows(rect: Rect, count: int, gap: int = 8) -> list[Rect]:
    return [Rect(rect.x, y, rect.w, h) for y, h in _shares(rect.y, rect.h, count, gap)]
