"""A figure on its base, as a sprite: at its full height, or fitted to its square of the board."""

import math
from functools import lru_cache

import msgspec
import pygame
from msgspec.structs import replace
from pygame import Rect

from game.ui.art import doll, heraldry
from game.ui.art.bodies import Beast, body_of
from game.ui.art.look import Look
from game.ui.art.pictures import cut_out, square_picture
from game.ui.art.raster import bounds_of, greyed, only, outlined, render, render_square
from game.ui.art.sheets import part, place

# Lengths are in drawing units.
_SQUARE = 80
_FEET = 21  # below the centre of the square
_HALF_WIDTH, _ABOVE, _BELOW = 72, 112, 50  # room for the tallest lance and the widest wing
_ROOM_FOR = 1.2  # the scale of body that this is enough for
_TOKEN_RADIUS = 23
_POSE_MARKS = {"asleep": "snore", "parrying": "guard"}

# Fitting a figure to its square.
_PERSON = 0.9  # the scale of a person, which leaves room for an ogre to be bigger
_LYING = 1.08
_SMALL_FOLK = 0.45  # how much of what they lack in height is made up, so that faces can be seen
_HEADROOM = 2  # between a face and the top of the square
_CHIN = 7  # between the feet and the face of one who lies, which leaves room for his health
_WIDEST = 80  # a body, without its weapon
_MOST_STRETCH = 1.3  # what is too tall for its square is drawn broad instead


class Sprite(msgspec.Struct, frozen=True):
    surface: pygame.Surface
    anchor: tuple[int, int]  # the pixel that goes on the centre of the figure's footprint
    face: tuple[int, int, int, int] = (0, 0, 0, 0)  # a fitted one's, measured from the anchor


class _Fit(msgspec.Struct, frozen=True):
    """How a figure is scaled about its feet and moved, and where its face then is."""

    scale: float = 1
    stretch: float = 1
    shift: tuple[float, float] = (0, 0)
    face: tuple[float, float, float, float] = (0, 0, 0, 0)

    def apply(self, markup: str) -> str:
        return place(markup, self.shift, scale=self.scale, stretch=self.stretch)


@lru_cache(maxsize=512)
def miniature(look: Look, square_px: int) -> Sprite:
    """The figure at its full height, for a card or a list."""
    return _draw(look, square_px, _Fit())


@lru_cache(maxsize=1024)
def fitted_miniature(look: Look, square_px: int) -> Sprite:
    """The figure for the board. Only a weapon, a flag or headgear reaches out of its footprint."""
    pose = look.pose if look.pose in doll.LYING else "standing"
    bare = Look(
        look.body, None, mount=look.mount, pose=pose, large=look.large, species=look.species
    )
    fit = _fit(bare, square_picture(look.picture) is not None)
    return _draw(replace(look, compact=True), square_px, fit)


@lru_cache(maxsize=512)
def _fit(look: Look, pictured: bool) -> _Fit:
    """Measures a body that has no kit, and finds the largest scale at which it fits."""
    drawing = _token(look)[0] if pictured else doll.figure(look)
    face = bounds_of(only(drawing, "face"))
    whole = bounds_of(drawing).union(face.inflate(3, 0))
    body = body_of(look.body, look.species)
    upright = look.pose not in doll.LYING
    wanted = 1.0 if upright or look.pose == "down" else _LYING
    if upright and not (pictured or look.mount or look.large or isinstance(body, Beast)):
        wanted = _PERSON * (1 + _SMALL_FOLK * max(0, 1 / body.scale - 1))
    tallest = (_SQUARE / 2 + _FEET - _HEADROOM) / max(1, -face.top)
    widest = _WIDEST / whole.w
    scale = min(wanted, tallest, widest)
    broad = upright and not (pictured or look.mount)
    across = min(wanted, widest, scale * _MOST_STRETCH) if broad else scale
    shift = max(-_WIDEST / 2 - whole.left * across, min(0, _WIDEST / 2 - whole.right * across))
    lift = max(0, face.bottom * scale + _CHIN)
    placed = (face.x * across + shift, face.y * scale - lift, face.w * across, face.h * scale)
    return _Fit(scale, across / scale, (shift, -lift), placed)


