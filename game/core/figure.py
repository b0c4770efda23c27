"""A handle on one figure's entity."""

# ruff: noqa: RUF009 - components are frozen, so figures may share the defaults.

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

import esper

from game.core import components as c
from game.core.board import Square, distance
from game.core.content import WeaponKind

if TYPE_CHECKING:
    from game.core.world import World

C = TypeVar("C", bound=c.Component)


@dataclass(slots=True, eq=False, repr=False)
class Figure:
    """Reads like `figure.prone`; writes with `put` and `remove`.

    The components live in esper. Rules read them many thousand times a battle, so the handle
    keeps each in an attribute too, with the few facts that follow directly from them.
    """

    world: World
    id: int

    identity: c.Identity = c.Identity("", "", "")
    allegiance: c.Allegiance = c.Allegiance("")
    nature: c.Nature = c.Nature("", 0, {})
    quickness: c.Quickness = c.Quickness(0)
    health: c.Health = c.Health(0, 0)
    armour: c.Armour = c.Armour("none")
    carries: c.Carries = c.Carries()
    ammunition: c.Ammunition = c.Ammunition()
    magic: c.Magic = c.Magic()
    engaged: c.Engaged = c.Engaged()
    spent: c.Spent = c.Spent()
    position: c.Position | None = None
    weapon: c.Weapon | None = None
    shield: c.Shield | None = None
    mount: c.Mount | None = None
    ridden: c.Ridden | None = None
    prone: c.Prone | None = None
    down: c.Down | None = None
    gone: c.Gone | None = None
    asleep: c.Asleep | None = None
    held: c.Held | None = None
    webbed: c.Webbed | None = None
    surrendered: c.Surrendered | None = None
    stunned: c.Stunned | None = None
    fumbled: c.Fumbled | None = None
    surprised: c.Surprised | None = None
    has_surprise: c.HasSurprise | None = None
    fleeing: c.Fleeing | None = None
    steadfast: c.Steadfast | None = None
    undetected: c.Undetected | None = None
    parrying: c.Parrying | None = None
    charged: c.Charged | None = None
    blessed: c.Blessed | None = None
    warded: c.Warded | None = None
    burning: c.Burning | None = None
    provoked: c.Provoked | None = None
    picking_up: c.PickingUp | None = None
    quick_draw: c.QuickDraw | None = None

    name: str = ""
    side: str = ""
    size: int = 1
    is_horse: bool = False
    at: Square = (0, 0)
    mask: int = 0  # its footprint
    wields: WeaponKind | None = None
    present: bool = False  # on the map and not down
    helpless: bool = False  # asleep, held or webbed
    able: bool = False  # present, and not helpless or surrendered
    ready: bool = False  # able, and free to choose what it does
    frozen: tuple[c.Component, ...] | None = None

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"

    @property
    def horse(self) -> Figure | None:
        return self.world.figures[self.mount.horse] if self.mount else None

    @property
    def rider(self) -> Figure | None:
        return self.world.figures[self.ridden.rider] if self.ridden else None

    @property
    def invisible(self) -> bool:
        return self.undetected is not None and self.undetected.rule == c.INVISIBILITY

    @property
    def escaped(self) -> bool:
        return self.gone is not None and self.gone.how == "escaped"

    @property
    def fallen(self) -> bool:
        """Down, or destroyed."""
        return bool(self.down or (self.gone and self.gone.how == "destroyed"))

    def get(self, kind: type[C]) -> C | None:
        """Any component, a house rule's own included."""
        self.world.enter()
        return esper.try_component(self.id, kind)

    def put(self, component: c.Component) -> None:
        self.world.enter()
        esper.add_component(self.id, component)
        self._changed(component.slot, component)

    def remove(self, kind: type[c.Component]) -> None:
        if self.get(kind):
            esper.remove_component(self.id, kind)
            self._changed(kind.slot, _ABSENT.get(kind.slot))

    def load(self, components: tuple[c.Component, ...]) -> None:
        """Takes up the components that its entity has just been given."""
        if self.name:
            for slot, absent in _ABSENT.items():
                setattr(self, slot, absent)
        for component in components:
            if component.slot in _ABSENT:
                setattr(self, component.slot, component)
        self.frozen = components
        self.name = self.identity.name
        self.size = 2 if "large" in self.nature.traits else 1
        self.is_horse = "horse" in self.nature.traits
        self._place()
        self._arm()
        self._assess()

    def _changed(self, slot: str, component: c.Component | None) -> None:
        self.frozen = None
        if slot in _ABSENT:
            setattr(self, slot, component)
        if slot == "position":
            self._place()
            self.world.memo.clear()
            if component and self.present:
                return
        elif slot == "weapon":
            self._arm()
        if slot in _STANDING:
            self._assess()
            self.world.shake()

    def _place(self) -> None:
        self.mask = 0
        if self.position:
            self.at = at = self.position.at
            grid = self.world.board.grid
            self.mask = grid.bit(at) if self.size == 1 else grid.block(*at, 2, 2)

    def _arm(self) -> None:
        self.wields = self.world.content.weapons[self.weapon.item.id] if self.weapon else None

    def _assess(self) -> None:
        self.side = self.allegiance.side
        self.present = bool(self.position and not self.down)
        self.helpless = bool(self.asleep or self.held or self.webbed)
        self.able = self.present and not (self.helpless or self.surrendered)
        self.ready = self.able and not (
            self.stunned or self.fleeing or self.fumbled or self.surprised
        )


def squares_between(a: Figure, b: Figure) -> int:
    return distance(a.at, b.at, a.size, b.size)


def covering(figures: Iterable[Figure]) -> int:
    """The mask of all their squares. Not a sum: a rider and his horse share one."""
    mask = 0
    for figure in figures:
        mask |= figure.mask
    return mask


_SLOTS = {kind.slot for kind in c.Component.__subclasses__()}
_ABSENT: dict[str, Any] = {f.name: f.default for f in fields(Figure) if f.name in _SLOTS}
_STANDING = frozenset(
    {
        "allegiance", "position", "down", "gone", "asleep", "held", "webbed", "surrendered",
        "stunned", "fleeing", "fumbled", "surprised", "undetected", "mount", "ridden",
    }
)  # fmt: skip
