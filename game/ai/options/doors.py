"""Doors: getting through those that no route opens, and holding them when time is on our side.

Routes open ordinary doors by themselves. This looks over what a player has chosen for a turn, and
may put something better in its place.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from game.ai.context import Context, Option
from game.ai.objectives import assignment_for, stakes
from game.ai.paths import DistanceCache, DistanceField
from game.ai.player import Choice
from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.components import Door
from game.core.decision import Decision
from game.core.edges import either_side
from game.core.figure import Figure, covering
from game.systems.view import View

_WALKS = ("pass", "move", "run", "sneak")  # choices that a door may take the place of
_THREAT = 14  # squares: how near foes must be for a door to be worth holding
_DETOUR = 3  # squares: how much longer than their quickest way foes might go
_SEARCH = 14  # squares: how far from a figure doors are looked at


class _Doorway(NamedTuple):
    """A door as it lies on the way to some goal."""

    entity: int
    door: Door
    near: Square  # the side that is further from the goal
    far: Square
    steps: int  # from the near side to the goal


def with_doors(context: Context, decision: Decision, options: list[Option]) -> list[Option]:
    """A thinking player's options for a turn, or in their place what it should do at a door."""
    view, figure = context.view, decision.figure
    assignment = assignment_for(view, figure)
    foes = [foe for foe in view.ask.foes(figure.side) if not foe.is_horse]
    goal = assignment.goal or covering(f for f in foes if f.able) or covering(foes)
    stalls = _plays_for_time(view, figure.side) and assignment.prize < 1
    if stalls:
        options = [o for o in options if not _sallies(decision, view, o.command)] or options
        if context.role(figure) == "shooter" or figure.name in stakes(view):
            return options
    best = max(options, key=lambda option: option.score)
    choice = at_doors(decision, view, best.command, context.distances, goal, stalls)
    return [Option(best.score, *choice[:2])] if choice else options


def at_doors(
    decision: Decision,
    view: View,
    chosen: Command,
    distances: DistanceCache,
    goal: int,
    stalls: bool,
) -> Choice | None:
    """`goal` is the mask that the figure makes for, if any. `stalls`: its side gains by delay."""
    figure = decision.figure
    if chosen.action not in _WALKS or not view.ask.works_doors(figure) or view.contacts(figure):
        return None
    if stalls:
        return _bar_the_way(decision, view, distances)
    if not goal or figure.mask & goal:
        return None
    gait = view.ask.gait(figure, forcing=True)
    return _get_through(decision, view, chosen, distances.field(goal, figure.size, gait=gait))


def _plays_for_time(view: View, side: str) -> bool:
    """Whether the side wins, or grows stronger, if nothing happens."""
    awaits = any(arrival.figure.side == side for arrival in view.arrivals)
    return awaits or any(
        objective.side == side
        and (objective.kind == "survive" or (objective.kind == "hold" and done))
        for objective, _, done, _ in view.objectives()
    )


def _on_the_way(view: View, figure: Figure, field: DistanceField) -> Iterator[_Doorway]:
    """The doors on a shortest way from the figure to the field's goal, the nearest first."""
    board, grid = view.board, view.board.grid
    if (here := field.steps(grid.bit(figure.at))) is None:
        return
    found = []
    for entity, door in view.doors.items():
        sides = either_side(door.edge)
        if distance(sides[0], figure.at) > _SEARCH or not all(map(board.holds, sides)):
            continue
        one, other = (
            field.steps(_standing_in(view, figure, *each)) for each in (sides, sides[::-1])
        )
        if one is not None and other is not None and one != other:
            near, far = sides if one > other else sides[::-1]
            if max(one, other) + distance(figure.at, near, figure.size) <= here + 1:
                found.append(_Doorway(entity, door, near, far, max(one, other)))
    yield from sorted(found, key=lambda doorway: -doorway.steps)


def _standing_in(view: View, figure: Figure, square: Square, not_in: Square) -> int:
    """Where it would fill the one square, and not the other."""
    grid = view.board.grid
    one, other = (grid.overlapping(grid.bit(each), figure.size) for each in (square, not_in))
    return one & ~other


