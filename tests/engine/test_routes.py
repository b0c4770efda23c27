"""The mask search against a plain Dijkstra, and sight against itself."""

import heapq
import itertools
import random

import pytest

from game.core.board import TERRAIN, Board, footprint
from game.core.routes import DIRECTIONS, Rings, Way


def random_board(seed):
    rng = random.Random(seed)
    words = ["open"] * 8 + list(TERRAIN)
    terrain = [[rng.choice(words) for _ in range(9)] for _ in range(7)]
    elevation = [[rng.choice([0] * 6 + [5, 5, 10]) for _ in range(9)] for _ in range(7)]
    return Board(terrain, elevation)


def step_cost(board, start, end, size):
    if not board.fits(end, size):
        return None
    pairs = list(zip(footprint(start, size), footprint(end, size), strict=True))
    if not all(board.joined(a, b) for a, b in pairs):
        return None
    entered = set(footprint(end, size)) - set(footprint(start, size))
    return max(TERRAIN[board.terrain_at(square)].cost for square in entered)


def dijkstra(board, start, size):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, square = heapq.heappop(queue)
        if square not in costs:
            costs[square] = cost
            for across, down in DIRECTIONS:
                beside = (square[0] + across, square[1] + down)
                if price := step_cost(board, square, beside, size):
                    heapq.heappush(queue, (cost + price, beside))
    return costs


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", range(12))
def test_costs_and_routes_agree_with_dijkstra(seed, size):
    board = random_board(seed)
    starts = list(board.grid.squares(board.grid.standing(size)))
    start = starts[len(starts) // 2]
    flood, expected = (
        board.grid.flood(board.grid.bit(start), size=size),
        dijkstra(board, start, size),
    )
    assert {square: flood.cost(square) for square in board.grid.squares(flood.reached)} == expected
    for end, cost in expected.items():
        steps = itertools.pairwise(flood.route(end))
        assert sum(step_cost(board, a, b, size) for a, b in steps) == cost


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_the_same_on_a_mirrored_board(seed):
    board = random_board(seed)
    mirror = Board([row[::-1] for row in board.terrain], [row[::-1] for row in board.elevation])
    for a, b in itertools.combinations(board.grid.squares(board.grid.standing(1)), 2):
        assert (
            board.sees(a, b) == board.sees(b, a) == mirror.sees((8 - a[0], a[1]), (8 - b[0], b[1]))
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_long_search_keeps_the_same_rings_as_a_plain_list(seed):
    rng = random.Random(seed)
    terrain = [[rng.choice(["open", "open", "rough"]) for _ in range(150)] for _ in range(5)]
    terrain[2][:-1] = ["wall"] * 149
    board = Board(terrain, [[0] * 150] * 5)
    grid, costs = board.grid, dijkstra(board, (0, 0), 1)
    flood, plain = grid.flood(grid.bit((0, 0))), [0] * (max(costs.values()) + 2)
    for square, cost in costs.items():
        plain[cost] |= grid.bit(square)
    assert isinstance(flood.rings, Rings) and list(flood.rings)[: len(plain)] == plain
    assert not flood.rings[-1] and flood.within(200) == sum(plain[:201])
    assert {square: flood.cost(square) for square in costs} == costs
    some = sum(map(grid.bit, rng.sample(list(costs), 60)))
    expected = [(cost, ring & some) for cost, ring in enumerate(plain) if ring & some]
    assert list(flood.nearest_first(some)) == expected
    assert board.cost(flood.route((0, 4))) == 5 * costs[0, 4]


def _priced_step(board, ways, at, to):
    """In sixtieths of a square of the fastest way, by the rulebook's words. None if barred."""
    feet, word = dict(ways), board.terrain_at(to)
    corners = (at, to, (at[0], to[1]), (to[0], at[1]))
    if "wall" in map(board.terrain_at, corners):
        return None
    level = abs(board.elevation_at(at) - board.elevation_at(to)) <= 5
    dry = "deep" not in (word, board.terrain_at(at))
    ashore = "swim" in feet and word not in ("water", "deep")
    costs = {
        "walk": level and (dry or ashore) and TERRAIN[word].cost,
        "fly": 1,
        "swim": level and word in ("water", "deep"),
        "climb": 2 * (dry and not level),
    }
    top = max(feet.values())
    return min((costs[m] * (60 * top // f) for m, f in feet.items() if costs[m]), default=None)


@pytest.mark.parametrize("seed", range(20))
def test_a_search_with_several_speeds_agrees_with_dijkstras(seed):
    rng = random.Random(seed)
    terrain = [rng.choices([*TERRAIN, "open", "deep"], k=9) for _ in range(7)]
    terrain[3][4] = "open"
    board = Board(terrain, [rng.choices((0, 0, 5, 20), k=9) for _ in range(7)])
    modes = ("walk", *rng.sample(("fly", "swim", "climb"), rng.randint(1, 2)))
    ways = tuple(Way(mode, rng.choice((10, 15, 30, 40))) for mode in modes)
    best, queue = {}, [(0, (4, 3))]
    while queue:
        ticks, at = heapq.heappop(queue)
        if best.setdefault(at, ticks) == ticks:
            for to in ((at[0] + x, at[1] + y) for x, y in DIRECTIONS):
                if (
                    board.holds(to)
                    and to not in best
                    and (step := _priced_step(board, ways, at, to))
                ):
                    heapq.heappush(queue, (ticks + step, to))
    grid, gait = board.grid, board.grid.gait_by(1, ways)
    flood = grid.flood(grid.bit((4, 3)), gait=gait)
    assert {s: flood.cost(s) for s in grid.squares(flood.reached)} == {
        square: -(-ticks // 60) for square, ticks in best.items()
    }
    assert all(gait.cost(grid.stride, flood.route(square)) == flood.cost(square) for square in best)
