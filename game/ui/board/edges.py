"""Draws thin walls, windows and doors, and finds the edge that the mouse is on."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import ColorLike

from game.core.board import Board
from game.core.components import Door
from game.core.edges import Barrier, Edge, ends_of
from game.systems.view import View
from game.ui.art.raster import INK
from game.ui.board.camera import Camera
from game.ui.board.drawing import line, rounded_box
from game.ui.board.looks import livery_of
from game.ui.toolkit.theme import GOLD, Colour

# Lengths are in squares.
_THICK, _SLIM = 0.17, 0.08  # a wall; and one over a picture, which shows its own
_LEAF = 0.22
_JAMB = 0.09  # of the edge, at each end
_GRIP = 0.17  # how near a door the mouse must be
_SWUNG = 78  # degrees
_SWING = 0.22  # seconds
_POSES = 6  # between shut and open
_STONE, _LIT_STONE, _MORTAR = "#b9b2a6", "#ddd7ca", "#6f695f"
_WOOD, _OLD_WOOD, _IRON, _GLASS = "#d9923e", "#7d5130", "#3b3d4a", "#9fd8f4"
_STUCK = "#f0543c"
_SKETCHED: dict[Barrier, Colour] = {"wall": "#e4ddd0", "window": _GLASS}

Blits = list[tuple[Surface, tuple[int, int]]]


def middle_of(edge: Edge) -> Vector2:
    start, end = ends_of(edge)
    return (Vector2(start) + end) / 2


def edge_at(place: tuple[float, float]) -> tuple[Edge, float]:
    """The edge that is nearest to a place on the map, and how far off it is, in squares."""
    x, y = place
    across, down = abs(x - round(x)), abs(y - round(y))
    if across < down:
        return (round(x), math.floor(y), "west"), across
    return (math.floor(x), round(y), "north"), down


def door_at(view: View, place: tuple[float, float]) -> int:
    """The entity of the door that is drawn there, or 0."""
    edge, off = edge_at(place)
    doors = view.doors.items() if off < _GRIP and edge in view.board.doors else ()
    return next((entity for entity, door in doors if door.edge == edge), 0)


class EdgeArt:
    """It remembers how far each door has swung, and which walls were last in sight."""

    def __init__(self) -> None:
        self._ajar: dict[Edge, float] = {}  # from 0, shut, to 1
        self._walls: tuple[Mapping[Edge, Barrier] | None, object, Blits] = (None, None, [])

    def advance(self, view: View, seconds: float) -> bool:
        """Swings each door towards its state. Returns whether any is still on its way."""
        swinging, turn = False, seconds / _SWING
        for door in view.doors.values():
            goal = float(door.state == "open")
            was = self._ajar.get(door.edge, goal)
            self._ajar[door.edge] = now = max(was - turn, min(was + turn, goal))
            swinging |= now != goal
        return swinging

    def draw_low(self, surface: Surface, camera: Camera, view: View, *, slim: bool) -> None:
        """Draws what figures stand in front of: walls, windows, and doors that are not shut."""
        edges, (left, top) = view.board.edges, camera.origin
        if not edges:
            return
        seen = camera.visible_squares().inflate(2, 2)
        key = (camera.square, tuple(seen), slim)
        if self._walls[0] is not edges or self._walls[1] != key:
            self._walls = edges, key, _wall_blits(edges, seen, camera.square, slim)
        surface.fblits([(picture, (left + x, top + y)) for picture, (x, y) in self._walls[2]])
        self._draw_doors(surface, camera, view, ajar=True)

    def draw_high(self, surface: Surface, camera: Camera, view: View) -> None:
        """Draws the shut doors, which no miniature may hide."""
        self._draw_doors(surface, camera, view, ajar=False)

    def _draw_doors(self, surface: Surface, camera: Camera, view: View, *, ajar: bool) -> None:
        seen = camera.visible_squares().inflate(2, 2)
        for door in view.doors.values():
            pose = round(self._ajar.get(door.edge, door.state == "open") * _POSES)
            if bool(pose) == ajar and seen.collidepoint(door.edge[:2]):
                upright = door.edge[2] == "west"
                picture = _door(camera.square, upright, pose, door.state == "stuck")
                centre = camera.to_screen(middle_of(door.edge))
                surface.blit(picture, picture.get_rect(center=centre))
                _draw_hold(surface, camera, view, door)


def _draw_hold(surface: Surface, camera: Camera, view: View, door: Door) -> None:
    """A bar in the holder's colour, on his side of the door."""
    holder = view.figure(door.holder)
    if holder and (livery := livery_of(view.scenario, holder.side)):
        start, end = map(Vector2, ends_of(door.edge))
        inwards = (end - start).rotate(90)
        if inwards.dot(Vector2(holder.at) + Vector2(holder.size / 2) - start) < 0:
            inwards = -inwards
        bar = [camera.to_screen(start.lerp(end, t) + inwards * _LEAF * 0.4) for t in (0.08, 0.92)]
        line(surface, INK, bar, max(4, camera.square * 0.14))
        line(surface, livery.text, bar, max(2, camera.square * 0.085))


def draw_marked(surface: Surface, camera: Camera, marked: Mapping[Edge, Colour]) -> None:
    """Rings each of these edges."""
    side = camera.square
    size = round(side * 1.04), max(7, round(side * 0.36))
    for edge, colour in marked.items():
        fill = (*pygame.Color(colour)[:3], 70 if colour == GOLD else 0)
        shape = size if edge[2] == "north" else size[::-1]
        ring = rounded_box(shape, size[1] / 2.5, fill, colour, max(1.5, side / 26))
        surface.blit(ring, ring.get_rect(center=camera.to_screen(middle_of(edge))))


