"""Plays a battle's frames one after another, on a view of its own."""

from collections import deque
from collections.abc import Iterable

from game.core.events import Event
from game.core.scenario import Scenario
from game.core.world import Snapshot
from game.files.settings import Speed
from game.systems.battle import Frame
from game.systems.view import View
from game.ui.board.animation.context import Animation, Context
from game.ui.board.animation.director import ANIMATIONS
from game.ui.board.animation.stage import Stage
from game.ui.toolkit import Ui

_RATES = {"slow": 0.55, "normal": 1.0, "fast": 2.2}
_LONGEST_FRAME = 0.1  # seconds; a hitch must not swallow a blow


class Playback:
    def __init__(self, scenario: Scenario, snapshot: Snapshot, side: str | None = None) -> None:
        self.view = View.of(scenario, snapshot, side)
        self.stage = Stage()
        self.speed: Speed | None = None
        self.silent = False
        self.played: list[Event] = []
        self._taken = 0
        self._queue: deque[Frame | Snapshot] = deque()
        self._frame: Frame | None = None  # being acted, and not yet shown
        self._pending: Snapshot | None = None  # reached, and not yet put on the view
        self._animation: Animation | None = None
        self._wait = 0.0
        self._context = Context(self.stage, self.view, self._show_outcome)

    @property
    def side(self) -> str | None:
        return self.view.side

    @side.setter
    def side(self, side: str | None) -> None:
        if side != self.view.side:
            self.view.side = side
            # What is in motion may be the other side's secret.
            self._stop()
            self._update_view()

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._animation)

    def add(self, frames: Iterable[Frame], then: Snapshot | None = None) -> None:
        """Queues frames, and `then` the state to end on, since not every change has an event."""
        self._queue.extend(frames)
        if then:
            self._queue.append(then)

    def take(self) -> list[Event]:
        """The events played since the last call."""
        fresh, self._taken = self.played[self._taken :], len(self.played)
        return fresh

    def skip(self) -> None:
        """Jumps to the end of the queue, with no sound."""
        self._stop()
        while self._queue:
            self._next()
            self._finish_frame()
        self._update_view()

    def show(self, snapshot: Snapshot) -> None:
        """Jumps to a state, forgetting what was waiting and what was played."""
        self._queue.clear()
        self._stop()
        self.played, self._taken, self._pending = [], 0, snapshot
        self._update_view()

    def update(self, ui: Ui) -> None:
        if self.busy:
            ui.keep_awake()
        speed = self.speed or ui.app.settings.speed
        if speed == "instant":
            self.skip()
        elif ui.drawing:
            self._advance(min(ui.dt, _LONGEST_FRAME) * _RATES[speed])
        for sound in () if self.silent else dict.fromkeys(self._context.sounds):
            ui.app.sound.play(sound)
        self._context.sounds.clear()

    def _advance(self, seconds: float) -> None:
        while self.busy and self._wait <= seconds:
            self.stage.advance(self._wait)
            seconds -= self._wait
            self._wait = 0.0
            if self._animation is None:
                self._begin()
            elif (wait := next(self._animation, None)) is not None:
                self._wait = wait
            else:
                self._animation = None
                self._finish_frame()
        self._wait = max(0.0, self._wait - seconds)
        self.stage.advance(seconds)
        self._update_view()

    def _begin(self) -> None:
        self._next()
        event = self._frame and self._frame.event
        if event and self.view.events([event]) and type(event) in ANIMATIONS:
            self._update_view()
            self._animation = ANIMATIONS[type(event)](self._context, event)
        else:
            self._finish_frame()

    def _next(self) -> None:
        waiting = self._queue.popleft()
        if isinstance(waiting, Frame):
            self._frame = waiting
        else:
            self._pending = waiting

    def _finish_frame(self) -> None:
        if self._frame:
            self.played += self.view.events([self._frame.event])
            self._pending, self._frame = self._frame.snapshot, None

    def _update_view(self) -> None:
        if self._pending:
            self.view.show(self._pending)
            self._pending = None

    def _show_outcome(self) -> None:
        """Shows the state after the current event."""
        self._finish_frame()
        self._update_view()

    def _stop(self) -> None:
        self._finish_frame()
        self._animation, self._wait = None, 0.0
        self.stage.clear()
        self._context.sounds.clear()
