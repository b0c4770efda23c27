"""What is drawn on a figure's squares besides its miniature: health, badges, a tag and a tile."""

import itertools
from functools import lru_cache

import pygame
from msgspec import Struct
from pygame import Rect, Surface, Vector2

from game.teaching.wording import percent
from game.ui.art import Livery, icon
from game.ui.art.heraldry import in_livery, shape_markup
from game.ui.art.livery import NEUTRAL
from game.ui.art.raster import INK, blend, render_square
from game.ui.art.sheets import dye, part, place
from game.ui.board.drawing import blit_centred, disc, rounded_box
from game.ui.board.layout import Layout, layout
from game.ui.board.marks import Badge, RingStyle, TargetTag
from game.ui.toolkit import fonts
from game.ui.toolkit.theme import Colour

# In rising order of precedence, for a figure that has several.
RING_COLOURS: dict[RingStyle, str] = {
    "hover": "#ffffff",
    "friend": "#8fd67a",
    "selected": "#ffe27a",
    "target": "#ff8c14",
    "danger": "#ff5ad0",
    "lit": "#8fe8ff",
    "active": "#ffe27a",
}
_DARK = "#15131a"
_HORSE = "#7a5432"
_WHITE = "#ffffff"
_LEAST_TEXT = 9  # logical units
_LEAST_WORD = 10
_LOOSE_TAG = 13
_LEAST_NUMBERED_TOKEN = 15


class Health(Struct, frozen=True):
    now: int
    most: int


class Furniture(Struct, frozen=True):
    """All that one figure's squares show besides its miniature."""

    livery: Livery | None
    health: tuple[Health, ...]  # its own, then its horse's
    conditions: tuple[Badge, ...] = ()
    morale: Badge | None = None
    order: Badge | None = None
    tag: TargetTag | None = None
    label: tuple[str, Colour] | None = None  # takes the tag's slot, if it fits there


class Fitting(Struct, frozen=True):
    """One picture, its place from the top left of the footprint, and any words that it shows."""

    picture: Surface
    rect: Rect
    text: str = ""


@lru_cache(maxsize=1024)
def fittings(
    furniture: Furniture, square: int, size: int, face: tuple[int, int, int, int], scale: float
) -> tuple[Fitting, ...]:
    """The pictures of a figure's furniture, each in its slot."""
    slots = layout(square, size, face, scale)
    tag, worded = _tag(furniture, slots.tag, scale)
    found = []
    for badge, slot in _assign_badges(furniture, worded, slots):
        spot = _clear_of(tag.rect, slot) if tag and badge.text else slot
        found.append(Fitting(_badge(badge, spot.w), spot, badge.text))
    found += [tag] if tag else []
    colours = (furniture.livery or NEUTRAL).colour, _HORSE
    plates = zip(furniture.health, (slots.health, slots.horse_health), colours, strict=False)
    found += [
        Fitting(_health_plate(health, slot.size, colour), slot)
        for health, slot, colour in plates
        if slot
    ]
    return tuple(found)


def _clear_of(tag: Rect, slot: Rect) -> Rect:
    """A badge's slot, shrunk to clear the tag. A picture may lose its rim, but a number may not."""
    shared = slot.clip(tag)
    spot = slot.inflate(-shared.h, -shared.h)
    return (
        spot.move_to(top=slot.top)
        if slot.centery < tag.centery
        else spot.move_to(bottom=slot.bottom)
    )


def _assign_badges(
    furniture: Furniture, worded: Badge | None, slots: Layout
) -> list[tuple[Badge, Rect]]:
    """Morale and orders on the left, conditions on the right. Any left over are counted.

    The one that is `worded` is written out already, and needs no badge.
    """
    left, right = list(slots.left), list(slots.right)
    conditions = [(badge, right, left) for badge in furniture.conditions if badge is not worded]
    unwritten = (each for each in (furniture.morale, furniture.order) if each is not worded)
    marks = [(badge, left, right) for badge in unwritten if badge]
    wanted = [*conditions[:1], *marks, *conditions[1:]]
    room = len(left) + len(right)
    if 2 < room < len(wanted):
        wanted[room - 1 :] = [(Badge(text=f"+{len(wanted) - room + 1}"), right, left)]
    return [(badge, (own or other).pop(0)) for badge, own, other in wanted[:room]]


