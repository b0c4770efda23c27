"""Routes and sight among thin walls, windows and doors, against plain geometry and Dijkstra."""

import heapq
import itertools
import os
import random
from fractions import Fraction

import pytest

from game.core.board import TERRAIN, Board, WalledBoard, footprint
from game.core.routes import DIRECTIONS, Way

SEEDS = range(int(os.environ.get("SHIELDBREAK_SEEDS", "8")))
WIDTH, HEIGHT = 8, 6
SQUARES = list(itertools.product(range(WIDTH), range(HEIGHT)))


def random_boards(seed, crowding=14):
    """The bare ground, and the same with edges and with other doors shut than at first."""
    rng = random.Random(seed)
    terrain = [rng.choices(["open"] * 14 + ["rough", "wall"], k=WIDTH) for _ in range(HEIGHT)]
    elevation = [rng.choices([0] * 20 + [5, 10], k=WIDTH) for _ in range(HEIGHT)]
    places = [(x, y, "north") for x in range(WIDTH) for y in range(HEIGHT + 1)]
    places += [(x, y, "west") for x in range(WIDTH + 1) for y in range(HEIGHT)]
    kinds = ("wall", "wall", "window", "open", "shut", "shut", "stuck")
    edges = {edge: rng.choice(kinds) for edge in rng.sample(places, crowding)}
    board = WalledBoard(terrain, elevation, edges)
    board.sees((0, 0), (WIDTH - 1, HEIGHT - 1))
    shut = frozenset(door for door in sorted(board.doors) if rng.random() < 0.75)
    return Board(terrain, elevation), board.with_shut(shut)


def touches(a, b, edge):
    """Whether the line between two squares' middles meets the edge, ends included."""
    x, y, facing = edge
    if facing == "north":
        return touches(a[::-1], b[::-1], (y, x, "west"))
    if (2 * a[0] + 1 < 2 * x) == (2 * b[0] + 1 < 2 * x):
        return False
    share = Fraction(2 * x - 2 * a[0] - 1, 2 * (b[0] - a[0]))
    return 2 * y <= 2 * a[1] + 1 + 2 * share * (b[1] - a[1]) <= 2 * y + 2


def standing(board, *kinds):
    return {edge for edge, kind in board.edges.items() if kind in kinds} | board.shut


def met(pairs, edges):
    return {edge for edge in edges for a, b in pairs if touches(a, b, edge)}


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_areas_and_blows_agree_with_geometry(seed):
    bare, board = random_boards(seed)
    opaque, solid = standing(board, "wall"), standing(board, "wall", "window")
    for a, b in itertools.combinations(SQUARES, 2):
        hidden = bool(met([(a, b)], opaque))
        assert board.sees(a, b) == board.sees(b, a) == (bare.sees(a, b) and not hidden)
        assert board.walled_off(b, a) == (bare.walled_off(a, b) or hidden)
        if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1:
            joined = bare.joined(a, b) and not met([(a, b)], solid)
            assert board.adjacent(a, b) == board.adjacent(b, a) == joined
            assert bool(board.grid.beside(board.grid.bit(a)) & board.grid.bit(b)) == joined


def step_cost(bare, board, at, to, size, doors):
    """By the rulebook's words, for one who can open these doors. None if it is barred."""
    before, after = footprint(at, size), footprint(to, size)
    moves = list(zip(before, after, strict=True))
    if not bare.fits(to, size) or not all(bare.joined(*move) for move in moves):
        return None
    solid = standing(board, "wall", "window")
    astride = met(list(itertools.combinations(before, 2)), solid)
    in_the_way = met([*moves, *itertools.combinations(after, 2)], solid)
    if in_the_way - doors or ((in_the_way or astride) and at[0] != to[0] and at[1] != to[1]):
        return None
    ground = max(TERRAIN[bare.terrain_at(square)].cost for square in set(after) - set(before))
    return ground + bool(in_the_way - astride)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", SEEDS)
def test_costs_and_routes_agree_with_dijkstra(seed, size):
    bare, board = random_boards(seed, 24 if size == 1 else 9)
    grid, starts = board.grid, list(board.grid.squares(board.grid.standing(size)))
    start = starts[len(starts) // 2]
    for doors in (frozenset(), frozenset(sorted(board.shut)[1:])):
        costs, queue = {}, [(0, start)]
        while queue:
            cost, at = heapq.heappop(queue)
            if at not in costs:
                costs[at] = cost
                for to in ((at[0] + x, at[1] + y) for x, y in DIRECTIONS):
                    if price := to not in costs and step_cost(bare, board, at, to, size, doors):
                        heapq.heappush(queue, (cost + price, to))
        flood = grid.flood(grid.bit(start), gait=board.gait_through(size, (), ((doors, 1),)))
        assert {square: flood.cost(square) for square in grid.squares(flood.reached)} == costs
        for end in list(costs)[::4]:
            steps = itertools.pairwise(flood.route(end))
            assert sum(step_cost(bare, board, *step, size, doors) for step in steps) == costs[end]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_charge_passes_a_door_and_no_flier_an_edge(seed):
    _, board = random_boards(seed, 30)
    grid, solid = board.grid, standing(board, "wall", "window")
    start = grid.standing(1) & -grid.standing(1)
    gait = board.gait_through(1, (), ((board.shut, 1),))
    charging = grid.flood(start, easy_only=True, gait=gait).reached
    assert charging == grid.flood(start, easy_only=True).reached
    flying = grid.gait_by(1, (Way("walk", 10), Way("fly", 30)))
    for at in SQUARES:
        assert not met([(at, to) for to in grid.squares(flying.step(grid.bit(at)))], solid)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_rim_is_where_a_step_would_leave_the_map(seed, size):
    bare, board = random_boards(seed, 30 if size == 1 else 12)
    solid, grid = standing(board, "wall", "window"), board.grid

    def leaves(at, way):
        moves = [(s, (s[0] + way[0], s[1] + way[1])) for s in footprint(at, size)]
        return not all(bare.holds(to) for _, to in moves) and not met(moves, solid)

    places = grid.squares(grid.standing(size))
    exits = [at for at in places if any(leaves(at, way) for way in DIRECTIONS[:4])]
    assert list(grid.squares(grid.rim(size))) == exits
