"""Squares, terrain, slopes and sight, as they bear on figures. The geometry is the board's."""

from collections.abc import Sequence

from game.core.board import FEET, Square, distance, footprint
from game.core.commands import Refusal
from game.core.components import Position
from game.core.events import Moved
from game.core.figure import Figure, covering, squares_between
from game.core.routes import Gait, Way
from game.core.rule import Rule
from game.core.world import World
from game.rules.doors.passage import through_doors

IMPASSABLE = Refusal("terrain", "That ground is impassable.")
TAKEN = Refusal("squares", "Somebody is standing there.")
OUT_OF_SIGHT = Refusal("sight", "An obstacle or higher ground is in the way.")
SQUARES = Rule.plain("squares", "Squares", fixed=True)
TERRAIN = Rule.plain("terrain", "Terrain", fixed=True)
SLOPES = Rule.plain("slopes", "Slopes and cliffs", fixed=True)
SIGHT = Rule.plain("sight", "Sight", fixed=True)


def feet_between(a: Figure, b: Figure) -> int:
    return squares_between(a, b) * FEET


def sees_square(world: World, figure: Figure, square: Square) -> bool:
    return any(world.board.sees(mine, square) for mine in footprint(figure.at, figure.size))


def sees(world: World, a: Figure, b: Figure) -> bool:
    if a.size == b.size == 1:
        return world.board.sees(a.at, b.at)
    return any(sees_square(world, a, theirs) for theirs in footprint(b.at, b.size))


def seen(world: World, figure: Figure, mask: int) -> int:
    """The part of a mask that it can see."""
    grid = world.board.grid
    return sum(grid.bit(s) for s in grid.squares(mask) if sees_square(world, figure, s))


def block_around(world: World, figure: Figure, squares: int) -> int:
    """The mask of all within so many squares of it."""
    side = figure.size + 2 * squares
    return world.board.grid.block(figure.at[0] - squares, figure.at[1] - squares, side, side)


def adjacent(world: World, a: Figure, b: Figure) -> bool:
    return world.board.adjacent(a.at, b.at, a.size, b.size)


def within_touch(world: World, figure: Figure, square: Square, size: int = 1) -> bool:
    """In the figure's own square or an adjacent one."""
    return not distance(figure.at, square, figure.size, size) or world.board.adjacent(
        figure.at, square, figure.size, size
    )


def near(figures: list[Figure], at: Square, size: int, squares: int) -> list[Figure]:
    """Those within so many squares of a footprint."""
    x, y = at
    left, right = x - squares, x + size - 1 + squares
    top, bottom = y - squares, y + size - 1 + squares
    return [
        figure
        for figure in figures
        if left - figure.size < figure.at[0] <= right and top - figure.size < figure.at[1] <= bottom
    ]


def known_foe(world: World, figure: Figure, target: int) -> Figure | None:
    foe = world.figures.get(target)
    return foe if foe is not None and foe in world.foes(figure.side) else None


def no_such_foe(world: World, figure: Figure, target: int, rule: str) -> Refusal:
    """Only its own side is named: a hidden foe must read the same as no figure at all."""
    other = world.figures.get(target)
    if other is figure:
        return Refusal(rule, "A figure cannot attack itself.")
    if other is not None and other.side == figure.side:
        return Refusal(rule, f"{other.name} is on the same side.")
    return Refusal("undetected", "There is no foe there to attack.")


def ways_of(world: World, figure: Figure) -> tuple[Way, ...]:
    """How it moves, or its horse if it rides, with walking first. None if it only walks."""
    mover = figure.horse or figure
    if not mover.conditions:
        return ()
    ways: tuple[Way, ...] | None = mover.derived.get("ways")
    if ways is None:
        found = [way for rule in world.book.by_hook["ways"] for way in rule.ways(world, mover)]
        best = dict(sorted(found))  # the fastest of each mode
        ways = (Way("walk", mover.nature.move), *map(Way._make, best.items())) if best else ()
        mover.derived["ways"] = ways
    return ways


