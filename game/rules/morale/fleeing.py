"""How the broken and the turned run for the edge of the map."""

import math

from game.core.board import Square
from game.core.components import Fleeing, Group, Steadfast, Surrendered
from game.core.events import Became
from game.core.figure import Figure, squares_between
from game.core.rule import Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.gear.kit import drop_weapon
from game.rules.ground.squares import come_to_rest, obstacles
from game.rules.movement.free_attack import parting_blows
from game.rules.movement.move import allowance, cannot_set_off, immobile, ranging, set_off
from game.rules.movement.stand_and_mount import stand
from game.rules.rolls.checks import Check
from game.rules.rolls.damage import depart
from game.rules.round.action_economy import spend
from game.rules.stealth.undetected import reveal

ID = "flight"


def put_to_flight(world: World, figure: Figure, rule: str) -> None:
    figure.put(Fleeing(rule, world.round))
    world.emit(Became("fleeing", rule=rule, actor=figure.id))


def group_of(world: World, figure: Figure) -> tuple[int, Group] | None:
    return next((found for found in world.having(Group) if figure.id in found[1].members), None)


def morale_check(group: Group) -> Check:
    return Check("morale", f"Morale ({group.title})", "d20", group.number, True)


def cut_off(world: World, figure: Figure) -> bool:
    """Whether it has no way to any edge."""
    return not ranging(world, figure, None).reached & world.board.grid.rim(figure.size)


def _way_out(world: World, figure: Figure) -> Square | None:
    """The nearest square of the edge that lies away from the nearest foe, else the nearest."""
    grid, (x, y) = world.board.grid, figure.at
    rim = grid.rim(figure.size)
    foes = [foe for foe in world.foes(figure.side) if foe.able and not foe.is_horse]
    foe = min(foes, key=lambda foe: squares_between(figure, foe), default=figure)
    across, down = foe.at[0] - x, foe.at[1] - y

    def towards(square: Square) -> float:
        """Least when straight away from the foe."""
        along = (square[0] - x) * across + (square[1] - y) * down
        return along / math.sqrt((square[0] - x) ** 2 + (square[1] - y) ** 2 or 1)

    nearest = None
    for ring in ranging(world, figure, None).rings:
        if exits := list(grid.squares(ring & rim)):
            square = min(exits, key=towards)
            if towards(square) <= 0:
                return square
            nearest = nearest or square
    return nearest


class Flee(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        if not (figure.fleeing and figure.able) or figure.spent.move:
            return
        if figure.stunned or figure.surprised or figure.fumbled:
            return
        if figure.prone:
            spend(figure, move=ID)
            stand(world, figure)
            return
        if cannot_set_off(figure):
            return
        way_out = _way_out(world, figure)
        if not way_out:
            _cornered(world, figure)
            return
        spend(figure, move=ID)
        flood = ranging(world, figure, None)
        in_range = flood.within(allowance(world, figure))
        bit, taken = world.board.grid.bit, obstacles(world, figure)[1]
        route = [square for square in flood.route(way_out) if bit(square) & in_range]
        # He may leave the map through a friend's square, but not stop in one.
        while len(route) > 1 and route[-1] != way_out and bit(route[-1]) & taken:
            route.pop()
        leaving = route[-1] == way_out
        if leaving:
            world.push(Leave(figure.id))
        if len(route) > 1:
            set_off(world, figure, tuple(route), ID, leaving=leaving)


class Leave(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        at_edge = world.board.grid.rim(figure.size) & world.board.grid.bit(figure.at)
        if not (figure.able and at_edge) or immobile(figure):
            come_to_rest(world, figure)
        elif blows := parting_blows(world, figure):
            world.push(*blows, self)
        else:
            depart(world, figure, "fled", ID)


def _cornered(world: World, figure: Figure) -> None:
    """Turned undead have no morale to fall back on: they only cower."""
    found = group_of(world, figure)
    if not found or not figure.fleeing or figure.fleeing.rule != "morale":
        return
    reveal(world, figure)
    stands = morale_check(found[1]).roll(world, figure, ID)
    figure.remove(Fleeing)
    figure.put(Steadfast() if stands else Surrendered())
    if not stands:
        drop_weapon(world, figure, ID)
    world.emit(Became("steadfast" if stands else "surrendered", rule=ID, actor=figure.id))


class Flight(Rule):
    id = ID
    title = "Flight and surrender"
    fixed = True

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Flee(figure.id) if figure.fleeing and phase == "movement" else None
