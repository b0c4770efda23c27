"""Figures that are still to come, as their own side sees them."""

from collections.abc import Iterable

from pygame import Surface, Vector2

from game.core.figure import covering
from game.systems.view import View
from game.ui.board.camera import Camera, middle
from game.ui.board.drawing import blit_centred, outlined_text
from game.ui.board.looks import look_of
from game.ui.board.pieces import Piece

_LEAST_LABELLED = 18  # pixels to a square
_WORDED = 44  # likewise, to have room for "Round"


def awaited(view: View) -> list[tuple[Piece, int]]:
    """A faint piece for each, and its round. One whose square is taken is left out."""
    found = []
    arrivals = sorted(view.arrivals, key=lambda arrival: arrival.round)
    taken = covering(figure for figure in view.figures if figure.present) if arrivals else 0
    for figure, round_, at in arrivals:
        mask = view.board.grid.block(*at, figure.size, figure.size)
        if not mask & taken:
            taken |= mask
            piece = Piece(0, look_of(figure, view), middle(at, figure.size), alpha=0.5)
            found.append((piece, round_))
    return found


def draw_rounds(surface: Surface, camera: Camera, pieces: Iterable[tuple[Piece, int]]) -> None:
    """Writes under each the round in which it comes."""
    px = max(11, min(round(camera.square * 0.24), round(15 * camera.scale)))
    for piece, round_ in pieces if camera.square >= _LEAST_LABELLED else ():
        text = f"Round {round_}" if camera.square * piece.size >= _WORDED else f"R{round_}"
        foot = camera.to_screen(piece.place + Vector2(0, piece.size / 2)) - Vector2(0, px * 0.7)
        blit_centred(surface, outlined_text(text, px, "#fff8e4"), foot)
