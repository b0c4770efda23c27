"""One free step and a blow."""

import pytest

from tests.rules.table import Table, by_rule


def test_a_lunge_steps_up_strikes_and_keeps_the_move():
    table = Table(".A.b", b="dagger").do("A", "attack", "b")
    assert (table["A"].at, table.blows, by_rule(table.blow)) == ((2, 0), ["A>b"], {})
    assert table.refusal("A", "move", (0, 0)) is None


def test_the_lunger_chooses_his_square():
    assert Table("A.b/...").do("A", "attack", "b", square=(1, 1))["A"].at == (1, 1)


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("A.b", "prone"),
        ("cA.b", ""),
        ("ACb", ""),
        ("A,b", ""),
        ("A~b", ""),
        ("A*b", ""),
    ],
)
def test_only_one_who_is_up_and_free_lunges_and_only_to_a_free_easy_square(sketch, words):
    assert Table(sketch, A=words).refusal("A", "attack", "b") == "lunge"


def test_a_lunge_is_one_step_only():
    assert Table("A..b").refusal("A", "attack", "b") == "reach"


def test_the_undetected_lunge_in_the_first_phase():
    table = Table("A.b", A="hidden", b="pike").do("A", "attack", "b", phase="surprise")
    assert (table["A"].at, table.blows) == ((1, 0), ["A>b"])


def test_left_out_nobody_lunges():
    assert Table("A.b", off=["lunge"]).refusal("A", "attack", "b") == "reach"


def test_a_rider_lunges_and_keeps_his_move_but_his_horse_has_moved():
    table = Table("....A.b", A="mount=heavy_warhorse").do("A", "attack", "b")
    assert (table.blows, table["A"].at, table["A's horse"].at) == (["A>b"], (5, 0), (5, 0))
    assert table.refusal("A's horse", "attack", "b") == "mounted"
    assert table.refusal("A", "move", (0, 0)) is None
