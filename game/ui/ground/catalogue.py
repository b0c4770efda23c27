"""How each `paint` word looks, as assets/scenery/scenery.toml tells it."""

from functools import cache
from typing import Literal

import msgspec

from game.files.paths import ASSETS, asset

SCENERY = ASSETS / "scenery"


class Coat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A wash of colour over some squares, with a soft or ragged border."""

    ramp: tuple[tuple[float, str], ...]  # 0 is well outside, 0.5 the squares' edge, 1 well inside
    width: float = 0.6  # of the border, in squares, up to 2: the wider, the rounder its corners
    ragged: float = 0.1  # how much the border frays
    wander: float = 0  # and how much it winds, up to 1
    mottle: tuple[str, str] = ("#00000000", "#00000000")  # blotches, dark and light
    streaked: bool = False  # upright streaks in place of blotches
    shift: tuple[float, float] = (0, 0)
    face: float = 0  # leave this much of the bottom bare (of the top, if negative)

    def __post_init__(self) -> None:
        if self.ramp[0][0] < self.ragged:
            raise ValueError("A coat's first stop must be at least its `ragged`")


class Paint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A material or a prop. Its pictures are WORD.svg, WORD-2.svg and so on."""

    kind: Literal["soil", "paving", "deck", "mass", "block", "prop"]
    terrain: str
    colour: str  # seen from afar
    coats: tuple[Coat, ...] = ()
    joins: tuple[str, ...] = ()  # words with which it makes one shape
    scatter: tuple[tuple[str, float], ...] = ()  # small pictures, and how many to a square
    edge: str = ""  # a picture for its top side, turned to each side where it ends
    cliff: str = "crag"  # the pictures of a drop from it
    inset: float = 0  # how far a block stands back from its squares' edges
    jitter: float = 0
    shadow: bool = True
    glow: float = 0  # how many squares it lights
    hangs: bool = False  # a prop that needs a wall behind it
    climbs: bool = False  # a deck that turns to face uphill

    @property
    def is_floor(self) -> bool:
        return self.kind in ("soil", "paving")


class Light(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ambient: str
    rise: Coat  # laid once for each level, so that higher ground is paler
    floor: str  # for squares that name none
    plain: dict[str, str] = {}  # overrides the catalogue's


class Catalogue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paint: dict[str, Paint]  # in the order in which they are laid
    light: dict[str, Light]
    plain: dict[str, str]  # the word that stands for each terrain when the map gives none
    wall_shadow: Coat
    cliff_shadow: Coat
    slope: Coat


@cache
def catalogue() -> Catalogue:
    return asset("scenery/scenery.toml", Catalogue)
