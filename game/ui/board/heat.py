"""A heat map as a dot in each square. A wash would mix with the ground, and could not be read."""

from collections.abc import Sequence

from pygame import Surface

from game.core.routes import Grid
from game.ui.art.raster import INK
from game.ui.board.camera import Camera
from game.ui.board.drawing import disc

# Each band's colour, and its dot's share of a square: they grow, so that hue is not needed.
BANDS = (("#fff0a8", 0.14), ("#ffc04a", 0.19), ("#ff7a3c", 0.25), ("#ff3f6c", 0.32))
_RIM = 2  # pixels


def draw_heat(surface: Surface, camera: Camera, grid: Grid, masks: Sequence[int]) -> None:
    """Takes a mask for each band, from the mildest."""
    side, (left, top), clip = camera.square, camera.origin, surface.get_clip()
    column, row = (clip.x - left) // side, (clip.y - top) // side
    shown = grid.block(column, row, clip.w // side + 2, clip.h // side + 2) if masks else 0
    for mask, (colour, share) in zip(masks, BANDS, strict=False):
        dot = disc(round(side * share) + _RIM, colour, INK)
        x0, y0 = left + (side - dot.width) // 2, top + (side - dot.height) // 2
        squares = grid.squares(mask & shown)
        surface.fblits([(dot, (x0 + x * side, y0 + y * side)) for x, y in squares])
