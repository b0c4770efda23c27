"""Which part of the map is in the window. Places are in squares, and points in real pixels."""

import copy
import math

from msgspec import Struct
from pygame import Rect, Vector2

from game.core.board import Square
from game.core.figure import Figure
from game.core.scenario import Area
from game.ui.ground import ZOOMS

_MARGIN = (0.3, 0.5)  # squares spared by a fit, for the frame
_LARGEST_FIT = 108
_OVERSHOOT = 0.3  # of the window: how far past the map's edge one may pan
_GLIDE = 0.4  # seconds


def middle(square: Square, size: int = 1) -> Vector2:
    """The centre of a footprint, in squares."""
    return Vector2(square[0] + size / 2, square[1] + size / 2)


def place_of(figure: Figure) -> Vector2:
    """The centre of a figure's footprint, in squares."""
    return middle(figure.at, figure.size)


class Shot(Struct, frozen=True):
    """The place in the middle of the window, and the pixels to a square."""

    centre: Vector2
    square: int


class _Glide(Struct):
    start: Shot
    end: Shot
    drawn_at: int  # the zoom at which the map is drawn meanwhile, to be magnified
    seconds: float = 0.0


class Camera:
    """`square` is the zoom, in pixels to a square; `origin` is where square (0, 0) is drawn."""

    def __init__(self, width: int, height: int) -> None:
        self.whole: Area = (0, 0, width, height)
        self.window = Rect(0, 0, 800, 600)
        self.scale = 1.0
        self.square = 48
        self.centre = Vector2()
        self.origin = (0, 0)
        self._glide: _Glide | None = None
        self._fitted: Area | None = None  # kept in view through resizes, until the camera moves
        self.fit(self.whole)

    def frame(self, window: Rect, scale: float) -> bool:
        """Sets the part of the screen that shows the map. Returns whether that has changed."""
        if (window, scale) == (self.window, self.scale):
            return False
        self.window, self.scale = window, scale
        if self._fitted:
            self.fit(self._fitted)
        self._look_at(self.centre)
        return True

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

    @property
    def goal(self) -> Shot:
        """Where it is gliding to, or else where it is."""
        return self._glide.end if self._glide else Shot(self.centre, self.square)

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    @property
    def whole_shot(self) -> Shot:
        """The shot that shows the whole map."""
        return self._shot_of(self.whole)

    def fit(self, area: Area) -> None:
        """Shows the whole of an area, at once."""
        self.cut_to(self._shot_of(area))
        self._fitted = area

    def cut_to(self, shot: Shot) -> None:
        """Goes to a shot at once."""
        self.square, self._glide, self._fitted = shot.square, None, None
        self._look_at(shot.centre)

    def glide_to(self, shot: Shot) -> None:
        """Goes to a shot smoothly, as `advance` is called."""
        if shot != self.goal:
            # Only zooms that it rests at are drawn, since the ground is painted anew for each.
            drawn_at = min(self._glide.drawn_at if self._glide else self.square, shot.square)
            self._glide = _Glide(Shot(self.centre, self.square), shot, drawn_at)
            self._fitted = None

    def advance(self, seconds: float) -> None:
        if not (glide := self._glide):
            return
        glide.seconds += seconds
        start, end, share = glide.start, glide.end, glide.seconds / _GLIDE
        if share >= 1:
            self.cut_to(end)
            self._fitted = self.whole if end == self.whole_shot else None
            return
        eased = 1 - (1 - share) ** 3 * (1 + 3 * share)  # a soft start, and a softer stop
        self.square = round(1 / ((1 - eased) / start.square + eased / end.square))
        self._look_at(start.centre.lerp(end.centre, eased))

    def stand_in(self) -> "Camera | None":
        """While the zoom glides: a camera with a smaller window at (0, 0) and the same view."""
        glide = self._glide
        if not glide or glide.start.square == glide.end.square or glide.drawn_at == self.square:
            return None
        small = copy.copy(self)
        small.square = glide.drawn_at
        small.window = Rect((0, 0), Vector2(self.window.size) * small.square / self.square)
        small._look_at(self.centre)
        return small

    def pan(self, by: Vector2) -> None:
        self.cut_to(Shot(self.centre - by / self.square, self.goal.square))

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """Zooms in by some steps, or out if negative, keeping the pixel `about` still."""
        fitting = self.whole_shot.square
        near = (z for z in ZOOMS if z > fitting * 0.6 and abs(z - fitting) > fitting * 0.06)
        sizes = sorted({fitting, self.square, *near})
        square = sizes[max(0, min(len(sizes) - 1, sizes.index(self.square) + steps))]
        if square == fitting != self.square and steps < 0:
            self.fit(self.whole)
        elif square != self.square:
            held = self.to_map(about)
            self.cut_to(Shot(held - (Vector2(about) - self.window.center) / square, square))

    def _shot_of(self, area: Area) -> Shot:
        x, y, width, height = area
        across, down = self.window.w / (width + _MARGIN[0]), self.window.h / (height + _MARGIN[1])
        square = max(1, int(min(across, down, _LARGEST_FIT * self.scale)))
        return Shot(Vector2(x + width / 2, y + height / 2), square)

    def _look_at(self, centre: Vector2) -> None:
        self.centre = Vector2(centre)
        for axis in (0, 1):
            length, span = self.whole[2 + axis], self.window.size[axis] / self.square
            slack = max(0.0, (length - span) / 2) + span * _OVERSHOOT
            self.centre[axis] = max(length / 2 - slack, min(length / 2 + slack, centre[axis]))
        x, y = self.window.center - self.centre * self.square
        self.origin = round(x), round(y)
