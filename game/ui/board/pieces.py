"""The miniatures on the board: who stands where, which way each faces, and how each is drawn."""

import time
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from msgspec import Struct, field
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.core.figure import Figure
from game.core.states import State, state_of
from game.systems.view import View
from game.ui.art import Look, Sprite, icon, miniature
from game.ui.art.raster import render_square
from game.ui.art.sheets import part
from game.ui.board.camera import Camera, middle, place_of
from game.ui.board.drawing import blit_centred, blit_faded, disc
from game.ui.board.looks import look_of

BASE_OFFSET = 0.24  # of a square: how far below its middle a base lies
EDGES = {"target": "#ff7a50", "danger": "#ff5ad0", "lit": "#8fe8ff", "active": "#ffe27a"}
_LYING = ("prone", "asleep")
# By a state's tone. That of the unseen is like no side's emblem.
_BADGE_COLOURS = {"boon": "#1f7a6e", "chore": "#6a6c7c", "unseen": "#3a3444"}
_SHINS = 0.1  # of a square: how far below its middle the ice ends
_MOST_BADGES = 3
_TALLEST_BAR = 30  # hit points. The frail have shorter bars, even unhurt.
_FRESH_DRAWING = 0.001  # seconds a frame for drawing miniatures anew after a zoom
_KEPT = 1200


class Motion(Struct):
    """How an animation displaces a miniature. Distances are in squares."""

    shift: Vector2 = field(default_factory=Vector2)
    lift: float = 0.0
    tilt: float = 0.0  # degrees, clockwise
    flash: float = 0.0
    alpha: float = 1.0


class Piece(Struct):
    """What is drawn for one figure."""

    figure: int
    look: Look
    place: Vector2
    health: tuple[float, ...] = ()  # shares: its own, then its horse's
    badges: tuple[str, ...] = ()
    alpha: float = 1.0
    most: tuple[int, ...] = ()  # hit points when unhurt, as `health`

    @property
    def size(self) -> int:
        return 2 if self.look.large else 1


STILL = Motion()


def piece_of(figure: Figure, view: View) -> Piece:
    look, place = look_of(figure, view), place_of(figure)
    if figure.down:
        causes = (each.state for each in figure.conditions if each.state.tone == "harm")
        return Piece(figure.id, look, place, badges=_badges(causes), alpha=0.85)
    health = tuple(max(0, f.health.hp) / max(1, f.health.most) for f in (figure, figure.horse) if f)
    most = tuple(f.health.most for f in (figure, figure.horse) if f)
    badges = _badges(status.state for status in view.states(figure))
    if any(objective.who == figure.name for objective in view.scenario.objectives):
        badges = ("star", *badges)
    alpha = 0.78 if figure.undetected else 1.0
    return Piece(figure.id, look, place, health, badges[:_MOST_BADGES], alpha, most)


def _badges(states: Iterable[State]) -> tuple[str, ...]:
    return tuple(state.id for state in states if state.badge)


