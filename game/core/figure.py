"""The read cache of one figure's entity."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from game.core import components as c
from game.core.board import Square, distance
from game.core.content import WeaponKind
from game.core.states import Capacity, State

C = TypeVar("C", bound=c.Component)


class Figure:
    """Holds each of the entity's components, and the facts that follow directly from them.

    The components live in esper, and only `World.put` and `World.remove` change them. Rules read
    them many thousand times a battle, so each is cached in the attribute named for its class.
    """

    # These only give types to the components that many rules read. `get` reads any.
    identity: c.Identity
    allegiance: c.Allegiance
    nature: c.Nature
    quickness: c.Quickness
    health: c.Health
    armour: c.Armour
    carries: c.Carries
    ammunition: c.Ammunition
    magic: c.Magic
    engaged: c.Engaged
    spent: c.Spent
    position: c.Position | None
    weapon: c.Weapon | None
    shield: c.Shield | None
    mount: c.Mount | None
    ridden: c.Ridden | None
    down: c.Down | None
    prone: c.Prone | None
    fleeing: c.Fleeing | None
    undetected: c.Undetected | None
    arriving: c.Arriving | None
    gone: c.Gone | None
    charged: c.Charged | None

    id: int
    name: str
    side: str
    size: int
    is_horse: bool
    at: Square
    mask: int  # its footprint
    wields: WeaponKind | None
    horse: Figure | None
    rider: Figure | None
    conditions: tuple[c.Condition, ...]  # the most telling first
    prevented: dict[Capacity, State]  # each by the most telling cause
    present: bool  # on the map and not down
    helpless: bool
    prisoner: bool  # nobody's foe, and no target
    able: bool  # present, and neither helpless nor a prisoner
    ready: bool  # able, and free to choose what it does
    derived: dict[object, Any]  # answers that hold until its weapon, mount or conditions change
    frozen: tuple[c.Component, ...] | None  # its components, until one changes

    __slots__ = ("__dict__", *__annotations__)

    def __init__(self, entity: int) -> None:
        self.id, self.name, self.size, self.at, self.mask = entity, "", 1, (0, 0), 0
        self.horse = self.rider = self.frozen = None

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"

    def get(self, kind: type[C]) -> C | None:
        component: C | None = getattr(self, kind.slot, None)
        return component

    @property
    def invisible(self) -> bool:
        return self.undetected is not None and self.undetected.rule == c.INVISIBILITY

    @property
    def escaped(self) -> bool:
        return self.gone is not None and self.gone.how == "escaped"

    @property
    def fallen(self) -> bool:
        """Whether it is down, or destroyed."""
        return bool(self.down or (self.gone and self.gone.how == "destroyed"))

    def assess(self) -> None:
        """Works out what its side, its place and its conditions come to."""
        self.side = self.allegiance.side
        self.derived = {}
        if self.rider:  # who moves as it does
            self.rider.derived = {}
        self.prevented = prevented = {
            capacity: condition.state
            for condition in reversed(self.conditions)
            for capacity in condition.state.prevents
        }
        self.present = bool(self.position and not self.down)
        self.helpless = "defending" in prevented
        self.prisoner = "opposing" in prevented
        self.able = self.present and "contact" not in prevented
        self.ready = self.able and "choosing" not in prevented


def squares_between(a: Figure, b: Figure) -> int:
    return distance(a.at, b.at, a.size, b.size)


def covering(figures: Iterable[Figure]) -> int:
    """The mask of all their squares. Not a sum: a rider and his horse share one."""
    mask = 0
    for figure in figures:
        mask |= figure.mask
    return mask
