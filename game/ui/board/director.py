"""Turns each event into a beat: a few gestures, effects and sounds, in time."""

from collections.abc import Callable, Iterator

from game.core.events import AttackRolled, Event, Moved
from game.systems.view import View
from game.ui.board.stage import Stage


class Director:
    def __init__(self, stage: Stage, view: View, happen: Callable[[], None]) -> None:
        self.stage, self.view, self.happen = stage, view, happen
        self.sounds: list[str] = []

    def stages(self, event: Event) -> bool:
        return isinstance(event, Moved | AttackRolled)

    def beat(self, event: Event) -> Iterator[float]:
        self.happen()
        self.sounds.append("step" if isinstance(event, Moved) else "swing")
        yield 0.3