def sketch_edges(surface: Surface, board: Board) -> None:
    """Draws them as plain lines on a small picture of the whole map."""
    zoom = Vector2(surface.width / board.width, surface.height / board.height)
    width = max(1, round(min(zoom) * 0.14))
    for outline in (True, False) if min(zoom) >= 8 else (False,):
        for edge, kind in board.edges.items():
            start, end = (Vector2(each).elementwise() * zoom for each in ends_of(edge))
            box = Rect(start, end - start + Vector2(1)).inflate(Vector2(width + 2 * outline - 1))
            colour = INK if outline else _SKETCHED.get(kind, _WOOD)
            if kind != "open":
                surface.fill(colour, box.clamp(surface.get_rect()))


def _wall_blits(edges: Mapping[Edge, Barrier], seen: Rect, side: int, slim: bool) -> Blits:
    """Shadows, then outlines, then faces, so that walls that meet run into one another."""
    thick = max(3, round(side * (_SLIM if slim else _THICK)))
    walls = [
        (x * side - thick // 2, y * side - thick // 2, facing == "west", kind == "window", x + y)
        for (x, y, facing), kind in edges.items()
        if kind in ("wall", "window") and seen.collidepoint(x, y)
    ]
    rim, drop = max(1, round(side / 40)), thick // 2
    layers: list[Blits] = [[], [], []]
    for x, y, upright, window, turn in walls:
        shadow, outline, face = _wall(side, thick, rim, upright, window, turn % 2)
        layers[0].append((shadow, (x + drop, y + drop)))
        layers[1].append((outline, (x - rim, y - rim)))
        layers[2].append((face, (x, y)))
    return [blit for layer in layers[slim:] for blit in layer]


@lru_cache(maxsize=64)
def _wall(
    side: int, thick: int, rim: int, upright: bool, window: bool, course: int
) -> tuple[Surface, ...]:
    """One square's length of wall: its shadow, its outline and its face."""
    shadow, face = Surface((side, thick), pygame.SRCALPHA), Surface((side + thick, thick))
    outline = Surface((side + thick + 2 * rim, thick + 2 * rim))
    shadow.fill((0, 0, 0, 70))
    outline.fill(INK)
    face.fill(_STONE)
    if thick >= 6:
        face.fill(_LIT_STONE, (thick, 0, side - thick, thick // 4))
        for share in (0.3, 0.68) if course else (0.42, 0.8):
            face.fill(_MORTAR, (round(side * share) + thick // 2, 0, rim, thick))
        for x in (thick, side):
            face.fill(_MORTAR, (x - rim // 2, 0, rim, thick))
    if window:
        pane = Rect(0, 0, side * 0.68, thick).move_to(center=face.get_rect().center)
        face.fill(INK, pane.inflate(2 * rim, 0))
        face.fill(_GLASS, pane)
        for share in (1 / 3, 2 / 3) if side >= 20 else ():
            face.fill(_IRON, (pane.x + round(pane.w * share) - rim // 2, 0, rim, thick))
    pictures = shadow, outline, face
    return tuple(map(_transposed, pictures)) if upright else pictures


def _transposed(picture: Surface) -> Surface:
    return pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)


@lru_cache(maxsize=64)
def _door(side: int, upright: bool, pose: int, stuck: bool) -> Surface:
    """Two leaves between two jambs, in the middle of a picture a little wider than a square."""
    scale = side * 3
    large = Surface((round(side * 1.3) * 3,) * 2, pygame.SRCALPHA)
    large.fill((*pygame.Color(INK)[:3], 0))
    centre, rim = Vector2(large.size) / 2, max(0.024, 1 / side)

    def slab(colour: ColorLike, box: FRect, hinge: Vector2, turn: float = 0) -> None:
        corners = box.topleft, box.topright, box.bottomright, box.bottomleft
        points = [centre + (hinge + Vector2(each).rotate(turn)) * scale for each in corners]
        pygame.draw.polygon(large, colour, points)

    if pose:
        slab((222, 176, 110, 110), FRect(-0.5, -0.06, 1, 0.12), Vector2())  # the sill
    for way in (-1, 1):
        hinge, swung = Vector2(way * (0.5 - _JAMB), 0), _SWUNG * pose / _POSES
        turn = swung if way < 0 else 180 - swung
        for colour, box in _leaf(_LEAF * (1 - 0.4 * pose / _POSES), rim, stuck):
            slab(colour, box, hinge, turn)
    for way in (-1, 1):
        jamb = FRect(0, 0, _JAMB + 0.05, _LEAF + 0.05).move_to(center=(way * 0.48, 0))
        slab(INK, jamb.inflate(2 * rim, 2 * rim), Vector2())
        slab(_MORTAR, jamb, Vector2())
    for colour, grown in ((INK, 2 * rim), (_STUCK, 0)) if stuck else ():
        for turn in (-38, 38):
            slab(colour, FRect(-0.2, -0.04, 0.4, 0.08).inflate(grown, grown), Vector2(), turn)
    picture = pygame.transform.smoothscale(large, (large.width // 3, large.height // 3))
    return _transposed(picture) if upright else picture


def _leaf(thick: float, rim: float, stuck: bool) -> Iterator[tuple[Colour, FRect]]:
    """Its parts, measured from its hinge."""
    board = FRect(0, -thick / 2, 0.5 - _JAMB - rim / 2, thick)
    yield INK, board.inflate(2 * rim, 2 * rim)
    yield _OLD_WOOD if stuck else _WOOD, board
    yield _IRON, FRect(0.08, board.y, 0.05, thick)
    yield _IRON if stuck else GOLD, FRect(board.w - 0.1, -0.03, 0.06, 0.06)
