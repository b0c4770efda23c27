"""Points the camera at the action, and leaves it alone while the player has moved it himself.

It moves only when it must. It draws back when its subject does not fit, and closes in on a melee.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from pygame import FRect, Vector2

from game.ui.board.camera import Camera, Shot
from game.ui.ground import ZOOMS

# Its close and middle zooms: the most logical units to a square, and the fewest rows in the window.
_NEARER = ((64, 7.5), (48, 11))
_FAR = 28  # logical units to a square: the least that it chooses
_SAME_ZOOM = 1.15  # zooms nearer than this ratio are not worth changing between
_SETTLE = 10.0  # seconds after a change of zoom in which it closes in only for a melee
_BLOWS = 3  # so many in a row are a melee worth closing in on, where a lone charge is not
_RIM = 0.25  # squares of table that may show beyond the map's edge
_MELEE_ROOM, _MOVE_ROOM, _ANIMATION_ROOM = 2, 5, 2  # squares wanted in view round the subject


class Subject(Struct, frozen=True):
    """What should be in view: one place above all, and others as far as may be."""

    place: Vector2
    others: Sequence[Vector2] = ()
    melee: bool = False  # it is in or beside a melee, which is best seen close up
    crowd: Sequence[Vector2] = ()  # worth taking in if the camera has to move anyway


class Framing:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.panned = False  # by the player, since his last command
        self.zoomed = False  # by the player, since he last gave the camera back
        self._deciding: Subject | None = None
        self._since_zoom = _SETTLE
        self._blows = 0

    @property
    def closed_in(self) -> bool:
        """Whether it is following the action, as near as it ever goes by itself."""
        square = self._camera.goal.square
        near = square > self._camera.whole_shot.square and square >= self._zooms()[0]
        return near and not self.panned

    def advance(self, seconds: float) -> None:
        self._since_zoom += seconds
        self._camera.advance(seconds)

    def decide(self, subject: Subject) -> None:
        """Frames a figure that is to decide. It overrides a pan only if that is out of sight."""
        self._deciding = subject
        if self.panned and self._shows(_box(subject.place)):
            return
        self.panned = False
        room = _MELEE_ROOM if subject.melee else _MOVE_ROOM
        square = self._zoom_for(self._wanted(subject, room), close=subject.melee)
        now = self._camera.goal.square
        # A map that can be read whole is left so until the sides meet.
        stays = self._since_zoom < _SETTLE or now == self._camera.whole_shot.square
        if square > now >= self._zooms()[-1] and stays and not subject.melee:
            square = now
        self._frame(subject, room, square)

    def resized(self) -> None:
        """Frames the deciding figure again, in a window of a new size."""
        if self._deciding and not self.panned:
            self.decide(self._deciding)

    def watch(self, subject: Subject) -> None:
        """Frames an animation, unless the player is looking elsewhere."""
        self._deciding = None
        if self.panned:
            return
        if subject.others:
            self._blows = self._blows + 1 if subject.melee else 0
        square, wanted = self._camera.goal.square, self._wanted(subject, 1)
        close = subject.melee and self._blows >= _BLOWS
        if close or square < self._zooms()[-1] or not self._fits(wanted, square):
            square = self._zoom_for(wanted, close=close)
        self._frame(subject, _ANIMATION_ROOM, square)

    def reveal(self, place: Vector2) -> None:
        """Pans to a place that the player has asked to see, if it is out of sight."""
        if not self._shows(_box(place)):
            self._camera.glide_to(self._shot(_box(place), self._camera.goal.square))

    def close_in(self, place: Vector2) -> None:
        """Takes the camera back from the player, and goes close up to a place."""
        close, whole = self._zooms()[0], self._camera.whole_shot.square
        # A small map is close already. To go nearer still is the player's own choice of zoom.
        self.panned, self.zoomed, self._since_zoom = False, close == whole, 0.0
        square = next((z for z in ZOOMS if z >= whole * 1.25), ZOOMS[-1]) if self.zoomed else close
        self._camera.glide_to(self._shot(_box(place), square))

    def _frame(self, subject: Subject, room: int, square: int) -> None:
        """Shows the subject's place, then the nearest others that fit, then the ground about it."""
        camera = self._camera
        square = camera.goal.square if self.zoomed else square
        kept, nearness = _box(subject.place), subject.place.distance_squared_to

        def take_in(boxes: Iterable[FRect]) -> None:
            for box in boxes:
                if self._fits(kept.union(box), square):
                    kept.union_ip(box)

        ground = [_box(subject.place, n + 1).clip(camera.whole) for n in range(room)]
        take_in([ground[0], *map(_box, sorted(subject.others, key=nearness))])
        # A foe whom several strike in turn must stay under the mouse: spare ground can wait.
        steady = subject.melee and subject.others and self._shows(kept)
        take_in(ground[1:])
        if square != camera.goal.square:
            self._since_zoom = 0.0
        elif steady or self._shows(kept):
            return
        take_in(map(_box, sorted(subject.crowd, key=nearness)))
        camera.glide_to(self._shot(kept, square))

    def _wanted(self, subject: Subject, room: int) -> FRect:
        """The box round all of the subject, with so many squares of ground about its place."""
        about = _box(subject.place, room).clip(self._camera.whole)
        return about.unionall([about, *map(_box, subject.others)])

    def _zooms(self) -> list[int]:
        """The zooms that it chooses among, from the nearest."""
        camera = self._camera
        far, whole = max(ZOOMS[0], _FAR * camera.scale), camera.whole_shot.square
        limits = [min(most * camera.scale, camera.window.h / rows) for most, rows in _NEARER]
        steps = {max(z for z in ZOOMS if z <= max(limit, far)) for limit in (*limits, far)}
        if whole * _SAME_ZOOM >= min(steps):
            steps = {whole, *(z for z in steps if z > whole * _SAME_ZOOM)}
        return sorted(steps, reverse=True)

    def _zoom_for(self, box: FRect, *, close: bool) -> int:
        """The nearest zoom at which a box fits. It goes right in only if `close`."""
        zooms = self._zooms()
        if not close and self._camera.goal.square < zooms[0]:
            zooms = zooms[1:] or zooms
        return next((zoom for zoom in zooms if self._fits(box, zoom)), zooms[-1])

    def _fits(self, box: FRect, square: int) -> bool:
        window = self._camera.window
        return box.w * square <= window.w and box.h * square <= window.h

    def _shows(self, box: FRect) -> bool:
        """Whether the box will be in the window when the camera comes to rest."""
        goal = self._camera.goal
        size = Vector2(self._camera.window.inflate(4, 4).size) / goal.square
        return FRect((0, 0), size).move_to(center=goal.centre).contains(box)

    def _shot(self, box: FRect, square: int) -> Shot:
        """The shot with the box as near its middle as may be, without showing much table."""
        camera, centre = self._camera, Vector2(box.center)
        if square == camera.whole_shot.square:
            return camera.whole_shot
        for axis in (0, 1):
            length = camera.whole[2 + axis]
            slack = max(0.0, (length - camera.window.size[axis] / square) / 2 + _RIM)
            centre[axis] = max(length / 2 - slack, min(length / 2 + slack, centre[axis]))
        return Shot(centre, square)


def _box(place: Vector2, room: float = 0) -> FRect:
    """The square about a place, with so many more squares on every side."""
    return FRect(0, 0, 1 + 2 * room, 1 + 2 * room).move_to(center=place)
