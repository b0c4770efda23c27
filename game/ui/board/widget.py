"""The board as a widget: it takes the mouse, and draws a View."""

import math

from msgspec import Struct
from pygame import FRect, Rect, Vector2

from game.core.board import Square
from game.core.scenario import Area, Scenario
from game.systems.view import View
from game.ui.board.animation.playback import Playback
from game.ui.board.animation.stage import Stage
from game.ui.board.areas import draw_areas, draw_terrain
from game.ui.board.camera import Camera, middle
from game.ui.board.marks import Marks
from game.ui.board.overlays import Overlays
from game.ui.board.pieces import EDGES, Pieces, draw_items
from game.ui.board.table import Table
from game.ui.toolkit import Pointer, Ui

_ARROWS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_KEY_SPEED = 900  # logical units a second
_MARGIN = 3  # squares
_SADDLE = 0.58  # of a square, from its top: below this a pointer is on the horse


class BoardPointer(Struct):
    """What the mouse is doing on the board. The one-off fields are set in just one pass."""

    square: Square | None = None  # None off the map, or under a panel
    figure: int = 0  # a rider before the horse, and anybody standing before the downed
    horse: int = 0  # the one that `figure` rides
    on_horse: bool = False  # the pointer is on the horse's half of the miniature
    figures: tuple[int, ...] = ()  # everybody known to be on the square
    clicked: bool = False
    double_clicked: bool = False
    right_clicked: bool = False
    # The left button, where it does not pan.
    pressed: bool = False
    dragging: bool = False
    dropped: bool = False


