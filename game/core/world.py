"""The whole state of one battle, in an esper world of its own."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import esper
from msgspec import Struct

from game.core.board import FEET
from game.core.components import Component, Identity
from game.core.dice import Cup, CupState
from game.core.events import Event, Result
from game.core.figure import Figure
from game.core.scenario import Scenario
from game.core.steps import Step

if TYPE_CHECKING:
    from game.core.rule import Book

C = TypeVar("C", bound=Component)
_USUAL_REACH = 15  # feet; it covers a lunge too, whatever weapons a battle has
_names = itertools.count(1)
_abandoned: list[str] = []


class Snapshot(Struct, frozen=True):
    """Everything that changes in a battle. Entity n's components are `entities[n - 1]`."""

    entities: tuple[tuple[Component, ...], ...]
    stack: tuple[Step, ...]
    cup: CupState
    round: int = 1
    phase: str = "setup"
    result: Result | None = None


def _free_abandoned() -> None:
    """The collector may run in mid-rule, so it only lists worlds; they are freed here."""
    while _abandoned:
        name = _abandoned.pop()
        if esper.current_world == name:
            esper.switch_world("default")
        esper.delete_world(name)


class World:
    def __init__(self, scenario: Scenario, book: Book, snapshot: Snapshot) -> None:
        _free_abandoned()
        self.name = f"shieldbreak-{next(_names)}"
        esper.switch_world(self.name)
        self._abandon = weakref.finalize(self, _abandoned.append, self.name)
        self.scenario = scenario
        self.board = scenario.field.board
        self.content = scenario.content
        self.book = book
        self.by_sides = scenario.rules.sequence == "sides"
        self.figures: dict[int, Figure] = {}
        self.events: list[Event] = []
        self.watcher: Callable[[Event], None] | None = None
        # Answers that hold until somebody moves or changes state.
        self.memo: dict[Any, Any] = {}
        self._foes: dict[str, list[Figure]] = {}
        self.restore(snapshot)
        natural = [weapon for figure in self.figures.values() for weapon in figure.nature.attacks]
        feet = [weapon.reach for weapon in (*self.content.weapons.values(), *natural)]
        # In squares: how far round a figure to look for those who could strike it.
        self.longest_reach = max([_USUAL_REACH, *feet]) // FEET

    def enter(self) -> None:
        """esper has one current world for the whole process."""
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def close(self) -> None:
        self._abandon()
        _free_abandoned()

    def snapshot(self) -> Snapshot:
        self.enter()
        entities = []
        for entity in esper.get_entities():
            figure = self.figures.get(entity)
            components = (figure and figure.frozen) or esper.components_for_entity(entity)
            if figure:
                figure.frozen = components
            entities.append(components)
        return Snapshot(
            tuple(entities), tuple(self.stack), self.cup.state(), self.round, self.phase,
            self.result,
        )  # fmt: skip

    def restore(self, snapshot: Snapshot) -> None:
        """Figures' handles stay good across this."""
        self.enter()
        esper.clear_database()
        for components in snapshot.entities:
            entity = esper.create_entity(*components)
            figure = self.figures.get(entity)
            if not figure and components and isinstance(components[0], Identity):
                figure = self.figures[entity] = Figure(self, entity)
            if figure and figure.frozen is not components:
                figure.load(components)
        self.stack = list(snapshot.stack)
        self.cup = Cup(snapshot.cup)
        self.round = snapshot.round
        self.phase = snapshot.phase
        self.result = snapshot.result
        self.shake()
        self.shaken = False

    def shake(self) -> None:
        """Somebody's standing has changed, so the battle may be over."""
        self.shaken = True
        self.memo.clear()
        self._foes.clear()

    def push(self, *steps: Step) -> None:
        """These run next, in the order given."""
        self.stack.extend(reversed(steps))

    def emit(self, event: Event, *, public: bool = False) -> None:
        """Call it after the change that it reports."""
        event.round, event.phase = self.round, self.phase
        for entity in () if public else (event.actor, event.target):
            if entity and self.figures[entity].undetected:
                event.secret = self.figures[entity].side
        self.events.append(event)
        if self.watcher:
            self.watcher(event)

    def uses(self, rule: str) -> bool:
        return rule in self.book.ids

    def foes(self, side: str) -> list[Figure]:
        """The other sides' figures that this side knows of and may attack."""
        foes = self._foes.get(side)
        if foes is None:
            foes = self._foes[side] = [
                figure
                for figure in self.figures.values()
                if figure.side != side
                and figure.present
                and not (figure.undetected or figure.surrendered)
            ]
        return foes

    def friends(self, side: str) -> list[Figure]:
        return [f for f in self.figures.values() if f.side == side and f.present]

    def having(self, kind: type[C]) -> list[tuple[int, C]]:
        """Entities with this component, by id: esper's own order differs in a copy."""
        self.enter()
        return sorted(esper.get_component(kind), key=lambda found: found[0])

    def create(self, *components: Component) -> int:
        """A new entity that is no figure."""
        self.enter()
        return esper.create_entity(*components)

    def component(self, entity: int, kind: type[C]) -> C | None:
        self.enter()
        return esper.try_component(entity, kind)

    def put(self, entity: int, component: Component) -> None:
        """For entities that are not figures."""
        self.enter()
        esper.add_component(entity, component)

    def empty(self, entity: int) -> None:
        """Deleting an entity would renumber a copy of the world, so it is only emptied."""
        self.enter()
        components: tuple[Component, ...] = esper.components_for_entity(entity)
        for component in components:
            esper.remove_component(entity, type(component))
