"""The players' window: the board, the phase and the last roll, as one side knows them."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.core.world import Snapshot
from game.systems.battle import Frame
from game.systems.unmet import Unmet
from game.systems.view import View
from game.teaching.narration import Chronicle, Line
from game.teaching.wording import side_named
from game.ui.board import BoardWidget, Marks, Playback, Ring
from game.ui.board.animation.director import routine
from game.ui.panels.links import livery_of
from game.ui.panels.log import TONES, die_face, spans_of
from game.ui.screens.battle.flow import Flow
from game.ui.toolkit import Item, Scene, Span, Ui, cut_bottom, cut_left, cut_top, inset, theme

_TITLE = "Shieldbreak: the players' window"
_TOP, _FOOT, _DIE = 70, 128, 108
_HOW = "Drag the new window to the players' screen. F11 or a double click there fills it."


class PlayersScreen(Scene):
    """It draws nothing but one side's view, and the events which that side may know of."""

    def __init__(self, flow: Flow, side: str) -> None:
        """A side of "" shows what all sides know."""
        self.side, self._flow = side, flow
        self._board = BoardWidget(flow.battle.view(side).scenario, apart=True)
        self.follow(flow)

    @property
    def view(self) -> View:
        return self._playback.view

    def follow(self, flow: Flow) -> None:
        """Turns to this battle, if it is showing another."""
        if flow.onlooker is self:
            return
        self._flow.onlooker, self._flow, flow.onlooker = None, flow, self
        known = any(side.id == self.side for side in flow.battle.scenario.sides)
        self.show_side(self.side if known else "")

    def show_side(self, side: str) -> None:
        battle = self._flow.battle
        self.side, self._playback = side, Playback(battle.scenario, battle.snapshot(), side)
        self._playback.silent = True
        self._unmet = Unmet(battle.scenario, battle.snapshot(), side)
        self._board.scenario = self.view.scenario
        self.jump()
        known = [figure for figure in self.view.figures if figure.present]
        if squares := [figure.at for figure in known if side in ("", figure.side)]:
            self._board.attend(*squares)

    def jump(self) -> None:
        battle = self._flow.battle
        self._playback.show(self._unmet.hidden(battle.snapshot()))
        self._log, self._asked, self._news = Chronicle(self.view), 0, True
        self._log.add(event for event in battle.events if not routine(event))

    def watch(self, frames: Sequence[Frame], then: Snapshot) -> None:
        self._playback.add(map(self._unmet.hidden_in, frames), self._unmet.hidden(then))

    def skip(self) -> None:
        self._playback.skip()

    def on_close(self) -> None:
        self._flow.onlooker = None

    def frame(self, ui: Ui) -> None:
        playback = self._playback
        playback.update(ui)
        played = [event for event in playback.take() if not routine(event)]
        self._log.add(played)
        asked = self._own_figure_asked()
        if played or self._news or asked != self._asked:
            ui.keep_awake()
        if asked != self._asked and (figure := playback.view.figure(asked)):
            self._board.release()
            self._board.attend(figure.at)
        self._asked, self._news = asked, False
        room = ui.rect.copy()
        top, foot = cut_top(room, _TOP), cut_bottom(room, _FOOT)
        self._board.interact(ui, room)
        marks = Marks(rings=[Ring(asked, "active")] if asked else [])
        self._board.draw(ui, room, playback.view, marks, playback)
        self._heading(ui, top)
        self._last_roll(ui, foot)

    def _own_figure_asked(self) -> int:
        """Whom a foe is asked about, or that it is asked at all, may be a secret."""
        match = self._flow.match
        decision = match.battle.decision if match.asking and not self._playback.busy else None
        own = decision and decision.side == self.side and decision.kind != "deployment"
        return decision.actor if decision and own and decision.figure.position else 0

    def _heading(self, ui: Ui, rect: Rect) -> None:
        view = self.view
        room = inset(ui.panel(rect.inflate(4, 2).move(0, -1), theme.BAR, pad=6), 18, 0)
        last = self._log.lines[-1] if self._log.lines else None
        if last and last.tone == "end":
            ui.text(room, "".join(w.text for w in last.headline), 38, theme.GOLD, "title", "centre")
            return
        title = "Muster" if view.phase == "setup" else f"Round {view.round}"
        cut_left(room, ui.text(room, title, 38, theme.GOLD, "title").w, 36)
        if view.phase != "setup":
            cut_left(room, ui.text(room, f"{view.phase.title()} phase", 38, face="title").w, 36)
        if self._asked:
            colour = livery_of(view.scenario, self.side).text
            ui.text(room, f"{view.name(self._asked)} to act", 34, colour, "bold", "right")

    def _last_roll(self, ui: Ui, rect: Rect) -> None:
        view = self.view
        room = inset(ui.panel(rect.inflate(4, 2).move(0, 1), theme.BAR, pad=10), 14, 0)
        line = next((each for each in reversed(self._log.lines) if _has_a_roll(each)), None)
        if not line:
            ui.text(room, view.scenario.title, 38, theme.DIM, "title", "centre")
            return
        if line.die is not None:
            spot, colour = cut_left(room, _DIE, 22), TONES.get(line.tone, theme.DIM)
            ui.image(spot, die_face(ui.pixels(_DIE), colour))
            ui.text(inset(spot, 14, 0), str(line.die), 56, colour, "bold", "centre")
        for words, spot, size in ((line.headline, cut_top(room, 48), 36), (line.detail, room, 27)):
            spans = [Span(s.text, s.colour, bold=s.bold) for s in spans_of(words, view)]
            ui.paragraph(spot, spans, size)


def _has_a_roll(line: Line) -> bool:
    """A volley has too many dice to show one."""
    return line.die is not None or any(hasattr(event, "roll") for event in line.events)


def choose_side(ui: Ui, flow: Flow, anchor: Rect | None = None) -> None:
    """Asks whose knowledge the window is to show, and opens it if need be."""
    shown = ui.app.second if isinstance(ui.app.second, PlayersScreen) else None

    def show(side: str) -> None:
        if shown:
            shown.show_side(side)
        else:
            ui.app.open_second(PlayersScreen(flow, side), _TITLE)
            ui.toast(_HOW)

    sides = {
        side.id: f"Show what {side_named(side.id, flow.view).text} knows"
        for side in flow.battle.scenario.sides
    }
    items = [
        Item(label, partial(show, side), selected=bool(shown and shown.side == side))
        for side, label in (sides | {"": "Show only what every side knows"}).items()
    ]
    ui.menu(
        [*items, *([Item("Close the players' window", ui.app.close_second)] if shown else [])],
        anchor,
    )
