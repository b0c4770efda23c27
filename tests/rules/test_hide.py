"""Spending the move to vanish."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("sketch", "words", "refusal"),
    [
        ("A..b", "on=%", None),
        ("A..b", "on=*", None),
        ("A.#b", "", None),
        ("A..b", "", "hide"),
        ("cA.#b", "", "hide"),
        ("Ab", "on=%", "hide"),
        ("A..b", "on=% mount=light_horse", "hide"),
    ],
)
def test_it_takes_shelter_or_no_watcher_and_neither_contact_nor_a_horse(sketch, words, refusal):
    assert Table(sketch, A=f"thief {words}").refusal("A", "hide") == refusal


@pytest.mark.parametrize(("roll", "hidden"), [(2, False), (3, True)])
def test_pass_or_fail_it_uses_the_move(roll, hidden):
    table = Table("A..b", A="thief on=%").do("A", "hide", skill=roll)
    assert bool(table["A"].undetected) == hidden
    assert table.refusal("A", "move", (1, 0)) == "action-economy"


def test_he_stays_hidden_until_he_makes_an_ordinary_move():
    table = Table("A...b", A="thief on=%").do("A", "hide", skill=3).next_round()
    assert table["A"].undetected
    assert not table.do("A", "move", (1, 0))["A"].undetected


def test_left_out_nobody_hides():
    assert Table("A..b", A="thief on=%", off=["hide"]).refusal("A", "hide") == "hide"
