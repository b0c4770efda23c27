"""The ribbon's turn order: who is still to act, and which of them are worth the room."""

from pygame import Rect

from game.core.figure import Figure
from game.match.pace import Habits, why_skipped
from game.systems.view import View
from game.ui.panels.track import PLACE, TurnOrder
from game.ui.screens.battle.flow import Flow
from game.ui.toolkit import Ui

_LOOKED_AT = 80  # how far ahead, in figures
_A_FRAME = 4  # rehearsals, of about a millisecond each


class Upcoming:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self._key: object = None
        self._phase: object = None
        self._order: TurnOrder | None = None
        self._unjudged: list[Figure] = []
        self._idle: dict[int, str] = {}  # why; a verdict stands until the figure is judged again
        self._busy = 0  # how many have been found worth a stop

    def draw(self, ui: Ui, room: Rect) -> tuple[int, bool]:
        """Returns the figure under the mouse, or 0, and whether it was clicked."""
        flow, view, active = self.flow, self.flow.view, self.flow.active
        habits = flow.match.habits()
        if self._phase != (view.round, view.phase):
            self._phase, self._idle, self._unjudged = (view.round, view.phase), {}, []
        key: object = (
            (view.round, view.phase, view.side, flow.acting) if flow.busy else flow.version
        )
        key = key, room.w, habits.stop_phases
        if not self._order or self._key != key:
            order = view.order(_LOOKED_AT if flow.choices else len(self._idle) + room.w // PLACE)
            if active and flow.busy and active not in order:
                order.insert(0, active)
            self._key, self._order = key, TurnOrder(order, view)
            self._unjudged, self._busy = order, 0
        # Too costly in an animation.
        if ui.drawing and flow.choices and view.phase != "action":
            self._judge(ui, view, habits, room.w // PLACE)
        return self._order.draw(ui, room, active.id if active else 0, self._idle)

    def _judge(self, ui: Ui, view: View, habits: Habits, wanted: int) -> None:
        for _ in range(_A_FRAME):
            if not self._unjudged or self._busy >= wanted:
                return
            figure = self._unjudged.pop(0)
            if why := _skipped(figure, view, habits):
                self._idle[figure.id] = why
            else:
                self._idle.pop(figure.id, None)
                self._busy += 1
        ui.keep_awake()


def _skipped(figure: Figure, view: View, habits: Habits) -> str:
    """Why the figure will not be stopped for, if it will not."""
    own = figure.side == view.side
    if own and view.phase in habits.stop_phases:
        return ""
    if view.phase == "movement" and not (view.ask.immobile(figure) or view.pinned(figure)):
        return ""
    turn = view.rehearse(figure, view.phase)
    if own and not figure.is_horse:
        why = why_skipped(turn, view, habits)
        return why.text if why else ""
    return "" if turn.worthwhile else "Nothing worth doing in this phase, as things stand."
