"""Which figures are selected, and the mouse and keys that select them."""

from pygame import Rect

from game.core.board import distance
from game.core.figure import Figure
from game.match.squads.formation import centre_of
from game.match.squads.groups import group_of, troops
from game.ui.board import BoardPointer, BoardWidget
from game.ui.screens.battle.flow import Flow
from game.ui.toolkit import Ui

COLOUR = "#ffe27a"


class Selection:
    def __init__(self, flow: Flow, board: BoardWidget) -> None:
        self.flow, self.board = flow, board
        self._ids: set[int] = set()
        self._corner = (0, 0)  # where the button went down
        self._box: Rect | None = None

    @property
    def troops(self) -> list[Figure]:
        """Those that the person at the mouse could select. A lesson has none."""
        flow, side = self.flow, self.flow.seats.viewer
        if flow.coach or flow.battle.result or not side or side not in flow.seats.people:
            return []
        return [] if flow.view.phase == "setup" else troops(side, flow.view)

    @property
    def figures(self) -> list[Figure]:
        return [figure for figure in self.troops if figure.id in self._ids] if self._ids else []

    @property
    def boxed(self) -> list[Figure]:
        """Those in the box that is being dragged out."""
        box = self._box
        if box is None:
            return []
        cells = ((figure, self.board.rect_of(figure.at, figure.size)) for figure in self.troops)
        return [figure for figure, cell in cells if box.colliderect(cell.scale_by(0.5))]

    def select(self, ui: Ui, figures: list[Figure]) -> None:
        """With Shift they are added or, if they are all selected already, dropped."""
        ids = {figure.id for figure in figures}
        if _adding(ui):
            ids = self._ids - ids if ids <= self._ids else self._ids | ids
        self._ids = ids
        if figures:
            ui.forget_refusals()
            ui.play("click")

    def clear(self) -> bool:
        """Returns whether anybody was selected."""
        some, self._ids = bool(self.figures), set()
        return some

    def work(self, ui: Ui, pointer: BoardPointer) -> bool:
        """Returns whether the mouse was selecting, and so means nothing else."""
        troops, choices = self.troops, self.flow.choices
        self._ids &= {figure.id for figure in troops}
        if pointer.pressed:
            self._corner = ui.mouse
        if pointer.dragging or pointer.dropped:
            (x, y), (across, down) = self._corner, ui.mouse
            self._box = Rect(min(x, across), min(y, down), abs(across - x) + 1, abs(down - y) + 1)
            if pointer.dropped:
                self.select(ui, self.boxed)
                self._box = None
            return True
        self._box = None
        if troops and ui.key("ctrl+a"):
            self.frame(ui, troops)
        friend = next((figure for figure in troops if figure.id == pointer.figure), None)
        if not (friend and pointer.clicked) or (choices and choices.armed and not self._ids):
            return False
        if pointer.double_clicked:
            self._ids.discard(friend.id)  # or the first click would count towards a drop
            self.select(ui, group_of(friend, self.flow.view))
        elif self.would_select(ui, friend.id) or self._under_group_order(friend):
            self.select(ui, [friend])
        else:
            return False
        return True

    def _under_group_order(self, figure: Figure) -> bool:
        """Whether it is, and a click on it has no other meaning."""
        order, choices = self.flow.match.orders.of(figure.id), self.flow.choices
        meant = choices and choices.obvious.get(figure.id)
        return bool(order and order.grouped and not self._ids and not meant)

    def frame(self, ui: Ui, figures: list[Figure]) -> None:
        """Selects figures that may be out of sight, and shows them with the nearest foe."""
        self.select(ui, figures)
        if chosen := self.figures:
            centre, foes = centre_of(chosen), self.flow.view.ask.foes(chosen[0].side)
            nearest = sorted((foe.at for foe in foes), key=lambda at: distance(at, centre))[:1]
            self.board.release()
            self.board.attend(centre, *(figure.at for figure in chosen), *nearest)

    def would_select(self, ui: Ui, entity: int) -> bool:
        """Whether a click on this figure would change a selection, and not be an order to it."""
        own = any(figure.id == entity for figure in self.troops)
        return own and (_adding(ui) or bool(self._ids and entity not in self._ids))

    def draw_box(self, ui: Ui, room: Rect) -> None:
        if box := self._box:
            with ui.clip(room):
                ui.fill(box, COLOUR, 36)
                for x, y, wide, tall in ((0, 0, 1, 0), (0, 1, 1, 0), (0, 0, 0, 1), (1, 0, 0, 1)):
                    corner = box.x + x * box.w, box.y + y * box.h
                    ui.fill(Rect(corner, (wide * box.w + 2, tall * box.h + 2)), COLOUR)


def _adding(ui: Ui) -> bool:
    return ui.held("left shift", "right shift")
