"""A small map of the whole battlefield in a corner of the board, with the window marked on it."""

from collections.abc import Collection
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.core.board import Board
from game.ui.art import Livery
from game.ui.art.raster import INK
from game.ui.board.camera import Camera
from game.ui.board.drawing import blit_centred, blit_faded, disc, rounded_box
from game.ui.board.edges import sketch_edges
from game.ui.board.furniture import RING_COLOURS, token
from game.ui.board.marks import Marks
from game.ui.board.pieces import Piece
from game.ui.ground import Ground
from game.ui.tiled_art import TiledArt

# Lengths are in logical units.
_LARGEST = (168, 112)
_SHARE = 0.2  # of the board's width and height, at most
_THINNEST = 14
_GAP, _BORDER = 9, 3
_LEAST_DOT = 6
_CORNERS = ("bottomright", "topright")  # those on the left hold buttons and captions
_RINGED = 10  # hiding a ringed figure is as bad as hiding so many others
_Dot = tuple[float, float, int, Livery | None, bool]  # place, size, side, and whether it is active


class Overview:
    """Points and rectangles are in real pixels."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._corner = _CORNERS[0]
        self._dots = Surface((0, 0))
        self._dots_shown: object = None

    @property
    def needed(self) -> bool:
        """Whether more than half a square of the map is out of the window, on any side."""
        camera = self._camera
        board = camera.rect(*camera.whole).inflate(-camera.square, -camera.square)
        return not camera.window.contains(board)

    @property
    def frame(self) -> Rect:
        """All that it covers."""
        return self._rect(self._corner).inflate(Vector2(2 * round(_BORDER * self._camera.scale)))

    def place_at(self, point: tuple[int, int]) -> Vector2:
        """The place on the map that one of its pixels stands for, or the nearest."""
        rect, (_, _, width, height) = self._rect(self._corner), self._camera.whole
        x, y = (point[0] - rect.x) / rect.w, (point[1] - rect.y) / rect.h
        return Vector2(max(0, min(1, x)) * width, max(0, min(1, y)) * height)

    def make_way(self, pieces: Collection[Piece], marks: Marks) -> None:
        """Moves to another corner, if it would hide less there once the camera is at rest."""
        camera, goal = self._camera, self._camera.goal
        origin = camera.window.center - goal.centre * goal.square
        ringed = {ring.figure for ring in marks.rings if ring.style != "hover"}
        points = [(origin + p.place * goal.square, p.figure in ringed) for p in pieces if p.health]

        def hidden(corner: str) -> int:
            rect = self._rect(corner).inflate(goal.square, goal.square)
            return sum(_RINGED if ring else 1 for at, ring in points if rect.collidepoint(at))

        if hidden(self._corner):
            self._corner = min((self._corner, *_CORNERS), key=hidden)

    def draw(
        self,
        surface: Surface,
        art: TiledArt | Ground,
        board: Board,
        pieces: Collection[Piece],
        marks: Marks,
    ) -> None:
        """`pieces` are those that the viewing side knows of."""
        camera, frame = self._camera, self.frame
        rect, scale = self._rect(self._corner), camera.scale
        zoom = Vector2(rect.w / camera.whole[2], rect.h / camera.whole[3])

        def point(place: Vector2) -> Vector2:
            return place.elementwise() * zoom + rect.topleft

        surface.blit(rounded_box(frame.size, 4 * scale, INK, "#a8884a", scale), frame)
        dim, bright = _thumbnails(art, board, rect.size)
        corner = point(camera.to_map(camera.window.topleft))
        end = point(camera.to_map(camera.window.bottomright))
        seen = Rect(corner, end - corner).inflate(2, 2).clip(rect)
        surface.blit(dim, rect)
        surface.blit(bright, seen, seen.move(-rect.x, -rect.y))
        pygame.draw.rect(surface, "#fff8e4", seen, max(1, round(scale)))
        active = {ring.figure for ring in marks.rings if ring.style == "active"}
        up = (piece for piece in pieces if piece.health)
        dots = [(p.place.x, p.place.y, p.size, p.look.livery, p.figure in active) for p in up]
        if (dots, frame.size) != self._dots_shown:
            self._dots_shown, self._dots = (dots, frame.size), _dots(dots, frame.size, zoom, scale)
        surface.blit(self._dots, frame)

    def _rect(self, corner: str) -> Rect:
        """Where the small map itself would go, in that corner."""
        window, scale, squares = self._camera.window, self._camera.scale, self._camera.whole[2:]
        most = [min(_LARGEST[axis] * scale, window.size[axis] * _SHARE) for axis in (0, 1)]
        square = min(most[0] / squares[0], most[1] / squares[1])
        size = [max(_THINNEST * scale, length * square) for length in squares]
        room = window.inflate(Vector2(-2 * round(_GAP * scale)))
        return Rect((0, 0), size).move_to(**{corner: getattr(room, corner)})


def _dots(dots: list[_Dot], size: tuple[int, int], zoom: Vector2, scale: float) -> Surface:
    """The figures, on a clear picture of the frame's size. `zoom` is the pixels to a square."""
    picture, square = Surface(size, pygame.SRCALPHA), round(min(zoom))
    for x, y, squares, livery, active in sorted(dots, key=lambda dot: dot[-1]):
        at = Vector2(x * zoom.x, y * zoom.y) + Vector2(round(_BORDER * scale))
        across = max(round(_LEAST_DOT * scale), square) + (squares - 1) * square
        if active:
            blit_centred(picture, disc(across + 6, RING_COLOURS["active"], INK), at)
        blit_centred(picture, token(livery, across, scale), at)
    return picture


@lru_cache(maxsize=2)
def _thumbnails(
    art: TiledArt | Ground, board: Board, size: tuple[int, int]
) -> tuple[Surface, Surface]:
    """The map at that size: dimmed, and as it is."""
    bright = Surface(size)
    # Painting the ground once more would hold up a frame.
    picture = art.sketch() if isinstance(art, Ground) else art.thumbnail(size)
    doubled = pygame.transform.scale(picture, Vector2(size) * 2)
    bright.blit(pygame.transform.smoothscale(doubled, size))
    # Muted, so that the figures are its only strong colours.
    blit_faded(bright, pygame.transform.grayscale(bright), (0, 0), 0.4)
    sketch_edges(bright, board)
    dim = bright.copy()
    dim.fill((140, 140, 150), None, pygame.BLEND_RGB_MULT)
    return dim, bright