class Pieces:
    """Makes and draws the pieces, caching what it can between frames."""

    def __init__(self) -> None:
        self._left: dict[int, bool] = {}  # who faces left
        self._standing: list[tuple[int, object, str]] = []
        self._made: dict[int, tuple[object, object, Piece]] = {}
        self._sprites: dict[Look, tuple[int, Sprite]] = {}
        self._spare = 0.0
        self.edges: dict[int, str] = {}  # by figure, the style of its ring, which a crowd hides

    def of(self, view: View, facing: dict[int, bool]) -> dict[int, Piece]:
        """A piece for each known figure but a ridden horse, which is part of its rider's."""
        figures = [f for f in view.figures if not f.ridden]
        self._face(figures)
        left = self._left | facing
        self._spare = _FRESH_DRAWING
        pieces = {}
        for figure in figures:
            made = self._made.get(figure.id)
            if (
                not made
                or made[0] is not figure.frozen
                or made[1] is not view.scenario
                or not made[0]
            ):
                made = self._made[figure.id] = figure.frozen, view.scenario, piece_of(figure, view)
            elif figure.mount:  # its horse may have been hurt
                made = figure.frozen, view.scenario, piece_of(figure, view)
            piece = pieces[figure.id] = made[2]
            if piece.look.flip != left.get(figure.id, False):
                piece.look = replace(piece.look, flip=not piece.look.flip)
        return pieces

    def turned(self, piece: Piece) -> Piece:
        """A copy of the piece that faces the way its figure last did."""
        return replace(piece, look=replace(piece.look, flip=self._left.get(piece.figure, False)))

    def _face(self, figures: list[Figure]) -> None:
        """Turns each figure towards its nearest foe, or away if it is fleeing."""
        up = [f for f in figures if f.present]
        standing = [(f.id, (f.at, f.fleeing), f.side) for f in up]
        if standing == self._standing or not up:
            return
        self._standing = list(standing)
        places = np.array([complex(*place_of(f)) for f in up])
        sides = np.unique([f.side for f in up], return_inverse=True)[1]
        gaps = places[None, :] - places[:, None]
        ignored = (sides[:, None] == sides) | [f.is_horse or not f.able for f in up]
        far = np.where(ignored, np.inf, abs(gaps))
        for n, (figure, foe) in enumerate(zip(up, far.argmin(axis=1), strict=True)):
            if np.isfinite(far[n, foe]) and gaps[n, foe].real:
                self._left[figure.id] = bool(gaps[n, foe].real < 0) != bool(figure.fleeing)

    def draw(
        self, surface: Surface, camera: Camera, pieces: list[Piece], motions: dict[int, Motion]
    ) -> None:
        near = surface.get_clip().inflate(4 * camera.square, 5 * camera.square)
        placed = []
        for piece in pieces:
            motion = motions.get(piece.figure, STILL)
            point = camera.to_screen(piece.place + motion.shift)
            if near.collidepoint(point):
                row = point.y + piece.size * camera.square / 2 - (piece.look.pose in _LYING)
                placed.append((row, point, piece, motion))
        placed.sort(key=lambda each: each[0])
        for _, point, piece, motion in placed:
            self._miniature(surface, camera.square, point, piece, motion)
        # Over every miniature, and kind by kind, so that no neighbour hides any of them.
        up = [
            (point, piece)
            for _, point, piece, m in placed
            if (piece.health or piece.badges) and m.alpha > 0.5
        ]
        for point, piece in up if camera.square >= 14 else ():
            _bars(surface, camera.square, point, piece)
        for point, piece in up if camera.square >= 14 else ():
            target = self.edges.get(piece.figure) == "target"
            if target or piece.badges:
                _tokens(surface, camera, point, piece, target)

    def _miniature(
        self, surface: Surface, square: int, point: Vector2, piece: Piece, motion: Motion
    ) -> None:
        sprite = self._sprite(piece.look, square)
        picture, alpha = sprite.surface, piece.alpha * motion.alpha
        if "held" in piece.badges:
            picture = _iced(picture, round(sprite.anchor[1] + square * piece.size * _SHINS))
        corner = point - sprite.anchor - (0, motion.lift * square)
        if piece.figure and (edge := EDGES.get(self.edges.get(piece.figure, ""))):
            picture = _with_outline(picture, max(1, round(square / 26)), edge)
        if motion.flash > 0.05:
            picture = picture.copy()
            glare = round(200 * motion.flash)
            picture.fill((glare, glare * 3 // 4, glare * 3 // 5), None, pygame.BLEND_RGB_ADD)
        if abs(motion.tilt) < 0.5:
            blit_faded(surface, picture, (round(corner.x), round(corner.y)), alpha)
            return
        pivot = corner + sprite.anchor + (0, BASE_OFFSET * square * piece.size)
        centre = pivot + (corner + Vector2(picture.size) / 2 - pivot).rotate(motion.tilt)
        blit_centred(surface, pygame.transform.rotozoom(picture, -motion.tilt, 1), centre, alpha)

    def _sprite(self, look: Look, square: int) -> Sprite:
        """The sprite of a look. After a zoom the old one is stretched until it can be redrawn."""
        size, sprite = self._sprites.get(look, (0, None))
        if sprite and size == square:
            return sprite
        if sprite and self._spare <= 0:
            return _stretched(sprite, square / size)
        began = time.perf_counter()
        if len(self._sprites) > _KEPT:
            self._sprites.clear()
        sprite = miniature(look, square)
        self._sprites[look] = square, sprite
        self._spare -= time.perf_counter() - began
        return sprite


@lru_cache(maxsize=128)
def _with_outline(picture: Surface, width: int, colour: str) -> Surface:
    shape = pygame.mask.from_surface(picture, 200).to_surface(None, None, None, colour, (0,) * 4)
    edged = Surface(picture.size, pygame.SRCALPHA)
    for turn in range(0, 360, 45):
        x, y = Vector2(width, 0).rotate(turn)
        edged.blit(shape, (round(x), round(y)))
    edged.blit(picture)
    return edged


@lru_cache(maxsize=64)
def _iced(picture: Surface, base: int) -> Surface:
    """The picture tinted like ice above the row `base`, for a figure that is held."""
    ice = pygame.transform.grayscale(picture)
    ice.fill((190, 225, 255), None, pygame.BLEND_RGB_MULT)
    ice.fill((50, 85, 105), None, pygame.BLEND_RGB_ADD)
    own = Rect(0, base, picture.width, picture.height)  # or any side would pass for blue
    ice.fill((0, 0, 0, 0), own)
    ice.blit(picture, own, own)
    return ice


@lru_cache(maxsize=8)
def _web(across: int) -> Surface:
    """The web drawn over a webbed figure, fine enough for it to show through."""
    return render_square(part("effects", "strands"), across, 64)


@lru_cache(maxsize=128)
def _stretched(sprite: Sprite, by: float) -> Sprite:
    x, y = Vector2(sprite.anchor) * by
    return Sprite(pygame.transform.smoothscale_by(sprite.surface, by), (round(x), round(y)))


def _bars(surface: Surface, square: int, point: Vector2, piece: Piece) -> None:
    half = piece.size * square / 2
    if "webbed" in piece.badges:
        blit_centred(surface, _web(round(half * 2.1)), point - (0, half * 0.3))
    # Upright at its side: under its base, a bar would lie across the face in the next row.
    left, foot = round(point.x - half + square * 0.02), round(point.y + half * 0.72)
    for bar, across in _bars_for(square, half, piece.health, piece.most):
        surface.blit(bar, (left + across, foot - bar.height))


@lru_cache(maxsize=512)
def _bars_for(
    square: int, half: float, health: tuple[float, ...], unhurt: tuple[int, ...]
) -> list[tuple[Surface, int]]:
    thick, bars = max(4, round(square / 10)), []
    for n, (share, most) in enumerate(zip(health, unhurt, strict=True)):
        length = max(4, round(half * (0.2 + 1.35 * min(1, most / _TALLEST_BAR) ** 0.6)))
        bar = _bar(length, thick - n * (thick // 4), max(1, round(share * (length - 2))), bool(n))
        bars.append((bar, n * (thick - 1)))
    return bars


def _tokens(surface: Surface, camera: Camera, point: Vector2, piece: Piece, target: bool) -> None:
    """Draws a figure's badges, star and target sights, all within its own square."""
    square = camera.square
    half = piece.size * square / 2
    across = max(13, min(round(square * 0.36), round(30 * camera.scale)))
    states = [name for name in piece.badges if name != "star"] if square >= 20 else []
    marked = target or "star" in piece.badges
    for n, name in enumerate(states):
        at = Vector2(half - across * 0.5, half * 0.2 - across * (n + 0.75 * marked) * 0.92)
        blit_centred(surface, _badge(name, across), point + at)
    breast = point - Vector2(0, half * 0.08)
    if target:
        blit_centred(surface, _sights(max(15, round(square * 0.52))), breast)
    if "star" in piece.badges:
        blit_centred(surface, icon("star", across + 2), breast)


@lru_cache(maxsize=8)
def _sights(across: int) -> Surface:
    return render_square(part("effects", "sights"), across, 64)


def _bar(width: int, height: int, full: int, horse: bool) -> Surface:
    share = full / (width - 2)
    colour = "#7fdc5c" if share > 0.55 else "#f0b63c" if share > 0.3 else "#f4553c"
    paint = pygame.Color("#dcb888" if horse else colour)
    bar = Surface((width, height))
    bar.fill("#ff7a5c" if share <= 0.3 and not horse else "#14121a")
    bar.fill("#4a2c2c", (1, 1, width - 2, height - 2))
    bar.fill(paint, (1, 1, full, height - 2))
    if height > 4:
        bar.fill(paint.lerp("black", 0.25), (1, height - 2, full, 1))
    return pygame.transform.rotate(bar, 90)


@lru_cache(maxsize=128)
def _badge(name: str, across: int) -> Surface:
    state = state_of(name)
    colour = _BADGE_COLOURS.get(state.tone, "#6e3a7c")
    badge = disc(across, colour, "#f4ecdc").copy()
    blit_centred(badge, icon(state.icon or name, round(across * 0.84)), Vector2(across / 2))
    return badge


def draw_items(surface: Surface, camera: Camera, view: View) -> None:
    """Draws what lies on the ground: barrels in the middle of a square, the rest in corners."""
    counts: dict[tuple[int, int], int] = {}
    for _, square, item in view.items:
        kind, point = view.content.items.get(item.id), camera.to_screen(middle(square))
        if item.id == "barrel" or (kind and not kind.portable):
            across = round(camera.square * 0.78)
        else:
            n = counts[square] = counts.get(square, -1) + 1
            across = round(camera.square * 0.5)
            point += Vector2(-0.24, 0.24).rotate(-90 * n + n // 4 * 30) * camera.square
        if surface.get_clip().colliderect(Rect(point, (0, 0)).inflate(across, across)):
            blit_centred(surface, _shadow(across), point + Vector2(0.06, 0.36) * across, 0.3)
            blit_centred(surface, icon(item.id, across), point)


@lru_cache(maxsize=16)
def _shadow(across: int) -> Surface:
    return pygame.transform.smoothscale_by(disc(across, "#000000"), (0.95, 0.4))
