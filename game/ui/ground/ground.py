"""The painted map on screen: chunks, a cache of them, and a placeholder until they are ready."""

import time
from collections import OrderedDict

import pygame

from game.core.scenario import Battlefield
from game.ui.ground.painter import Painter
from game.ui.ground.plan import Plan
from game.ui.slices import work_until

ZOOMS = (12, 16, 20, 24, 28, 34, 40, 48, 56, 64, 76, 90, 108, 132, 160)

_Key = tuple[int, int, int]  # square size, column, row

_CHUNK = 256
_MOST_CHUNKS = 320  # chunks (80 MB), unless the window needs more
_BUDGET = 0.007  # seconds of a frame; what drawing leaves of it goes on painting
_HURRIED_BUDGET = 0.0025
_LEAST_PAINTING = 0.0005
_OVERVIEW_PX = 48  # a square, at most
_OVERVIEW_SIDE = 2048
_PAINTED_THUMBNAIL = 5000  # squares; beyond that a thumbnail is flat colour


class Ground:
    """A battlefield's picture. Without scenery, the terrain alone decides what is painted."""

    def __init__(self, field: Battlefield) -> None:
        self._plan = plan = Plan(field)
        self._chunks: OrderedDict[_Key, pygame.Surface] = OrderedDict()
        self._placeholders: dict[_Key, pygame.Surface] = {}  # only those in sight
        self._begun: dict[_Key, Painter] = {}  # the one chunk that is half painted
        self._overview_px = max(1, min(_OVERVIEW_PX, _OVERVIEW_SIDE // max(plan.heights.shape)))
        self._overview = pygame.transform.scale_by(plan.flat_picture(), self._overview_px)
        self.settled = False
        """Whether the last `draw` showed no placeholder. Until it is, keep drawing frames."""

    def draw(
        self,
        surface: pygame.Surface,
        origin: tuple[int, int],
        square_px: int,
        *,
        hurried: bool = False,
        late: bool = False,
    ) -> None:
        """Draw what lies in the surface's clip, with square (0, 0)'s top left at `origin`.

        A `hurried` frame, in which something moves, paints less of what is missing, and none if it
        is running `late` as well.
        """
        until = time.perf_counter() + (_HURRIED_BUDGET if hurried else _BUDGET)
        view = surface.get_clip().move(-origin[0], -origin[1])
        seen = self._keys(view, square_px)
        for key in seen:
            picture = self._chunks.get(key) or self._placeholder(key)
            surface.blit(picture, self._area(key).move(origin))
        self._placeholders = {
            key: self._placeholders[key] for key in seen if key not in self._chunks
        }
        self.settled = not self._placeholders
        if hurried and late:
            return
        # What is in sight comes first; spare time goes on what scrolling would show next.
        around = self._keys(view.inflate(2 * _CHUNK, 2 * _CHUNK), square_px)
        self._paint([*seen, *around], max(until, time.perf_counter() + _LEAST_PAINTING))

    def finish(self, origin: tuple[int, int], square_px: int, area: pygame.Rect) -> None:
        """Paint now all that `draw` would show in that area of the screen."""
        view = pygame.Rect(area).move(-origin[0], -origin[1])
        self._paint(self._keys(view, square_px), float("inf"))

    def thumbnail(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole map, as large as fits in `size` with its shape kept."""
        plan = self._plan
        scale = min(size[0] / plan.width, size[1] / plan.height)
        fitted = max(1, round(plan.width * scale)), max(1, round(plan.height * scale))
        if plan.width * plan.height > _PAINTED_THUMBNAIL:
            return pygame.transform.smoothscale(self._overview, fitted)
        square_px = max(int(scale) + 1, 8)
        painter = Painter(plan, self._whole(square_px), square_px, marks=False)
        return pygame.transform.smoothscale(painter.finish(), fitted)

    def sketch(self) -> pygame.Surface:
        """The whole map in flat colour, a pixel to a square. It takes no painting."""
        return self._plan.flat_picture()

    def _whole(self, square_px: int) -> pygame.Rect:
        return pygame.Rect(0, 0, self._plan.width * square_px, self._plan.height * square_px)

    def _area(self, key: _Key) -> pygame.Rect:
        square_px, column, row = key
        return self._whole(square_px).clip(column * _CHUNK, row * _CHUNK, _CHUNK, _CHUNK)

    def _keys(self, view: pygame.Rect, square_px: int) -> list[_Key]:
        """The chunks that a view touches, from its middle outwards."""
        view = view.clip(self._whole(square_px))
        if not view:
            return []
        keys = [
            (square_px, column, row)
            for row in range(view.top // _CHUNK, (view.bottom - 1) // _CHUNK + 1)
            for column in range(view.left // _CHUNK, (view.right - 1) // _CHUNK + 1)
        ]
        x, y = view.centerx / _CHUNK - 0.5, view.centery / _CHUNK - 0.5
        return sorted(keys, key=lambda key: (key[1] - x) ** 2 + (key[2] - y) ** 2)

    def _paint(self, wanted: list[_Key], deadline: float) -> None:
        wanted = list(dict.fromkeys(wanted))
        for key in filter(self._chunks.__contains__, wanted):
            self._chunks.move_to_end(key)
        missing = [key for key in wanted if key not in self._chunks]
        for key in sorted(missing, key=lambda key: key not in self._begun):
            painter = self._begun.get(key) or Painter(self._plan, self._area(key), key[0])
            self._begun = {key: painter}
            if not work_until(deadline, painter.steps):
                return
            self._chunks[key] = self._begun.pop(key).surface
            self._update_overview(key)
            while len(self._chunks) > max(_MOST_CHUNKS, len(wanted)):
                self._chunks.popitem(last=False)

    def _in_overview(self, area: pygame.Rect, square_px: int) -> pygame.Rect:
        left, top, right, bottom = (
            round(edge * self._overview_px / square_px)
            for edge in (area.left, area.top, area.right, area.bottom)
        )
        place = pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))
        return place.clamp(self._overview.get_rect())

    def _update_overview(self, key: _Key) -> None:
        """Copy a fresh chunk into the overview, which then stands in for it at other zooms."""
        if key[0] * 4 >= self._overview_px:
            place = self._in_overview(self._area(key), key[0])
            self._overview.blit(pygame.transform.smoothscale(self._chunks[key], place.size), place)

    def _placeholder(self, key: _Key) -> pygame.Surface:
        if key not in self._placeholders:
            area = self._area(key)
            coarse = self._overview.subsurface(self._in_overview(area, key[0]))
            self._placeholders[key] = pygame.transform.scale(coarse, area.size)
        return self._placeholders[key]
