"""A small picture of a battle's opening position."""

from pygame import Surface

from game.core.scenario import Scenario
from game.systems.muster import muster
from game.systems.view import View
from game.ui.art import emblem, miniature
from game.ui.board.drawing import blit_centred
from game.ui.board.edges import sketch_edges
from game.ui.board.figures import LEAST_MINIATURE
from game.ui.board.pieces import Pieces
from game.ui.board.table import Table


def picture(scenario: Scenario, size: tuple[int, int]) -> Surface:
    """The map and its visible figures, as large as fits in `size` with the map's shape kept."""
    surface = Table(scenario.field).thumbnail(size)
    sketch_edges(surface, scenario.field.board)
    square = surface.width / scenario.field.board.width
    world = muster(scenario, 0)
    for piece in sorted(Pieces().of(View(world, ""), {}).values(), key=lambda p: p.place.y):
        point = piece.place * square
        if square < LEAST_MINIATURE:
            blit_centred(
                surface, emblem(piece.look.livery, max(5, round(square * 1.2 * piece.size))), point
            )
        else:
            sprite = miniature(piece.look, round(square * 1.25))
            surface.blit(sprite.surface, point - sprite.anchor)
    world.close()
    return surface
