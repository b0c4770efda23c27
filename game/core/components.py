"""The components that many rules read. A rule declares any others in its own module."""

from __future__ import annotations

from collections.abc import Container
from typing import ClassVar, Self

from msgspec import Struct

from game.core.board import Square
from game.core.content import HUMAN, Ability, Skill, Trait, WeaponKind
from game.core.derived import classes_in
from game.core.edges import DoorState, Edge
from game.core.naming import snake
from game.core.scenario import Unit
from game.core.states import State, Status, state_of

INVISIBILITY = "invisibility"  # as an Undetected's rule

# Every kind of component, by the attribute of a Figure that holds it.
KINDS: dict[str, type[Component]] = {}


class Component(Struct, frozen=True, tag_field="is", tag=snake, omit_defaults=True):
    """Something that is true of an entity. It is replaced, and never changed in place."""

    slot: ClassVar[str]
    fleeting: ClassVar[bool] = False  # removed at the end of each round
    implied: ClassVar[bool] = False  # a figure without one reads an empty one, and not None

    def __init_subclass__(cls) -> None:
        cls.slot = snake(cls.__name__)
        KINDS[cls.slot] = cls


class Condition(Component, frozen=True):
    """A state that a figure is in, or a power that it has. Its fields all need defaults."""

    state: ClassVar[State]

    @property
    def status(self) -> Status | None:
        """What the card says of it. None leaves that to its rule's `statuses`."""
        return Status.of(self.state) if self.state.means else None

    def expired(self, round_ending: int) -> bool:
        """Whether it lapses as that round ends."""
        return False

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        """The forms in which a judge may give it in that round. None, if it needs a cause."""
        return (cls(),) if cls.state.tone in ("harm", "boon") and not cls.fleeting else ()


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
    tactics: str = ""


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
    magic_saves: int = 0
    species: str = HUMAN
    final: bool = False  # its kit changes neither its AC nor its move

    def is_a(self, class_: str) -> bool:
        """Whether that is its class, or one of its two."""
        return self.class_ == class_ or ("/" in self.class_ and class_ in classes_in(self.class_))

    def among(self, classes: Container[str]) -> list[str]:
        """Those of these classes that it is of."""
        return [each for each in classes_in(self.class_) if each in classes]


class Enlisted(Component, frozen=True):
    """What a figure was made from, if a judge has added or remade it."""

    unit: Unit
    round: int = 0  # in which it came, if it was added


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
    slung: bool = False  # a hand has come free, but the shield has not been readied
    bonus: int = 0  # a magic one's


class Carries(Component, frozen=True):
    items: tuple[Item, ...] = ()
    implied = True


class Ammunition(Component, frozen=True):
    counts: dict[str, int] = {}
    implied = True


class Magic(Component, frozen=True):
    spells: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    implied = True


class Mount(Component, frozen=True):
    horse: int


class Ridden(Component, frozen=True):
    rider: int


# The state that it is in


class Down(Condition, frozen=True):
    state = State(
        "down", "damage", "At 0 hit points, and out of the fight unless healed.",
        badge=False, pose="down", rank=2, prevents=("contact", "fighting"), ended_by=("healing",),
        worth=-1, fitness=0,
    )  # fmt: skip

    @property
    def status(self) -> Status:
        return Status(self.state, self.state.means, "healing would revive")


class Prone(Condition, frozen=True):
    state = State(
        "prone", "prone", "Easier to strike, harder to shoot, and cannot move.",
        ("is knocked prone", "are knocked prone"), pose="prone", rank=30, worth=-0.04, sound="fall",
        spray="dust",
    )  # fmt: skip


class Fleeing(Condition, frozen=True):
    rule: str = "morale"
    round: int = 0
    state = State(
        "fleeing", "flight", "Runs for the edge, and does not fight.",
        ("turns to flee", "turn to flee"), caption="Flees!", rank=25, prevents=("choosing",),
        refusal=("morale", "is fleeing"), worth=-0.75, fitness=0.25,
        wholesale=True, sound="flee",
    )  # fmt: skip

    @property
    def status(self) -> Status:
        return Status.of(state_of(self.state.id, self.rule))

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return (cls(round=round_),)


_UNKNOWN = "The other side does not know where it is."
HIDDEN = State(
    "hidden", "undetected", _UNKNOWN, ("slips from view", "slip from view"), tone="unseen", rank=0,
    spray="smoke",
)  # fmt: skip
INVISIBLE = State(
    "invisible", "undetected", _UNKNOWN, ("vanishes", "vanish"), tone="unseen", rank=0, worth=0.08,
    spray="smoke",
)  # fmt: skip


class Undetected(Condition, frozen=True):
    rule: str = "hide"  # or move-silently, or invisibility
    since: int = 0  # the first whole round
    last_seen: Square | None = None  # none if it has been undetected from the start

    @property
    def state(self) -> State:  # type: ignore[override]
        return INVISIBLE if self.rule == INVISIBILITY else HIDDEN

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return cls(since=round_ + 1), cls(INVISIBILITY, round_ + 1)


class Arriving(Component, frozen=True):
    """It is not on the map yet, and only its own side knows of it."""

    round: int = 0  # 0 in a foe's picture of the battle, in which it never comes
    at: Square = (0, 0)


class Gone(Component, frozen=True):
    how: str  # fled, escaped, withdrew, destroyed or removed


class Engaged(Component, frozen=True):
    foes: tuple[int, ...] = ()  # no longer fresh
    met: tuple[int, ...] = ()  # fresh until this round ends
    implied = True


class Charged(Component, frozen=True):
    round: int


class Spent(Component, frozen=True):
    """What it has done this round."""

    attack: str = ""  # the action that used it
    move: str = ""
    extras: tuple[str, ...] = ()  # the kind of each extra attack made
    marks: tuple[str, ...] = ()  # whatever else a rule counts by the round
    used: int = 0  # squares of the move. They are counted only where there are doors to spend it on
    fleeting = implied = True


# Entities that are not figures


class Loose(Component, frozen=True):
    """An item on the ground."""

    item: Item
    side: str = ""  # whose colours it bears, if it is a dropped shield


class Door(Component, frozen=True):
    edge: Edge
    state: DoorState
    holder: int = 0  # the figure that holds it shut


class Group(Component, frozen=True):
    """Figures that check morale together."""

    name: str
    side: str
    number: int
    members: tuple[int, ...]
    rallied_at: int = -1  # its losses when last rallied
    leaders_mourned: int = 0
    kin: bool = False  # its name is that of its members' creature

    @property
    def title(self) -> str:
        return f"{self.name} group" if self.kin else self.name
