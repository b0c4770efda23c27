"""A scenario being edited. Every edit is checked, and a refused one changes nothing."""

import itertools
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.core.board import Square
from game.core.content import Content, Creature
from game.core.dice import Stream
from game.core.edges import Barrier, Edge
from game.core.scenario import (
    Area,
    Battlefield,
    GroundItem,
    Objective,
    Scenario,
    Side,
    Unit,
    holding_ground,
)
from game.files.parsing import limits
from game.files.parsing.locating import is_vtt
from game.files.parsing.words import as_title
from game.files.problems import BadInput, bad
from game.files.scenarios.setup_checks import check_scenario
from game.systems.muster import average_hit_points, muster, settled
from game.systems.view import View
from game.ui.art import liveries
from game.ui.editing.placing import deployed, place_for
from game.ui.editing.repairs import possible, repaired

_COLOURS = ("blue", "red", "green", "gold", "purple", "white")
_UNDO_STEPS = 200

Armies = Mapping[str, Iterable[Creature]]  # by side


def blank_field(width: int, height: int) -> Battlefield:
    return Battlefield((("open",) * width,) * height, ((0,) * width,) * height)


def empty_scenario(title: str, field: Battlefield, content: Content) -> Scenario:
    return holding_ground(Scenario(title, field, content, _two_or_more(()), ()))


def view_of(scenario: Scenario) -> View:
    """The opening position, with everything in sight."""
    world = muster(scenario, 0, everybody=True)
    world.phase = "action" if world.by_sides else scenario.phase
    return View(world, None)


class Version(Struct, frozen=True, dict=True):
    scenario: Scenario
    seeds: tuple[int, ...]  # one a unit: the seed of all that is rolled for it
    morale_seed: int  # and of the morale numbers
    average: bool = False  # hit points that are not given are average, and not rolled

    @cached_property
    def played(self) -> Scenario:
        content, units = self.scenario.content, self.scenario.units
        if self.average:
            units = tuple(replace(u, hp=str(average_hit_points(content, u))) for u in units)
        # It is no longer the battle in the file, and a win must not be marked as one.
        return settled(replace(self.scenario, id="", units=units), self.seeds, self.morale_seed)


