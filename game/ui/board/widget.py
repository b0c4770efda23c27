"""The board as a widget: it takes the mouse, and draws a View."""

import math
from collections.abc import Iterator

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import FRect, Rect, Surface, Vector2

from game.core.board import Square
from game.core.figure import Figure, squares_between
from game.core.scenario import Area, Scenario
from game.systems.view import View
from game.ui.art import Look
from game.ui.board import figures
from game.ui.board.animation.playback import Playback
from game.ui.board.animation.stage import Stage
from game.ui.board.areas import draw_areas, draw_terrain
from game.ui.board.arrivals import awaited, draw_rounds
from game.ui.board.camera import Camera, Shot, middle, place_of
from game.ui.board.edges import EdgeArt, draw_marked
from game.ui.board.framing import Framing, Subject
from game.ui.board.items import draw_items
from game.ui.board.marks import Marks
from game.ui.board.overlays import Overlays, ghost_pieces
from game.ui.board.overview import Overview
from game.ui.board.pieces import Piece, Pieces, contact_pairs
from game.ui.board.table import Table
from game.ui.toolkit import Pointer, Ui

_ARROWS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_KEY_SPEED = 900  # logical units a second
# In squares. A deciding figure is part of a melee if it is in it, or beside it with no far target.
_IN_MELEE, _BESIDE_MELEE, _FAR_TARGET = 0.8, 3, 5
_LATE = 0.003  # seconds: a frame that has taken so long before the ground has none to paint it
_SADDLE = 0.58  # of a square, from its top: below this a pointer is on the horse


class BoardPointer(Struct):
    """What the mouse is doing on the board. The one-off fields are set in just one pass."""

    square: Square | None = None  # None off the map, or under a panel
    place: tuple[float, float] | None = None  # in squares, with fractions; off the map too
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


class _Contents(Struct):
    """What one frame of the board shows."""

    view: View
    marks: Marks
    stage: Stage
    pieces: dict[int, Piece]
    contacts: list[tuple[int, int]]
    tokens_below: int  # logical units to a square
    hurried: bool  # something is moving, so less time goes on painting the ground


