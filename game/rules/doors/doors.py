"""Opening, shutting, holding and forcing doors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from game.core.action import Action
from game.core.board import FEET, Square, distance
from game.core.commands import Command, Preview, Refusal, Risk
from game.core.components import Door
from game.core.edges import either_side, inner_edges, outline
from game.core.events import DoorWorked
from game.core.facts import label, listed
from game.core.figure import Figure
from game.core.rule import Interruption, Rule
from game.core.scenario import Scenario
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.doors import waiting
from game.rules.doors.passage import COST, ID, doors_passed, openable, resists, works_doors
from game.rules.movement.move import BEGUN, MoveAction, allowance, immobile
from game.rules.rolls.checks import ability_check
from game.rules.round.action_economy import MOVE_SPENT, mark, prevented, spend

_WORKED = "worked a door"  # marks one who has done so since walking

_NOT_BESIDE = Refusal(ID, "Stand in a square that has the door on one of its sides.")
_NO_MOVE_LEFT = Refusal(ID, f"A door takes {COST * FEET}' of the move, and that is used up.")
_PRONE = Refusal("prone", "Nobody can do that to a door while lying down.")
_THEN_WALK = label(
    ID, "then-walk", "Takes 5' of the move, and leaves {number}' to walk. No charge."
)
_THEN_LEFT = label(ID, "then-left", "Takes 5' of what is left of the move.")
_OPENS_ONE = label(ID, "opens-one", "Opens a door on the way, for 5' of the move.")
_OPENS_SEVERAL = label(ID, "opens-several", "Opens {number} doors on the way, for 5' each.")
_ROUSES = label(waiting.ID, "rouses", "Opening the door rouses {name}")
_LETS_GO = label(ID, "lets-go", "Lets go of the door.")
_HOLDING = State(
    "holding", ID, "Foes must force the door. Doing anything else lets go of it.",
    icon="hold_door", tone="chore", rank=58, name="holding a door",
)  # fmt: skip
_PART_MOVED = State("move begun", ID, icon="move", badge=False, tone="chore", rank=62)


def doors_beside(world: World, figure: Figure) -> dict[int, str]:
    """The doors on the sides of its square, each with the side that it is on."""
    sides = dict(outline(*figure.at, figure.size, figure.size))
    if world.board.doors.isdisjoint(sides):
        return {}
    return {entity: sides[door.edge] for entity, door in world.doors.items() if door.edge in sides}


def door_held_by(world: World, figure: Figure) -> int:
    return next((entity for entity, door in world.doors.items() if door.holder == figure.id), 0)


def move_left(world: World, figure: Figure) -> int:
    """The squares of this round's move that could still go on doors."""
    spent = figure.spent
    if spent.move in ("", BEGUN):
        return allowance(world, figure) - spent.used
    walks = (a for a in world.book.actions if a.id == spent.move and isinstance(a, MoveAction))
    return next((walk.limit(world, figure) - spent.used for walk in walks), 0)


def open_door(
    world: World, figure: Figure, entity: int, verb: Literal["opened", "forced"], feet: int = 0
) -> None:
    edge = world.doors[entity].edge
    world.put(entity, Door(edge, "open"))
    _report(world, figure, DoorWorked(verb, edge, feet))
    for each in waiting.disturbed_by(world, edge):
        waiting.rouse(world, each)


def open_way_out(world: World, figure: Figure) -> None:
    """Opens any door on the map's border by which it is about to leave."""
    board = world.board
    if board.shut and not board.grid.rim(figure.size, figure.mask) & board.grid.bit(figure.at):
        for entity in doors_beside(world, figure):
            edge = world.doors[entity].edge
            if edge in openable(world, figure) and not all(map(board.holds, either_side(edge))):
                open_door(world, figure, entity, "opened")


def _report(world: World, figure: Figure, event: DoorWorked) -> None:
    """Anybody can see a door move, though perhaps not who moved it."""
    event.rule, event.actor = ID, 0 if figure.undetected else figure.id
    world.emit(event)


def _let_go(world: World, entity: int) -> None:
    door = world.doors[entity]
    world.put(entity, replace(door, holder=0))
    _report(world, world.figures[door.holder], DoorWorked("released", door.edge))


def _rousing(world: World, figure: Figure, doors: Iterable[int], at: Square) -> list[Risk]:
    """Warns of the waiting foes whom these doors would rouse."""
    roused = [each for d in doors for each in waiting.disturbed_by(world, world.doors[d].edge)]
    foes = [foe for foe in world.foes(figure.side) if foe in roused]
    names = [foe.name for foe in foes]
    who = listed([names[0], f"{len(names) - 1} others"] if names[2:] else names)
    return [Risk(_ROUSES.of(who), foes[0].id, at)] if foes else []


