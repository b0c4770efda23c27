"""Optional: no step goes between two foes who stand corner to corner."""

import random
from itertools import product

import pytest

from game.core.board import Board
from game.core.routes import DIRECTIONS
from tests.rules.lanes import between
from tests.rules.table import Table

ID = "closed-ranks"


def ranks(sketch="Ab./c../...", on=(ID,), **keys):
    return Table(sketch, on=on, **keys)


@pytest.mark.parametrize("action", ["move", "run", "withdraw"])
def test_no_way_of_moving_passes_between_two_foes(action):
    assert ranks().refusal("A", action, (1, 1)) == ID
    assert ranks("Ab./cd./...").refusal("A", action, (2, 2)) != ID


@pytest.mark.parametrize("sketch", ["AB./c../...", "Ab./.../..c"])
def test_it_takes_two_foes(sketch):
    assert not ranks(sketch).refusal("A", "move", (1, 1))


def test_it_is_off_unless_turned_on():
    assert not ranks(on=()).refusal("A", "move", (1, 1))


def test_one_who_is_unseen_or_down_leaves_a_gap():
    assert not ranks(c="hidden").refusal("A", "move", (1, 1))
    felled = ranks(A="cleric", c="hp=1").do("A", "attack", "c", hit=15)
    assert not felled.refusal("A", "move", (1, 1))


def test_so_does_one_who_is_helpless():
    table = ranks(A="+wand:hold_person").do("A", "cast", "c", "wand:hold_person")
    assert not table.refusal("A", "move", (1, 1))


@pytest.mark.parametrize(("on", "refusal"), [((ID,), ID), ((), None)])
def test_nobody_mounts_through_the_corner(on, refusal):
    assert ranks("Ab/cD", on, D="light_horse").refusal("A", "mount", "D") == refusal


def test_nobody_dismounts_or_is_pushed_through_it():
    assert ranks(A="mount=light_horse").refusal("A", "dismount", (1, 1))
    table = ranks("A../.bC/.D.").do("A", "improvise", "b", item="shove", check=[1, 20])
    assert table["b"].at == (1, 1)


def test_a_blow_still_passes_between_them():
    assert not ranks("Ab/cd").refusal("A", "attack", "d")


def test_a_lane_through_the_corner_is_refused_by_this_rule():
    table = ranks("A..../..c../.d.../...../....b", (ID, "straight-charge"))
    assert table.refusal("A", "charge", "b") == ID


def test_a_route_goes_round_and_the_broken_are_cornered():
    table = ranks("..../.Ab./.c../....", off=["free-attack"])
    assert table.preview("A", "move", (2, 2)).feet == 15
    hemmed = ranks("..B../.CaD./..E../.....", a="orc fleeing").stage(morale=20)
    assert hemmed.next_round().became("surrendered") == "a"


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", range(10))
def test_the_closed_steps_are_those_of_a_plain_search(seed, size):
    rng, board = random.Random(seed), Board([["open"] * 7] * 6, [[0] * 7] * 6)
    grid = board.grid
    foes = set(rng.sample(list(grid.squares(grid.whole)), 16))
    gait = grid.not_between(grid.gait(size), size, sum(map(grid.bit, foes)))
    for at, way in product(grid.squares(grid.standing(size)), DIRECTIONS):
        to = (at[0] + way[0], at[1] + way[1])
        if board.fits(to, size):
            assert bool(gait.step(grid.bit(at)) & grid.bit(to)) != between(at, to, size, foes)
