"""Routes each input to a widget: units, layers, the region under the mouse, and the focus.

A scene's `frame` runs once for each input with drawing off, then once more to draw. Each pass
lists the regions it laid out, and the next gives the mouse to the topmost of them.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.files.settings import SMALLEST_WINDOW
from game.ui.toolkit.events import Input

T = TypeVar("T")
Id = tuple[int, str, str, int]  # layer, kind, name, and a count among those that share them


_DESIGN_SIZE = (1280, 800)
_DRAG_SLACK = 6  # how far the mouse may slip during a click
_DOUBLE_CLICK = 0.4
_NOT_FOR_TYPING = re.compile(r"enter|up|down|f\d+|ctrl\+[^acvx]")


def scale_for(size: tuple[int, int], preference: float, density: float = 1) -> float:
    """Real pixels to a logical unit, on a display with `density` pixels to a point."""
    fitted = min(size[0] / _DESIGN_SIZE[0], size[1] / _DESIGN_SIZE[1])
    automatic = max(density, int(20 * fitted) / 20)
    return min(automatic * preference, size[0] / SMALLEST_WINDOW[0], size[1] / SMALLEST_WINDOW[1])


def units_for(size: tuple[int, int], preference: float, density: float) -> tuple[float, Rect]:
    """The scale for a surface of that size, and the surface in logical units."""
    scale = scale_for(size, preference, density)
    width, height = (int(side / scale + 0.999) for side in size)
    return scale, Rect(0, 0, width, height)


class Region(Struct, frozen=True):
    """A rectangle that takes the mouse."""

    id: Id
    rect: Rect  # real pixels
    visible: Rect
    scroller: Id | None
    takes_right: bool
    disabled: str


class Pointer(Struct):
    """What the mouse is doing to one region. The one-off fields are set in just one pass."""

    id: Id
    hovered: bool = False
    held: int = 0  # the button that went down here and is still down: 1 left, 2 middle, 3 right
    dragging: bool = False
    pressed: bool = False
    released: bool = False
    clicked: bool = False
    double_clicked: bool = False
    right_clicked: bool = False
    drag: tuple[int, int] = (0, 0)  # real pixels
    wheel: float = 0.0


class _Press(Struct):
    id: Id | None
    button: int
    last: tuple[int, int]
    dragging: bool = False


class Interaction:
    def __init__(self) -> None:
        self.surface = Surface(SMALLEST_WINDOW)
        self.scale = 1.0
        self.density = 1.0  # real pixels to one of the system's points: 2 on a Retina display
        self.rect = Rect((0, 0), SMALLEST_WINDOW)
        self.drawing = False
        self.dt = 0.0
        self.time = 0.0
        self.last_activity = 0.0
        self.mouse_px = (-1, -1)
        self.mouse_resting = False  # unmoved since a click or key, so no tooltip shows
        self.keys_down: set[str] = set()
        self.regions: list[Region] = []
        self.layer = 0
        self.top_layer = 0
        self.focus: Id | None = None
        self.input: Input | None = None
        self._memory: dict[Id, Any] = {}
        self._counts: dict[tuple[int, str, str], int] = {}
        self._clip = self.rect
        self._scroller: Id | None = None
        self._last_regions: list[Region] = []
        self._hovered: Region | None = None
        self._press: _Press | None = None
        self._drag = (0, 0)
        self._last_click = (-1.0, (0, 0))
        self._double = False
        self._hover_since = 0.0
        self._began = 0.0

    @property
    def spent(self) -> float:
        """The seconds that this pass has taken so far."""
        return time.perf_counter() - self._began

    def draw_on(self, surface: Surface, preference: float) -> None:
        self.surface = surface
        self.scale, self.rect = units_for(surface.size, preference, self.density)

    def px(self, rect: Rect | pygame.FRect) -> Rect:
        """A logical rectangle in real pixels."""
        scale = self.scale
        if scale == 1 and type(rect) is Rect:
            return rect.copy()
        x, y = round(rect.x * scale), round(rect.y * scale)
        return Rect(x, y, round(rect.right * scale) - x, round(rect.bottom * scale) - y)

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def logical(self, point: tuple[float, float] | Vector2) -> tuple[int, int]:
        """A point in real pixels, in logical units."""
        return round(point[0] / self.scale), round(point[1] / self.scale)

    @property
    def mouse(self) -> tuple[int, int]:
        return self.logical(self.mouse_px)

    @property
    def active(self) -> bool:
        """False while a dialog or a menu covers what is being laid out."""
        return self.layer == self.top_layer

    @property
    def mouse_busy(self) -> bool:
        return self._press is not None

    def visible(self, rect: Rect) -> bool:
        return self._clip.colliderect(self.px(rect))

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        outer = self._clip
        self._set_clip(outer.clip(self.px(rect)))
        try:
            yield
        finally:
            self._set_clip(outer)

    def area(
        self,
        rect: Rect,
        name: str = "",
        *,
        right: bool = False,
        draggable: bool = False,
        kind: str = "area",
        disabled: str = "",
    ) -> Pointer:
        """Claims the mouse over `rect`, from everything laid out before it.

        With `right`, right clicks come here and not to `back`. With `draggable`, a drag is
        not also a click.
        """
        pointer = Pointer(self._next_id((self.layer, kind, name)))
        real = self.px(rect)
        seen = real.clip(self._clip)
        self.regions.append(Region(pointer.id, real, seen, self._scroller, right, disabled))
        top, press, event = self._hovered, self._press, self.input
        over = top is not None and top.id == pointer.id and seen.collidepoint(self.mouse_px)
        mine = press is not None and press.id == pointer.id
        pointer.hovered = over and (press is None or mine)
        if event and event.kind == "wheel" and top and (top.scroller or top.id) == pointer.id:
            pointer.wheel = event.amount
        if press is None or not mine:
            return pointer
        pointer.held, pointer.dragging, pointer.drag = press.button, press.dragging, self._drag
        if event and event.button == press.button == pygame.BUTTON_LEFT:
            pointer.pressed = event.kind == "down"
            pointer.released = event.kind == "up"
            pointer.clicked = pointer.released and over and not (draggable and press.dragging)
            pointer.double_clicked = pointer.clicked and self._double
        pointer.right_clicked = right and over and self._right_click()
        return pointer

    def reuse_regions(self, regions: list[Region]) -> None:
        """Adds an earlier pass's regions, for a panel that this pass does not lay out."""
        for region in regions:
            id = self._next_id(region.id[:3])
            self.regions.append(region if id == region.id else replace(region, id=id))

    def _next_id(self, key: tuple[int, str, str]) -> Id:
        count = self._counts[key] = self._counts.get(key, -1) + 1
        return *key, count

    def key(self, *names: str, repeat: bool = False) -> bool:
        """Takes a press of any of these keys: "a", "1", "+", "enter", "f5", "ctrl+shift+z"."""
        event = self.input
        if event is None or event.kind != "key" or not self.active or (event.repeat and not repeat):
            return False
        name = event.names[0]
        closes_dialog = name == "escape" and self.layer  # elsewhere, Esc only leaves the field
        if self.focus and not (closes_dialog or _NOT_FOR_TYPING.fullmatch(name)):
            return False
        if not any(called in names for called in event.names):
            return False
        self.input = None
        return True

    def held(self, *names: str) -> bool:
        """Whether any of these keys is down: "left", "w", "left shift"."""
        return self.active and self.focus is None and not self.keys_down.isdisjoint(names)

    def back(self) -> bool:
        """Takes Esc or a right click. Only the first caller in a pass gets True."""
        if (
            self.active
            and self._right_click()
            and not (self._hovered and self._hovered.takes_right)
        ):
            self.input = None
            return True
        return self.key("escape")

    def remember(self, id: Id, make: Callable[[], T]) -> T:
        """A widget's own state, kept as long as its scene or dialog."""
        if id not in self._memory:
            self._memory[id] = make()
        state: T = self._memory[id]
        return state

    def release_input(self) -> None:
        """Forgets held keys and buttons, whose release an unfocused window is not told of."""
        self._press = None
        self.keys_down.clear()

    def keep_awake(self) -> None:
        """Keeps the full frame rate, which drops when idle. Call it while animating or working."""
        self.last_activity = self.time

    def begin(self, memory: dict[Id, Any], event: Input | None, dt: float | None) -> None:
        """Starts a pass. It draws only if given a `dt`."""
        if memory is not self._memory:
            self._memory, self.regions = memory, []
            self.focus = self._press = None
            self.top_layer = 0
        self.input, self.drawing, self.dt = event, dt is not None, dt or 0.0
        self.time += self.dt
        self._began = time.perf_counter()
        under = (r for r in reversed(self.regions) if r.visible.collidepoint(self.mouse_px))
        top = next(under, None)
        if event or (top and top.id) != (self._hovered and self._hovered.id):
            self._hover_since = self.time
        self._hovered, self._drag = top, (0, 0)
        if event:
            self._follow_mouse(event)
        self._last_regions, self.regions = self.regions, []
        self._counts, self.layer, self._scroller = {}, 0, None
        self._set_clip(self.surface.get_rect())

    def end(self, event: Input | None) -> None:
        if event and event.kind == "up" and self._press and self._press.button == event.button:
            self._press = None
        if self.layer < self.top_layer:
            for stale in [id for id in self._memory if id[0] > self.layer]:
                del self._memory[stale]
        self.top_layer = self.layer
        if self.focus and (
            self.focus[0] != self.layer or self._counts.get(self.focus[:3], -1) < self.focus[3]
        ):
            self.focus = None
        self.surface.set_clip(None)

    def _follow_mouse(self, event: Input) -> None:
        press, here = self._press, self.mouse_px
        if event.kind == "down" and (press is None or press.button == event.button):
            self._press = _Press(self._hovered.id if self._hovered else None, event.button, here)
            if self._press.id != self.focus:
                self.focus = None
        elif press and event.kind in ("move", "up"):
            press.dragging |= Vector2(here).distance_to(press.last) > _DRAG_SLACK * self.scale
            if press.dragging:
                self._drag = (here[0] - press.last[0], here[1] - press.last[1])
                press.last = here
        if event.kind == "up" and event.button == pygame.BUTTON_LEFT:
            when, where = self._last_click
            near = Vector2(here).distance_to(where) <= _DRAG_SLACK * self.scale
            self._double = near and self.time - when < _DOUBLE_CLICK
            self._last_click = (-1.0 if self._double else self.time, here)

    def _right_click(self) -> bool:
        event, press = self.input, self._press
        if event is None or press is None or event.kind != "up" or press.dragging:
            return False
        return event.button == press.button == pygame.BUTTON_RIGHT

    def _set_clip(self, clip: Rect) -> None:
        self._clip = clip
        self.surface.set_clip(clip if self.drawing else (0, 0, 0, 0))
