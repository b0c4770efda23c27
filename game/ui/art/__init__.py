"""Miniatures, portraits, emblems and icons, composed from the drawings in assets/art.

Every surface handed out is cached and shared: copy one before drawing on it.
"""

from game.ui.art.icons import has_icon, icon
from game.ui.art.livery import Livery, liveries
from game.ui.art.look import Look
from game.ui.art.miniatures import Sprite, fitted_miniature, miniature
from game.ui.art.portraits import emblem, portrait

__all__ = [
    "Livery",
    "Look",
    "Sprite",
    "emblem",
    "fitted_miniature",
    "has_icon",
    "icon",
    "liveries",
    "miniature",
    "portrait",
]
