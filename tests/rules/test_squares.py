"""Distances, corners, and who may share a square."""

import pytest

from tests.rules.table import Table


def test_a_diagonal_step_costs_five_feet():
    assert Table("A.../..../..../b...").preview("A", "move", (3, 3)).feet == 15


def test_no_step_or_blow_passes_a_walls_corner():
    table = Table("A#./.b./...", off=["lunge"])
    assert table.refusal("A", "attack", "b") == "reach"
    assert Table("A#b/.../...").preview("A", "move", (1, 1)).feet == 10


def test_one_passes_through_a_friend_but_does_not_stop_there():
    table = Table("AB....c")
    assert table.refusal("A", "move", (1, 0)) == "squares"
    assert table.do("A", "move", (2, 0))["A"].at == (2, 0)


def test_nobody_passes_through_a_foe():
    assert Table("Ab.").refusal("A", "move", (2, 0)) == "move"


def test_the_downed_may_be_crossed_and_stood_upon():
    table = Table("Ab.....c", b="hp=1").do("A", "attack", "b", hit=15)
    assert table.refusal("A", "move", (2, 0)) is None
    assert table.do("A", "move", (1, 0))["A"].at == table["b"].at


def test_one_who_is_revived_under_another_takes_the_nearest_free_square():
    table = Table("Ab.c.../.......", b="hp=1", c="cleric +wand:cure_light_wounds")
    table.do("A", "attack", "b", hit=15).do("A", "move", (1, 0)).do("c", "move", (2, 1))
    table.next_round().do("c", "cast", "b", "wand:cure_light_wounds")
    x, y = table["b"].at
    assert max(abs(x - 1), y) == 1
    assert (x, y) != table["c"].at


def test_a_horse_and_its_rider_share_a_square():
    table = Table("A......b", A="mount=light_horse").do("A", "move", (3, 0))
    assert table["A"].at == table["A's horse"].at == (3, 0)


def test_a_large_creature_is_measured_from_its_nearest_square():
    table = Table("A..b/..../..c.", A="hill_giant", off=["lunge"])
    assert table.refusal("A", "attack", "c") is None
    assert table.refusal("A", "attack", "b") == "reach"


def test_a_large_creature_does_not_fit_a_gap_of_one_square():
    assert Table("A.#..b/......", A="hill_giant").refusal("A", "move", (3, 0)) == "move"


def test_a_large_creature_pays_for_the_worst_square_that_it_enters():
    assert Table("A.....b/..,....", A="hill_giant").preview("A", "move", (1, 0)).feet == 10


def test_a_large_creature_sees_and_is_seen_from_any_of_its_squares():
    table = Table("A.#..../......b", A="hill_giant", b="short_bow")
    assert table.refusal("A", "throw", "b", "rock") is None
    assert table.refusal("b", "shoot", "A") is None


def test_a_walker_who_is_stopped_in_a_friends_square_takes_the_nearest_free_one():
    table = Table("AB.c...d", c="hidden").do("A", "move", (4, 0))
    assert table["A"].at == (2, 0)
    table = Table("ABc....d", c="hidden").do("A", "move", (4, 0))
    assert table["A"].at == (0, 0)


@pytest.mark.parametrize("blow", [{"damage": 6}, {"intent": "unhorse"}])
def test_a_horse_that_loses_its_rider_in_a_friends_square_moves_out_of_it(blow):
    table = Table("AB...../c......", A="mount=light_horse hp=6", c="glaive")
    table.do("A", "move", (5, 0)).answer("attack", "A", hit=16, **blow)
    standing = [figure.at for figure in table.view.figures if figure.able]
    assert not table["A"].mount
    assert len(set(standing)) == len(standing)
