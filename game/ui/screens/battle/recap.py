"""A note over the board that tells a player what happened while he was looking away."""

from pygame import Rect

from game.core.events import AttackRolled, Damaged, Event, Fell, Moved
from game.systems.view import View
from game.teaching.narration import Line, chronicle
from game.teaching.wording import side_named
from game.ui.board.animation.director import routine
from game.ui.panels.links import livery_of, open_rule
from game.ui.panels.log import spans_of
from game.ui.screens.battle.flow import Flow
from game.ui.toolkit import Span, Ui, cut_right, cut_top, inset, theme

_WIDTH, _PAD, _HEAD = 580, 10, 30
_ROOM_A_LINE = 130  # of the board's height, so that the note covers little of a small one


class Recap:
    """It blocks nothing, and goes with the player's next command."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._told: object = None
        self._lines: list[list[Span]] = []

    def draw(self, ui: Ui, board: Rect, active: tuple[float, float]) -> None:
        """Keeps to the half of the board away from `active`, the point of the figure asked."""
        flow, view = self._flow, self._flow.view
        if self._told is not flow.missed:
            self._told, self._lines = (
                flow.missed,
                _summary(flow.missed, view, board.h // _ROOM_A_LINE),
            )
        if not (flow.choices and self._lines):
            return
        side, wide = flow.choices.decision.side, min(_WIDTH, board.w - 24)
        tall = sum(ui.measure(line, wide - 2 * _PAD, 14) + 2 for line in self._lines)
        frame = Rect(0, 0, wide, tall + _HEAD + 2 * _PAD)
        frame.midtop = inset(board, 10).midtop
        if active[1] < board.centery:
            frame.bottom = board.bottom - 32
        body = ui.panel(frame, theme.GILDED, pad=_PAD, shadow=True)
        head = cut_top(body, _HEAD - 4, 4)
        if ui.button(cut_right(head, 64, 6), "Close", name="Close the recap", size=13, face="bold"):
            flow.dismiss_missed()
        tip = "Plays it again on the board."
        if ui.button(cut_right(head, 70, 8), "Watch", tip=tip, size=13, face="bold"):
            flow.watch_missed()
        title = f"{side_named(side, view).text}: while you looked away"
        ui.text(head, title, 15, livery_of(view.scenario, side).text, "bold")
        for line in self._lines:
            open_rule(ui, ui.flow(body, line, 14, gap=2))


def _summary(events: list[Event], view: View, most: int) -> list[list[Span]]:
    """The weightiest lines of the log, in their order, and a count of the rest."""
    told = chronicle([event for event in events if not routine(event)], view)
    news = [line for line in told if not line.heading]
    kept = sorted(sorted(range(len(news)), key=lambda n: _weight(news[n]))[-max(2, most) :])
    lines = [
        [*spans_of(news[n].headline, view), Span("   "), *spans_of(news[n].detail, view, theme.DIM)]
        for n in kept
    ]
    if rest := len(news) - len(kept):
        lines[-1].append(Span(f"   And {rest} more, in the chronicle.", theme.DIM, italic=True))
    return lines


def _weight(line: Line) -> tuple[bool, ...]:
    kinds = set(map(type, line.events))
    return Fell in kinds, Damaged in kinds, AttackRolled in kinds, kinds != {Moved}
