"""Backing out unharmed."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("move", "squares"), [(30, 3), (25, 2), (15, 1), (5, 1)])
def test_it_is_half_the_move_rounded_down_and_one_square_at_least(move, squares):
    table = Table("bA......", A=f"move={move}")
    assert table.decision("A", "withdraw").squares("withdraw") == [
        (2 + x, 0) for x in range(squares)
    ]


def test_it_provokes_nothing_and_costs_both_actions():
    table = Table("bA...").do("A", "withdraw", (4, 0))
    assert (table["A"].at, table.asked) == ((4, 0), ("b", "turn"))
    assert table.refusal("A", "parry") == table.refusal("A", "move", (3, 0)) == "action-economy"


def test_one_who_has_attacked_or_parried_cannot():
    assert (
        Table("bA...").do("A", "attack", "b").refusal("A", "withdraw", (4, 0)) == "action-economy"
    )
    assert Table("bA...", A="parrying").refusal("A", "withdraw", (4, 0)) == "action-economy"


def test_left_out_there_is_no_safe_way_back():
    assert (
        Table("bA...", off=["fighting-withdrawal"]).refusal("A", "withdraw", (4, 0))
        == "fighting-withdrawal"
    )
