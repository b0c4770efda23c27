"""All that is true of figures, items and morale groups. A component is never changed in place."""

from typing import ClassVar

from msgspec import Struct

from game.core.board import Square
from game.core.content import Ability, Element, Skill, Trait, WeaponKind
from game.core.naming import snake

INVISIBILITY = "invisibility"  # as an Undetected's rule


class Component(Struct, frozen=True, tag_field="is", tag=snake, omit_defaults=True):
    fleeting: ClassVar[bool] = False  # removed at the end of each round
    slot: ClassVar[str]  # its attribute on a Figure

    def __init_subclass__(cls) -> None:
        cls.slot = snake(cls.__name__)


class Item(Struct, frozen=True, omit_defaults=True):
    id: str
    spell: str = ""
    charges: int = 0
    unloaded: int = 0  # a crossbow's steps of reloading still to do

    @property
    def key(self) -> str:
        """How a command names it: "sword", "wand:web"."""
        return f"{self.id}:{self.spell}" if self.spell else self.id


# What a figure is


class Identity(Component, frozen=True):
    name: str
    creature: str
    title: str
    look: str = ""
    picture: str = ""


class Allegiance(Component, frozen=True):
    side: str
    leader: bool = False


class Nature(Component, frozen=True):
    class_: str
    level: int
    abilities: dict[Ability, int]
    ac: int = 9
    move: int = 30
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    attacks: tuple[WeaponKind, ...] = ()
    regenerates: int = 0
    scarred_by: tuple[Element, ...] = ()
    magic_saves: int = 0


class Quickness(Component, frozen=True):
    """A place in the order of DEX, from 0, with ties already settled."""

    rank: int


class Health(Component, frozen=True):
    hp: int
    most: int
    scars: int = 0  # damage that does not regenerate


class Position(Component, frozen=True):
    at: Square  # the top left, for a large creature


# What it has


class Armour(Component, frozen=True):
    id: str


class Weapon(Component, frozen=True):
    item: Item


class Shield(Component, frozen=True):
    pass


class Carries(Component, frozen=True):
    items: tuple[Item, ...] = ()


class Ammunition(Component, frozen=True):
    counts: dict[str, int] = {}


class Magic(Component, frozen=True):
    spells: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()


class Mount(Component, frozen=True):
    horse: int


class Ridden(Component, frozen=True):
    rider: int


# The state that it is in


class Prone(Component, frozen=True):
    pass


class Down(Component, frozen=True):
    pass


class Gone(Component, frozen=True):
    how: str  # fled, escaped, withdrew or destroyed


class Asleep(Component, frozen=True):
    pass


class Held(Component, frozen=True):
    pass


class Webbed(Component, frozen=True):
    round: int


class Surrendered(Component, frozen=True):
    pass


class Stunned(Component, frozen=True):
    through: int  # the last round that it misses


class Fumbled(Component, frozen=True):
    """Failed to stand, mount or dismount quickly, and does nothing until its next move."""


class Surprised(Component, frozen=True):
    through: int


class HasSurprise(Component, frozen=True):
    first: int
    last: int


class Fleeing(Component, frozen=True):
    rule: str
    round: int


class Steadfast(Component, frozen=True):
    """Was cornered, and fights to the end."""


class Undetected(Component, frozen=True):
    rule: str  # hide, move-silently or invisibility
    since: int  # the first whole round


class Parrying(Component, frozen=True):
    left: int
    round: int
    lasting: bool = False  # under side initiative, into the next round


class Charged(Component, frozen=True):
    round: int


class Engaged(Component, frozen=True):
    foes: tuple[int, ...] = ()  # no longer fresh
    met: tuple[int, ...] = ()  # fresh until this round ends


class Blessed(Component, frozen=True):
    pass


class Warded(Component, frozen=True):
    missiles: int
    others: int


class Burn(Struct, frozen=True):
    round: int
    dice: str
    element: Element
    source: int


class Burning(Component, frozen=True):
    burns: tuple[Burn, ...]


class Provoked(Component, frozen=True):
    by: tuple[int, ...]


# What it has done this round


class Spent(Component, frozen=True):
    fleeting: ClassVar[bool] = True
    attack: str = ""  # the action that used it
    move: str = ""
    extras: tuple[str, ...] = ()  # the kind of each extra attack made
    marks: tuple[str, ...] = ()  # whatever else a rule counts by the round


class PickingUp(Component, frozen=True):
    fleeting: ClassVar[bool] = True
    item: int


class QuickDraw(Component, frozen=True):
    fleeting: ClassVar[bool] = True


# Entities that are not figures


class Loose(Component, frozen=True):
    """An item on the ground."""

    item: Item


class Group(Component, frozen=True):
    """Figures that check morale together."""

    title: str
    side: str
    number: int
    members: tuple[int, ...]
    rallied_at: int = -1  # its losses when last rallied
    leaders_mourned: int = 0


class Holding(Component, frozen=True):
    objective: int
    rounds: int = 0
