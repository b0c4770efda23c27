"""Portraits and emblems, each in its side's shape."""

from functools import lru_cache

import pygame

from game.ui.art import doll
from game.ui.art.heraldry import emblem_markup, in_livery, shape_markup
from game.ui.art.livery import NEUTRAL, Livery
from game.ui.art.look import Look
from game.ui.art.pictures import cut_out, square_picture
from game.ui.art.raster import blend, greyed, outlined, render_square
from game.ui.art.sheets import place

_SPAN = 68


@lru_cache(maxsize=512)
def portrait(look: Look, px: int) -> pygame.Surface:
    """A figure's head and shoulders in its side's shape, `px` square."""

    def draw(markup: str) -> pygame.Surface:
        return render_square(in_livery(markup, look.livery), px, _SPAN)

    scene = square_picture(look.picture)
    if scene is None:
        sky = blend((look.livery or NEUTRAL).colour, "#f4ecdc", 0.55)
        bust = place(outlined(doll.bust(look), 1.2), stretch=-1 if look.flip else 1)
        scene = draw(f'<rect x="-40" y="-40" width="80" height="80" fill="{sky}"/>{bust}')
    shape, rim = _frame(look.livery, px)
    surface = cut_out(scene, shape)
    surface.blit(rim)
    return greyed(surface) if look.pose == "down" else surface


@lru_cache(maxsize=32)
def _frame(livery: Livery | None, px: int) -> tuple[pygame.Surface, pygame.Surface]:
    """The side's shape, filled in, and its rim."""
    rim = shape_markup(livery, 'fill="none" stroke-width="6"')
    rim += shape_markup(livery, 'fill="none" stroke="#2f6fd0" stroke-width="3.6"')
    shape = shape_markup(livery, 'stroke="none"')
    first, second = (render_square(in_livery(each, livery), px, _SPAN) for each in (shape, rim))
    return first, second


@lru_cache(maxsize=128)
def emblem(livery: Livery | None, px: int) -> pygame.Surface:
    """A side's emblem in its shape, `px` square."""
    markup = shape_markup(livery, 'fill="#2f6fd0" stroke-width="6"')
    markup += shape_markup(livery, 'fill="none" stroke="#f4d06b" stroke-width="2"')
    markup += place(emblem_markup(livery), scale=1.6)
    return render_square(in_livery(markup, livery), px, _SPAN)