def _get_through(
    decision: Decision, view: View, chosen: Command, field: DistanceField
) -> Choice | None:
    """Forces the next door, opens it if a foe fills the doorway, or goes up to it for either."""
    figure, bit = decision.figure, view.board.grid.bit
    foes = covering(view.ask.foes(figure.side))
    ahead = [each for each in _on_the_way(view, figure, field) if each.door.state != "open"]
    ahead.sort(key=lambda doorway: not figure.mask & bit(doorway.near))
    for entity, door, near, far, _ in ahead[:1]:
        barred = view.ask.must_force(figure, door)
        if not (barred or foes & bit(far)):
            return None
        if not figure.mask & bit(near):
            ends = decision.destinations("move") & _standing_in(view, figure, near, far)
            square = next(view.board.grid.squares(ends), None)
            return square and Choice(Command("move", square=square), "Go up to the door.")
        command = Command("force_door" if barred else "open_door", entity)
        if decision.refusal(command):
            waits = barred and chosen != PASS
            return Choice(PASS, "Stay at the door, to force it.") if waits else None
        if barred:
            return Choice(command, f"Force the door ({decision.outcome(command).chance:.0%}).")
        return Choice(command, "Open the door: a foe stands just behind it.")
    return None


def _ways_in(view: View, figure: Figure, distances: DistanceCache) -> Iterator[_Doorway]:
    """The doors by which foes would soon come at those on whom the battle turns, or at the figure.

    The near side of each is the foes'.
    """
    foes = [foe for foe in view.ask.foes(figure.side) if foe.ready and not foe.is_horse]
    if not foes:
        return
    at_stake = stakes(view)
    wards = covering(each for each in view.ask.friends(figure.side) if each.name in at_stake)
    # The foes' own way matters, and they will force what they must.
    walker = next((foe for foe in foes if view.ask.works_doors(foe) and foe.size == 1), foes[0])
    gait = view.ask.gait(walker, forcing=True)
    to_foes, to_wards = (
        distances.field(goal, gait=gait) for goal in (covering(foes), wards or figure.mask)
    )
    if (quickest := to_wards.steps(covering(foes))) is None:
        return
    for entity, door in view.doors.items():
        sides = either_side(door.edge)
        if distance(sides[0], figure.at) > _SEARCH or not all(map(view.board.holds, sides)):
            continue
        (come, near), (_, far) = sorted((_steps(to_foes, side), side) for side in sides)
        left = _steps(to_wards, far)
        leads_in = left < _steps(to_wards, near) and come + 1 + left <= quickest + _DETOUR
        if leads_in and come <= _THREAT:
            yield _Doorway(entity, door, near, far, int(left) + 1)


def _steps(field: DistanceField, square: Square) -> float:
    steps = field.steps(field.grid.bit(square))
    return math.inf if steps is None else steps


def _bar_the_way(decision: Decision, view: View, distances: DistanceCache) -> Choice | None:
    """Shuts and holds the nearest door by which foes would come."""
    figure, bit = decision.figure, view.board.grid.bit
    ways_in = list(_ways_in(view, figure, distances)) if figure.size == 1 else []
    if any(each.door.holder == figure.id for each in ways_in):
        return Choice(PASS, "Go on holding the door.")
    for entity, door, _, post, _ in sorted(ways_in, key=lambda d: distance(d.far, figure.at)):
        if door.state == "stuck" or door.holder:
            continue
        if figure.at == post:
            command = Command("shut_door" if door.state == "open" else "hold_door", entity)
            if decision.refusal(command):
                return Choice(PASS, "Stay at the door, to hold it.")
            verb = "Shut" if door.state == "open" else "Hold"
            return Choice(command, f"{verb} the door: time is on our side.")
        command = Command("move", square=post)
        if decision.destinations("move") & bit(post) and not decision.outcome(command).risks:
            return Choice(command, "Go to the door, to hold it.")
    return None


def _sallies(decision: Decision, view: View, command: Command) -> bool:
    """Whether the command would take its figure out by a door that a friend is holding."""
    held = {
        (holder.at, side)
        for door in view.doors.values()
        for holder in view.ask.friends(decision.side)
        if holder.id == door.holder != decision.figure.id
        for side in either_side(door.edge)
    }
    if not held or command.square is None or command.action not in _WALKS:
        return False
    return not held.isdisjoint(pairwise(decision.outcome(command).route))
