"""A battle as it is set up, with every file read and every name checked."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Board, Square, WalledBoard
from game.core.content import Content, Creature
from game.core.edges import Barrier, Edge

Phase = Literal["surprise", "magic", "missile", "melee", "morale", "movement"]
PHASES: tuple[Phase, ...] = ("surprise", "magic", "missile", "melee", "morale", "movement")
Area = tuple[int, int, int, int]  # column, row, width, height


def inside(square: Square, area: Area) -> bool:
    x, y, width, height = area
    return x <= square[0] < x + width and y <= square[1] < y + height


class Battlefield(Struct, frozen=True, dict=True):
    terrain: tuple[tuple[str, ...], ...]
    elevation: tuple[tuple[int | float, ...], ...]
    # For the eye only: what the tiles depict, the Tiled map, and the time of day.
    scenery: tuple[tuple[tuple[str, ...], ...], ...] | None = None
    map: str = ""
    light: Literal["day", "dusk", "night", "indoor"] = "day"
    edges: tuple[tuple[Edge, Barrier], ...] = ()  # thin walls, windows and doors, sorted

    @cached_property
    def board(self) -> Board:
        if self.edges:
            return WalledBoard(self.terrain, self.elevation, dict(self.edges))
        return Board(self.terrain, self.elevation)

    def with_edges(self, edges: Mapping[Edge, Barrier]) -> "Battlefield":
        """The same ground, with these in place of its thin walls, windows and doors."""
        return replace(self, edges=tuple(sorted(edges.items())))


class Unit(Creature, frozen=True):
    """A creature's row with the scenario's changes. `id` and `title` stay the creature's."""

    name: str = ""
    side: str = ""
    at: Square = (0, 0)
    group: str = ""
    leader: bool = False
    wounds: int = 0
    prone: bool = False
    parrying: bool = False
    hidden: bool = False
    fleeing: bool = False
    engaged: bool = False  # past the first round of a fight with the foes in reach
    arrives: int = 1  # the round at whose start it enters
    conditions: tuple[str, ...] = ()  # others that it begins in, as a judge could give them
    waiting: bool = False  # in its room, until it sees a foe or a door opens

    @property
    def late(self) -> bool:
        return self.arrives > 1

    @property
    def unseen(self) -> bool:
        return self.hidden or not {"hidden", "invisible"}.isdisjoint(self.conditions)

    @property
    def down(self) -> bool:
        return "down" in self.conditions


class Side(Struct, frozen=True):
    id: str
    name: str = ""
    deploy: Area | None = None

    @property
    def title(self) -> str:
        return self.name or self.id


class GroundItem(Struct, frozen=True):
    id: str
    at: Square


class Objective(Struct, frozen=True):
    side: str
    kind: Literal["hold", "escape", "fell", "protect", "survive"]
    area: Area | None = None
    rounds: int = 1
    count: int = 1
    who: str = ""


class Goal(Struct, frozen=True):
    """A harder way to win, which a side may try for. It changes nothing in the battle."""

    side: str
    kind: Literal["quick", "losses", "standing", "unhurt", "fell"]
    round: int = 1  # the last in which a quick win counts
    most: int = 0  # losses
    who: str = ""


# The rulings that are on in all that ships, and in all that is newly made.
HOLDING_GROUND = ("straight-charge", "closed-ranks")


class HouseRules(Struct, frozen=True):
    sequence: Literal["phases", "sides"] = "phases"
    surprise: str = "none"  # or "roll", or the side that has it
    off: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    rounds: int = 50


class Scenario(Struct, frozen=True):
    title: str
    field: Battlefield
    content: Content
    sides: tuple[Side, ...]
    units: tuple[Unit, ...]
    rules: HouseRules = HouseRules()
    items: tuple[GroundItem, ...] = ()
    objectives: tuple[Objective, ...] = ()
    id: str = ""
    tagline: str = ""
    briefing: str = ""
    order: int = 0
    phase: Phase = "surprise"  # where round 1 starts
    dice: dict[str, tuple[int, ...]] = {}  # staged totals, by purpose
    goals: tuple[Goal, ...] = ()

    @property
    def side_titles(self) -> dict[str, str]:
        """By their ids, in order."""
        return {side.id: side.title for side in self.sides}

    @property
    def riders(self) -> dict[int, int]:
        """By each horse's entity, its rider's. Horses come after the units, in the same order."""
        mounted = (entity for entity, unit in enumerate(self.units, 1) if unit.mount)
        return dict(enumerate(mounted, len(self.units) + 1))


def with_rules(scenario: Scenario, *optional: str) -> Scenario:
    """The scenario with these optional rules on."""
    on = tuple(dict.fromkeys((*scenario.rules.on, *optional)))
    return replace(scenario, rules=replace(scenario.rules, on=on))


def holding_ground(scenario: Scenario) -> Scenario:
    return with_rules(scenario, *HOLDING_GROUND)
