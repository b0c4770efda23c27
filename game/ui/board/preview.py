"""A small picture of a battle's opening position."""

from pygame import Surface

from game.core.scenario import Scenario
from game.systems.muster import muster
from game.systems.view import View
from game.ui.art import emblem, miniature
from game.ui.board.pieces import Pieces
from game.ui.board.strokes import put
from game.ui.board.table import Table

_SMALLEST_MINIATURE = 14  # pixels a square; below this a side's emblem is clearer


def picture(scenario: Scenario, size: tuple[int, int]) -> Surface:
    """As large as fits in `size` with the map's shape kept. Hidden units are left out."""
    surface = Table(scenario.field).art.thumbnail(size)
    square = surface.width / scenario.field.board.width
    world = muster(scenario, 0)
    for piece in sorted(Pieces().of(View(world, ""), {}).values(), key=lambda p: p.place.y):
        point = piece.place * square
        if square < _SMALLEST_MINIATURE:
            put(surface, emblem(piece.look.livery, max(5, round(square * 1.2 * piece.size))), point)
        else:
            sprite = miniature(piece.look, round(square * 1.1))
            surface.blit(sprite.surface, point - sprite.anchor)
    world.close()
    return surface
