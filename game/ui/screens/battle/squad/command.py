"""Commanding the selected figures: the mouse on the board, the marks, and their bar."""

from collections.abc import Sequence

from pygame import Rect

from game.core.board import Square
from game.core.figure import Figure, covering
from game.match.orders import Order, StandFast
from game.match.orders.march import Gait
from game.match.squads.groups import group_of, groups, name_of, title_of
from game.match.squads.targets import Outlook
from game.ui.art import icon
from game.ui.board import BoardPointer, BoardWidget, Ghost, Marks, Range, Ring
from game.ui.panels.ground import ground_text
from game.ui.panels.sheet import Row
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.orders import mark_orders, shown_order
from game.ui.screens.battle.squad import plans
from game.ui.screens.battle.squad.plans import Plan
from game.ui.screens.battle.squad.selection import COLOUR, Selection
from game.ui.toolkit import Ui, columns, cut_left, cut_right, cut_top, inset, rows, theme

_LEAST = 3  # figures on a side, for the buttons that select them to be shown
_OVERVIEW = 180  # kept free for the small map, in the other corner
_ALL = 84  # the width of the button that selects all
_CHIP = 124  # the least width of a group's button
_HOW = "Or drag a box, double-click a figure for its group, or Shift-click to add and drop."
_RUN = "A click on the ground has them run: twice as far, but with no attack and no parry."
_STAND = "They take no step, but strike whoever comes in reach, and shoot at will."


