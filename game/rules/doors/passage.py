"""Who can get through which doors, and at what price."""

from game.core.board import Square
from game.core.commands import Refusal
from game.core.components import Door
from game.core.edges import Edge, inner_edges
from game.core.figure import Figure
from game.core.routes import Gait, Way
from game.core.world import World

ID = "doors"
COST = 1  # squares of a move, to open or shut one
_FORCING = 6  # squares: about what the round lost in forcing one is worth, to a planner


def works_doors(figure: Figure) -> bool:
    return not (figure.is_horse or "animal" in figure.nature.traits)


def resists(world: World, door: Door, figure: Figure) -> Refusal | None:
    """Why it would have to force this door."""
    if door.state == "stuck":
        return Refusal(ID, "The door is stuck, and must be forced.")
    holder = world.figures.get(door.holder)
    if holder and holder.side != figure.side:
        return Refusal(ID, f"{holder.name} is holding the door shut, so it must be forced.")
    return None


def openable(world: World, figure: Figure) -> frozenset[Edge]:
    """The shut doors that it could open without forcing."""
    if not works_doors(figure):
        return frozenset()
    fast = [door for door in world.doors.values() if door.holder or door.state == "stuck"]
    return world.board.shut - {door.edge for door in fast if resists(world, door, figure)}


def through_doors(
    world: World, figure: Figure, ways: tuple[Way, ...], *, forcing: bool = False
) -> Gait:
    """Its gait, with steps through the doors that it can open or, if `forcing`, force."""
    free = openable(world, figure)
    fast = world.board.shut - free if forcing and works_doors(figure) else frozenset()
    return world.board.gait_through(figure.size, ways, ((free, COST), (fast, COST + _FORCING)))


def doors_passed(world: World, size: int, at: Square, to: Square) -> list[int]:
    """The shut doors that a step would have to open. A diagonal step opens none."""
    if at[0] != to[0] and at[1] != to[1]:
        return []
    corner = min(at, to)
    swept: set[Edge] = set(inner_edges(*corner, size + (at[0] != to[0]), size + (at[1] != to[1])))
    if not (shut := swept & world.board.shut):
        return []
    shut -= set(inner_edges(*at, size, size))
    return [entity for entity, door in world.doors.items() if door.edge in shut]
