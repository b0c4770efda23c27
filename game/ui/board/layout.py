"""Where everything goes within a figure's own squares, so that nothing covers a face.

    morale   face   condition
    order           condition
          target tag
    health (horse)  emblem

That is a person on foot. The slots make way for a face that is elsewhere, such as a wolf's or a
sleeper's, and on small squares there are fewer of them.
"""

from functools import lru_cache

from msgspec import Struct
from pygame import Rect

# Each is a share of a square's side, and the least and most in logical units.
_HEALTH = (0.3, 11, 26)
_TAG = (0.2, 9, 17)
_BADGE = (0.29, 11, 26)
_LARGE = 1.2  # how much bigger they are on a large creature
_HEALTH_SHAPE = 1.25  # its width over its height
_LEAST_FOR_HORSE = 34  # logical units to a square
_THINNEST_TAG = 7  # logical units
_WANTED_BADGES = 4
_CORNER = 0.09  # of a square: left free for the arrows that join diagonal foes


class Layout(Struct, frozen=True):
    """Rectangles in pixels, from the top left of the footprint. They are shared: do not alter."""

    face: Rect
    health: Rect
    horse_health: Rect  # empty if there is no room
    tag: Rect
    left: tuple[Rect, ...]  # slots for badges, from the top
    right: tuple[Rect, ...]


@lru_cache(maxsize=1024)
def layout(square: int, size: int, face: tuple[int, int, int, int], scale: float) -> Layout:
    """The layout of a footprint `size` squares wide, whose sprite has its face at `face`."""
    side = square * size
    whole, head = Rect(0, 0, side, side), Rect(face).move(side // 2, side // 2)

    def length(share: float, least: int, most: int) -> int:
        wanted = square * share * (_LARGE if size > 1 else 1)
        return round(max(least * scale, min(wanted, most * scale)))

    high = length(*_HEALTH)
    wide = round(high * _HEALTH_SHAPE)
    inset = max(0, min(round(square * _CORNER), side // 2 - wide))
    gap = side // 36  # so that neighbours' furniture does not run together
    health = Rect(inset, side - high - gap, wide, high)
    horse = Rect(0, 0, round(wide * 0.8), high - 2).move_to(bottomleft=health.bottomright)
    if health.colliderect(head):
        health.right = side - inset
        horse.right = health.left

    if square < _LEAST_FOR_HORSE * scale or horse.colliderect(head):
        horse = Rect()

    overhead = Rect(gap, gap, side - 2 * gap, length(*_TAG))
    waist = overhead.move_to(bottom=health.top)
    squeezed = Rect(gap, head.bottom, waist.w, health.top - head.bottom)
    beside = Rect(health.right, 0, side - health.right, waist.h).move_to(bottom=health.bottom)
    spots = [waist, overhead, beside]
    if _THINNEST_TAG * scale <= squeezed.h < waist.h:
        spots.insert(1, squeezed)
    if square < _LEAST_FOR_HORSE * scale and beside.w >= health.w:
        spots.insert(0, beside)  # across the waist it would hide all but the head
    tag = next((spot for spot in spots if spot.collidelist([head, health]) < 0), overhead)

    # Two rows of badges should fit above the waist. Being round, they may overlap a little.
    across = max(round(_BADGE[1] * scale), min(length(*_BADGE), waist.top // 2 + 2))
    if across * 0.8 <= (clearance := min(head.left, side - head.right)) < across:
        across = clearance  # a little smaller, to fit beside a broad face
    top = tag.bottom if tag == overhead else 0

    def column(x: int) -> tuple[Rect, ...]:
        slots = (Rect(x, top + row * (across - 1), across, across) for row in range(4))
        return tuple(
            slot
            for slot in slots
            if whole.contains(slot)
            and slot.collidelist([head, health, horse]) < 0
            and not slot.inflate(0, -across // 2).colliderect(tag)
        )

    left, right = column(0), column(side - across)
    if len(left + right) < _WANTED_BADGES and 3 * across <= side:
        # A face has taken one side, so the other is doubled.
        if len(left) > len(right):
            left += column(across)
        elif len(right) > len(left):
            right += column(side - 2 * across)
    if not left + right:  # on the very smallest squares, a badge cannot help touching the face
        left = (Rect(0, 0, across, across),)
    return Layout(head, health, horse, tag, left, right)