class DoorAction(Action):
    """A command's target is the door. The action is shown only to one who stands at a door."""

    rule = ID
    aim = "item"
    verb = ""

    def suits(self, world: World, figure: Figure) -> bool:
        beside = works_doors(figure) and doors_beside(world, figure)
        return any(self.applies(world.doors[entity]) for entity in beside or ())

    def applies(self, door: Door) -> bool:
        """Whether it is something that one might try on a door in that state."""
        return door.state != "open"

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if not works_doors(figure):
            return Refusal(ID, f"{figure.name} is an animal, and cannot work a door.")
        if not (beside := doors_beside(world, figure)):
            return _NOT_BESIDE
        if figure.prone:
            return _PRONE
        # If no door will do, the likeliest one gives the reason.
        likeliest = sorted(beside, key=lambda entity: not self.applies(world.doors[entity]))
        refusals = [self.objection(world, figure, world.doors[entity]) for entity in likeliest]
        return refusals[0] if all(refusals) else None

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, entity) for entity in doors_beside(world, figure)]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if command.target not in doors_beside(world, figure):
            return _NOT_BESIDE
        return self.objection(world, figure, world.doors[command.target])

    def objection(self, world: World, figure: Figure, door: Door) -> Refusal | None:
        """Why not this door, which is beside it."""
        raise NotImplementedError

    def label(self, world: World, figure: Figure, command: Command) -> str:
        beside = doors_beside(world, figure)
        side = f"{beside[command.target]} " if len(beside) > 1 and command.target in beside else ""
        return f"{self.verb} the {side}door"


class _Swing(DoorAction):
    """Opening or shutting: a part of the move, before or after the walk."""

    phases = ("movement",)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if refusal := super().bar(world, figure) or immobile(world, figure):
            return refusal
        if move_left(world, figure) < COST:
            return _NO_MOVE_LEFT if figure.spent.used else MOVE_SPENT
        return None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        worked = _WORKED in figure.spent.marks or figure.spent.move == BEGUN
        return not (worked or door_held_by(world, figure))

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        note = _THEN_LEFT
        if figure.spent.move in ("", BEGUN):
            note = _THEN_WALK.of(number=(move_left(world, figure) - COST) * FEET)
        return Preview(self.label(world, figure, command), notes=(note,))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        spent = figure.spent
        world.put(figure.id, replace(spent, move=spent.move or BEGUN, used=spent.used + COST))
        if figure.spent.move != BEGUN:
            mark(world, figure, _WORKED)


class OpenAction(_Swing):
    id = "open_door"
    title = "Open door"
    verb = "Open"
    summary = "Takes 5' of the move, before or after the walk. A move through a door opens it too."

    def objection(self, world: World, figure: Figure, door: Door) -> Refusal | None:
        if door.state == "open":
            return Refusal(ID, "The door is open already.")
        return resists(world, door, figure)

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        preview = super().preview(world, figure, command)
        return replace(preview, risks=tuple(_rousing(world, figure, [command.target], figure.at)))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        super().perform(world, figure, command)
        open_door(world, figure, command.target, "opened", COST * FEET)


class ShutAction(_Swing):
    id = "shut_door"
    title = "Shut door"
    verb = "Shut"
    summary = "Takes 5' of the move, before or after the walk. Shut, a door is a wall."

    def applies(self, door: Door) -> bool:
        return door.state == "open"

    def objection(self, world: World, figure: Figure, door: Door) -> Refusal | None:
        if door.state != "open":
            return Refusal(ID, "The door is shut already.")
        for other in world.figures.values():
            if other.size > 1 and other.position and door.edge in inner_edges(*other.at, 2, 2):
                return Refusal(ID, "Something large is lying in the doorway.")
        return None

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        super().perform(world, figure, command)
        edge = world.doors[command.target].edge
        world.put(command.target, Door(edge, "shut"))
        _report(world, figure, DoorWorked("shut", edge, COST * FEET))