def _tag(furniture: Furniture, slot: Rect, scale: float) -> tuple[Fitting | None, Badge | None]:
    """The first that there is and that fits: a label, a target's chances, or a badge's word.

    The badge is returned too, if it is that.
    """
    if furniture.label and (found := _label(*furniture.label, slot, scale)):
        return found, None
    if furniture.tag:
        return _target_tag(furniture.tag, slot, scale), None
    for badge in (*furniture.conditions, furniture.morale, furniture.order):
        if badge and badge.word and slot.h >= _LEAST_WORD * scale:
            found = _label(badge.word, _WHITE, slot, scale, badge.colour)
            return found, badge if found else None
    return None, None


def _label(
    text: str, colour: Colour, slot: Rect, scale: float, fill: Colour = _DARK
) -> Fitting | None:
    """Words on a plate in the tag's slot, or None if they do not fit."""
    text = fonts.one_line(text)
    for px in _text_sizes(slot, scale):
        if fonts.width(text, "bold", px) + 2 <= slot.w:
            return _strip([_text(text, px, colour)], slot, fill, text)
    return None


def _target_tag(tag: TargetTag, slot: Rect, scale: float) -> Fitting:
    """As full a form as fits. Where there is no room for the word, a skull stands for "fells"."""
    chance, fells = percent(tag.chance), percent(tag.fells)
    colour, sizes = "#ffc46a", _text_sizes(slot, scale)

    if tag.futile:
        nought = _strip([_text("0", sizes[-1], _WHITE)], slot, _DARK, "no harm")
        return _label("no harm", _WHITE, slot, scale) or nought

    def with_word(px: int) -> list[Surface]:
        return [_text(chance, px, colour), _text(f" · {fells} fells", px, _WHITE)]

    def with_skull(px: int, hits: str, number: str) -> list[Surface]:
        gap = Surface((max(1, px // 5), 1), pygame.SRCALPHA)
        return [_text(hits, px, colour), gap, _skull(round(px * 0.8)), _text(number, px, _WHITE)]

    forms = (chance, fells), (chance, fells[:-1]), (chance[:-1], fells[:-1])  # less the % signs
    rows = itertools.chain(
        (with_word(px) for px in sizes if px >= _LEAST_WORD * scale + 1),
        (with_skull(px, *form) for form in forms for px in sizes),
        ([_text(chance[:-1], px, colour), _text(f"·{fells[:-1]}", px, _WHITE)] for px in sizes),
    )
    for row in rows if tag.fells else ():
        if sum(picture.width for picture in row) + 2 <= slot.w:
            return _strip(row, slot, _DARK, f"{chance} · {fells} fells")
    bare = _strip([_text(chance.removesuffix("%"), sizes[-1], colour)], slot, _DARK, chance)
    return _label(chance, colour, slot, scale) or bare


@lru_cache(maxsize=256)
def loose_tag(tag: TargetTag, widest: int, scale: float) -> Fitting:
    """A target's chances, to lie on the ground beside a figure that is too small to bear them."""
    return _target_tag(tag, Rect(0, 0, widest, round(_LOOSE_TAG * scale)), scale)


def _text_sizes(slot: Rect, scale: float) -> range:
    """The sizes of type to try in a slot, from the largest."""
    least = max(round(_LEAST_TEXT * scale), round(slot.h * 0.72))
    return range(max(least, round(slot.h * 0.92)), least - 1, -1)


def _text(text: str, px: int, colour: Colour) -> Surface:
    """Text padded so that centring the picture centres its capitals."""
    letters, baseline = fonts.render(text, "bold", px, colour)
    picture = Surface((letters.width, 2 * px + round(px * 0.66) % 2), pygame.SRCALPHA)
    picture.blit(letters, (0, (picture.height + round(px * 0.66)) // 2 - baseline))
    return picture


def _strip(row: list[Surface], slot: Rect, fill: Colour, text: str) -> Fitting:
    inner = sum(picture.width for picture in row)
    size = (min(slot.w, inner + slot.h // 2 + 1), slot.h)
    plate = rounded_box(size, slot.h * 0.3, fill, INK).copy()
    x = (plate.width - inner) // 2
    for picture in row:
        plate.blit(picture, (x, (slot.h - picture.height) // 2))
        x += picture.width
    return Fitting(plate, plate.get_rect(center=slot.center).clamp(slot), text)


@lru_cache(maxsize=16)
def _skull(across: int) -> Surface:
    return render_square(part("effects", "skull"), across, 62)


@lru_cache(maxsize=512)
def _health_plate(health: Health, size: tuple[int, int], colour: Colour) -> Surface:
    """The number of hit points, over a gauge of the share that is left."""
    width, height = size
    share = min(1, health.now / max(1, health.most))
    paint = "#86ec5c" if share > 0.55 else "#ffc832" if share > 0.3 else "#ff5a3c"
    thick = max(2, round(height * 0.17))
    plate = rounded_box(size, min(3, height * 0.2), "#0c0a10").copy()
    upper = plate.subsurface(1, 1, width - 2, height - thick - 2 - (height >= 14))
    upper.blit(rounded_box(upper.size, 2, blend(colour, INK, 0.22)))
    _number(upper, str(health.now), round(min(height * 0.88, (upper.height - 1) / 0.66)), width - 2)
    gauge = Rect(1, height - thick - 1, width - 2, thick)
    plate.fill("#4a4048", gauge)
    plate.fill(paint, (*gauge.topleft, max(2, round(gauge.w * share)), thick))
    return plate


def _number(plate: Surface, text: str, px: int, room: int) -> None:
    """Writes a number in the middle of a plate, smaller if it is long."""
    while px > 6 and fonts.width(text, "bold", px) > room:
        px -= 1
    ink, white = _text(text, px, INK), _text(text, px, _WHITE)
    corner = Vector2((plate.width - white.width + 1) // 2, (plate.height - white.height) // 2)
    plate.fblits([(ink, corner + by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    plate.blit(white, corner)


@lru_cache(maxsize=256)
def _badge(badge: Badge, across: int) -> Surface:
    picture = disc(across, blend(badge.colour, INK, 0.6), blend(badge.colour, _WHITE, 0.6)).copy()
    if badge.text:
        _number(picture, badge.text, max(10, round(across * 0.72)), across - 2)
    else:
        blit_centred(picture, icon(badge.icon, round(across * 0.9)), Vector2(across / 2))
    return picture


@lru_cache(maxsize=128)
def tile(
    side: int, livery: Livery | None, ring: RingStyle | None, pointed_at: bool, scale: float
) -> Surface:
    """The ground that a figure holds, in its side's colour, and framed in that of any ring."""
    radius, worn = min(side * 0.12, 8 * scale), (livery or NEUTRAL).colour
    pale = pygame.Color(worn).lerp("#fff8ec", 0.58)[:3]
    picture = Surface((side, side), pygame.SRCALPHA)

    def layer(inset: int, fill: tuple[int, ...], rim: Colour, weight: float) -> None:
        size = (side - 2 * inset, side - 2 * inset)
        picture.blit(rounded_box(size, radius - inset, fill, rim, weight), (inset, inset))

    if not ring:
        layer(1, (*pale, 150), worn, max(1, min(side / 44, 1.6 * scale)))
        return picture
    weight = round(max(2, min(side / 15, 4 * scale)) * (0.6 if ring == "hover" else 1))
    colour = RING_COLOURS[ring]
    layer(0, (0, 0, 0, 0), INK, 1.5)
    layer(1, (0, 0, 0, 0), _WHITE if pointed_at else colour, weight + 0.5)
    fill = pygame.Color(colour)[:3] if ring in ("active", "selected") or pointed_at else pale
    layer(1 + weight, (*fill, 200), colour if ring == "active" else blend(colour, INK, 0.6), 1)
    return picture


@lru_cache(maxsize=32)
def contact_arrow(length: int, turn: int, colour: str) -> Surface:
    """The double arrow between two foes in contact, turned clockwise by so many degrees."""
    return render_square(
        place(dye(part("effects", "clash"), {"side": colour}), turn=turn), length, 70
    )


@lru_cache(maxsize=512)
def token(
    livery: Livery | None, across: int, scale: float, hp: int | None = None, troubled: bool = False
) -> Surface:
    """A figure seen from far out: its side's shape, its hit points, and a dot for a condition."""
    markup = shape_markup(livery, 'fill="#2f6fd0" stroke-width="7"')
    markup += shape_markup(livery, 'fill="none" stroke="#f4ecdc" stroke-width="2.5"')
    picture = render_square(in_livery(markup, livery), across, 70)
    if hp is not None and across >= _LEAST_NUMBERED_TOKEN * scale:
        _number(picture, str(hp), min(round(across * 0.62), round(18 * scale)), across - 4)
        if troubled:
            dot = disc(round(min(across * 0.36, 9 * scale)), "#a04cc0", _WHITE)
            picture.blit(dot, (across - dot.width, 0))
    return picture
