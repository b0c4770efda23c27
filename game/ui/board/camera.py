"""Which part of the map is in the window. Places are in squares, and points in real pixels."""

import math

from pygame import Rect, Vector2

from game.core.board import Square
from game.core.figure import Figure
from game.core.scenario import Area
from game.ui.ground import ZOOMS

_MARGIN = (0.3, 0.7)  # squares spared by a fit, for the frame and for heads in the top row
_LARGEST_FIT = 108
_CLOSE = 50  # logical units to a square, at which a melee is easy to read
_OVERSHOOT = 0.3  # of the window: how far past the map's edge one may pan
_EASING = 9.0


def middle(square: Square, size: int = 1) -> Vector2:
    """The centre of a footprint, in squares."""
    return Vector2(square[0] + size / 2, square[1] + size / 2)


def place_of(figure: Figure) -> Vector2:
    """The centre of a figure's footprint, in squares."""
    return middle(figure.at, figure.size)


class Camera:
    """`square` is the zoom, in pixels to a square; `origin` is where square (0, 0) is drawn."""

    def __init__(self, width: int, height: int) -> None:
        self.whole: Area = (0, 0, width, height)
        self.window = Rect(0, 0, 800, 600)
        self.scale = 1.0
        self.square = 48
        self.centre = Vector2()
        self.origin = (0, 0)
        self._goal: Vector2 | None = None
        self._fitted: Area | None = None  # kept in view through resizes, until the player moves
        self.fit(self.whole)

    def frame(self, window: Rect, scale: float) -> None:
        """Sets the part of the screen that shows the map, and the pixels to a logical unit."""
        if (window, scale) != (self.window, self.scale):
            self.window, self.scale = window, scale
            if self._fitted:
                self.fit(self._fitted)
            self._look_at(self.centre)

    def fit(self, area: Area) -> None:
        """Shows the whole of an area, at once."""
        x, y, width, height = self._fitted = area
        self.square, self._goal = self._fitting(area), None
        self._look_at(Vector2(x + width / 2, y + height / 2 - _MARGIN[1] / 3))

    def to_screen(self, place: Vector2) -> Vector2:
        """The pixel at which a place on the map is drawn."""
        return place * self.square + self.origin

    def to_map(self, point: tuple[float, float]) -> Vector2:
        """The place on the map that is drawn at a pixel."""
        return (Vector2(point) - self.origin) / self.square

    def rect(self, x: int, y: int, width: int = 1, height: int = 1) -> Rect:
        """The pixels that a block of squares covers."""
        side = self.square
        return Rect(
            self.origin[0] + x * side, self.origin[1] + y * side, width * side, height * side
        )

    def visible_squares(self) -> Rect:
        """The squares that are at least partly in the window."""
        (left, top), end = self.to_map(self.window.topleft), self.to_map(self.window.bottomright)
        x, y = math.floor(left), math.floor(top)
        return Rect(x, y, math.ceil(end.x) - x, math.ceil(end.y) - y).clip(self.whole)

    def pan(self, by: Vector2) -> None:
        self._goal = self._fitted = None
        self._look_at(self.centre - by / self.square)

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """Zooms in by some steps, or out if negative, keeping the pixel `about` still."""
        fitting = self._fitting(self.whole)
        near = (z for z in ZOOMS if z > fitting * 0.6 and abs(z - fitting) > fitting * 0.06)
        sizes = sorted({fitting, self.square, *near})
        square = sizes[max(0, min(len(sizes) - 1, sizes.index(self.square) + steps))]
        if square == fitting != self.square and steps < 0:
            self.fit(self.whole)
        elif square != self.square:
            held = self.to_map(about)
            self.square, self._goal, self._fitted = square, None, None
            self._look_at(held - (Vector2(about) - self.window.center) / square)

    @property
    def close(self) -> bool:
        """Whether it is nearer than the whole map needs."""
        return self.square > self._fitting(self.whole)

    def close_in(self, place: Vector2) -> None:
        least = max(_CLOSE * self.scale, 1.3 * self._fitting(self.whole))
        self.square = next((zoom for zoom in ZOOMS if zoom >= least * 0.95), ZOOMS[-1])
        self._goal = self._fitted = None
        self._look_at(self._bounded(place, 0.06))

    def follow(self, *places: Vector2, margin: float = 1) -> None:
        """Eases towards the places if any is out of sight. The last keeps its margin."""
        room = Vector2(self.window.size) / self.square / 2 - (0.45, 0.45)
        centre = self._goal or self.centre
        if all(abs(p.x - centre.x) <= room.x and abs(p.y - centre.y) <= room.y for p in places):
            return
        goal = Vector2()
        for axis in (0, 1):
            goal[axis] = (min(p[axis] for p in places) + max(p[axis] for p in places)) / 2
            slack, last = max(0.0, room[axis] - margin), places[-1][axis]
            goal[axis] = max(last - slack, min(last + slack, goal[axis]))
        self._goal, self._fitted = self._bounded(goal, 0.06), None

    def advance(self, seconds: float) -> None:
        if self._goal is not None:
            self._look_at(self.centre.lerp(self._goal, 1 - math.exp(-_EASING * seconds)))
            if self.centre.distance_to(self._goal) * self.square < 1:
                self._goal = None

    def _fitting(self, area: Area) -> int:
        across = self.window.w / (area[2] + _MARGIN[0])
        down = self.window.h / (area[3] + _MARGIN[1])
        return max(2, int(min(across, down, _LARGEST_FIT * self.scale)))

    def _bounded(self, centre: Vector2, overshoot: float) -> Vector2:
        bounded = Vector2()
        for axis in (0, 1):
            length, span = self.whole[2 + axis], self.window.size[axis] / self.square
            slack = max(0.0, (length - span) / 2) + span * overshoot
            bounded[axis] = max(length / 2 - slack, min(length / 2 + slack, centre[axis]))
        return bounded

    def _look_at(self, centre: Vector2) -> None:
        self.centre = self._bounded(centre, _OVERSHOOT)
        x, y = self.window.center - self.centre * self.square
        self.origin = round(x), round(y)
