"""The judge's hand: while it is out, play is held and the whole field is in view."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace
from pygame import Rect

from game.core import corrections as k
from game.core.board import Square
from game.core.commands import Refusal, correct
from game.core.components import Door
from game.core.content import Creature
from game.core.edges import DOOR_STATES
from game.core.figure import Figure
from game.core.scenario import Unit
from game.ui.art import icon
from game.ui.board import BoardPointer, BoardWidget, Ghost, Marks, Ring
from game.ui.board.edges import door_at
from game.ui.editing import forms
from game.ui.editing.bestiary import Bestiary
from game.ui.editing.draft import free_name
from game.ui.panels.log import LogPanel
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.judging.figure_panel import FigurePanel
from game.ui.screens.battle.judging.players_window import choose_side
from game.ui.screens.battle.judging.retyping import retype_a_die
from game.ui.toolkit import (
    Item,
    Ui,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_OVER = Refusal("the-end", "The battle is over. Undo, retype a die, or go on from the table.")
_BAR = theme.Skin("#4a3d20", "#211c12", theme.GOLD, radius=0)
_LOG = 170


class Hand:
    def __init__(self, flow: Flow, board: BoardWidget, to_table: Callable[[], None] | None) -> None:
        self.flow, self._board, self._to_table = flow, board, to_table
        self.selected = 0
        self._panel, self._bestiary, self._log = FigurePanel(self._correct), Bestiary(), LogPanel()
        self._adding = self._hidden = False
        self._kind: Creature | None = None
        self._side = flow.battle.scenario.sides[-1].id
        self._dragged: tuple[int, Square] | None = None  # a figure, and its square that is held
        self._logged = -1

    def open(self) -> None:
        active = self.flow.active
        self.selected, self._adding = active.id if active else 0, False
        self.flow.hold_for_judge(True)

    def close(self) -> None:
        self.flow.hold_for_judge(False)

    def _correct(self, ui: Ui, correction: k.Correction) -> None:
        self.flow.skip()
        command, decision = correct(correction), self.flow.battle.decision
        if refusal := decision.refusal(command) if decision else _OVER:
            ui.refuse(refusal.reason)
        else:
            self.flow.play(ui, command)

    @property
    def _figure(self) -> Figure | None:
        figure = self.flow.view.figure(self.selected)
        return figure if figure and not figure.gone else None

    def draw(self, ui: Ui, room: Rect, side: Rect, bottom: Rect) -> None:
        pointer = self._board.interact(ui, room, left_pans=not self._dragged)
        self._work(ui, pointer)
        marks = self._marks(pointer) if ui.drawing else None
        self._board.draw(ui, room, self.flow.view, marks, self.flow.playback)
        self._bar(ui, bottom)
        self._sidebar(ui, side)
        if ui.key("f"):
            self._board.fit()
        elif pointer.right_clicked or ui.back():
            if self._adding:
                self._adding = False
            else:
                self.close()

    def _pointed(self, pointer: BoardPointer) -> int:
        """The figure under the mouse, or else one that is to arrive there."""
        coming = (each for each in self.flow.view.arrivals if each.at == pointer.square)
        return pointer.figure or next((each.figure.id for each in coming), 0)

    def _door(self, pointer: BoardPointer) -> Door | None:
        view, aside = self.flow.view, self._adding or pointer.figure
        return view.doors.get(door_at(view, pointer.place)) if pointer.place and not aside else None

    def _work(self, ui: Ui, pointer: BoardPointer) -> None:
        square, figure = pointer.square, self.flow.view.figure(self._pointed(pointer))
        if pointer.pressed and figure and square:
            x, y = figure.arriving.at if figure.arriving else figure.at
            self._dragged = figure.id, (square[0] - x, square[1] - y)
        elif pointer.dropped and self._dragged and square:
            self.selected, self._adding = self._dragged[0], False
            mover, to = self._figure, self._destination(square)
            if mover and (mover.arriving or to != mover.at):
                self._correct(ui, k.MoveFigure(mover.id, to))
        elif (
            pointer.clicked
            and self._adding
            and self._kind
            and square
            and not (figure and figure.present)
        ):
            self._add(ui, self._kind, square)
        elif pointer.clicked and (door := self._door(pointer)):
            states = (k.SetDoor(door.edge, state) for state in DOOR_STATES)
            ui.menu(
                [
                    Item(
                        c.state.title(),
                        partial(self._correct, ui, c),
                        selected=c.state == door.state,
                    )
                    for c in states
                ]
            )
        elif pointer.clicked:
            # Another click on a square goes on to the horse, or to one who lies there.
            here = pointer.figures or (figure.id if figure else 0,)
            after = here.index(self.selected) + 1 if self.selected in here else 0
            self.selected, self._adding = here[after % len(here)], self._adding and not figure
        if pointer.dropped or pointer.clicked or not ui.mouse_busy:
            self._dragged = None

    def _destination(self, square: Square) -> Square:
        x, y = self._dragged[1] if self._dragged else (0, 0)
        return square[0] - x, square[1] - y

    def _add(self, ui: Ui, kind: Creature, at: Square) -> None:
        names = [figure.name for figure in self.flow.battle.view().everybody]
        unit = Unit(**asdict(self._bestiary.recruit(kind)), name=free_name(kind.title, names))
        self._correct(ui, k.AddFigure(replace(unit, side=self._side, at=at, hidden=self._hidden)))

    def _marks(self, pointer: BoardPointer) -> Marks:
        marks, figure = Marks(cursor=pointer.square), self._figure
        if figure and figure.position and not self._adding:
            marks.rings.append(Ring((figure.rider or figure).id, "selected"))
        if not pointer.square:
            return marks
        if not self._dragged and (door := self._door(pointer)):
            marks.edges[door.edge], marks.cursor = theme.GOLD, None
        carried = self.flow.view.figure(self._dragged[0]) if self._dragged else None
        if carried and carried.position and pointer.dragging:
            marks.ghosts.append(Ghost(carried.id, self._destination(pointer.square)))
        elif self._adding and self._kind and not pointer.figure:
            look = self._bestiary.look(self._kind)
            marks.ghosts += [Ghost(look, pointer.square)] if look else []
        return marks

    def _bar(self, ui: Ui, rect: Rect) -> None:
        flow, room = self.flow, inset(rect, 8, 5)
        ui.panel(rect.inflate(4, 2).move(-1, 1), _BAR)
        line = cut_top(room, 24, 6)
        cut_left(line, ui.text(line, "The judge's hand", 15, theme.GOLD, "title").w, 12)
        ui.text(line, self._hint(), 15)
        tip = "Puts the hand away, and play goes on."
        if ui.button(cut_right(room, 124, 10), "Play on", primary=True, key="space", tip=tip):
            self.close()
        add, retype, table, window = columns(cut_left(room, min(room.w, 620)), 4, 5)
        tool, picture = partial(ui.button, size=14, face="bold"), partial(icon, px=ui.pixels(22))
        tip = "Reinforcements, from the bestiary or a stat line."
        if tool(add, "Add figures", key="a", icon=picture("plus"), tip=tip, selected=self._adding):
            self._adding = not self._adding
        tip = "Plays the last roll again with another total."
        if tool(retype, "Retype a die", key="r", icon=picture("d20"), tip=tip):
            flow.skip()
            retype_a_die(ui, flow)
        why = None if self._to_table else "This position cannot be taken to the table."
        tip = "The referee's table, with this position: change anything, and come back."
        pressed = tool(table, "To the table", key="t", icon=picture("rules"), tip=tip, disabled=why)
        if pressed and self._to_table:
            self._to_table()
        tip = "A second window, for a television or a class, with only what one side may know."
        if tool(window, "Players' window", key="w", icon=picture("eye"), tip=tip):
            choose_side(ui, flow, window)

    def _hint(self) -> str:
        if not self.flow.battle.decision:
            return _OVER.reason
        if self._adding:
            return "Click an empty square for each one." if self._kind else "Choose a creature."
        return "Play is held, and all is in view. Click a figure to correct it, or drag it."

    def _sidebar(self, ui: Ui, rect: Rect) -> None:
        flow, view = self.flow, self.flow.view
        ui.panel(rect.inflate(2, 4).move(1, 0), theme.BAR)
        room = inset(rect, 10, 8)
        room.w += 6
        if self._adding:
            self._reinforcements(ui, room)
            return
        if self._logged != flow.version:
            self._logged = flow.version
            self._log.show(flow.shown_events, flow.battle.view())
            self._log.to_end()
        log = cut_bottom(room, max(_LOG, room.h - 420), 6)
        ui.heading(cut_top(log, 30, 2).move_to(w=log.w - 6), "Chronicle", 15)
        self._log.draw(ui, log)
        if figure := self._figure:
            self._panel.draw(ui, room, figure, view)
        else:
            words = "Click a figure to change its hit points or conditions, or one of its rolls."
            ui.paragraph(inset(room, 6), words, 15, theme.DIM)

    def _reinforcements(self, ui: Ui, room: Rect) -> None:
        scenario, row = self.flow.battle.scenario, forms.top_row(room, forms.ROW, 6)
        tip = "They come undetected by the other sides."
        self._hidden = forms.chip(ui, cut_right(row, 70, 6), "Hidden", self._hidden, tip)
        self._side = ui.dropdown(row, "Add to side", scenario.side_titles, self._side)
        self._kind = self._bestiary.draw(ui, room, scenario, self._side, self._kind) or self._kind
