"""A figure on its base, as a sprite for the battlefield."""

import math
from functools import lru_cache

import msgspec
import pygame

from game.ui.art import doll, heraldry
from game.ui.art.bodies import Beast, body_for
from game.ui.art.look import Look
from game.ui.art.pictures import cut_out, square_picture
from game.ui.art.raster import greyed, outlined, render, render_square
from game.ui.art.sheets import part, place

_SQUARE = 80  # drawing units
_FEET = 19  # below the centre of the square
_HALF_WIDTH, _ABOVE, _BELOW = 72, 112, 50  # room for the tallest lance and the widest wing
_ROOM_FOR = 1.2  # the scale of body that this is enough for
_TOKEN_RADIUS = 23
_MOST_GROWTH, _FULL_SIZE = 0.17, 80  # a share, and the square in pixels that needs none
_POSE_MARKS = {"asleep": "snore", "parrying": "guard"}


class Sprite(msgspec.Struct, frozen=True):
    surface: pygame.Surface
    anchor: tuple[int, int]  # the pixel that goes on the centre of the figure's footprint


@lru_cache(maxsize=512)
def miniature(look: Look, square_px: int) -> Sprite:
    """The sprite of a look, for squares of `square_px` pixels."""
    scale = max(square_px, 4) / _SQUARE * (2 if look.large else 1)
    picture = square_picture(look.picture)
    stature = _stature(look, square_px)
    room = scale * stature * max(1, body_for(look.body).scale / _ROOM_FOR)
    anchor = (math.ceil(_HALF_WIDTH * room), math.ceil(_ABOVE * room))
    size = (2 * anchor[0], anchor[1] + math.ceil(_BELOW * room / stature))
    feet = (anchor[0], anchor[1] + _FEET * scale)

    # Inner lines at full weight would muddy a small figure and coarsen a doubled one.
    line = 0.85 if look.large or square_px < 48 else 1.2
    weight = max(0.7 if look.large else 2, 1.3 / scale - 0.4)

    def draw(markup: str) -> pygame.Surface:
        return render(heraldry.in_livery(markup, look.livery), size, feet, scale, look.flip, line)

    under, over = _base_and_marks(look, scale)
    if picture is None:
        figure = place(outlined(doll.figure(look), weight), scale=stature)
        canvas = draw(under + figure + over)
    else:
        frame, kit = _token(look)
        canvas = draw(under + outlined(frame, weight))
        face = _token_face(picture, look, scale)
        canvas.blit(face, face.get_rect(center=(feet[0], feet[1] + _token_height(look) * scale)))
        canvas.blit(draw(outlined(kit, weight) + over))

    bounds = canvas.get_bounding_rect()
    surface = canvas.subsurface(bounds)
    surface = greyed(surface) if look.pose == "down" else surface.copy()
    return Sprite(surface, (anchor[0] - bounds.x, anchor[1] - bounds.y))


def _stature(look: Look, square_px: int) -> float:
    """How much a figure is enlarged on small squares, so that face and kit can be seen."""
    if look.large or look.pose in doll.LYING:
        return 1
    return 1 + _MOST_GROWTH * min(1, max(0, (_FULL_SIZE - square_px) / 44))


def _base_and_marks(look: Look, scale: float) -> tuple[str, str]:
    """What goes under the figure, and what goes over it."""
    if look.pose == "down":
        return part("gear", "fallen_shadow"), ""
    body = body_for(look.body)
    broad = look.large or look.mount or isinstance(body, Beast) or body.girth > 1.2
    width = 70 if broad else 62
    over = heraldry.plaque(look.livery, width, scale)
    if look.pose in _POSE_MARKS:
        mark = part("gear", _POSE_MARKS[look.pose])
        # Letters must not be mirrored with the figure.
        over += place(outlined(mark), stretch=-1 if look.flip and look.pose == "asleep" else 1)
    return heraldry.base(look.livery, width, look.flip), over


def _token_height(look: Look) -> float:
    if look.pose in doll.LYING:
        return -8
    return -46 if look.mount else -29


def _token(look: Look) -> tuple[str, str]:
    """The frame behind a player's picture, and the kit in front of it."""
    y = _token_height(look)
    if look.pose in doll.LYING:
        return place(part("gear", "token"), (0, y), scale=0.6, stretch=1 / 0.6), ""
    frame = place(part("gear", "token"), (0, y))
    if look.leader:
        frame = place(part("gear", "pennant"), (-12, y + 29), scale=0.86) + frame
    if look.mount:
        frame = doll.figure(Look(look.mount, look.livery, barding=look.barding)) + frame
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
