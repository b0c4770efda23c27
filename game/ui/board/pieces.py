"""What the board shows of each figure, read from a view: its look, health, badges and facing."""

from collections.abc import Iterable
from operator import is_
from typing import Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace
from pygame import Vector2

from game.core.figure import Figure
from game.core.states import State
from game.systems.view import View
from game.ui.art import Look
from game.ui.board.camera import place_of
from game.ui.board.furniture import Health
from game.ui.board.looks import look_of
from game.ui.board.marks import Badge

# By a state's tone. That of the unseen is like no side's emblem.
_BADGE_COLOURS = {"boon": "#1f7a6e", "chore": "#6a6c7c", "unseen": "#3a3444", "power": "#34506e"}
_HARM = "#6e3a7c"
_OBJECTIVE = Badge("star", "#3a3444")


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
    health: tuple[Health, ...] = ()  # its own, then its horse's; none for the fallen or a ghost
    badges: tuple[Badge, ...] = ()
    alpha: float = 1.0
    coating: Literal["", "ice", "web"] = ""
    crowded: bool = False  # somebody stands next to it

    @property
    def troubled(self) -> bool:
        """Whether it has a condition that is worth a word."""
        return any(badge.word for badge in self.badges)

    @property
    def size(self) -> int:
        return 2 if self.look.large else 1


def piece_of(figure: Figure, view: View) -> Piece:
    look, place = look_of(figure, view), place_of(figure)
    if figure.down:
        causes = (each.state for each in figure.conditions if each.state.tone == "harm")
        badges = [replace(badge, word="") for badge in _condition_badges(causes)]
        return Piece(figure.id, look, place, badges=tuple(badges), alpha=0.85)
    health = tuple(Health(max(0, f.health.hp), f.health.most) for f in (figure, figure.horse) if f)
    badges = _condition_badges(status.state for status in view.states(figure))
    if any(objective.who == figure.name for objective in view.scenario.objectives):
        badges.insert(0, _OBJECTIVE)
    piece = Piece(figure.id, look, place, health, tuple(badges), 0.78 if figure.undetected else 1.0)
    piece.coating = next((c.state.coating for c in figure.conditions if c.state.coating), "")
    return piece


def _condition_badges(states: Iterable[State]) -> list[Badge]:
    """A badge for each. Those that decide what a figure can do or suffer have a word as well."""
    return [
        Badge(
            state.icon or state.id,
            _BADGE_COLOURS.get(state.tone, _HARM),
            word=state.title if state.pose or state.tone in ("harm", "unseen") else "",
        )
        for state in states
        if state.badge
    ]


def contact_pairs(view: View) -> list[tuple[int, int]]:
    """Each pair of foes that the rules hold to be in melee contact."""
    return [
        (figure.id, foe.id)
        for figure in view.figures
        for foe in view.contacts(figure)
        if figure.id < foe.id
    ]


class Pieces:
    """Makes the pieces, caching what it can between frames."""

    def __init__(self) -> None:
        self._left: dict[int, bool] = {}  # who faces left
        self._crowded: set[int] = set()
        self._standing: list[tuple[int, object, str]] = []
        self._made: dict[int, tuple[tuple[object, ...], Piece]] = {}

    def of(self, view: View, facing: dict[int, bool]) -> dict[int, Piece]:
        """A piece for each known figure but a ridden horse, which is part of its rider's."""
        figures = [f for f in view.figures if not f.ridden]
        self._arrange(figures)
        left = self._left | facing
        pieces = {}
        for figure in figures:
            # A piece is kept until its figure's components change, or its horse's.
            horse = figure.horse or figure
            source = figure.frozen, horse.frozen, view.scenario
            made_from, piece = self._made.get(figure.id, ((), None))
            if not (piece and figure.frozen and horse.frozen and all(map(is_, made_from, source))):
                piece = piece_of(figure, view)
                self._made[figure.id] = source, piece
            pieces[figure.id] = piece
            piece.crowded = figure.id in self._crowded
            if piece.look.flip != left.get(figure.id, False):
                piece.look = replace(piece.look, flip=not piece.look.flip)
        return pieces

    def turned(self, piece: Piece) -> Piece:
        """A copy of the piece that faces the way its figure last did."""
        return replace(piece, look=replace(piece.look, flip=self._left.get(piece.figure, False)))

    def _arrange(self, figures: list[Figure]) -> None:
        """Finds who has neighbours, and turns each to its nearest foe, or away if fleeing."""
        up = [f for f in figures if f.present]
        standing = [(f.id, (f.at, f.fleeing), f.side) for f in up]
        if standing == self._standing or not up:
            return
        self._standing = list(standing)
        places = np.array([complex(*place_of(f)) for f in up])
        sides = np.unique([f.side for f in up], return_inverse=True)[1]
        gaps = places[None, :] - places[:, None]
        sizes = np.array([f.size for f in up])
        touching = np.maximum(abs(gaps.real), abs(gaps.imag)) <= (sizes[:, None] + sizes) / 2
        self._crowded = {f.id for f, n in zip(up, touching.sum(axis=1), strict=True) if n > 1}
        ignored = (sides[:, None] == sides) | [f.is_horse or not f.able for f in up]
        far = np.where(ignored, np.inf, abs(gaps))
        for n, (figure, foe) in enumerate(zip(up, far.argmin(axis=1), strict=True)):
            if np.isfinite(far[n, foe]) and gaps[n, foe].real:
                self._left[figure.id] = bool(gaps[n, foe].real < 0) != bool(figure.fleeing)