class Squad:
    def __init__(self, flow: Flow, board: BoardWidget) -> None:
        self.flow, self.selection = flow, Selection(flow, board)
        self._board, self._along = board, 0  # how far the Select buttons are from the corner
        self._line: Rect | None = None  # where they are, if they are shown
        self._group: list[Figure] = []  # that of the figure who is asked, unless it is all or one
        self._gait: Gait = "move"
        self._square: Square | None = None
        self._plan: Plan | None = None
        self._outlook: tuple[object, Outlook] | None = None  # with the choice that it is for
        self._plans: dict[tuple[object, ...], Plan] = {}

    @property
    def possible(self) -> bool:
        """Whether there is anybody to select, so that a drag draws a box and does not pan."""
        return len(self.selection.troops) > 1

    @property
    def active(self) -> bool:
        """Whether the next click is an order to the selection, and not a command to one figure."""
        choices = self.flow.choices
        return bool(choices and choices.decision.kind == "turn" and self.selection.figures)

    @property
    def rows(self) -> Sequence[Row]:
        return self._plan.rows if self._plan else ()

    def work(self, ui: Ui, pointer: BoardPointer) -> BoardPointer:
        """Returns what is left of the pointer for the figure whose turn it is."""
        selecting = self.selection.work(ui, pointer)
        figures = self.selection.figures
        self.flow.awaited = figures[0].side if figures else ""
        self._square, self._plan = pointer.square, None
        if not figures:
            self._gait = "move"
        if not selecting and not self.active:
            return pointer
        if pointer.square and not (selecting or self.selection.would_select(ui, pointer.figure)):
            self._plan = plan = self._plan_for(figures, pointer.square, pointer.figure)
            if pointer.clicked and plan.orders:
                self._give(ui, plan.orders)
            elif pointer.clicked:
                ui.refuse(plan.words)
        return BoardPointer(right_clicked=pointer.right_clicked)

    def _plan_for(self, figures: list[Figure], square: Square, pointed: int) -> Plan:
        choices = self.flow.choices
        assert choices
        if not self._outlook or self._outlook[0] is not choices:
            self._outlook, self._plans = (choices, Outlook(choices.view)), {}
        outlook, foes = self._outlook[1], choices.view.ask.foes(choices.decision.side)
        foe = next((each for each in foes if each.id == pointed), None)
        key = (foe.id if foe else (square, self._gait), *(figure.id for figure in figures))
        if key not in self._plans and foe:
            self._plans[key] = plans.assault(figures, foe, outlook)
        elif key not in self._plans:
            self._plans[key] = plans.march(figures, square, self._gait, outlook)
        return self._plans[key]

    def _give(self, ui: Ui, orders: Sequence[Order]) -> None:
        self.selection.clear()
        self.flow.awaited, self._plan = "", None
        self.flow.give(*orders)
        ui.play("click")

    def marks(self, usual: Marks) -> Marks:
        """The board's marks: those of the selection, with or in place of the usual ones."""
        marks, planned = usual, self._plan and self._plan.marks
        if self.active:
            marks = Marks(cursor=self._square, morale=usual.morale)
            marks.ground = ground_text(self._square, self.flow.view) if self._square else ""
            mark_orders(marks, self.flow, None)
        for figure in self.selection.troops if self.flow.choices and not planned else ():
            order = shown_order(self.flow, figure)
            if order and (goal := order.goal_of(figure.id)) and goal != figure.at:
                marks.ghosts.append(Ghost(figure.id, goal))
        if chosen := {*self.selection.figures, *self.selection.boxed}:
            marks.rings += (Ring(figure.id, "selected") for figure in chosen)
            marks.ranges.append(Range(covering(chosen), "area", COLOUR))
        if planned:
            marks.rings += planned.rings
            marks.ranges += planned.ranges
            marks.aims, marks.ghosts, marks.callouts = (
                planned.aims,
                planned.ghosts,
                planned.callouts,
            )
        return marks

    def reserve(self, ui: Ui, room: Rect) -> None:
        """Places the buttons that begin a selection, so that the board's words keep off them."""
        choices, troops, self._line = self.flow.choices, self.selection.troops, None
        if not choices or choices.decision.kind != "turn" or len(troops) < _LEAST or self.active:
            return
        asked = choices.decision.figure
        group = group_of(asked.rider or asked, choices.view)
        self._group = group if 1 < len(group) < len(troops) else []
        wide = (ui.text_width(self._group_label, 13, "bold") + 56) * bool(self._group) + _ALL
        self._line = self._make_way(ui, Rect(room.x + 6, room.y + 6, wide, 26), room)
        ui.floats.taken.append(ui.px(self._line))

    @property
    def _group_label(self) -> str:
        group = self._group
        return f"Select {title_of(group, self.flow.view).lower()} ({len(group)})" if group else ""

    def overlay(self, ui: Ui, room: Rect) -> None:
        """Draws the box, and the buttons that `reserve` has placed."""
        self.selection.draw_box(ui, room)
        if not self._line:
            return
        line, label = self._line.copy(), self._group_label
        spot = cut_right(line, _ALL, 4)
        if label and ui.button(
            line, label, name="Select group", key="tab", tip=_HOW, size=13, face="bold"
        ):
            self.selection.frame(ui, self._group)
        if ui.button(spot, "Select all", tip=f"Ctrl+A. {_HOW}", size=13, face="bold"):
            self.selection.frame(ui, self.selection.troops)

    def _make_way(self, ui: Ui, line: Rect, room: Rect) -> Rect:
        """Slides the buttons along the top to where they hide the fewest, unless pointed at."""
        if ui.drawing and not line.move(self._along, 0).inflate(60, 60).collidepoint(ui.mouse):
            standing = (each for each in self.flow.view.figures if not each.down)
            boxes = [self._board.rect_of(each.at, each.size) for each in standing]
            places = range(0, max(1, room.w - line.w - _OVERVIEW), 40)
            if not self._board.gliding:
                self._along = min(places, key=lambda x: len(line.move(x, 0).collidelistall(boxes)))
        return line.move(self._along, 0).clamp(room)

    def bar(self, ui: Ui, rect: Rect) -> None:
        """Draws the selection's bar, in place of that of the figure whose turn it is."""
        flow, figures, room = self.flow, self.selection.figures, inset(rect, 8, 5)
        ui.panel(rect.inflate(4, 2).move(-1, 1), theme.BAR)
        ui.fill(Rect(rect.x, rect.y, rect.w, 3), COLOUR)
        line = cut_top(room, 24, 4)
        ui.keep_clear.append(Rect(rect.x, rect.y, rect.w, line.bottom - rect.y))
        cut_left(line, ui.text(line, f"{len(figures)} selected", 15, COLOUR, "title").w, 12)
        words = "Click the ground to move them, or a foe to attack. Right click lets them go."
        ui.text(line, self._plan.words if self._plan else words, 15)

        def button(label: str, key: str, picture: str, tip: str, why: str | None = None) -> bool:
            lit = label == "Run" and self._gait == "run"
            return ui.button(
                cut_left(room, 80, 5), label, key=key, icon=icon(picture, ui.pixels(32)), tip=tip,
                size=13, selected=lit, disabled=why,
            )  # fmt: skip

        if flow.view.uses("run") and button("Run", "r", "run", _RUN):
            self._gait = "move" if self._gait == "run" else "run"
        if button("Stand fast", "s", "hold", _STAND):
            self._give(ui, [StandFast.begin(figure, flow.view) for figure in figures])
        ordered = [figure.id for figure in figures if flow.match.orders.of(figure.id)]
        why = None if ordered else "None of them has an order."
        if button("Call off", "c", "wait", "Withdraws their orders.", why):
            flow.withdraw(*ordered)
        tip = "Lets them go, and returns to the figure whose turn it is."
        if ui.button(cut_right(room, 84, 8), "Deselect", key="space", size=14, tip=tip):
            self.selection.clear()
        self._groups(ui, inset(room, 2, -2), figures)

    def _groups(self, ui: Ui, room: Rect, selected: list[Figure]) -> None:
        """Draws a button for each of the side's groups, as far as they fit."""
        view, across = self.flow.view, max(1, room.w // _CHIP)
        spots = [spot for row in rows(room, 3, 2) for spot in columns(row, across, 3)]
        troops = self.selection.troops
        found = [group for group in groups(troops, view) if 1 < len(group) < len(troops)]
        for number, (spot, group) in enumerate(zip(spots, [troops, *found], strict=False)):
            label = f"{name_of(group, view) if number else 'All'} ({len(group)})"
            lit, tip = set(group) <= set(selected), "With Shift, adds or drops them."
            key = str(number) if 0 < number < 10 else ""
            if ui.button(spot, label, key=key, selected=lit, tip=tip, size=12, face="bold"):
                self.selection.frame(ui, group)