class BoardWidget:
    """The battlefield on a screen. The package's docstring shows its use."""

    def __init__(self, scenario: Scenario, *, apart: bool = False) -> None:
        """`apart` is for a board in a second window."""
        self.scenario = scenario
        self.survey = False
        self.deploying = False
        self._field, self._table = scenario.field, Table(scenario.field, apart=apart)
        self._edges = EdgeArt()
        self._camera = Camera(scenario.field.board.width, scenario.field.board.height)
        self._framing = Framing(self._camera)
        self._overview = Overview(self._camera)
        self._pieces = Pieces()
        self._sprites = figures.Sprites()
        self._deciding: tuple[Square, ...] = ()  # yet to be framed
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
        self._framing.zoomed, self._framing.panned = True, False

    def follow(self, square: Square) -> None:
        """Pans to a square if it is out of sight, even while the player holds the camera."""
        self._framing.reveal(middle(square))

    def attend(self, square: Square, *others: Square) -> None:
        """Frames the figure that is to decide, and then its targets as far as may be."""
        self._deciding = (square, *others)

    def release(self) -> None:
        """Ends the player's pan, so that the camera follows again. His zoom is kept."""
        self._framing.panned = False

    @property
    def close(self) -> bool:
        """Whether the camera is close up and following, so that `close_in` has nothing to add."""
        return self._framing.closed_in

    @property
    def gliding(self) -> bool:
        """Whether the camera is on its way somewhere."""
        return self._camera.gliding

    def close_in(self, square: Square | None) -> None:
        """Gives the camera back, close up on a square, or else on the thick of the fight."""
        place = middle(square) if square else _thick_of_the_fight(self._view)
        self._framing.close_in(self._camera.centre if place is None else place)

    def zoom(self, steps: int, about: tuple[int, int] | None = None) -> None:
        """Zooms as the player does, about a pixel or else the middle of the board."""
        self._camera.zoom(steps, about or self._camera.window.center)
        self._framing.zoomed = self._framing.panned = True

    def prepare(self, look: Look) -> Iterator[bool]:
        """Draws a miniature ahead of its use, facing one way and then the other."""
        for flip in (False, True):
            self._sprites.prepare([replace(look, flip=flip)], self._camera.goal.square)
            yield True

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
        self._use_overview(ui)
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
        camera = self._camera
        if not (ui.drawing and camera.window and ui.visible(rect)):
            return
        if self._interactive:
            ui.float_over(rect)
        stage, marks = playback.stage if playback else Stage(), marks or Marks()
        pieces = self._pieces.of(view, stage.facing())
        pieces |= {piece.figure: self._pieces.turned(piece) for piece in stage.stand_ins()}
        contacts = contact_pairs(view)
        if self._deciding or stage.focus:
            self._aim(stage, pieces, contacts)
        seconds = math.inf if ui.app.settings.speed == "instant" else ui.dt
        self._framing.advance(seconds)
        if self._edges.advance(view, seconds if playback else math.inf) or camera.gliding:
            ui.keep_awake()
        hurried = bool((playback and playback.busy) or ui.mouse_busy or ui.keys_down)
        # In a battle hit points matter most; in an editor or a diagram, what each figure is.
        least = figures.LEAST_FURNISHED if playback else figures.LEAST_MINIATURE
        scene = _Contents(view, marks, stage, pieces, contacts, least, hurried or camera.gliding)
        if self._has_overview:
            if not (ui.mouse_busy or self._overview.frame.collidepoint(ui.mouse_px)):
                self._overview.make_way(pieces.values(), marks)
            ui.floats.taken.append(self._overview.frame)
        with ui.clip(rect):
            if small := camera.stand_in():
                self._sprites.prepare((p.look for p in pieces.values()), camera.goal.square)
                picture = Surface(small.window.size, 0, ui.surface)
                self._paint(ui, picture, small, scene)
                shown = ui.surface.get_rect().clip(camera.window)
                pygame.transform.smoothscale(picture, shown.size, ui.surface.subsurface(shown))
            else:
                overlays, written = self._paint(ui, ui.surface, camera, scene)
                overlays.over(written)
            stage.draw_captions(ui, camera)
            if self._has_overview:
                self._overview.draw(
                    ui.surface, self._table.art, self._field.board, pieces.values(), marks
                )

    def _paint(
        self, ui: Ui, surface: Surface, camera: Camera, scene: _Contents
    ) -> tuple[Overlays, list[tuple[str, Rect]]]:
        """Draws all but the labels, from the ground up. Returns what is needed to draw those."""
        view, marks, stage, pieces = scene.view, scene.marks, scene.stage, scene.pieces
        self._sprites.begin_frame()
        coming = awaited(view)
        everybody = [*pieces.values(), *ghost_pieces(marks, pieces), *(each for each, _ in coming)]
        placed = figures.place_pieces(
            camera, self._sprites, everybody, stage.motions(), marks, scene.tokens_below
        )
        fallen = [each for each in placed if each.piece.look.pose == "down"]
        standing = [each for each in placed if each.piece.look.pose != "down"]
        overlays = Overlays(ui, surface, camera, view, marks, pieces, placed)
        self._table.draw(surface, camera, ui.time, hurried=scene.hurried, late=ui.spent > _LATE)
        if self.survey:
            draw_terrain(surface, camera, view.board)
        draw_areas(surface, camera, view, self.deploying or view.phase == "setup")
        overlays.regions()
        figures.draw_miniatures(surface, camera, fallen)
        figures.draw_furniture(surface, camera, fallen, Marks())
        figures.draw_tiles(surface, camera, placed)
        self._edges.draw_low(surface, camera, view, slim=self._table.pictured)
        draw_items(surface, camera, view)
        stage.draw(surface, camera, "ground")
        overlays.under()
        figures.draw_miniatures(surface, camera, standing)
        self._edges.draw_high(surface, camera, view)
        draw_marked(surface, camera, marks.edges)
        draw_rounds(surface, camera, coming)
        figures.draw_contacts(surface, camera, standing, scene.contacts)
        stage.draw(surface, camera, "air")
        return overlays, figures.draw_furniture(surface, camera, standing, marks)

    def _aim(self, stage: Stage, pieces: dict[int, Piece], contacts: list[tuple[int, int]]) -> None:
        """Gives the camera its new subject: the deciding figure, or else what is being animated."""
        locked = [pieces[figure].place for pair in contacts for figure in pair]
        crowd = [piece.place for piece in pieces.values() if piece.crowded]
        if self._deciding:
            place, *others = map(middle, self._deciding)
            within_reach = all(place.distance_to(other) < _FAR_TARGET for other in others)
            beside = _BESIDE_MELEE if within_reach else _IN_MELEE
            melee = any(place.distance_to(other) < beside for other in locked)
            self._framing.decide(Subject(place, others, melee, crowd if melee else ()))
        else:
            *others, place = stage.focus
            blow = bool(others) and all(each in locked for each in stage.focus)
            self._framing.watch(Subject(place, others, blow, crowd if blow else ()))
        self._deciding = stage.focus = ()

    @property
    def _has_overview(self) -> bool:
        return self._interactive and self._overview.needed

    def _use_overview(self, ui: Ui) -> None:
        if not self._has_overview:
            return
        camera = self._camera
        rect = Rect([round(length / ui.scale) for length in self._overview.frame])
        if ui.area(rect, "overview").held == pygame.BUTTON_LEFT:
            camera.cut_to(Shot(self._overview.place_at(ui.mouse_px), camera.goal.square))
            self._framing.panned = True
        ui.tooltip(rect, "The whole map. Click or drag to look there.")

    def _frame(self, ui: Ui, rect: Rect) -> None:
        field = self.scenario.field
        if field is not self._field:
            self._field, table = field, Table(field, apart=self._table.apart)
            if table.field != self._table.field:
                self._table = table
            if self._camera.whole[2:] != (field.board.width, field.board.height):
                self._camera = Camera(field.board.width, field.board.height)
                self._framing, self._overview = Framing(self._camera), Overview(self._camera)
        if self._camera.frame(ui.px(rect), ui.scale):
            self._framing.resized()

    def _pan(self, by: Vector2) -> None:
        self._camera.pan(by)
        self._framing.panned = True

    def _move_camera(self, ui: Ui, mouse: Pointer, left_pans: bool, keys: bool) -> None:
        if mouse.drag != (0, 0) and (left_pans or mouse.held != 1):
            self._pan(Vector2(mouse.drag))
        self._wheel += mouse.wheel  # a touchpad sends fractions of a notch
        steps = int(self._wheel)
        self._wheel -= steps
        if keys:
            steps += ui.key("+", "=", repeat=True) - ui.key("-", repeat=True)
            for name, way in _ARROWS.items():
                if ui.dt and ui.held(name):
                    self._pan(Vector2(way) * _KEY_SPEED * ui.scale * ui.dt)
        if steps:
            self.zoom(steps, ui.mouse_px if mouse.hovered else None)

    def _square_under(self, point: tuple[float, float]) -> Square | None:
        x, y = self._camera.to_map(point)
        square = math.floor(x), math.floor(y)
        return square if self.scenario.field.board.holds(square) else None

    def _pick(self, pointer: BoardPointer, point: tuple[int, int]) -> None:
        view, (x, y) = self._view, self._camera.to_map(point)
        pointer.place = x, y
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


def _thick_of_the_fight(view: View | None) -> Vector2 | None:
    """The place of the known figure that has foes nearest, or None if nobody is known."""
    figures = [figure for figure in view.figures if figure.present] if view else []

    def remoteness(figure: Figure) -> float:
        gaps = (squares_between(figure, other) for other in figures if other.side != figure.side)
        return -sum(1 / max(1, gap) ** 2 for gap in gaps)

    return place_of(min(figures, key=remoteness)) if figures else None
