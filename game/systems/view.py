"""What one side may know of a battle, and the questions that a screen or a player may ask."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.core import components as c
from game.core.board import Board, Square
from game.core.decision import Decision
from game.core.dice import DiceState
from game.core.events import Event
from game.core.figure import Figure
from game.core.forecast import Modifier
from game.core.knowledge import (
    Viewer,
    known_of_arrival,
    known_of_hider,
    knows,
    last_seen,
    witnessed,
)
from game.core.scenario import Objective, Scenario, Unit
from game.core.states import Status
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.defence.parry import Parrying
from game.rules.ending import objectives
from game.rules.gear import kit
from game.rules.ground.contact import contacts
from game.rules.magic import spells
from game.rules.morale.fleeing import group_of
from game.rules.movement.free_attack import parting_blows
from game.rules.movement.move import allowance_parts
from game.rules.movement.run import Ran
from game.rules.movement.stand_and_mount import Fumbled
from game.rules.rolls.to_hit import armour_class, base_number
from game.rules.round.phases import Turn, pending_turns
from game.rules.round.strike_order import rating
from game.rules.round.surprise import Surprised
from game.systems.goals import Prospect, judge
from game.systems.processors import Expiry, Forgetting
from game.systems.queries import Queries
from game.systems.threats import breath_range, charge_range, shooting_range


class Threat(NamedTuple):
    """Masks of the squares in which a figure could strike somebody, given a fresh round."""

    move: int
    charge: int
    shoot: int


class Arrival(NamedTuple):
    figure: Figure
    round: int
    at: Square


class View:
    """It follows the battle as that goes on. A side of None sees all; "" sees what all sides do."""

    def __init__(self, world: World, side: Viewer) -> None:
        self._world = world
        self.side = side
        self.scenario = world.scenario_for(side)
        self.content = world.content
        self.ask = Queries(world, side)

    @classmethod
    def of(cls, scenario: Scenario, snapshot: Snapshot, side: str | None = None) -> "View":
        """A still picture, such as a frame of an animation. `show` changes the picture."""
        return cls(World(scenario, book_for(scenario.rules), snapshot), side)

    def same_as(self, other: "View") -> bool:
        """Whether both follow one battle for one side."""
        return self._world is other._world and self.side == other.side

    def show(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)

    @property
    def board(self) -> Board:
        """With its doors as they are now. It is another object whenever one opens or shuts."""
        return self._world.board

    @property
    def doors(self) -> Mapping[int, c.Door]:
        return self._world.doors

    @property
    def round(self) -> int:
        return self._world.round

    @property
    def phase(self) -> str:
        """One of the six; or setup; or, under side initiative: initiative, action, morale."""
        return self._world.phase

    def uses(self, rule: str) -> bool:
        return self._world.uses(rule)

    def knows(self, figure: Figure) -> bool:
        return knows(self.side, figure)

    def last_seen(self) -> dict[int, Square]:
        """Where each foe that is now undetected was when it was last seen, if it ever was."""
        lost = self._world.unknown_to(self.side)
        return {figure.id: at for figure in lost if (at := last_seen(self.side, figure))}

    @property
    def figures(self) -> list[Figure]:
        """Those known to be on the map, the downed and ridden horses included."""
        return [f for f in self._world.figures.values() if f.position and self.knows(f)]

    @property
    def arrivals(self) -> list[Arrival]:
        """Those known to be still to come, without their horses."""
        return [
            Arrival(figure, arriving.round, arriving.at)
            for figure, arriving in self._world.figures_with(c.Arriving)
            if self.knows(figure) and not (figure.gone or figure.ridden)
        ]

    def figure(self, entity: int) -> Figure | None:
        """A known figure, even one that has left the map."""
        figure = self._world.figures.get(entity)
        return figure if figure and self.knows(figure) else None

    @property
    def everybody(self) -> list[Figure]:
        """The known figures, those too that have left the map or are still to come."""
        return list(filter(self.knows, self._world.figures.values()))

    def unit(self, figure: Figure) -> Unit | None:
        """What a known figure was made from. None for a horse that came as a mount."""
        return self._world.unit_of(figure)

    def name(self, entity: int) -> str:
        return self._world.all_figures[entity].name

    def side_of(self, entity: int) -> str:
        return self._world.all_figures[entity].side

    def size_of(self, entity: int) -> int:
        return self._world.all_figures[entity].size

    @property
    def hiding(self) -> set[str]:
        """The sides that have somebody undetected. That much is common knowledge."""
        return {figure.side for figure in self._world.unknown_to("") if figure.present}

    @property
    def items(self) -> list[tuple[int, Square, c.Item]]:
        return kit.loose_items(self._world)

    def item_sides(self) -> dict[int, str]:
        """For each item on the ground, the side whose colours it bears, or ""."""
        return {entity: loose.side for entity, loose in self._world.having(c.Loose)}

    def item_title(self, item: c.Item) -> str:
        return kit.title_of(self._world, item)

    def events(self, events: Iterable[Event]) -> list[Event]:
        return [e for e in events if witnessed(self.side, e)]

    def order(self, most: int | None = 12) -> list[Figure]:
        """Who has yet to act in this phase and, as things stand, has something to do."""
        world, found = self._world, []
        for _, turn in pending_turns(world):
            figure = world.figures[turn.actor]
            if self.knows(figure) and turn.stands(world):
                found.append(figure)
                if len(found) == most:
                    break
        return found

    def armour_class(self, figure: Figure, *, ranged: bool = False) -> tuple[Modifier, ...]:
        return spells.warded_ac(figure, armour_class(self._world, figure), ranged=ranged)

    def base_number(self, figure: Figure) -> int:
        return base_number(self._world, figure)

    def move(self, figure: Figure) -> tuple[Modifier, ...]:
        """In feet."""
        return tuple(allowance_parts(self._world, figure))

    def uses_shield(self, figure: Figure) -> bool:
        return kit.uses_shield(self._world, figure)

    def contacts(self, figure: Figure) -> list[Figure]:
        return contacts(self._world, figure)

    def pinned(self, figure: Figure) -> bool:
        """Whether walking away from the foes beside it would draw a free attack."""
        return bool(parting_blows(self._world, figure))

    def spell_words(self, figure: Figure, key: str) -> str:
        """What the spell that a command names does, in this caster's own numbers."""
        return spells.in_words(self._world, figure, key)

    def states(self, figure: Figure) -> list[Status]:
        """Its conditions, and all else that rules say of it, the most telling first."""
        found = [status for each in figure.conditions if (status := each.status)]
        for rule in self._world.book.by_hook["statuses"]:
            found += rule.statuses(self._world, figure)
        hidden = {name for status in found for name in status.state.hides}
        return sorted((s for s in found if s.id not in hidden), key=lambda s: s.state.rank)

    def owner_of(self, horse: int) -> int:
        """The figure that rode this horse into the battle, or 0."""
        return self.scenario.riders.get(horse, 0)

    def morale(self, figure: Figure) -> c.Group | None:
        found = group_of(self._world, figure)
        return found[1] if found else None

    def objectives(self) -> list[tuple[Objective, str, int, int]]:
        """Each with its words, its progress and its goal."""
        return [
            (
                objective,
                objectives.in_words(objective),
                *objectives.progress(self._world, objective),
            )
            for objective in (self.scenario.objectives if self.uses(objectives.ID) else ())
        ]

    def goals(self) -> list[Prospect]:
        return [judge(self._world, goal) for goal in self.scenario.goals]

    def imagined(self, seed: int) -> Snapshot:
        """The battle as this side could picture it: hidden foes are nowhere, and dice unknown."""
        snapshot = self._world.snapshot()
        entities = list(snapshot.entities)
        stack = snapshot.stack
        for figure in self._world.unknown_to(self.side):
            entities[figure.id - 1] = known_of_hider(entities[figure.id - 1])
            # Its place in the strike order would tell whether it has somebody in reach.
            stack = tuple(s for s in stack if not (isinstance(s, Turn) and s.actor == figure.id))
        coming = {f.id: f for f, _ in self._world.figures_with(c.Arriving) if not self.knows(f)}
        for entity, figure in coming.items():
            entities[entity - 1] = (*known_of_arrival(figure), *filter(None, [figure.gone]))
        for entity, group in self._world.having(c.Group) if coming else ():
            if coming.keys() >= set(group.members):
                entities[entity - 1] = ()
        return replace(snapshot, entities=tuple(entities), stack=stack, dice=DiceState(seed))

    def copy_of_world(self, *, next_round: bool = False) -> World:
        """What this side pictures, to suppose things in. `next_round` ends this one, unplayed."""
        world = World(self.scenario, self._world.book, self.imagined(0))
        if next_round:
            for entity, _ in () if world.by_sides else world.having(Fumbled):
                world.remove(entity, Fumbled)
            Expiry().run(world)
            Forgetting().run(world)
            world.round += 1
        return world

    def rehearse(self, figure: Figure, phase: str, *, rested: bool = False) -> Decision:
        """The figure's turn as if that phase had come, in a copy: ask it for options, refusals
        and previews. `rested` supposes a new round, in which nobody has spent anything.
        """
        world = self.copy_of_world()
        world.phase = "action" if world.by_sides else phase
        if rested:
            world.round += 1
            for kind in (c.Spent, Parrying, Ran, Fumbled, Surprised):
                for entity, _ in world.having(kind):
                    world.remove(entity, kind)
        world.stack = [turn := Turn(figure.id, rating(figure))]
        return Decision(world, turn)

    def rehearse_with(self, rehearsal: Decision, figure: Figure) -> Decision:
        """Another figure's turn in the same copy, which is far quicker than making a new one."""
        return Decision(rehearsal.world, Turn(figure.id, rating(figure)))

    def rehearsals(self, figure: Figure, phases: Sequence[str]) -> Iterator[Decision]:
        """Its rested turn in each phase, in one copy. Each is good until the next is taken."""
        first = self.rehearse(figure, phases[0], rested=True)
        yield first
        for phase in () if first.world.by_sides else phases[1:]:
            first.world.phase = phase
            yield Decision(first.world, first.question)

    def threat(self, figure: Figure) -> Threat:
        """Where it could move, charge somebody, and shoot or breathe, at its next chance."""
        spent = figure.spent
        rested = bool(spent.move or spent.attack or spent.extras or figure.get(Surprised))
        decision = self.rehearse(figure, "movement", rested=rested)
        afar = shooting_range(decision) | breath_range(decision)
        return Threat(decision.destinations("move"), charge_range(decision), afar)
