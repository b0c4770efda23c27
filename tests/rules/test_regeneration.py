"""Wounds that close."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize("creature", ["troll", "vampire"])
def test_three_points_come_back_at_each_rounds_end_up_to_the_full(creature):
    table = Table("A....b", b=f"{creature} wounds=5").until("b", "movement")
    assert [table.lost("b"), table.next_round().lost("b"), table.next_round().lost("b")] == [
        5,
        2,
        0,
    ]


@pytest.mark.parametrize(
    ("creature", "flask", "lost"),
    [("troll", "acid", 4), ("troll", "oil", 5), ("vampire", "oil", 0)],
)
def test_fire_and_acid_scar_a_troll_but_not_a_vampire(creature, flask, lost):
    table = Table("A.b", A=f"+{flask}", b=f"{creature} wounds=2").do(
        "A", "throw", "b", flask, hit=15, damage=4
    )
    assert table.next_round(4).lost("b") == lost


def test_it_stops_at_zero():
    table = Table("Ab...c", b="troll hp=1").do("A", "attack", "b", hit=15).next_round(2)
    assert table["b"].health.hp == 0


def test_left_out_wounds_stay():
    assert Table("A....b", b="troll wounds=5", off=["regeneration"]).next_round().lost("b") == 5