class HoldAction(DoorAction):
    id = "hold_door"
    title = "Hold door"
    verb = "Hold"
    summary = "Uses the attack. Foes must force the door, until its holder does anything else."
    phases = ("melee", "movement")
    uses_attack = noticed = True

    def applies(self, door: Door) -> bool:
        return door.state == "shut"

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return super().bar(world, figure) or prevented(figure, "attacking")

    def objection(self, world: World, figure: Figure, door: Door) -> Refusal | None:
        if door.state != "shut":
            return Refusal(ID, "Shut it first." if door.state == "open" else "It is stuck already.")
        if door.holder:
            return Refusal(ID, f"{world.figures[door.holder].name} is holding it already.")
        return None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """Only if a foe could come through it this round, or the figure has just worked it."""
        if _WORKED in figure.spent.marks or figure.spent.move == BEGUN:
            return True
        far_sides = [
            max(either_side(world.doors[entity].edge), key=lambda s: distance(s, figure.at))
            for entity in doors_beside(world, figure)
        ]
        return any(
            distance(foe.at, far) < min(allowance(world, foe), distance(foe.at, figure.at) + 1)
            for foe in world.foes(figure.side)
            if foe.ready and works_doors(foe) and "turns" not in foe.prevented
            for far in far_sides
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        door = world.doors[command.target]
        world.put(command.target, replace(door, holder=figure.id))
        _report(world, figure, DoorWorked("held", door.edge))


class ForceAction(DoorAction):
    id = "force_door"
    title = "Force door"
    verb = "Force"
    summary = "Uses the attack. A STR check bursts open a door that is stuck or held."
    phases = ("melee",)
    uses_attack = noticed = True

    def applies(self, door: Door) -> bool:
        return door.state == "stuck" or bool(door.holder)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return super().bar(world, figure) or prevented(figure, "attacking")

    def objection(self, world: World, figure: Figure, door: Door) -> Refusal | None:
        if resists(world, door, figure):
            return None
        return Refusal(ID, "Only a door that is stuck, or held by a foe, needs forcing.")

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        check = ability_check(world, figure, "str")
        return Preview(
            self.label(world, figure, command), chance=check.chance, first=check, notes=self.notes,
            risks=tuple(_rousing(world, figure, [command.target], figure.at)),
        )  # fmt: skip

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if holder := world.figures.get(world.doors[command.target].holder):
            spend(world, holder, attack=HoldAction.id)
        if ability_check(world, figure, "str").roll(world, figure, ID):
            open_door(world, figure, command.target, "forced")


class OpenOnTheWay(Step, frozen=True):
    """The doors that a mover's next step passes: one, or both leaves of a large figure's."""

    actor: int
    doors: tuple[int, ...]

    def run(self, world: World) -> None:
        for number, entity in enumerate(self.doors):
            feet = 0 if number else COST * FEET
            open_door(world, world.figures[self.actor], entity, "opened", feet)


def _on_route(
    world: World, mover: Figure, route: Sequence[Square]
) -> Iterator[tuple[int, list[int]]]:
    """Each place in the route from which the next step needs doors opened, with those doors."""
    for place, step in enumerate(pairwise(route)):
        if doors := doors_passed(world, mover.size, *step):
            yield place, doors


def _keeps_hold(action: Action) -> bool:
    return action.id in ("pass", "switch")


class Doors(Rule):
    id = ID
    title = "Doors"
    fixed = True
    actions = (OpenAction(), ShutAction(), HoldAction(), ForceAction())

    def idle(self, scenario: Scenario) -> bool:
        return not scenario.field.board.doors

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if door_held_by(world, figure):
            yield Status.of(_HOLDING)
        if figure.spent.move == BEGUN and (feet := move_left(world, figure) * FEET) > 0:
            yield Status(_PART_MOVED, f"Has worked a door, and may still walk {feet}'.", f"{feet}'")

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        costs, notes = preview.costs, preview.notes
        if door_held_by(world, figure) and not _keeps_hold(action):
            costs = (*costs, _LETS_GO)
        if passed := [doors for _, doors in _on_route(world, figure, preview.route)]:
            notes = (_OPENS_SEVERAL.of(number=len(passed)) if passed[1:] else _OPENS_ONE, *notes)
        return replace(preview, costs=costs, notes=notes)

    def risks(self, world: World, mover: Figure, route: Sequence[Square], how: str) -> list[Risk]:
        passed = _on_route(world, mover, route)
        return [risk for at, doors in passed for risk in _rousing(world, mover, doors, route[at])]

    def acts(self, world: World, figure: Figure, action: Action) -> None:
        if not _keeps_hold(action) and (entity := door_held_by(world, figure)):
            _let_go(world, entity)

    def interrupts(
        self, world: World, mover: Figure, route: Sequence[Square], how: str
    ) -> Interruption | None:
        for place, doors in _on_route(world, mover, route):
            if any(resists(world, world.doors[entity], mover) for entity in doors):
                return Interruption(place, (), halts=True)
            return Interruption(place, (OpenOnTheWay(mover.id, tuple(doors)),), first=True)
        return None

    def judge(self, world: World) -> None:
        for entity, door in list(world.doors.items()):
            if holder := world.figures.get(door.holder):
                steady = holder.ready and not (holder.prone or holder.undetected)
                if not (steady and entity in doors_beside(world, holder)):
                    _let_go(world, entity)

    def moved(self, world: World, mover: Figure) -> None:
        self.judge(world)
