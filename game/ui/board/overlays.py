"""Draws Marks: ranges, routes, aims and the words that label them."""

import itertools
import math

from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.core.board import Square
from game.systems.view import View
from game.ui.art import Look
from game.ui.art.raster import INK
from game.ui.board.camera import Camera, middle
from game.ui.board.drawing import blit_centred, disc, line, outlined_text, polygon
from game.ui.board.figures import BASE_OFFSET, Placed
from game.ui.board.furniture import RING_COLOURS
from game.ui.board.heat import draw_heat
from game.ui.board.labels import Labels
from game.ui.board.marks import Aim, Marks, Route
from game.ui.board.pieces import Piece
from game.ui.board.regions import LIT, STYLES, draw_region
from game.ui.toolkit import Ui, theme
from game.ui.toolkit.theme import Colour

_ROUTES = {"move": "#d9efff", "run": "#a9dcff", "charge": "#ffd75e", "refused": "#b5aca4"}
_WALKED = ("move", "run", "danger")
_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_RISK = "#e8402c"


class Overlays:
    """One frame's marks. Call `regions` and `under`, draw the figures, and then call `over`."""

    def __init__(
        self,
        ui: Ui,
        surface: Surface,
        camera: Camera,
        view: View,
        marks: Marks,
        pieces: dict[int, Piece],
        placed: list[Placed],
    ) -> None:
        self._ui, self._surface, self._camera = ui, surface, camera
        self._view, self._marks, self._pieces = view, marks, pieces
        self._placed = {each.piece.figure: each for each in placed if each.piece.figure}
        self._labels = Labels(ui, camera, placed)
        self._aim_labels: list[tuple[str, Colour, Vector2]] = []

    def regions(self) -> None:
        marks, board = self._marks, self._view.board
        for each in marks.ranges:
            style = STYLES[each.style]
            style = replace(style, colour=each.colour) if each.colour else style
            mask = self._with_enclosed_figures(each.mask) if each.style in _WALKED else each.mask
            if each.style not in ("area", "deploy"):
                mask |= self._enclosed_obstacles(mask)
            draw_region(self._surface, self._camera, mask, board.grid.stride, style)
        lit = sum(board.grid.bit(square) for square in set(marks.lit) if board.holds(square))
        draw_region(self._surface, self._camera, lit, board.grid.stride, LIT)
        draw_heat(self._surface, self._camera, board.grid, marks.heat)

    def _enclosed_obstacles(self, mask: int) -> int:
        """The lone impassable squares that a range surrounds, which need no outline."""
        grid = self._view.board.grid
        return mask << 1 & mask >> 1 & mask << grid.stride & mask >> grid.stride & ~grid.standing(1)

    def _with_enclosed_figures(self, mask: int) -> int:
        """The range with the figures that it surrounds: an outline round each would be clutter."""
        grid = self._view.board.grid

        def beside(squares: int) -> int:
            return squares << 1 | squares >> 1 | squares << grid.stride | squares >> grid.stride

        holes = 0
        for figure in self._view.figures:
            holes |= figure.mask if figure.present else 0
        holes &= ~mask
        while exposed := holes & beside(grid.standing(1) & ~mask & ~holes):
            holes &= ~exposed
        while joined := holes & beside(mask) & ~mask:
            mask |= joined
        return mask

    def under(self) -> None:
        marks = self._marks
        if marks.cursor:
            self._cursor(marks.cursor)
        if marks.route:
            self._route(marks.route)
        for aim in marks.aims:
            self._aim(aim)

    def over(self, written: list[tuple[str, Rect]]) -> None:
        """Draws the labels. `written` are the words that the figures' own squares show."""
        marks, ui = self._marks, self._ui
        self._labels.captions(marks)
        self._labels.reserve_faces()
        for text, rect in written:
            if rect.collidelist(ui.floats.taken) < 0:  # or else something lies over it
                ui.note_text(text, rect)
        ui.floats.taken += [rect for _, rect in written]
        for label in self._aim_labels:
            self._labels.pill(*label, -1)
        for ring in marks.rings:
            if ring.style == "active":
                self._pointer(ring.figure)
            figure = self._seen(ring.figure) if ring.tag else None
            if figure and not any(t == ring.tag and figure.box.contains(r) for t, r in written):
                self._labels.name(ring.tag, RING_COLOURS[ring.style], figure, 1)
        if route := marks.route:
            for risk in route.risks:
                point = self._step(risk.square, route.size)
                across = max(14, round(self._camera.square * 0.3))
                wanted = Rect(0, 0, across, across).move_to(center=point)
                if not (spot := self._labels.mark(wanted)):
                    continue
                ui.note_text("!", spot)
                point = Vector2(spot.center)
                blit_centred(self._surface, disc(across, _RISK, "#fff0e0"), point)
                blit_centred(
                    self._surface, outlined_text("!", round(across * 0.8), "#ffffff"), point
                )
            for risk in route.risks:
                if risk.text:
                    self._pill(risk.square, risk.text, theme.BAD, 0.62)
            if route.label and route.squares:
                end = route.squares[-1]
                from_above = len(route.squares) > 1 and route.squares[-2][1] < end[1]
                below = route.size - 0.3 if from_above else -0.85
                self._pill(end, route.label, _ROUTES[route.style], below)
        for callout in marks.callouts:
            if not isinstance(callout.at, int):
                self._pill(callout.at, callout.text, callout.colour, -0.85)
            elif figure := self._seen(callout.at):
                self._labels.name(callout.text, callout.colour, figure, -1)
        self._labels.draw()

    def _find(self, where: int | Square) -> tuple[Vector2, int] | None:
        """The middle and the side, in pixels, of a square or of a figure that is in view."""
        camera = self._camera
        if not isinstance(where, int):
            return camera.to_screen(middle(where)), camera.square
        where = self._shown_as(where)
        if placed := self._placed.get(where):
            return Vector2(placed.box.center), placed.box.w
        piece = self._pieces.get(where)
        return (camera.to_screen(piece.place), camera.square * piece.size) if piece else None

    def _shown_as(self, entity: int) -> int:
        """The figure whose piece shows this one: a ridden horse is part of its rider's."""
        figure = self._view.figure(entity) if entity and entity not in self._pieces else None
        return figure.ridden.rider if figure and figure.ridden else entity

    def _seen(self, entity: int) -> Placed | None:
        placed = self._placed.get(self._shown_as(entity))
        return placed if placed and self._camera.window.collidepoint(placed.box.center) else None

    def _step(self, square: Square, size: int) -> Vector2:
        return self._camera.to_screen(middle(square, size) + Vector2(0, BASE_OFFSET / 2))

    def _cursor(self, square: Square) -> None:
        box = self._camera.rect(*square).inflate(-4, -4)
        arm, width = box.w * 0.22, max(1.5, box.w / 28)
        for x, y in itertools.product((-1, 1), repeat=2):
            corner = box.center + Vector2(x, y) * box.w / 2
            points = corner - (x * arm, 0), corner, corner - (0, y * arm)
            line(self._surface, "#fff8e4", points, width)

    def _pointer(self, figure: int) -> None:
        """Draws a bobbing arrowhead that points at the active figure."""
        # On a side where nobody stands, or it would seem to mark him.
        if not (me := self._seen(figure)):
            return
        size = max(11 * self._camera.scale, self._camera.square * 0.22)
        others = [each.box for each in self._placed.values() if each.shown and each is not me]
        for way in map(Vector2, _SIDES):
            tip = me.box.center + way * (me.box.w / 2 + size * 0.4)
            room = Rect(0, 0, size * 1.3, size * 1.3).move_to(center=tip + way * size / 2)
            if room.collidelist(others) < 0:
                bob = way * size * 0.2 * math.sin(self._ui.time * 5)
                self._arrowhead(tip + bob, -way, size, RING_COLOURS["active"])
                return

    def _arrowhead(self, tip: Vector2, way: Vector2, size: float, colour: Colour) -> None:
        side = way.rotate(90) * size * 0.62
        points = [tip, tip - way * size + side, tip - way * size * 0.8, tip - way * size - side]
        line(self._surface, INK, [*points, tip], max(3, size / 5))
        polygon(self._surface, colour, points)

    def _route(self, route: Route) -> None:
        squares = [square for square, _ in itertools.groupby(route.squares)]
        if len(squares) < 2:
            return
        side, colour = self._camera.square, _ROUTES[route.style]
        points = [self._step(square, route.size) for square in squares]
        way = (points[-1] - points[-2]).normalize()
        ghosted = any(ghost.at == squares[-1] for ghost in self._marks.ghosts)
        tip = points[-1] + way * side * (-0.3 if ghosted else 0.12)
        shaft = _rounded([*points[:-1], tip - way * side * 0.2], side * 0.3)
        width = max(3, side * (0.13 if route.style == "charge" else 0.1))
        line(self._surface, INK, shaft, width + max(3, side / 18))
        self._arrowhead(tip, way, max(8, side * 0.36), colour)
        line(self._surface, colour, shaft, width)
        board = self._view.board
        for (a, start), (b, end) in itertools.pairwise(zip(squares, points, strict=True)):
            if rise := board.elevation_at(b) - board.elevation_at(a):
                self._slope(start.lerp(end, 0.3 if b == squares[-1] else 0.5), rise > 0, colour)

    def _slope(self, point: Vector2, climbs: bool, colour: Colour) -> None:
        across = max(12, round(self._camera.square * 0.36))
        blit_centred(self._surface, disc(across, INK, colour), point)
        reach, drop = across * 0.2, across * (0.15 if climbs else -0.15)
        for offset in (-1.3, 0.2):
            peak = point + Vector2(0, offset * drop)
            arms = peak + Vector2(-reach, drop), peak, peak + Vector2(reach, drop)
            line(self._surface, colour, arms, max(1.4, across / 11))

    def _aim(self, aim: Aim) -> None:
        start, end = self._find(aim.start), self._find(aim.end)
        if not start or not end or start[0] == end[0]:
            return
        side, colour = self._camera.square, _ROUTES["refused" if aim.refused else "charge"]
        a, b = start[0], end[0]
        length = a.distance_to(b)
        rise = min(length * 0.16, side * 1.6) if aim.arc else 0

        def along(distance: float) -> Vector2:
            share = max(0.0, min(1.0, distance / length))
            return a.lerp(b, share) - (0, 4 * rise * share * (1 - share))

        pitch, width = max(8.0, side * 0.3), max(2.0, side * 0.06)
        last = max(length * 0.6, length - end[1] * 0.45)
        first = start[1] * 0.3 + self._ui.time * 2 % 1 * pitch
        if last - start[1] * 0.3 < 2 * pitch:  # too short for dashes
            shaft = along(start[1] * 0.1), along(last - pitch / 2)
            line(self._surface, INK, shaft, width + 2.5)
            line(self._surface, colour, shaft, width)
        for n in range(int((last - first) / pitch)):
            dash = along(first + n * pitch), along(first + (n + 0.5) * pitch)
            line(self._surface, INK, dash, width + 2.5)
            line(self._surface, colour, dash, width)
        self._arrowhead(along(last), (along(last) - along(last - 4)).normalize(), pitch, colour)
        if aim.label:
            point = along(length / 2) - (0, self._ui.pixels(16))
            self._aim_labels.append((aim.label, colour, point))

    def _pill(self, where: Square, text: str, colour: Colour, below: float) -> None:
        if found := self._find(where):
            point = found[0] + Vector2(0, found[1] * below + self._ui.pixels(4) * below)
            if self._camera.window.collidepoint(found[0]):
                self._labels.pill(text, colour, point, 1 if below > 0 else -1)


def ghost_pieces(marks: Marks, pieces: dict[int, Piece]) -> list[Piece]:
    """A faint piece for each ghost whose figure is known."""
    ghosts = []
    for ghost in marks.ghosts:
        if isinstance(ghost.figure, Look):
            look = ghost.figure
        elif piece := pieces.get(ghost.figure):
            look = piece.look
        else:
            continue
        ghosts.append(Piece(0, look, middle(ghost.at, 2 if look.large else 1), alpha=0.55))
    return ghosts


def _rounded(points: list[Vector2], radius: float) -> list[Vector2]:
    """The same path with its corners eased, and without the points that are no corner."""
    path = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        if abs((corner - before).cross(after - corner)) > 1:
            a, b = corner.move_towards(before, radius), corner.move_towards(after, radius)
            path += [a.lerp(corner, t).lerp(corner.lerp(b, t), t) for t in (0, 0.33, 0.67, 1)]
    return [*path, points[-1]]
