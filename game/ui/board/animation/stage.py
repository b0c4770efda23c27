"""What is in motion on the board just now: displaced miniatures, and effects."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from pygame import Surface, Vector2

from game.ui.board.camera import Camera
from game.ui.board.pieces import Motion, Piece
from game.ui.toolkit import Ui

Layer = Literal["ground", "air"]
# Each is given how far along it is, from 0 to 1.
Gesture = Callable[[Motion, float], None]
Effect = Callable[[Surface, Camera, float], None]
Caption = Callable[[Ui, Camera, float], None]
_EPSILON = 1e-6  # so that rounding cannot keep a thing alive past the wait that was for it


class _Timed(Struct):
    start: float
    end: float

    def share(self, time: float) -> float:
        return (time - self.start) / (self.end - self.start)


class _TimedGesture(_Timed):
    figure: int
    gesture: Gesture
    stand_in: Piece | None


class _TimedEffect(_Timed):
    effect: Effect
    layer: Layer


class _TimedCaption(_Timed):
    caption: Caption
    alone: bool


class Stage:
    """The running gestures, effects and captions. Times are seconds at normal speed."""

    def __init__(self) -> None:
        self.time = 0.0
        self.focus: tuple[Vector2, ...] = ()  # for the camera, which takes it
        self._gestures: list[_TimedGesture] = []
        self._effects: list[_TimedEffect] = []
        self._turned: dict[int, bool] = {}
        self._captions: list[_TimedCaption] = []

    def act(
        self, figure: int, seconds: float, gesture: Gesture, stand_in: Piece | None = None
    ) -> None:
        """Starts a gesture. `stand_in` is drawn meanwhile, in place of the view's figure."""
        self._gestures.append(
            _TimedGesture(self.time, self.time + seconds, figure, gesture, stand_in)
        )

    def show(self, seconds: float, effect: Effect, layer: Layer = "air") -> None:
        self._effects.append(_TimedEffect(self.time, self.time + seconds, effect, layer))

    def say(self, seconds: float, caption: Caption, *, alone: bool = False) -> None:
        """Starts a caption. One that is `alone` replaces the last that was."""
        self._captions = [each for each in self._captions if not (alone and each.alone)]
        self._captions.append(_TimedCaption(self.time, self.time + seconds, caption, alone))

    def turn(self, figure: int, direction: Vector2) -> None:
        if direction.x:
            self._turned[figure] = direction.x < 0

    def advance(self, seconds: float) -> None:
        self.time += seconds
        self._gestures = [each for each in self._gestures if each.end > self.time + _EPSILON]
        self._effects = [each for each in self._effects if each.end > self.time + _EPSILON]
        self._captions = [each for each in self._captions if each.end > self.time + _EPSILON]
        moving = {each.figure for each in self._gestures}
        self._turned = {figure: left for figure, left in self._turned.items() if figure in moving}

    def clear(self) -> None:
        self._gestures, self._effects, self._captions, self._turned = [], [], [], {}

    def facing(self) -> dict[int, bool]:
        """For each figure that a gesture has turned, whether it faces left."""
        return self._turned

    def stand_ins(self) -> list[Piece]:
        return [each.stand_in for each in self._gestures if each.stand_in]

    def motions(self) -> dict[int, Motion]:
        motions: dict[int, Motion] = {}
        for each in self._gestures:
            each.gesture(motions.setdefault(each.figure, Motion()), each.share(self.time))
        return motions

    def draw(self, surface: Surface, camera: Camera, layer: Layer) -> None:
        for each in self._effects:
            if each.layer == layer:
                each.effect(surface, camera, each.share(self.time))

    def draw_captions(self, ui: Ui, camera: Camera) -> None:
        for each in self._captions:
            each.caption(ui, camera, each.share(self.time))
