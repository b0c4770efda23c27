"""A charge that needs a clear, straight lane."""

from functools import cache, lru_cache
from itertools import product

from game.core.board import TERRAIN, Board, Square, distance, footprint
from game.core.commands import Refusal
from game.core.figure import Figure, squares_between
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.world import World
from game.rules.doors.thin_walls import barrier_between
from game.rules.ground.squares import footing, gait_of, obstacles, open_gait, ways_of

ID = "straight-charge"
_LONGEST_SHADOW = 32  # steps: the table of shadows grows as their fourth power
SLOW_GROUND = {"rough": "Rough ground", "water": "Water", "cover": "Cover"}


class StraightCharge(Rule):
    id = ID
    title = "Straight charges"
    optional = True


@lru_cache(maxsize=8192)
def _offsets(across: int, down: int) -> tuple[tuple[Square, ...], ...]:
    """For each step of a lane from the origin: its square, or both if they tie."""
    steps = max(abs(across), abs(down))
    return tuple(
        tuple(
            dict.fromkeys(
                ((2 * n * across + half) // (2 * steps), (2 * n * down + half) // (2 * steps))
                for half in (steps, steps - 1)
            )
        )
        for n in range(1, steps + 1)
    )


def line(start: Square, end: Square) -> list[Square]:
    """One lane from `start`, which is left out, to `end`."""
    x, y = start
    return [(x + step[0][0], y + step[0][1]) for step in _offsets(end[0] - x, end[1] - y)]


def _follow(world: World, charger: Figure, end: Square) -> list[int]:
    """The squares that it could be in after each step of the lane, for as far as it gets."""
    grid, (x, y) = world.board.grid, charger.at
    gait, free = gait_of(world, charger), ~obstacles(world, charger)[1]
    if gait.airborne:  # only its landing needs room
        free |= ~grid.bit(end)
    return gait.along(charger.at, _offsets(end[0] - x, end[1] - y), grid.stride, free)


def hinders(world: World, charger: Figure, terrain: str) -> bool:
    """Whether such ground stops its charge."""
    modes = {way.mode for way in ways_of(world, charger)}
    kind = TERRAIN[terrain]
    crossed = ("fly" in modes and terrain != "wall") or ("swim" in modes and kind.wet)
    return kind.cost != 1 and not crossed


def is_clear(world: World, charger: Figure, end: Square) -> bool:
    return len(_follow(world, charger, end)) > distance(charger.at, end)


def lane(world: World, charger: Figure, end: Square) -> tuple[Square, ...]:
    """From its own square, as far as the lane to `end` is open."""
    grid, gait = world.board.grid, gait_of(world, charger)
    route: list[Square] = []
    for mask in reversed(_follow(world, charger, end)):
        onward = grid.bit(route[-1]) if route else -1
        leading = (s for s in grid.squares(mask) if gait.step(grid.bit(s), easy_only=True) & onward)
        route.append(next(leading if route else grid.squares(mask)))
    return tuple(reversed(route))


def lane_ends(world: World, charger: Figure, foe: Figure) -> list[Square]:
    """The squares next to the foe that are one nearer than it is, whether their lanes are open."""
    steps = squares_between(charger, foe) - 1
    beside = world.board.around(foe.at, foe.size, charger.size)
    return [square for square in beside if distance(charger.at, square) == steps]


def clear_ends(world: World, charger: Figure, foe: Figure) -> int:
    """The mask of those whose lanes are open."""
    key = (ID, charger.id, foe.id)
    if key not in world.memo:
        ends = (end for end in lane_ends(world, charger, foe) if is_clear(world, charger, end))
        world.memo[key] = sum(map(world.board.grid.bit, ends))
    return int(world.memo[key])


def lanes_to(across: int, down: int) -> list[list[Square]]:
    """For a target at this offset: the squares that each lane must cross, leaving out ties."""
    steps = max(abs(across), abs(down)) - 1
    ends = ((across + x, down + y) for x, y in product((-1, 0, 1), repeat=2))
    return [
        [squares[0] for squares in _offsets(*end) if len(squares) == 1]
        for end in ends
        if steps > 0 and distance((0, 0), end) == steps
    ]


def blocked(world: World, charger: Figure, end: Square) -> Refusal:
    """What stops the lane to `end`."""
    (x, y), open_part = charger.at, lane(world, charger, end)
    rest = _offsets(end[0] - x, end[1] - y)[len(open_part) - 1 :]
    whole = (*open_part, *((x + squares[0][0], y + squares[0][1]) for squares in rest))
    last, stop = open_part[-1], whole[len(open_part)]
    rule, why = ID, "A wall's corner or a cliff crosses the lane."
    entered = [s for s in footprint(stop, charger.size) if s not in footprint(last, charger.size)]
    grid = world.board.grid
    if stop == end and not footing(world, charger) & grid.bit(stop):
        why = "There is no footing where the lane ends."
    elif open_gait(world, charger).step(grid.bit(last), easy_only=True) & grid.bit(stop):
        rule, why = "closed-ranks", "The lane passes between two foes who stand corner to corner."
    elif barrier := barrier_between(world.board, last, stop):
        rule, why = barrier.rule, barrier.reason
    for square in entered:
        if hinders(world, charger, word := world.board.terrain_at(square)):
            rule, why = ID, f"{SLOW_GROUND.get(word, 'Impassable ground')} lies across the lane."
    body = sum(map(grid.bit, entered)) & ~charger.mask
    for other in world.figures.values():
        if other.present and other.mask & body and not other.ridden and knows(charger.side, other):
            rule, why = ID, f"{other.name} stands in the lane."
    return Refusal(rule, f"A charge runs straight. {why}", whole, stop)


def unshadowed(board: Board, at: Square, steps: int, obstructed: int) -> int:
    """The ends of the lanes from `at` that do not have to cross an obstructed square.

    It is quick, and errs towards open: it knows nothing of corners, cliffs or ties.
    """
    grid, side, (x, y) = board.grid, 2 * steps + 1, at
    box = grid.block(x - steps, y - steps, side, side)
    if steps > _LONGEST_SHADOW:
        return box
    shadows, shaded = _shadows(steps), 0
    for column, row in grid.squares(obstructed & box & ~grid.bit(at)):
        shaded |= shadows[column - x, row - y]
    left, width = max(steps - x, 0), (1 << min(x + steps + 1, grid.width) - max(x - steps, 0)) - 1
    for row in range(max(y - steps, 0), min(y + steps + 1, grid.height)) if shaded else ():
        line = shaded >> (row - y + steps) * side + left & width
        box &= ~(line << row * grid.stride + max(x - steps, 0))
    return box


@cache
def _shadows(steps: int) -> dict[Square, int]:
    """By a square's offset: the ends that it shuts off, in a mask as wide as the lanes reach."""
    span, side = range(-steps, steps + 1), 2 * steps + 1
    shadows = dict.fromkeys(product(span, span), 0)
    for across, down in shadows:
        for squares in _offsets(across, down):
            if len(squares) == 1:
                shadows[squares[0]] |= 1 << (down + steps) * side + across + steps
    return shadows
