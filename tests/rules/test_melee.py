"""The plain blow."""

import pytest

from tests.rules.table import Table


def test_one_strikes_any_adjacent_foe_but_no_friend():
    table = Table("bAC/d..")
    assert [table.refusal("A", "attack", name) is None for name in "bdC"] == [True, True, False]


@pytest.mark.parametrize("words", ["fist", "long_bow"])
def test_without_a_melee_weapon_one_punches(words):
    forecast = Table("Ab", A=words).odds("A", "attack", "b")
    assert (forecast.weapon, forecast.damage) == ("fist", "1d2")


def test_the_roll_is_made_as_it_was_forecast():
    table = Table("Ab", A="level=4 str=15 prone", b="plate prone")
    forecast = table.odds("A", "attack", "b")
    assert table.do("A", "attack", "b").blow == forecast


def test_a_pike_is_no_use_on_horseback():
    assert Table("Ab", A="pike mount=light_horse").refusal("A", "attack", "b") == "mounted"
