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
_BLINK = 1e-6  # so that rounding cannot keep a thing alive past the wait that was for it


class _Span(Struct):
    start: float
    end: float

    def share(self, time: float) -> float:
        return (time - self.start) / (self.end - self.start)


class _Acting(_Span):
    figure: int
    gesture: Gesture
    stand_in: Piece | None


class _Showing(_Span):
    effect: Effect
    layer: Layer


class _Saying(_Span):
    caption: Caption
    alone: bool


class Stage:
    """Times are seconds at normal speed."""

    def __init__(self) -> None:
        self.time = 0.0
        self.focus: tuple[Vector2, ...] = ()  # for the camera, which takes it
        self._acting: list[_Acting] = []
        self._showing: list[_Showing] = []
        self._turned: dict[int, bool] = {}
        self._saying: list[_Saying] = []

    def act(
        self, figure: int, seconds: float, gesture: Gesture, stand_in: Piece | None = None
    ) -> None:
        """`stand_in` is drawn meanwhile, in place of whatever the view has for the figure."""
        self._acting.append(_Acting(self.time, self.time + seconds, figure, gesture, stand_in))

    def show(self, seconds: float, effect: Effect, layer: Layer = "air") -> None:
        self._showing.append(_Showing(self.time, self.time + seconds, effect, layer))

    def say(self, seconds: float, caption: Caption, *, alone: bool = False) -> None:
        """One that is `alone` takes the place of the last such."""
        self._saying = [each for each in self._saying if not (alone and each.alone)]
        self._saying.append(_Saying(self.time, self.time + seconds, caption, alone))

    def turn(self, figure: int, way: Vector2) -> None:
        if way.x:
            self._turned[figure] = way.x < 0

    def advance(self, seconds: float) -> None:
        self.time += seconds
        self._acting = [each for each in self._acting if each.end > self.time + _BLINK]
        self._showing = [each for each in self._showing if each.end > self.time + _BLINK]
        self._saying = [each for each in self._saying if each.end > self.time + _BLINK]
        moving = {each.figure for each in self._acting}
        self._turned = {figure: left for figure, left in self._turned.items() if figure in moving}

    def clear(self) -> None:
        self._acting, self._showing, self._saying, self._turned = [], [], [], {}

    def facing(self) -> dict[int, bool]:
        """Who is turned to the left, or not, by what it is doing."""
        return self._turned

    def stand_ins(self) -> list[Piece]:
        return [each.stand_in for each in self._acting if each.stand_in]

    def motions(self) -> dict[int, Motion]:
        motions: dict[int, Motion] = {}
        for each in self._acting:
            each.gesture(motions.setdefault(each.figure, Motion()), each.share(self.time))
        return motions

    def draw(self, surface: Surface, camera: Camera, layer: Layer) -> None:
        for each in self._showing:
            if each.layer == layer:
                each.effect(surface, camera, each.share(self.time))

    def speak(self, ui: Ui, camera: Camera) -> None:
        for each in self._saying:
            each.caption(ui, camera, each.share(self.time))
