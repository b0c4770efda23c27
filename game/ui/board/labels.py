"""The words of Marks, placed so that they hide neither one another nor a miniature."""

from collections.abc import Iterable

from pygame import Rect, Vector2

from game.ui.board.camera import Camera
from game.ui.board.drawing import blit_centred, outlined_text
from game.ui.board.marks import Marks
from game.ui.board.pieces import BASE_OFFSET, Piece
from game.ui.toolkit import Ui, theme
from game.ui.toolkit.floating import Floats
from game.ui.toolkit.theme import Colour

_NEAR = 6  # squares: a pill is not moved for figures further off than this
_BELOW = 0.62  # of a figure's side, from its middle to that of its tag


class Labels:
    """The labels of one frame. Points are in real pixels."""

    def __init__(self, ui: Ui, camera: Camera, pieces: Iterable[Piece]) -> None:
        self._ui, self._camera, self._pieces = ui, camera, list(pieces)
        self._pills: list[tuple[str, Colour, int, Rect]] = []

    def draw(self) -> None:
        for text, colour, size, spot in self._pills:
            self._ui.pill(text, colour, size, center=self._ui.logical(spot.center))

    def captions(self, marks: Marks) -> None:
        """Places the ground's description and the legend. Call it first, so that they stay put."""
        ui, camera = self._ui, self._camera
        gap = ui.pixels(4)
        left, bottom = camera.window.x + 2 * gap, camera.window.bottom - 2 * gap
        ground: list[tuple[str, Colour]] = [(marks.ground, theme.TEXT)] if marks.ground else []
        for row, size in ((ground, 13), (marks.legend, 12)):
            if not row:
                continue
            boxes = [ui.px(ui.pill_rect(text, size)) for text, _ in row]
            wide = sum(box.w + gap for box in boxes) - gap
            wanted = Rect(0, 0, wide, boxes[0].h).move_to(bottomleft=(left, bottom))
            if marks.cursor and wanted.colliderect(camera.rect(*marks.cursor)):
                wanted.x = camera.rect(*marks.cursor).right + 2 * gap
            if spot := ui.floats.place(wanted, camera.window):
                x, bottom = spot.x, spot.top - gap
                for (text, colour), box in zip(row, boxes, strict=True):
                    self._pills.append((text, colour, size, box.move_to(topleft=(x, spot.y))))
                    x += box.w + gap

    def pill(self, text: str, colour: Colour, point: Vector2, away: int) -> None:
        """Places a label on the nearest clear ground, or else over a figure."""
        ui, room = self._ui, self._camera.window.inflate(-4, -4)
        wanted = ui.px(ui.pill_rect(text)).move_to(center=point)
        clear = Floats([*ui.floats.taken, *self._bodies(point)]).place(wanted, room, away)
        if spot := ui.floats.place(clear or wanted, room, away):
            self._pills.append((text, colour, 12, spot))

    def tag(self, text: str, colour: Colour, point: Vector2, side: int) -> None:
        """Places a label under the figure at `point`; in a crowd, a short form on its base."""
        ui = self._ui
        below = point + Vector2(0, _BELOW * (side + ui.pixels(4)))
        wanted = ui.px(ui.pill_rect(text)).move_to(center=below)
        others = [body for body in self._bodies(point) if not body.collidepoint(point)]
        if wanted.collidelist([*ui.floats.taken, *others]) >= 0:
            last = text.split()[-1]
            self._stamp(last if any(map(str.isdigit, last)) else "!", point, side)
        elif spot := ui.floats.place(wanted, self._camera.window, 1):
            self._pills.append((text, colour, 12, spot))

    def _stamp(self, text: str, point: Vector2, side: int) -> None:
        ui = self._ui
        px = max(ui.pixels(10), min(round(self._camera.square * 0.36), ui.pixels(16)))
        picture = outlined_text(text, px, "#ffffff")
        spot = picture.get_rect(center=point + Vector2(0, side * BASE_OFFSET)).inflate(-4, -px // 2)
        if spot.collidelist(ui.floats.taken) < 0:
            ui.floats.taken.append(spot)
            ui.note_text(text, spot)
            blit_centred(ui.surface, picture, Vector2(spot.center))

    def _bodies(self, point: Vector2) -> list[Rect]:
        camera, here = self._camera, self._camera.to_map((point.x, point.y))
        return [
            Rect(0, 0, side * 0.8, side).move_to(
                midbottom=camera.to_screen(piece.place) + Vector2(0, side * 0.35)
            )
            for piece in self._pieces
            if piece.look.pose != "down" and piece.place.distance_to(here) < _NEAR
            for side in (camera.square * piece.size,)
        ]
