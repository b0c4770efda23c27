"""Panels that take turns to be drawn, so that an animation has most of each frame."""

from collections.abc import Callable

from msgspec import Struct
from pygame import Rect, Surface

from game.ui.toolkit.canvas import Drawn
from game.ui.toolkit.interaction import Region
from game.ui.toolkit.ui import Ui

_DUE = 0.15  # seconds, after which the oldest is drawn even in a full frame
_STALEST = 0.3  # and after which any is


class _Kept(Struct):
    picture: Surface
    regions: list[Region]
    drawn: list[Drawn]
    spared: list[Rect]
    time: float


class Rota:
    """Between its turns a panel is shown as it last was, so it needs no list of what it shows.

    Any input has them all drawn afresh, and one under the mouse is drawn in every frame.
    """

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._running = False
        self._turn = ""

    def begin(self, ui: Ui, *, running: bool, spare: bool) -> None:
        """Once in each pass. `spare` says that the frame has had no other heavy work."""
        self._running = running and ui.dt > 0
        if not self._running:
            self._kept.clear()
        oldest = min(self._kept, key=lambda name: self._kept[name].time, default="")
        due = bool(oldest) and ui.time - self._kept[oldest].time >= _DUE
        self._turn = oldest if spare or due else ""

    def show(self, ui: Ui, name: str, rect: Rect, draw: Callable[[], object]) -> None:
        """`draw` must cover all of `rect`, and nothing else."""
        real, kept = ui.px(rect).clip(ui.surface.get_rect()), self._kept.get(name)
        pointed_at = rect.collidepoint(ui.mouse) and not ui.mouse_busy
        if not self._running:
            draw()
        elif not kept or pointed_at or name == self._turn or ui.time - kept.time >= _STALEST:
            self._kept[name] = _keep(ui, real, draw, ui.time - kept.time if kept else ui.dt)
        else:
            ui.surface.blit(kept.picture, real)
            ui.claim_again(kept.regions)
            ui.drawn += kept.drawn
            ui.spared += kept.spared


def _keep(ui: Ui, real: Rect, draw: Callable[[], object], dt: float) -> _Kept:
    regions, drawn, spared = len(ui.regions), len(ui.drawn), len(ui.spared)
    frame, ui.dt = ui.dt, dt
    draw()
    ui.dt = frame
    picture = ui.surface.subsurface(real).copy()
    return _Kept(picture, ui.regions[regions:], ui.drawn[drawn:], ui.spared[spared:], ui.time)
