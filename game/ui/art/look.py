"""Everything about a figure that shows on its miniature."""

import msgspec

from game.ui.art.livery import Livery


class Look(msgspec.Struct, frozen=True):
    """A body with its kit and pose. An id that has no drawing falls back to a plain one."""

    body: str  # a creature or class id, or monster, beast, undead or giant
    livery: Livery | None  # None is nobody's side
    armour: str = "none"
    weapon: str = ""
    shield: bool = False
    mount: str = ""
    barding: bool = False  # on the mount, or on the body if that is a horse
    pose: str = "standing"  # or prone, down, parrying, surrendered, asleep
    flip: bool = False  # faces left
    leader: bool = False
    large: bool = False  # stands on 2x2 squares
    picture: str = ""  # the path of a player's own image, shown in place of the body
    species: str = ""
    gleam: bool = False  # its weapon is magic or silver
    compact: bool = False  # long weapons and flags are drawn shorter, to keep within a square