def open_gait(world: World, mover: Figure) -> Gait:
    """The steps that the ground allows it, whoever stands in the way."""
    gait: Gait | None = mover.derived.get("gait")
    if gait is None:
        gait = mover.derived["gait"] = world.board.grid.gait_by(mover.size, ways_of(world, mover))
    return gait


def footing(world: World, figure: Figure) -> int:
    """Where the ground lets it stop."""
    ground = open_gait(world, figure).footing
    return world.board.grid.standing(figure.size) if ground < 0 else ground


def stranded(world: World, figure: Figure) -> bool:
    """Whether it is where it can neither stand nor swim."""
    grid = world.board.grid
    return not grid.bit(figure.at) & (grid.standing(figure.size) | footing(world, figure))


def on_the_ground(world: World, mover: Figure, route: Sequence[Square]) -> Sequence[Square]:
    """The squares of a route in which it meets others: for a flier, only the two ends."""
    return (route[0], route[-1]) if open_gait(world, mover).airborne else route


def obstacles(world: World, mover: Figure) -> tuple[int, int]:
    """Masks of where it may not pass, and where it may not stop, as far as its side knows."""
    key = ("obstacles", mover.id)
    found: tuple[int, int] | None = world.memo.get(key)
    if found is None:
        foes, others = covering(world.foes(mover.side)), 0
        side, horse = mover.side, mover.horse
        for figure in world.figures.values():
            if figure.side == side or figure.prisoner:
                others |= figure.mask if figure.present and figure not in (mover, horse) else 0
        grid = world.board.grid
        found = world.memo[key] = (
            grid.overlapping(foes, mover.size),
            grid.overlapping(foes | others, mover.size)
            | ~open_gait(world, mover).footing & grid.whole,
        )
    return found


def route_gait(world: World, mover: Figure) -> Gait:
    """The steps that the ground allows it, and those through the doors that it can open."""
    gait: Gait | None = mover.derived.get("route gait")
    if gait is None:
        doors = world.board.shut and through_doors(world, mover, ways_of(world, mover))
        gait = mover.derived["route gait"] = doors or open_gait(world, mover)
    return gait


def gait_of(world: World, mover: Figure) -> Gait:
    """The steps open to it, as far as its side knows."""
    ground = mover.derived.get("route gait") or route_gait(world, mover)
    key = ("gait", mover.side, id(ground))  # the board keeps its gaits
    gait: Gait | None = world.memo.get(key)
    if gait is None:
        gait = ground
        for rule in world.book.by_hook["narrows"]:
            gait = rule.narrows(world, mover, gait)
        world.memo[key] = gait
    return gait


def occupied(world: World, mover: Figure) -> int:
    """Where it could not stand for the others, seen or unseen."""
    mask, horse = 0, mover.horse
    for figure in world.figures.values():
        if figure.present and figure is not mover and figure is not horse:
            mask |= figure.mask
    return world.board.grid.overlapping(mask, mover.size)


def place(
    world: World, figure: Figure, route: tuple[Square, ...], rule: str, feet: int | None = None
) -> None:
    """Puts a figure and its horse at the route's end. Each step costs 5' unless `feet` is given."""
    position = Position(route[-1])
    world.put(figure.id, position)
    if horse := figure.horse:
        world.put(horse.id, position)
    world.emit(Moved(route, feet or FEET * (len(route) - 1), rule=rule, actor=figure.id))


def come_to_rest(world: World, figure: Figure, rule: str = "squares") -> None:
    """A figure in another's square, or with no footing, takes the nearest free one."""
    if not figure.present:
        return
    grid, taken = world.board.grid, occupied(world, figure)
    if taken & grid.bit(figure.at) or stranded(world, figure):
        free = footing(world, figure) & ~taken
        flood = grid.flood(grid.bit(figure.at), gait=open_gait(world, figure), goal=free)
        squares = grid.squares(flood.rings[-1] & free or free)
        nearest = min(squares, key=lambda square: distance(square, figure.at), default=None)
        if nearest:
            place(world, figure, (figure.at, nearest), rule)
    for each in world.book.by_hook["moved"]:
        each.moved(world, figure)
