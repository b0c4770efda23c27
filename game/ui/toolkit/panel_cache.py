"""Redraws one panel a frame during an animation, and shows the others from a cache."""

from collections.abc import Callable

from msgspec import Struct
from pygame import Rect, Surface

from game.ui.toolkit.canvas import Drawn
from game.ui.toolkit.interaction import Region
from game.ui.toolkit.ui import Ui

_REDRAW_AGE = 0.15  # seconds, after which the oldest is drawn even in a full frame
_CLAIMING_AGE = 0.22  # after which it asks for a frame to itself
_MAX_AGE = 0.3  # and after which any is drawn
_OVERFULL = 0.007  # seconds: a frame that has taken so long draws only one that is that old


class _CachedPanel(Struct):
    picture: Surface
    regions: list[Region]
    drawn: list[Drawn]
    keep_clear: list[Rect]
    time: float


class PanelCache:
    """Keeps each panel as a picture, so it need not know what a panel depends on.

    Any input redraws them all, and one under the mouse is drawn in every frame.
    """

    def __init__(self) -> None:
        self._panels: dict[str, _CachedPanel] = {}
        self._running = False
        self._next_to_draw = ""
        self._claimed = False

    def claims_frame(self, ui: Ui) -> bool:
        """Whether other work should leave this frame to a panel. It never claims two running."""
        waiting = any(ui.time - panel.time >= _CLAIMING_AGE for panel in self._panels.values())
        self._claimed = waiting and not self._claimed
        return self._claimed

    def begin(self, ui: Ui, *, running: bool, spare: bool) -> None:
        """Call once in each pass. `spare` says that the frame has had no other heavy work."""
        self._running = running and ui.dt > 0
        if not self._running:
            self._panels.clear()
        oldest = min(self._panels, key=lambda name: self._panels[name].time, default="")
        due = bool(oldest) and ui.time - self._panels[oldest].time >= _REDRAW_AGE
        room = spare or self._claimed or (due and ui.spent < _OVERFULL)
        self._next_to_draw = oldest if room else ""

    def show(self, ui: Ui, name: str, rect: Rect, draw: Callable[[], object]) -> None:
        """Draws a panel or its cached picture. `draw` must cover `rect` and nothing else."""
        real, cached = ui.px(rect).clip(ui.surface.get_rect()), self._panels.get(name)
        pointed_at = rect.collidepoint(ui.mouse) and not ui.mouse_busy
        if not self._running:
            draw()
        elif (
            not cached
            or pointed_at
            or name == self._next_to_draw
            or ui.time - cached.time >= _MAX_AGE
        ):
            self._panels[name] = _draw_and_cache(ui, real, draw, cached)
        else:
            ui.surface.blit(cached.picture, real)
            ui.reuse_regions(cached.regions)
            ui.drawn += cached.drawn
            ui.keep_clear += cached.keep_clear


def _draw_and_cache(
    ui: Ui, real: Rect, draw: Callable[[], object], last: _CachedPanel | None
) -> _CachedPanel:
    regions, drawn, keep_clear = len(ui.regions), len(ui.drawn), len(ui.keep_clear)
    frame, ui.dt = ui.dt, ui.time - last.time if last else ui.dt
    draw()
    ui.dt = frame
    # Fresh memory for so large a picture can take longer than drawing it.
    fits = last and last.picture.size == real.size
    picture = last.picture if last and fits else Surface(real.size, 0, ui.surface)
    picture.blit(ui.surface, (0, 0), real)
    return _CachedPanel(
        picture, ui.regions[regions:], ui.drawn[drawn:], ui.keep_clear[keep_clear:], ui.time
    )
