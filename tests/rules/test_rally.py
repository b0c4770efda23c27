"""Calling a broken group back."""

import pytest

from tests.rules.table import Table


def rout(caller="", gap=2, **keys):
    row = "#b.A" + "." * (gap - 1) + "CD" + "." * 24
    troop = "veteran fleeing morale=10"
    return Table(
        "/".join(["#" * len(row), row, "#" * len(row)]), A=caller, C=troop, D=troop, **keys
    )


@pytest.mark.parametrize(
    ("check", "morale", "rallied"), [(10, 10, "CD"), (10, 11, ""), (11, 1, "")]
)
def test_a_cha_check_lets_the_group_roll_its_morale_again(check, morale, rallied):
    table = rout().do("A", "rally", "C", check=check, morale=morale)
    assert table.became("rallied") == rallied
    assert table.refusal("A", "parry") == "action-economy"


def test_not_after_attacking_nor_while_fleeing():
    assert rout().do("A", "attack", "b").refusal("A", "rally", "C") == "action-economy"
    assert rout().refusal("D", "rally", "C") == "morale"


def test_a_call_carries_one_square_for_each_point_of_cha():
    assert rout("cha=5", gap=5).refusal("A", "rally", "D") is None
    assert rout("cha=5", gap=6).refusal("A", "rally", "C") == "rally"


@pytest.mark.parametrize(
    ("words", "die"),
    [("cha=13 skills=rally", "d6"), ("cha=14 skills=rally", "d20"), ("cha=3", "d20")],
)
def test_he_uses_the_better_of_his_two_chances(words, die):
    assert rout(words).do("A", "rally", "C").checks("rally")[0][0] == die


def broken():
    troop = "veteran morale=10 hp=1 move=10"
    table = Table(
        "#############/#bCDEFA....../#############",
        b="pike dex=15",
        **dict.fromkeys("CDEF", troop),
        off=["rampage"],
    )
    table.do("b", "attack", "C", hit=19).next_round().do("b", "attack", "D", hit=19, morale=11)
    return table


def test_not_in_the_round_in_which_they_broke():
    assert broken().refusal("A", "rally", "E") == "rally"


def test_the_rallied_are_steady_until_another_of_them_is_lost():
    table = broken().next_round().do("A", "rally", "E", check=1).next_round(2)
    assert len(table.checks("morale")) == 1
    x = table["E"].at[0]
    table.do("b", "move", (x - 1, 1)).next_round().do("b", "attack", "E", hit=19).next_round()
    assert len(table.checks("morale")) == 2


def test_left_out_nobody_rallies():
    assert rout(off=["rally"]).refusal("A", "rally", "C") == "rally"
