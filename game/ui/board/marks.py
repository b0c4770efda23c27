"""What to lay over the board, as plain data. Figures are named by entity id."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from game.core.board import Square
from game.core.edges import Edge
from game.ui.art import Look
from game.ui.toolkit.theme import GOLD, Colour

RangeStyle = Literal["move", "run", "charge", "shoot", "danger", "area", "spell", "deploy"]
RingStyle = Literal["active", "selected", "target", "hover", "lit", "friend", "danger"]


class Range(Struct, frozen=True):
    """An outlined set of squares."""

    mask: int
    style: RangeStyle = "move"
    colour: Colour | None = None  # in place of the style's own


class Risk(Struct, frozen=True):
    """A warning at a square on or beside a route."""

    square: Square
    text: str = ""


class Route(Struct, frozen=True):
    """An arrow along a path."""

    squares: Sequence[Square]  # from the square that the figure stands on
    label: str = ""
    style: Literal["move", "run", "charge", "refused"] = "move"
    risks: Sequence[Risk] = ()
    size: int = 1  # of the figure


class Aim(Struct, frozen=True):
    """A dashed arrow. Each end is a figure or a square."""

    start: int | Square
    end: int | Square
    arc: bool = True
    label: str = ""
    refused: bool = False


class Ring(Struct, frozen=True):
    """A highlight on a figure, with an optional label."""

    figure: int
    style: RingStyle = "lit"
    tag: str = ""


class TargetTag(Struct, frozen=True):
    """An attack's chances, from 0 to 1, shown on its target: "65% · 30% fells"."""

    chance: float
    fells: float = 0.0
    futile: bool = False  # a hit would do nothing


class Badge(Struct, frozen=True):
    """A small disc beside a figure's head."""

    icon: str = ""
    colour: Colour = "#4a4c5c"
    text: str = ""  # up to three characters, in place of the icon
    word: str = ""  # written across the figure, if it fits and no tag is there


class Ghost(Struct, frozen=True):
    """A figure, or any look, faintly where it would stand."""

    figure: int | Look
    at: Square


class Callout(Struct, frozen=True):
    """A label near a figure or a square."""

    at: int | Square  # a figure or a square
    text: str
    colour: Colour = GOLD


class Marks(Struct, kw_only=True):
    """Everything to lay over the board in one frame."""

    ranges: list[Range] = []
    heat: Sequence[int] = ()  # a mask for each of heat.BANDS
    route: Route | None = None
    aims: list[Aim] = []
    rings: list[Ring] = []
    # By figure. Each has a slot of its own in the figure's square: see layout.py.
    tags: dict[int, TargetTag] = {}
    morale: dict[int, Badge] = {}
    orders: dict[int, Badge] = {}
    lit: list[Square] = []
    edges: dict[Edge, Colour] = {}  # each is ringed, and filled too if it is gold
    ghosts: list[Ghost] = []
    callouts: list[Callout] = []
    cursor: Square | None = None  # the square under the mouse, bracketed
    # In the window's corner: what the ground there is, and over that a key to the ranges.
    ground: str = ""
    legend: list[tuple[str, Colour]] = []