class BoardWidget:
    """The battlefield on a screen. The package's docstring shows its use."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.survey = False
        self.deploying = False
        self._table = Table(scenario.field)
        self._camera = Camera(scenario.field.board.width, scenario.field.board.height)
        self._pieces = Pieces()
        self._view: View | None = None
        self._wheel = 0.0
        self._interactive = False  # a diagram is not, and is too small to hold toasts

    @property
    def message(self) -> str:
        """What went wrong with a player's own artwork, if anything."""
        return self._table.message

    def fit(self, rect: Rect | None = None, area: Area | None = None) -> None:
        """Shows the whole map, or an area, and keeps to it until the camera is moved."""
        camera = self._camera
        if rect:
            scale = camera.scale
            camera.frame(Rect([round(length * scale) for length in rect]), scale)
        camera.fit(area or camera.whole)

    def follow(self, square: Square) -> None:
        self._camera.follow(middle(square))

    def attend(self, square: Square, *others: Square) -> None:
        """Brings it into view with the ground about it, and then the others as far as may be."""
        (x, y), (_, _, width, height) = square, self._camera.whole
        about = (
            (max(0, x - _MARGIN), max(0, y - _MARGIN)),
            (min(width - 1, x + _MARGIN), min(height - 1, y + _MARGIN)),
        )
        self._camera.follow(*map(middle, (*others, *about, square)), margin=_MARGIN + 0.1)

    @property
    def close(self) -> bool:
        return self._camera.close

    def close_in(self, square: Square | None) -> None:
        self._camera.close_in(middle(square) if square else self._camera.centre)

    def zoom(self, steps: int) -> None:
        self._camera.zoom(steps, self._camera.window.center)

    def rect_of(self, square: Square, size: int = 1) -> Rect:
        """Where a footprint is on the screen, in logical units."""
        real, scale = FRect(self._camera.rect(*square, size, size)), self._camera.scale
        return Rect([round(length / scale) for length in real])

    def centre_of(self, square: Square) -> tuple[int, int]:
        x, y = self._camera.to_screen(middle(square)) / self._camera.scale
        return round(x), round(y)

    def interact(
        self, ui: Ui, rect: Rect, *, left_pans: bool = True, keys: bool = True
    ) -> BoardPointer:
        """Pans, zooms, and says what the mouse is on. `keys` enables the arrows, + and -."""
        self._frame(ui, rect)
        self._interactive = True
        mouse = ui.area(rect, "board", right=True, draggable=True)
        self._move_camera(ui, mouse, left_pans, keys)
        pointer = BoardPointer(
            clicked=mouse.clicked,
            double_clicked=mouse.double_clicked,
            right_clicked=mouse.right_clicked,
            pressed=mouse.pressed,
        )
        carrying = mouse.dragging and mouse.held == 1 and not left_pans
        if mouse.hovered and (carrying or not mouse.dragging):
            self._pick(pointer, ui.mouse_px)
        if carrying:
            pointer.dragging, pointer.dropped = not mouse.released, mouse.released
        return pointer

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        view: View,
        marks: Marks | None = None,
        playback: Playback | None = None,
    ) -> None:
        self._frame(ui, rect)
        self._view = view = playback.view if playback and playback.busy else view
        camera, surface = self._camera, ui.surface
        if not (ui.drawing and camera.window and ui.visible(rect)):
            return
        if self._interactive:
            ui.float_over(rect)
        stage = playback.stage if playback else Stage()
        if stage.focus:
            camera.follow(*stage.focus)
            stage.focus = ()
        camera.advance(ui.dt)
        pieces = self._pieces.of(view, stage.facing())
        pieces |= {piece.figure: self._pieces.turned(piece) for piece in stage.stand_ins()}
        motions = stage.motions()
        marks = marks or Marks()
        self._pieces.edges = {
            ring.figure: style for style in EDGES for ring in marks.rings if ring.style == style
        }
        overlays = Overlays(ui, camera, view, marks, pieces, motions)
        fallen = [piece for piece in pieces.values() if piece.look.pose == "down"]
        others = [piece for piece in pieces.values() if piece.look.pose != "down"]
        moving = bool((playback and playback.busy) or ui.mouse_busy or ui.keys_down)
        with ui.clip(rect):
            self._table.draw(surface, camera, ui.time, hurried=moving)
            if self.survey:
                draw_terrain(surface, camera, view.board)
            draw_areas(surface, camera, view, self.deploying or view.phase == "setup")
            overlays.regions()
            self._pieces.draw(surface, camera, fallen, motions)
            draw_items(surface, camera, view)
            stage.draw(surface, camera, "ground")
            self._pieces.draw(surface, camera, overlays.ghosts(), motions)
            overlays.under()
            self._pieces.draw(surface, camera, others, motions)
            stage.draw(surface, camera, "air")
            overlays.over()
            stage.draw_captions(ui, camera)

    def _frame(self, ui: Ui, rect: Rect) -> None:
        field = self.scenario.field
        if field is not self._table.field and field != self._table.field:
            self._table = Table(field)
            if self._camera.whole[2:] != (field.board.width, field.board.height):
                self._camera = Camera(field.board.width, field.board.height)
        self._camera.frame(ui.px(rect), ui.scale)

    def _move_camera(self, ui: Ui, mouse: Pointer, left_pans: bool, keys: bool) -> None:
        camera = self._camera
        if mouse.drag != (0, 0) and (left_pans or mouse.held != 1):
            camera.pan(Vector2(mouse.drag))
        self._wheel += mouse.wheel  # a touchpad sends fractions of a notch
        steps = int(self._wheel)
        self._wheel -= steps
        if keys:
            steps += ui.key("+", "=", repeat=True) - ui.key("-", repeat=True)
            for name, way in _ARROWS.items():
                if ui.dt and ui.held(name):
                    camera.pan(Vector2(way) * _KEY_SPEED * ui.scale * ui.dt)
        if steps:
            camera.zoom(steps, ui.mouse_px if mouse.hovered else camera.window.center)

    def _square_under(self, point: tuple[float, float]) -> Square | None:
        x, y = self._camera.to_map(point)
        square = math.floor(x), math.floor(y)
        return square if self.scenario.field.board.holds(square) else None

    def _pick(self, pointer: BoardPointer, point: tuple[int, int]) -> None:
        view = self._view
        square = pointer.square = self._square_under(point)
        if not (view and square):
            return
        bit = view.board.grid.bit(square)
        here = [figure for figure in view.figures if figure.mask & bit]
        here.sort(key=lambda figure: (bool(figure.down), bool(figure.ridden)))
        pointer.figures = tuple(figure.id for figure in here)
        if here:
            pointer.figure = here[0].id
            if here[0].mount:
                pointer.horse = here[0].mount.horse
                pointer.on_horse = self._camera.to_map(point).y % 1 > _SADDLE
