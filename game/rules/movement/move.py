"""What every way of moving shares: the allowance, the route, and the walk along it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.core.action import Action
from game.core.board import FEET, Square
from game.core.commands import Command, Preview, Refusal, Risk
from game.core.facts import Quoted, label
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.routes import Flood
from game.core.rule import Rule
from game.core.world import Step, World
from game.rules.doors import passage
from game.rules.ground.contact import makes_contact
from game.rules.ground.squares import (
    IMPASSABLE,
    TAKEN,
    come_to_rest,
    footing,
    gait_of,
    near,
    obstacles,
    open_gait,
    place,
    ways_of,
)
from game.rules.round.action_economy import spend

ID = "move"
BEGUN = "begun"  # as what a move was spent on: only doors so far, so the walk is still to come
_ON_FOOT = label(ID, "on-foot", "On foot")
_SLOPE = label("slopes", "free", "A slope costs nothing extra.")


def allowance_parts(world: World, figure: Figure) -> list[Modifier]:
    """What its move is the sum of, in feet."""
    return [part for rule in world.book.by_hook["speeds"] for part in rule.speeds(world, figure)]


def allowance(world: World, figure: Figure) -> int:
    """Its move, in squares."""
    if ID not in figure.derived:
        feet = sum(part.value for part in allowance_parts(world, figure))
        figure.derived[ID] = max(feet // FEET, 0)
    squares: int = figure.derived[ID]
    return squares


def immobile(world: World, figure: Figure) -> Refusal | None:
    """Why it cannot take another step."""
    return world.forbidden(figure, "step")


def cannot_set_off(world: World, figure: Figure) -> Refusal | None:
    horse = figure.horse
    if horse and horse.spent.move not in ("", "lunge"):
        return Refusal("mounted", "This horse has already moved this round.")
    return immobile(world, figure)


def flood_from(
    world: World, figure: Figure, limit: int | None, *, easy_only: bool = False
) -> Flood:
    """What it costs the figure to get to each square, as far as its side knows."""
    key = ("ranging", figure.id, limit, easy_only)
    flood: Flood | None = world.memo.get(key)
    if flood is None:
        grid = world.board.grid
        flood = world.memo[key] = grid.flood(
            grid.bit(figure.at),
            limit,
            size=figure.size,
            blocked=obstacles(world, figure)[0],
            easy_only=easy_only,
            gait=gait_of(world, figure),
        )
    return flood


def risks(world: World, figure: Figure, route: Sequence[Square], how: str) -> tuple[Risk, ...]:
    rules = world.book.by_hook["risks"]
    return tuple(risk for rule in rules for risk in rule.risks(world, figure, route, how))


def plan(
    world: World, figure: Figure, flood: Flood, end: Square, limit: int
) -> tuple[tuple[Square, ...], int]:
    """A route and its cost: the shortest, unless another within `limit` brushes past no foe."""
    route, cost = flood.route(end), flood.cost(end) or 0
    grid, zone = world.board.grid, 0
    if len(route) > 2:
        for foe in near(world.foes(figure.side), figure.at, figure.size, limit):
            if makes_contact(foe):
                zone |= foe.mask
    if zone:
        start = grid.bit(figure.at)
        zone = grid.overlapping(grid.grown(zone), figure.size) & ~start
        if any(zone & grid.bit(square) for square in route[1:-1]):
            wary = grid.flood(
                start, limit, size=figure.size, blocked=obstacles(world, figure)[0],
                easy_only=flood.easy_only, dead_ends=zone, goal=grid.bit(end), gait=flood.gait,
            )  # fmt: skip
            longer = wary.cost(end)
            if longer is not None:
                detour = wary.route(end)
                if len(risks(world, figure, detour, ID)) < len(risks(world, figure, route, ID)):
                    return detour, longer
    return route, cost


def set_off(
    world: World, figure: Figure, route: tuple[Square, ...], how: str, *, leaving: bool = False
) -> None:
    if horse := figure.horse:
        spend(world, horse, move=how)
    for rule in world.book.by_hook["sets_off"]:
        rule.sets_off(world, figure, how)
    world.push(Walk(figure.id, route, how, leaving))


class Walk(Step, frozen=True):
    """Follows a route as far as the next thing that any rule has to say about it."""

    mover: int
    route: tuple[Square, ...]
    how: str  # the id of the rule that it moves by
    leaving: bool = False  # it goes on off the map, so it needs no room in the last square

    def run(self, world: World) -> None:
        mover, route = world.figures[self.mover], self.route
        if len(route) < 2 or not mover.able or immobile(world, mover) or mover.at != route[0]:
            come_to_rest(world, mover)
            return
        stops = [
            stop
            for rule in world.book.by_hook["interrupts"]
            if (stop := rule.interrupts(world, mover, route, self.how))
        ]
        if not stops:
            self._go(world, mover, route)
            if not self.leaving:
                come_to_rest(world, mover)
            return
        stop = min(stops, key=lambda stop: (stop.place, not stop.first, not stop.halts))
        if stop.place:
            self._go(world, mover, route[: stop.place + 1])
        rest = route[stop.place : stop.place + 1] if stop.halts else route[stop.place :]
        world.push(*stop.steps, Walk(self.mover, rest, self.how, self.leaving))

    def _go(self, world: World, mover: Figure, route: tuple[Square, ...]) -> None:
        if ways_of(world, mover):
            feet = open_gait(world, mover).cost(world.board.grid.stride, route) * FEET
        else:
            feet = world.board.cost(route, mover.size)
        place(world, mover, route, self.how, feet)


def _door_in_the_way(world: World, figure: Figure, end: Square, limit: int) -> Refusal | None:
    """The door that keeps it from a square which it could reach if every door stood open."""
    if not world.board.shut:
        return None
    grid, size = world.board.with_shut(frozenset()).grid, figure.size
    flood = grid.flood(
        grid.bit(figure.at), limit, blocked=obstacles(world, figure)[0],
        gait=grid.gait_by(size, ways_of(world, figure)),
    )  # fmt: skip
    steps = pairwise(flood.route(end)) if flood.reached & grid.bit(end) else ()
    doors = [world.doors[d] for step in steps for d in passage.doors_passed(world, size, *step)]
    if not doors:
        return None
    if not passage.works_doors(figure):
        return Refusal(passage.ID, f"A door is in the way, and {figure.name} cannot open it.")
    fast = (passage.resists(world, door, figure) for door in doors)
    too_far = f"No route of {limit * FEET}' leads there: a shut door takes {FEET}' more."
    return next(filter(None, fast), Refusal(passage.ID, too_far))


class MoveAction(Action):
    id = "move"
    rule = ID
    title = "Move"
    summary = "Uses the move, which cannot be split."
    phases = ("movement",)
    uses_move = True
    aim = "square"
    nothing = "There is nowhere to go."

    def limit(self, world: World, figure: Figure) -> int:
        return allowance(world, figure)

    def _left(self, world: World, figure: Figure) -> int:
        """Its limit, less what has gone on doors."""
        left = self.limit(world, figure) - figure.spent.used
        return left if left > 0 else 0

    def resumes(self, figure: Figure) -> bool:
        return figure.spent.move == BEGUN

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return cannot_set_off(world, figure)

    def destinations(self, world: World, figure: Figure) -> int:
        flood = flood_from(world, figure, self._left(world, figure))
        return flood.reached & ~(flood.rings[0] | obstacles(world, figure)[1])

    def possible(self, world: World, figure: Figure) -> bool:
        return bool(self.destinations(world, figure))

    def options(self, world: World, figure: Figure) -> Iterator[Command]:
        for square in world.board.grid.squares(self.destinations(world, figure)):
            yield Command(self.id, square=square)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        square = command.square
        if square is None or square == figure.at:
            return Refusal(self.rule, "Choose another square to go to.")
        bit = world.board.grid.bit(square)
        if self.destinations(world, figure) & bit:
            return None
        if not footing(world, figure) & bit:
            return IMPASSABLE
        if obstacles(world, figure)[1] & bit:
            return TAKEN
        grid, limit, foes = world.board.grid, self._left(world, figure), obstacles(world, figure)[0]
        no_route = f"No route of {limit * FEET}' leads there"
        if grid.flood(grid.bit(figure.at), limit, size=figure.size, blocked=foes).reached & bit:
            return Refusal("closed-ranks", f"{no_route} without passing between two foes.")
        return _door_in_the_way(world, figure, square, limit) or Refusal(self.rule, f"{no_route}.")

    def route(
        self, world: World, figure: Figure, command: Command
    ) -> tuple[tuple[Square, ...], int]:
        assert command.square
        limit = self._left(world, figure)
        return plan(world, figure, flood_from(world, figure, limit), command.square, limit)

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        route, cost = self.route(world, figure, command)
        found = risks(world, figure, route, self.rule)
        level = len({world.board.elevation_at(square) for square in route}) == 1
        notes = self.notes if level else (*self.notes, _SLOPE)
        return Preview(self.title, route, cost * FEET, risks=found, notes=notes)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        route, cost = self.route(world, figure, command)
        if world.doors:
            world.put(figure.id, replace(figure.spent, used=figure.spent.used + cost))
        set_off(world, figure, route, self.rule)


class Moving(Rule):
    id = ID
    title = "Moving"
    fixed = True
    actions = (MoveAction(),)

    def speeds(self, world: World, figure: Figure) -> Iterator[Modifier]:
        if horse := figure.horse:
            yield modifier(horse.nature.move, Quoted("mounted", horse.identity.title))
        else:
            yield modifier(figure.nature.move, _ON_FOOT)
        if (worn := world.content.armour[figure.armour.id]).slows and (
            horse or not figure.nature.final
        ):
            yield modifier(-worn.slows, Quoted(ID, worn.title))
