"""Optional: a charge needs a clear, straight lane."""

import random
from itertools import product, starmap

import pytest

from game.core.board import Board, distance, footprint
from game.core.commands import Command
from game.rules.movement.straight_charge import unshadowed
from tests.rules.lanes import charge_ends, is_open, lanes_between
from tests.rules.table import Table

ID = "straight-charge"
SEEDS = 24


def lanes(sketch, on=(ID,), **keys):
    return Table(sketch, on=on, **keys)


def refused(table, target="b", **keys):
    return table.decision("A", "charge").refusal(table.command("charge", target, **keys))


@pytest.mark.parametrize("between", ["C", "c", ",", "~", "*"])
def test_a_figure_or_slow_ground_in_the_lane_stops_a_charge(between):
    refusal = refused(lanes(f"....../A.{between}..b/......"), square=(4, 1))
    assert (refusal.rule, refusal.blocked) == (ID, (2, 1))
    assert refusal.lane == tuple((x, 1) for x in range(5))


def test_a_charge_goes_down_its_lane():
    table = lanes("A...../....../.....b")
    assert table.preview("A", "charge", "b", square=(4, 1)).route[::3] == ((0, 0), (3, 1))
    assert table.do("A", "charge", "b", square=(4, 1)).blows == ["A>b"]


def test_a_charge_ends_on_the_near_side_of_its_target():
    table = lanes("....../A...b./......")
    assert [y for y in range(3) if not refused(table, square=(3, y))] == [0, 1, 2]
    assert refused(table, square=(4, 0)).rule == ID


def test_it_is_off_unless_turned_on():
    assert not refused(lanes("....../A.,..b/......", on=()), square=(4, 1))


@pytest.mark.parametrize(
    ("sketch", "open_"),
    [("AC../...b", True), ("A.../.C.b", True), ("AC../.D.b", False)],
)
def test_where_two_squares_tie_either_will_do(sketch, open_):
    assert (not refused(lanes(sketch), square=(2, 1))) == open_


def test_the_downed_are_no_bar_but_a_hidden_friend_is():
    table = lanes("A.c..b/D.....", c="hp=1", D="sling")
    assert refused(table, square=(4, 0))
    assert not refused(table.do("D", "shoot", "c", hit=15), square=(4, 0))
    assert "C stands in the lane" in refused(lanes("A.C..b", C="hidden")).reason


def test_a_hidden_foe_is_not_given_away_and_the_charger_stops_short_of_him():
    table = lanes("A..c.b", c="hidden").do("A", "charge", "b")
    assert (table["A"].at, table.blows, table.became("revealed")) == ((2, 0), [], "c")


def test_a_large_charger_needs_room_for_all_of_itself():
    assert not refused(lanes("A.....b/.......", A="hill_giant"))
    assert refused(lanes("A.....b/...C...", A="hill_giant")).blocked == (2, 0)


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_a_rider_is_not_in_his_own_way(sequence):
    assert lanes("A....b", A="knight", sequence=sequence).do("A", "charge", "b").blows == ["A>b"]


def test_a_very_fast_charger_has_its_threat_worked_out_without_a_table_of_shadows():
    table = lanes("A" + "." * 40 + "C.b", A="move=300")
    threat = table.view.threat(table["A"]).charge
    assert list(table.view.board.grid.squares(threat)) == [(x, 0) for x in range(3, 42)]


def crowded(seed):
    """A random board with walls, cliffs, mud, and figures of every sort."""
    rng, width, height = random.Random(seed), 12, 9
    rows = [rng.choices(".#,~*", [40, 2, 1, 1, 1], k=width) for _ in range(height)]
    heights = [rng.choices("012", [20, 6, 1], k=width) for _ in range(height)]
    blocks = rng.sample(list(product(range(0, width, 2), range(0, height - 1, 2))), 10)
    kinds = ["", "", "", "hidden", "mount=light_horse", "hill_giant", "prone"]
    words = {name: rng.choice(kinds) for name in "BCdefghij"}
    words = {"A": f"move={rng.choice([15, 20, 30])} " + "hill_giant" * (seed % 3 == 0), **words}
    for (name, kind), (x, y) in zip(words.items(), blocks, strict=True):
        large = "hill_giant" in kind
        for across, down in footprint((x, y), 2) if large else ():
            rows[down][across], heights[down][across] = ".", "0"
        across, down = (x, y) if large else rng.choice(footprint((x, y), 2))
        rows[down][across] = name
    return Table(
        "/".join(map("".join, rows)), heights="/".join(map("".join, heights)),
        on=(ID, "closed-ranks")[: 1 + seed % 2], **words,
    )  # fmt: skip


def could_charge(table, at, size=1):
    """The ends open to A by the whole of the charge rule, worked out the slow way."""
    view, charger = table.battle.view("blue"), table["A"]
    board, apart = view.board, distance(charger.at, at, charger.size, size)
    downhill = board.elevation_at(at) < board.elevation_at(charger.at)
    sights = product(footprint(charger.at, charger.size), footprint(at, size))
    if not 3 <= apart <= 2 * view.ask.pace(charger) + downhill or view.contacts(charger):
        return set()
    return charge_ends(view, charger, at, size) if any(starmap(board.sees, sights)) else set()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_charges_and_their_refusals_agree_with_a_plain_search(seed):
    table = crowded(seed)
    decision, view, charger = table.decision("A", "charge"), table.battle.view("blue"), table["A"]
    for foe in view.ask.foes("blue"):
        command = Command("charge", foe.id)
        refusal = decision.refusal(command)
        variants = [] if refusal else decision.variants(command)
        assert {each.square for each in variants} == could_charge(table, foe.at, foe.size)
        for each in variants:
            route = decision.preview(each).route
            assert route in lanes_between(charger.at, each.square) and is_open(view, charger, route)
        if refusal and refusal.lane:
            lane, stop = refusal.lane, refusal.lane.index(refusal.blocked)
            assert lane in lanes_between(charger.at, lane[-1])
            assert is_open(view, charger, lane[:stop])
            assert not is_open(view, charger, lane[: stop + 1])


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_the_threat_range_is_where_a_foe_could_be_charged(seed):
    table = crowded(seed)
    grid = table.view.board.grid
    expected = {at for at in grid.squares(grid.standing(1)) if could_charge(table, at)}
    assert set(grid.squares(table.battle.view("blue").threat(table["A"]).charge)) == expected


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_the_quick_shadows_hide_no_open_lane(seed):
    rng, board = random.Random(seed), Board([["open"] * 11] * 8, [[0] * 11] * 8)
    at, *walls = rng.sample(list(board.grid.squares(board.grid.whole)), 9)
    steps = rng.randint(1, 11)
    lit = set(board.grid.squares(unshadowed(board, at, steps, sum(map(board.grid.bit, walls)))))
    for end in board.grid.squares(board.grid.whole & ~board.grid.bit(at)):
        every = list(lanes_between(at, end))
        near, clear = distance(at, end) <= steps, any(not {*lane} & {*walls} for lane in every)
        if clear or len(every) == 1:
            assert (end in lit) == (near and clear)
