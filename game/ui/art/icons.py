"""Icons for phases, weapons, items, spells, actions, states and the interface."""

from functools import cache, lru_cache

import pygame

from game.core.derived import arm
from game.ui.art.bodies import bodies
from game.ui.art.heraldry import emblem_markup, in_livery
from game.ui.art.livery import Livery
from game.ui.art.raster import bounds_of, outlined, render, render_square
from game.ui.art.sheets import part, place, sheet

_SPAN = 64  # a glyph keeps its place in a box this wide; other drawings are fitted to theirs
_SHEETS = ("glyphs", "icons", "powers", "weapons", "doors")


def has_icon(name: str) -> bool:
    return _source(name) is not None


@lru_cache(maxsize=1024)
def icon(name: str, px: int, livery: Livery | None = None) -> pygame.Surface:
    """A square of `px` pixels. A name with no drawing gets a plain lozenge.

    With a livery, a shield or a pennon bears that side's colours and emblem.
    """
    sheet_name, name = _source(name) or ("glyphs", "unknown")
    if sheet_name == "glyphs":
        return render_square(outlined(part(sheet_name, name), 2.4), px, _SPAN)
    px = max(px, 1)
    markup, bounds = _measured(sheet_name, name)
    if livery:
        markup = in_livery(
            markup.replace(part("heraldry", "chevron"), emblem_markup(livery)), livery
        )
    scale = px / (max(bounds.size) + 2)
    origin = (px / 2 - bounds.centerx * scale, px / 2 - bounds.centery * scale)
    return render(markup, (px, px), origin, scale)


def _source(name: str) -> tuple[str, str] | None:
    name = arm(name).plain
    names = (name, bodies().aliases.get(name, name), name.removesuffix("s"))
    return next(((held, each) for each in names for held in _SHEETS if each in sheet(held)), None)


@cache
def _measured(sheet_name: str, name: str) -> tuple[str, pygame.FRect]:
    markup = part(sheet_name, name)
    markup = outlined(place(markup, turn=45) if sheet_name == "weapons" else markup, 1.4)
    return markup, bounds_of(markup)
