"""Scroll areas and long lists."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import Skin

GUTTER = 14  # always left free for the scrollbar, so that text wraps alike with and without one
_WHEEL_STEP = 54
_ENDLESS = 10_000_000
_THUMB = Skin("#6b5c3c", "#54482f", "#75623a", 4, sheen=False)
_THUMB_LIT = Skin("#c4a257", "#9c7c3c", "#e6bd62", 4, sheen=False)


class _Scroll(Struct):
    offset: float = 0
    height: int = 0
    at_end: bool = True
    grip: float = 0


class Scrolling(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._scroll_requests: dict[str, tuple[int, int | None]] = {}
        self.needs_layout = False

    def scroll_to(self, name: str, y: int = 0, height: int | None = None) -> None:
        """Puts `y` of the content at the top or, given a height, scrolls just enough to show it."""
        self._scroll_requests[name] = (y, height)

    @contextmanager
    def scroll(
        self, rect: Rect, name: str, height: int | None = None, *, stick: bool = False
    ) -> Iterator[Rect]:
        """Returns a column to lay out in. Without `height`, it is as tall as what is cut from it.

        With `stick` it follows new content for as long as the player leaves it at the end.
        """
        pointer = self.area(rect, name, kind="scroll")
        state = self.remember(pointer.id, _Scroll)
        state.height = state.height if height is None else height
        most = max(0, state.height - rect.h)
        if stick and state.at_end:
            state.offset = most
        if name in self._scroll_requests:
            y, tall = self._scroll_requests.pop(name)
            state.offset = y if tall is None else min(y, max(state.offset, y + tall - rect.h))
        state.offset -= pointer.wheel * _WHEEL_STEP
        outer, self._scroller = self._scroller, pointer.id if most else self._scroller or pointer.id
        self.regions[-1] = replace(self.regions[-1], scroller=self._scroller)
        if most:
            self._scrollbar(rect, name, state, most)
        state.offset = max(0, min(most, state.offset))
        state.at_end = state.offset >= most - 1
        top = rect.y - round(state.offset)
        column = Rect(rect.x, top, rect.w - GUTTER, _ENDLESS if height is None else height)
        try:
            with self.clip(rect):
                yield column
        finally:
            self._scroller = outer
        if height is None and state.height != column.y - top:
            state.height, self.needs_layout = column.y - top, True

    def listing(
        self,
        rect: Rect,
        name: str,
        heights: Sequence[int],
        *,
        stick: bool = False,
    ) -> Iterator[tuple[int, Rect]]:
        """A scrolling list with a row for each height. Returns only the rows in view."""
        tops = [0, *accumulate(heights)]
        with self.scroll(rect, name, tops[-1], stick=stick) as column:
            for index in range(bisect_right(tops, rect.y - column.y) - 1, len(tops) - 1):
                if column.y + tops[index] >= rect.bottom:
                    break
                height = tops[index + 1] - tops[index]
                yield index, Rect(column.x, column.y + tops[index], column.w, height)

    def _scrollbar(self, rect: Rect, name: str, state: _Scroll, most: int) -> None:
        track = Rect(rect.right - 8, rect.y, 8, rect.h)
        length = min(rect.h, max(28, rect.h * rect.h // state.height))
        travel = max(1, rect.h - length)
        pointer = self.area(track.inflate(6, 0), name, kind="scrollbar")
        along = self.mouse_px[1] / self.scale - track.y
        if pointer.pressed:
            grip = along - travel * state.offset / most
            state.grip = grip if 0 <= grip <= length else length / 2
        if pointer.held == 1:
            state.offset = (along - state.grip) / travel * most
        y = track.y + travel * max(0, min(1, state.offset / most))
        self.fill(track.inflate(-4, -2), "#75623a", 70)  # faint on a dark panel and on parchment
        lit = pointer.hovered or pointer.held
        self.box(Rect(track.x, y, track.w, length), _THUMB_LIT if lit else _THUMB)
