"""Toasts and tooltips, and room for whatever floats over a scene without overlapping."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from pygame import Rect

from game.ui.toolkit import theme
from game.ui.toolkit.layout import inset
from game.ui.toolkit.scrolling import Scrolling
from game.ui.toolkit.theme import TEXT, Colour
from game.ui.toolkit.wrapping import Content

_MOST_TOASTS = 3
_DETOUR = 1.6  # how much worse it is to move in any but the preferred direction


class Floats:
    """The rectangles taken so far in one pass. Those of `ui.floats` are in real pixels."""

    def __init__(self, taken: Iterable[Rect] = ()) -> None:
        self.taken = list(taken)

    def place(self, wanted: Rect, room: Rect, away: int = -1) -> Rect | None:
        """Takes the nearest free spot in `room`, preferring up (`away` -1) or down (1)."""
        spot: Rect | None = wanted.clamp(room)
        if spot and spot.collidelist(self.taken) >= 0:
            free = (each for each in self._beside(spot, away) if room.contains(each))
            spot = next((each for each in free if each.collidelist(self.taken) < 0), None)
        if spot:
            self.taken.append(spot)
        return spot

    def _beside(self, wanted: Rect, away: int) -> list[Rect]:
        """The spots in its row and column that just clear something, the nearest first."""
        shifts = []
        for other in self.taken:
            if other.left < wanted.right and wanted.left < other.right:
                shifts += [(0, other.top - wanted.bottom - 1), (0, other.bottom - wanted.top + 1)]
            if other.top < wanted.bottom and wanted.top < other.bottom:
                shifts += [(other.left - wanted.right - 1, 0), (other.right - wanted.left + 1, 0)]
        shifts.sort(key=lambda by: abs(sum(by)) * (1 if by[1] * away > 0 else _DETOUR))
        return [wanted.move(by) for by in shifts]


class Toast(Struct):
    text: str
    colour: Colour
    until: float
    mouse: tuple[int, int]  # where it was at the time
    refusal: bool = False


class Floating(Scrolling):
    def __init__(self, play: Callable[[str], None]) -> None:
        super().__init__()
        self.play = play  # a sound, by name
        self.toasts: list[Toast] = []
        self.floats = Floats()
        self.keep_clear: list[Rect] = []  # what tooltips must not cover, in this pass
        self.popup: Rect | None = None  # an open menu, which toasts must not cover
        self._toast_room: Rect | None = None

    def toast(self, text: str, colour: Colour = TEXT) -> None:
        """A line that shows for a few seconds and blocks nothing."""
        others = [toast for toast in self.toasts if toast.text != text]
        until = self.time + min(10.0, 2.5 + len(text) / 25)
        self.toasts = [*others[1 - _MOST_TOASTS :], Toast(text, colour, until, self.mouse)]

    def warn(self, text: str) -> None:
        self.play("refuse")
        self.toast(text, theme.BAD)

    def refuse(self, why: str) -> None:
        """Warns that an input was refused. `forget_refusals` removes such toasts."""
        self.warn(why)
        self.toasts[-1].refusal = True

    def forget_refusals(self) -> None:
        self.toasts = [toast for toast in self.toasts if not toast.refusal]

    def _tight_rect(self, content: Content, most: int, size: int) -> Rect:
        """The smallest rectangle in which `content` wraps as it does at the width `most`."""
        lines = self._wrap(content, most, size, "body")
        widest = max((line[-1].x + line[-1].width for line in lines if line), default=0)
        width = int(widest / self.scale) + 4
        return Rect(0, 0, width, min(self.rect.h // 2, self.measure(content, width, size)))

    def float_over(self, room: Rect) -> None:
        """Keeps toasts within `room`, and later `floats` off them and off its controls."""
        inner = self.px(inset(room, 6))
        self.floats.taken += [
            region.visible
            for region in self._last_regions
            if region.id[0] == self.layer and region.id[1] in ("button", "panel")
            if inner.collidepoint(region.visible.center) and not region.visible.contains(inner)
        ]
        if self.top_layer == self.layer:  # or else they would lie on a dialog
            self._toast_room = room.copy()
            self.floats.taken += [self.px(frame) for _, frame in self._stack_toasts()]

    def _stack_toasts(self) -> list[tuple[Toast, Rect]]:
        """Each toast with its rectangle, the newest lowest. Leaves out any that do not fit."""
        stack: list[tuple[Toast, Rect]] = []
        room = self._toast_room or self.rect
        bottom = room.bottom - (38 if self._toast_room else 12 if self.layer else 102)
        for toast in reversed(self.toasts):
            frame = self._tight_rect(toast.text[:400], min(560, room.w - 48), 15).inflate(32, 16)
            frame.midbottom = room.centerx, bottom
            if stack and frame.top < room.top:
                break
            stack.append((toast, frame))
            bottom = frame.top - 6
        if not stack:
            return stack
        whole = stack[0][1].unionall([frame for _, frame in stack])
        top = whole.y
        if self.popup and whole.colliderect(self.popup):
            top = max(self.popup.y - whole.h - 6, room.y + 10)
        elif self._toast_room and whole.inflate(60, 100).clip(room).collidepoint(stack[0][0].mouse):
            top = room.y + 10  # they must not hide what was clicked
        return [(toast, frame.move(0, top - whole.y)) for toast, frame in stack]

    def _draw_toasts(self) -> None:
        for toast, frame in self._stack_toasts():
            self.keep_clear.append(frame)
            self.box(frame, theme.FLOATING, shadow=True)
            self.paragraph(inset(frame, 16, 8), toast.text[:400], 15, toast.colour, align="centre")

    def _draw_tooltip(self) -> None:
        if self._tooltip is None:
            return
        anchor, content = self._tooltip
        frame = self._beside(anchor, self._tight_rect(content, 320, 14).inflate(20, 14))
        self.box(frame, theme.FLOATING, shadow=True)
        self.paragraph(inset(frame, 10, 7), content, 14)

    def _beside(self, anchor: Rect, frame: Rect) -> Rect:
        """Where a tooltip of that size goes: under its anchor, or else wherever it hides least."""
        if anchor.h > 90 or anchor.w > 360:
            anchor = Rect(self.mouse, (0, 20))
        frame = frame.move_to(midtop=(anchor.centerx, anchor.bottom + 6))
        if frame.bottom > self.rect.bottom - 4:
            frame.bottom = anchor.top - 6
        frame.clamp_ip(inset(self.rect, 4))
        taken = [anchor, *self.keep_clear]
        if frame.collidelist(taken) >= 0:
            return Floats(taken).place(frame, inset(self.rect, 4)) or frame
        return frame