class Draft:
    """Units are named by entity id, which is one more than their place in the scenario.

    Edits raise BadInput. Those that give the same `stroke` one after another undo as one.
    Whatever an edit takes away besides is put into words in `remarks`.
    """

    def __init__(self, scenario: Scenario, seed: int | None = None, average: bool = False) -> None:
        self._seeds = Stream(secrets.randbits(63) if seed is None else seed)
        self.version = self._kept = replace(self._opened(scenario), average=average)
        self.past: list[Version] = []
        self.future: list[Version] = []
        self.remarks: list[str] = []
        self.saved_to: Path | None = None
        self._stroke: object = None
        self._viewed: tuple[Version, View] | None = None

    @property
    def scenario(self) -> Scenario:
        return self.version.scenario

    @property
    def played(self) -> Scenario:
        """The scenario with nothing left to roll before the first round."""
        return self.version.played

    @property
    def view(self) -> View:
        if not self._viewed or self._viewed[0] is not self.version:
            self._viewed = self.version, view_of(self.played)
        return self._viewed[1]

    @property
    def written(self) -> Scenario:
        """The scenario to save: hit points and DEX as seen, and none of the draft's staged dice."""
        return replace(self.played, dice=self.scenario.dice)

    @property
    def unsaved(self) -> bool:
        return self.version is not self._kept

    def mark_saved(self, path: Path) -> None:
        self._kept, self._stroke, self.saved_to = self.version, None, path

    def unit(self, entity: int) -> Unit:
        return self.scenario.units[entity - 1]

    def seed_of(self, entity: int) -> int | None:
        """A unit's seed. It also identifies the unit through edits, which may change its id."""
        return self.version.seeds[entity - 1] if 0 < entity <= len(self.version.seeds) else None

    def entity_of(self, seed: int | None) -> int:
        return self.version.seeds.index(seed) + 1 if seed in self.version.seeds else 0

    def new_seed(self) -> int:
        return self._seeds.word()

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def abandon(self, stroke: object) -> None:
        """Takes back the stroke in hand, as if it had never been made."""
        if stroke == self._stroke:
            self._step(self.past, [])
            self.remarks = []

    def change(self, stroke: object = None, **fields: Any) -> None:
        self._commit(replace(self.scenario, **fields), stroke=stroke)

    def open(self, scenario: Scenario) -> None:
        opened = self._opened(scenario)
        self._commit(opened.scenario, opened.seeds)
        self.saved_to = None

    def move_to(self, field: Battlefield) -> None:
        """Draws the same armies up on another map."""
        old = self.scenario
        objectives = tuple(goal for goal in old.objectives if not goal.area)
        sides = tuple(replace(side, deploy=None) for side in old.sides)
        bare = replace(old, sides=sides, items=(), objectives=objectives, tagline="", briefing="")
        self._commit(deployed(replace(bare, field=field)))
        left = {
            "items": old.items,
            "objectives' ground": objectives != old.objectives,
            "deployment areas": sides != old.sides,
            "briefing": old.tagline or old.briefing,
        }
        if names := ", ".join(name for name, had in left.items() if had):
            self.remarks.append(f"Left behind with the old map: {names}.")

    def set_objective(self, index: int, goal: Objective | None) -> None:
        """Replaces an objective, or with None removes it. An index past the last adds one."""
        objectives = list(self.scenario.objectives)
        if goal and not possible(goal, self.scenario):
            raise bad("", "", "Nobody can stand on that ground.")
        objectives[index : index + 1] = [goal] if goal else []
        self.change(objectives=tuple(objectives))

    def set_deployment(self, side: str, area: Area | None) -> None:
        """Sets a side's area, and brings in its figures that stand outside."""
        sides = tuple(replace(s, deploy=area) if s.id == side else s for s in self.scenario.sides)
        self._commit(deployed(replace(self.scenario, sides=sides), only_strays=True))

    def deploy(self) -> None:
        self._commit(deployed(self.scenario))

    def add(self, kinds: Iterable[Creature], side: str, at: Square | None = None) -> int:
        """Adds units, at and around a square or else in their line. Returns the last one's id."""
        self._enlist(self.scenario, self.version.seeds, {side: kinds}, at)
        return len(self.scenario.units)

    def replace_armies(self, armies: Armies) -> None:
        self._enlist(replace(self.scenario, units=()), (), armies, None)

    def _enlist(
        self, scenario: Scenario, seeds: Sequence[int], armies: Armies, at: Square | None
    ) -> None:
        before = len(scenario.units)
        for side, kind in ((id_, each) for id_, army in armies.items() for each in army):
            content, units = scenario.content, scenario.units
            if not isinstance(kind, Unit):
                # A character may have been saved since the draft was opened.
                content = replace(content, creatures=content.creatures | {kind.id: kind})
                kind = Unit(**asdict(kind), name=kind.title)
            unit = replace(
                kind, side=side, name=free_name(kind.name, (each.name for each in units))
            )
            spot = at if at and len(units) == before else place_for(scenario, unit, units, at)
            unit = replace(unit, at=spot)
            scenario = replace(scenario, content=content, units=(*units, unit))
            seeds = (*seeds, self.new_seed())
        self._commit(scenario, seeds)

    def duplicate(self, entity: int) -> int:
        """Adds a copy beside a unit, with rolls of its own. Returns its id."""
        unit, scenario = replace(self.unit(entity), leader=False), self.scenario
        at = place_for(scenario, unit, scenario.units, unit.at)
        return self.add([unit], unit.side, at)

    def edit(self, entity: int, stroke: object = None, **fields: Any) -> None:
        old, scenario = self.unit(entity), self.scenario
        new = replace(old, **fields)
        units = (*scenario.units[: entity - 1], new, *scenario.units[entity:])
        objectives = tuple(
            replace(goal, who=new.name) if goal.who == old.name else goal
            for goal in scenario.objectives
        )
        goals = tuple(replace(g, who=new.name) if g.who == old.name else g for g in scenario.goals)
        changed = replace(scenario, units=units, objectives=objectives, goals=goals)
        self._commit(changed, stroke=stroke)

    def set_average(self, average: bool) -> None:
        self.past.append(self.version)
        self.version, self.future = replace(self.version, average=average), []
        self._stroke = None

    def reroll(self, entity: int) -> None:
        unit, seeds, units = self.unit(entity), list(self.version.seeds), list(self.scenario.units)
        row = self.scenario.content.creatures.get(unit.id)
        usual = row.hp if row and (row.class_, row.level) == (unit.class_, unit.level) else ""
        seeds[entity - 1] = self.new_seed()
        units[entity - 1] = replace(unit, hp="" if usual.isdigit() else usual, wounds=0)
        if self.version.average:  # the roll is written in, or it would be averaged away
            rolled = settled(replace(self.scenario, units=tuple(units)), seeds, 0).units
            units[entity - 1] = replace(units[entity - 1], hp=rolled[entity - 1].hp)
        self._commit(replace(self.scenario, units=tuple(units)), seeds)

    def remove(self, entities: Collection[int], side: str = "") -> None:
        """Removes units, and the side itself if one is named."""
        scenario = self.scenario
        kept = [entity not in entities for entity in range(1, len(scenario.units) + 1)]
        if scenario.rules.surprise == side:
            scenario = replace(scenario, rules=replace(scenario.rules, surprise="none"))
        units = tuple(itertools.compress(scenario.units, kept))
        sides = tuple(each for each in scenario.sides if each.id != side)
        seeds = tuple(itertools.compress(self.version.seeds, kept))
        self._commit(replace(scenario, units=units, sides=sides), seeds)

    def members(self, side: str) -> list[int]:
        return [n for n, unit in enumerate(self.scenario.units, 1) if unit.side == side]

    def add_side(self) -> str:
        sides = self.scenario.sides
        if len(sides) >= limits.SIDES:
            raise bad("", "", f"A battle has at most {limits.SIDES} sides.")
        self.change(sides=(*sides, side := _next_side(sides)))
        return side.id

    def put_item(self, thing: str, at: Square) -> None:
        self.change(items=(*self.scenario.items, GroundItem(thing, at)))

    def clear_items(self, at: Square) -> None:
        self.change(items=tuple(item for item in self.scenario.items if item.at != at))

    def paint(self, squares: Collection[Square], terrain: str = "", height: int = 0) -> None:
        """Sets the squares' terrain or, without one, their height. The map's file is untouched."""
        old = self.scenario.field
        if terrain:
            changed = [at for at in squares if old.board.terrain_at(at) != terrain]
            scenery = old.scenery and _painted(old.scenery, changed, ())
            field = replace(old, terrain=_painted(old.terrain, changed, terrain), scenery=scenery)
        else:
            field = replace(old, elevation=_painted(old.elevation, squares, height))
        if field != old and is_vtt(old.map) and old.scenery is None:
            self.change(field=field)
        elif field != old:
            self.change(field=replace(field, map=""))
            if old.map and old.scenery is None:
                self.remarks.append("Painted ground takes the place of the map's own artwork.")

    def paint_edges(self, edges: Collection[Edge], kind: Barrier | None) -> None:
        """Puts that on these edges, or with None clears them. A long wall goes round doors."""
        field = self.scenario.field
        old = dict(field.edges)
        if kind == "wall" and len(edges) > 1:
            edges = [edge for edge in edges if edge not in old]
        new = {edge: each for edge, each in (old | dict.fromkeys(edges, kind)).items() if each}
        self.change(field=field.with_edges(new))

    def _opened(self, scenario: Scenario) -> Version:
        sides = _two_or_more(scenario.sides)
        seeds = tuple(self.new_seed() for _ in scenario.units)
        return Version(replace(scenario, sides=sides), seeds, self.new_seed())

    def _step(self, source: list[Version], other: list[Version]) -> None:
        if source:
            other.append(self.version)
            self.version, self._stroke = source.pop(), None

    def _commit(
        self, scenario: Scenario, seeds: Sequence[int] | None = None, stroke: object = None
    ) -> None:
        goes_on = stroke is not None and stroke == self._stroke
        # An area that grew for a figure in mid drag shrinks again if the figure comes back.
        sides = (self.past[-1].scenario if goes_on else scenario).sides
        scenario, remarks = repaired(scenario, {side.id: side.deploy for side in sides})
        seeds = self.version.seeds if seeds is None else tuple(seeds)
        version = replace(self.version, scenario=scenario, seeds=seeds)
        if version == self.version:
            return
        if problems := check_scenario(scenario):
            raise BadInput(problems)
        if not goes_on:
            self.past = [*self.past[-_UNDO_STEPS:], self.version]
        self.version, self.future, self._stroke = version, [], stroke
        self.remarks = remarks


def _painted(rows: Sequence[Sequence[Any]], squares: Iterable[Square], new: object) -> Any:
    grid = [list(row) for row in rows]
    for x, y in squares:
        grid[y][x] = new
    return tuple(map(tuple, grid))


def _next_side(sides: Sequence[Side]) -> Side:
    worn = {livery.name for livery in liveries([side.id for side in sides]).values()}
    colour = next(colour for colour in _COLOURS if colour not in worn)
    return Side(colour, as_title(colour))


def _two_or_more(sides: Sequence[Side]) -> tuple[Side, ...]:
    return tuple(sides) if len(sides) > 1 else _two_or_more([*sides, _next_side(sides)])


def free_name(name: str, others: Iterable[str]) -> str:
    taken = {other.casefold() for other in others}
    stem = (name.rstrip("0123456789").rstrip() or name)[: limits.NAME_LENGTH - 4]
    names = itertools.chain([name], (f"{stem} {number}" for number in itertools.count(2)))
    return next(each for each in names if each.casefold() not in taken)
