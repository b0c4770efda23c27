"""The whole state of one battle, in an esper world of its own."""

from __future__ import annotations

import itertools
import threading
import weakref
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

import esper
from msgspec import Struct

from game.core import components as c
from game.core.board import FEET
from game.core.commands import Refusal
from game.core.content import Row
from game.core.dice import DiceState, DiceStream
from game.core.events import Became, Event, Result
from game.core.figure import Figure
from game.core.knowledge import Viewer, known_scenario, knows
from game.core.naming import snake
from game.core.scenario import Scenario, Unit
from game.core.states import State

if TYPE_CHECKING:
    from game.core.rule import Book

C = TypeVar("C", bound=c.Component)
D = TypeVar("D", bound=c.Component)

_USUAL_REACH = 15  # feet; it covers a lunge too, whatever weapons a battle has
_names = itertools.count(1)
_abandoned: list[str] = []
# esper has one current world for the whole process, so each use takes this and switches to its own.
_ESPER = threading.RLock()


class Step(Struct, frozen=True, tag_field="step", tag=snake, omit_defaults=True):
    """Pending work, as data, so that a battle can be saved or copied in mid-attack."""

    def run(self, world: World) -> None:
        """Much may have happened since it was pushed, so it checks its own conditions."""


class Snapshot(Struct, frozen=True):
    """Everything that changes in a battle. Entity n's components are `entities[n - 1]`."""

    entities: tuple[tuple[c.Component, ...], ...]
    stack: tuple[Step, ...]
    dice: DiceState
    round: int = 1
    phase: str = "setup"
    result: Result | None = None


class Processor(esper.Processor):
    """Work on many entities at one moment of the round. It keeps no state, so worlds share it."""

    moment = "upkeep"  # the end of a round; or the start of the phase named

    def process(self, world: World, moment: str) -> None:
        if moment == self.moment:
            self.run(world)

    def run(self, world: World) -> None:
        raise NotImplementedError


def _free_abandoned() -> None:
    """The collector may run in mid-rule, so it only lists worlds; they are freed here."""
    with _ESPER:
        while _abandoned:
            name = _abandoned.pop()
            if esper.current_world == name:
                esper.switch_world("default")
            esper.delete_world(name)


@cache
def _absent(kinds: int, slotted: bool) -> dict[str, c.Component | None]:
    """What a figure reads for each component that it lacks, given so many declared kinds.

    They are in two parts: those that are among the figure's `__slots__`, and the rest.
    """
    return {
        slot: kind() if kind.implied else None
        for slot, kind in c.KINDS.items()
        if (slot in Figure.__slots__) == slotted
    }


