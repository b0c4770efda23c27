"""Finds room for what floats over a scene, so that no label lies on another."""

from collections.abc import Iterable

from pygame import Rect

_DETOUR = 1.6  # how much worse it is to go sideways, or against the grain


class Floats:
    """The room taken so far in one pass, first come, first served. `ui.floats` is in pixels."""

    def __init__(self, taken: Iterable[Rect] = ()) -> None:
        self.taken = list(taken)

    def place(self, wanted: Rect, room: Rect, away: int = -1) -> Rect | None:
        """Takes the nearest free spot in `room`, by choice upwards (-1) or downwards (1)."""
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