def _draw(look: Look, square_px: int, fit: _Fit) -> Sprite:
    scale = max(square_px, 4) / _SQUARE * (2 if look.large else 1)
    picture = square_picture(look.picture)
    room = scale * max(
        1, body_of(look.body, look.species).scale * fit.scale * fit.stretch / _ROOM_FOR
    )
    anchor = (math.ceil(_HALF_WIDTH * room), math.ceil(_ABOVE * room))
    size = (2 * anchor[0], anchor[1] + math.ceil(_BELOW * room))
    feet = (anchor[0], anchor[1] + _FEET * scale)
    # Inner lines at full weight would muddy a small figure and coarsen a doubled one.
    line = 0.85 if look.large or square_px < 48 else 1.2
    weight = max(0.7 if look.large else 2, 1.3 / scale - 0.4)
    mirror = -1 if look.flip else 1

    def draw(markup: str) -> pygame.Surface:
        return render(heraldry.in_livery(markup, look.livery), size, feet, scale, look.flip, line)

    under, over = _base_and_marks(look, scale, fit)
    if picture is None:
        canvas = draw(under + fit.apply(outlined(doll.figure(look), weight)) + over)
    else:
        frame, kit = _token(look)
        canvas = draw(under + fit.apply(outlined(frame, weight)))
        face = _token_face(picture, look, scale * fit.scale)
        x, y = fit.shift
        centre = (mirror * x * scale, (y + _token_height(look) * fit.scale) * scale)
        canvas.blit(face, face.get_rect(center=pygame.Vector2(feet) + centre))
        canvas.blit(draw(fit.apply(outlined(kit, weight)) + over))
    bounds = canvas.get_bounding_rect()
    surface = canvas.subsurface(bounds)
    surface = greyed(surface) if look.pose == "down" else surface.copy()
    x, y, width, height = fit.face
    corner = (-x - width if look.flip else x, y + _FEET)
    box = Rect([round(length * scale) for length in (*corner, width, height)])
    return Sprite(surface, (anchor[0] - bounds.x, anchor[1] - bounds.y), (*box.topleft, *box.size))


def _base_and_marks(look: Look, scale: float, fit: _Fit) -> tuple[str, str]:
    """What goes under the figure, and what goes over it."""
    if look.pose == "down":
        return part("gear", "fallen_shadow"), ""
    body = body_of(look.body, look.species)
    broad = look.large or look.mount or isinstance(body, Beast) or body.girth > 1.2
    width = 72 if broad else 64
    unmirrored = -1 if look.flip else 1
    # Always on the right, since the board shows hit points on the left.
    over = place(
        heraldry.plaque(look.livery, (30 if look.mount else 21, 5.5), scale), stretch=unmirrored
    )
    if look.pose in _POSE_MARKS:
        mark = outlined(part("gear", _POSE_MARKS[look.pose]))
        over += place(mark, scale=fit.scale, stretch=unmirrored if look.pose == "asleep" else 1)
    return heraldry.base(look.livery, width, look.flip), over


def _token_height(look: Look) -> float:
    if look.pose in doll.LYING:
        return -8
    return -46 if look.mount else -29


def _token(look: Look) -> tuple[str, str]:
    """The frame behind a player's picture, and the kit in front of it."""
    y = _token_height(look)
    disc = part("gear", "token") + doll.face_mark((0, 0), _TOKEN_RADIUS / 2)
    if look.pose in doll.LYING:
        return place(disc, (0, y), scale=0.6, stretch=1 / 0.6), ""
    frame = place(disc, (0, y))
    if look.leader:
        frame = place(part("gear", "pennant"), (-12, y + 29), scale=0.86) + frame
    if look.mount:
        frame = doll.mount(look) + frame
    kit = place(doll.carried_shield(look, "heater"), (-16, 9)) + doll.held_weapon(look, (32, -16))
    if look.pose == "surrendered":
        kit += place(part("gear", "white_flag"), (32, -40), 8)
    return frame, place(kit, (0, y + 29), scale=0.78)


def _token_face(picture: pygame.Surface, look: Look, scale: float) -> pygame.Surface:
    px = max(round(2 * _TOKEN_RADIUS * scale), 2)
    face = cut_out(picture, render_square('<circle r="1" stroke="none"/>', px, 2))
    if look.pose in doll.LYING:
        return pygame.transform.smoothscale_by(pygame.transform.rotate(face, 90), (1, 0.6))
    return face