class World:
    def __init__(self, scenario: Scenario, book: Book, snapshot: Snapshot) -> None:
        _free_abandoned()
        self.name = f"shieldbreak-{next(_names)}"
        self._abandon = weakref.finalize(self, _abandoned.append, self.name)
        self.scenario = scenario
        self.board = scenario.field.board  # with the doors as they are now
        self.doors: dict[int, c.Door] = {}  # a read cache, by entity
        self.content = scenario.content
        self.book = book.suited_to(scenario)
        self.by_sides = scenario.rules.sequence == "sides"
        self.figures: dict[int, Figure] = {}
        # Those too that an earlier position lacks, since a log may yet name them.
        self.all_figures: dict[int, Figure] = {}
        self.events: list[Event] = []
        self.watcher: Callable[[Event], None] | None = None
        # Answers that hold until somebody moves or changes state.
        self.memo: dict[Any, Any] = {}
        # Each entity's components as of the last snapshot, and those changed since.
        self._entities: list[tuple[c.Component, ...]] = []
        self._changed: set[int] = set()
        self._foes: dict[str, list[Figure]] = {}
        self._scenarios: dict[Viewer, Scenario] = {}
        feet = [weapon.reach for weapon in self.content.weapons.values()]
        # In squares: how far round a figure to look for those who could strike it.
        self.longest_reach = max([_USUAL_REACH, *feet]) // FEET
        self.restore(snapshot)

    def _enter(self) -> None:
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def close(self) -> None:
        self._abandon()
        _free_abandoned()

    # Snapshots

    def snapshot(self) -> Snapshot:
        """It shares with earlier ones each entity that has not changed since."""
        entities = self._entities
        if self._changed:
            with _ESPER:
                self._enter()
                for entity in self._changed:
                    entities[entity - 1] = esper.components_for_entity(entity)
                    if figure := self.figures.get(entity):
                        figure.frozen = entities[entity - 1]
            self._changed.clear()
        return Snapshot(
            tuple(entities), tuple(self.stack), self.dice.state(), self.round, self.phase,
            self.result,
        )  # fmt: skip

    def restore(self, snapshot: Snapshot) -> None:
        """Becomes that position. Figures stay the same objects."""
        figures = []
        with _ESPER:
            self._enter()
            esper.clear_database()
            for components in snapshot.entities:
                entity = esper.create_entity(*components)
                if components and type(components[0]) is c.Identity:
                    figures.append(entity)
        if figures != list(self.figures):  # a judge may add some, and an undo take them away
            self.figures.clear()
            for entity in figures:
                self.figures[entity] = self.all_figures.setdefault(entity, Figure(entity))
        self._entities, self._changed = list(snapshot.entities), set()
        for entity, figure in self.figures.items():
            if figure.frozen is not snapshot.entities[entity - 1]:
                self._load(figure, snapshot.entities[entity - 1])
        if self.board.doors:
            self._hang_doors()
        self.stack = list(snapshot.stack)
        self.dice = DiceStream(snapshot.dice)
        self.round = snapshot.round
        self.phase = snapshot.phase
        self.result = snapshot.result
        self.invalidate()
        self.needs_judging = False

    # Writing: every change to an entity comes through `create`, `put` or `remove`.

    def create(self, *components: c.Component) -> int:
        """A new entity, which is a figure if its first component is an `Identity`."""
        with _ESPER:
            self._enter()
            entity = esper.create_entity(*components)
        self._entities.append(components)
        if components and type(components[0]) is c.Identity:
            figure = self.figures[entity] = self.all_figures.setdefault(entity, Figure(entity))
            self._load(figure, components)
            self.invalidate()
        return entity

    def put(self, entity: int, component: c.Component) -> None:
        with _ESPER:
            self._enter()
            esper.add_component(entity, component)
        self._changed.add(entity)
        if figure := self.figures.get(entity):
            self._cache(figure, type(component), component)
        elif type(component) is c.Door:
            self._hang_doors()

    def remove(self, entity: int, kind: type[c.Component]) -> None:
        """It need not have one."""
        with _ESPER:
            self._enter()
            removed = esper.try_remove_component(entity, kind)
        if removed:
            self._changed.add(entity)
            if figure := self.figures.get(entity):
                self._cache(figure, kind, kind() if kind.implied else None)

    def empty(self, entity: int) -> None:
        """Deleting an entity would renumber a copy of the world, so it is only emptied."""
        for component in self.snapshot().entities[entity - 1]:
            self.remove(entity, type(component))

    def become(
        self, figure: Figure, change: c.Condition | State, rule: str, target: int = 0
    ) -> None:
        """Gives it the condition, or passes it through the state, and reports that."""
        state = change if isinstance(change, State) else change.state
        for condition in figure.conditions:
            if condition.state.id in state.undoes:
                self.remove(figure.id, type(condition))
        if isinstance(change, c.Condition):
            self.put(figure.id, change)
        self.emit(Became(state.id, rule=rule, actor=figure.id, target=target))

    # The figures' read caches

    def _load(self, figure: Figure, components: tuple[c.Component, ...]) -> None:
        figure.__dict__.update(_absent(len(c.KINDS), False))
        for slot, absent in _absent(len(c.KINDS), True).items():
            setattr(figure, slot, absent)
        for component in components:
            setattr(figure, component.slot, component)
        conditions = [each for each in components if isinstance(each, c.Condition)]
        figure.frozen = components
        figure.conditions = tuple(sorted(conditions, key=_rank))
        self._describe(figure)
        self._link(figure)
        figure.assess()

    def _describe(self, figure: Figure) -> None:
        figure.name = figure.identity.name
        figure.size = 2 if "large" in figure.nature.traits else 1
        figure.is_horse = "horse" in figure.nature.traits
        for weapon in figure.nature.attacks:
            self.longest_reach = max(self.longest_reach, weapon.reach // FEET)
        self._place(figure)

    def _cache(self, figure: Figure, kind: type[c.Component], new: c.Component | None) -> None:
        figure.frozen = None
        setattr(figure, kind.slot, new)
        if kind is c.Spent:  # by far the commonest
            return
        if kind is c.Position:
            self._place(figure)
            self.memo.clear()
            if new and figure.present:
                return
        elif kind in _LINKS:
            self._link(figure)
            if kind is c.Weapon:
                return
        elif issubclass(kind, c.Condition):
            kept = [each for each in figure.conditions if type(each) is not kind]
            kept += [new] if isinstance(new, c.Condition) else []
            figure.conditions = tuple(sorted(kept, key=_rank))
        elif kind in _MAKE:
            self._describe(figure)
        elif kind is not c.Allegiance and kind is not c.Gone:
            return
        figure.assess()
        self.invalidate()

    def _place(self, figure: Figure) -> None:
        figure.mask = 0
        if figure.position:
            figure.at = at = figure.position.at
            grid = self.board.grid
            figure.mask = grid.bit(at) if figure.size == 1 else grid.block(*at, 2, 2)

    def _link(self, figure: Figure) -> None:
        figure.derived = {}
        figure.wields = self.content.weapons[figure.weapon.item.id] if figure.weapon else None
        figure.horse = self.figures[figure.mount.horse] if figure.mount else None
        figure.rider = self.figures[figure.ridden.rider] if figure.ridden else None

    def _hang_doors(self) -> None:
        """Takes the board that has the doors as they are, and forgets what turned on them."""
        if (doors := dict(self.having(c.Door))) != self.doors:
            self.doors = doors
            shut = frozenset(door.edge for door in doors.values() if door.state != "open")
            self.board = self.board.with_shut(shut)
            for figure in self.figures.values():
                figure.derived = {}
            self.invalidate()

    def invalidate(self) -> None:
        """Somebody's standing has changed: remembered answers lapse, and the battle may be over."""
        self.needs_judging = True
        self.memo.clear()
        self._foes.clear()

    # Queries. All are sorted by entity, since esper's own order differs in a copy.

    def having(self, kind: type[C]) -> list[tuple[int, C]]:
        with _ESPER:
            self._enter()
            return sorted(esper.get_component(kind), key=itemgetter(0))

    def having_both(self, first: type[C], second: type[D]) -> list[tuple[int, C, D]]:
        with _ESPER:
            self._enter()
            found = sorted(esper.get_components(first, second), key=itemgetter(0))
        return [(entity, one, other) for entity, (one, other) in found]

    def figures_with(self, kind: type[C]) -> list[tuple[Figure, C]]:
        return [(self.figures[entity], component) for entity, component in self.having(kind)]

    def foes(self, side: str) -> list[Figure]:
        """The other sides' figures that this side knows of and may attack."""
        foes = self._foes.get(side)
        if foes is None:
            foes = self._foes[side] = [
                figure
                for figure in self.figures.values()
                if figure.side != side and figure.present and not figure.prisoner
                if knows(side, figure)
            ]
        return foes

    def friends(self, side: str) -> list[Figure]:
        return [f for f in self.figures.values() if f.side == side and f.present]

    def unknown_to(self, side: Viewer) -> list[Figure]:
        return [figure for figure, _ in self.figures_with(c.Undetected) if not knows(side, figure)]

    def unit_of(self, figure: Figure) -> Unit | None:
        """What it was made from. None for a horse that came as a mount."""
        if enlisted := figure.get(c.Enlisted):
            return enlisted.unit
        units = self.scenario.units
        return units[figure.id - 1] if figure.id <= len(units) else None

    def scenario_for(self, side: Viewer) -> Scenario:
        if side not in self._scenarios:
            self._scenarios[side] = known_scenario(side, self.scenario)
        return self._scenarios[side]

    # The loop

    def install(self, *processors: Processor) -> None:
        """esper runs them in this order."""
        with _ESPER:
            self._enter()
            for processor in processors:
                esper.add_processor(processor)

    def process(self, moment: str) -> None:
        with _ESPER:
            self._enter()
            esper.process(self, moment)

    def push(self, *steps: Step) -> None:
        """These run next, in the order given."""
        self.stack.extend(reversed(steps))

    def emit(self, event: Event, *, public: bool = False) -> None:
        """Call it after the change that it reports."""
        event.round, event.phase = self.round, self.phase
        for entity in () if public else (event.actor, event.target):
            if entity and not knows("", figure := self.figures[entity]):
                event.secret = figure.side
        self.events.append(event)
        if self.watcher:
            self.watcher(event)

    def uses(self, rule: str) -> bool:
        return rule in self.book.ids

    def forbidden(self, figure: Figure, deed: str, using: Row | None = None) -> Refusal | None:
        """The first refusal of any rule that restricts this deed. See `Rule.forbids`."""
        for rule in self.book.restricting.get(deed, ()):
            if refusal := rule.forbids(self, figure, deed, using):
                return refusal
        return None


_MAKE = (c.Identity, c.Nature, c.Armour)
_LINKS = (c.Weapon, c.Mount, c.Ridden)


def _rank(condition: c.Condition) -> tuple[int, str]:
    return condition.state.rank, condition.slot
