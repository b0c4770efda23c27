"""Routes over the board.

A set of squares is a mask: one integer with a bit for each square. A whole ring of a search
then advances in eight shifts, which is some twenty times quicker here than Dijkstra's method.
"""

from game.core.routes.floods import Flood, Rings
from game.core.routes.gaits import DIRECTIONS, Gait, Mode, Way
from game.core.routes.grid import Grid

__all__ = ["DIRECTIONS", "Flood", "Gait", "Grid", "Mode", "Rings", "Way"]
