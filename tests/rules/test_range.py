"""Range bands, ammunition and hurled weapons."""

import pytest

from tests.rules.table import Table, apart


@pytest.mark.parametrize(("feet", "bonus"), [(50, 1), (55, 0), (100, 0), (105, -1), (150, -1)])
def test_each_band_includes_its_last_foot(feet, bonus):
    table = Table(apart(feet // 5), A="short_bow")
    assert table.modifiers("A", "shoot", "b").get("range", 0) == bonus


def test_nothing_goes_beyond_long_range():
    assert Table(apart(31), A="short_bow").refusal("A", "shoot", "b") == "range"
    assert Table(apart(6), A="spear").modifiers("A", "throw", "b") == {"range": -1}
    assert Table(apart(7), A="spear").refusal("A", "throw", "b") == "range"


@pytest.mark.parametrize(
    ("weapon", "left"),
    [("long_bow", {"arrow": 19}), ("sling", {"stone": 29}), ("light_crossbow", {"bolt": 29})],
)
def test_a_shot_takes_one_from_a_full_quiver(weapon, left):
    table = Table("A...b", A=weapon)
    table.do("A", "shoot", "b", phase="surprise" if "crossbow" in weapon else "missile")
    assert table["A"].ammunition.counts == left


def test_an_empty_quiver_ends_the_shooting():
    table = Table("A...b", A="long_bow ammunition=1").do("A", "shoot", "b")
    assert table.refusal("A", "second_shot", "b") == "range"


@pytest.mark.parametrize("roll", [3, 15])
def test_a_thrown_weapon_lands_in_the_targets_square_hit_or_miss(roll):
    table = Table("A..b", A="dagger").do("A", "throw", "b", hit=roll)
    assert (table.holds("A"), table.ground, table.blow.damage) == (
        None,
        [("dagger", (3, 0))],
        "1d4",
    )


def test_a_sword_is_not_for_throwing_nor_a_stowed_axe():
    assert Table("A..b").refusal("A", "throw", "b") == "range"
    assert Table("A..b", A="+hand_axe").refusal("A", "throw", "b", "hand_axe") == "range"


def test_a_giant_throws_one_of_six_rocks_and_keeps_his_club():
    table = Table("A.....b/.......", A="hill_giant").do("A", "throw", "b", "rock")
    assert (table.blow.damage, table.holds("A"), table.carries("A")) == (
        "2d6",
        "giants_club",
        ["rock"] * 5,
    )


def test_a_shot_may_name_the_bow_in_hand_but_no_other():
    table = Table("A...b", A="short_bow +long_bow")
    assert table.refusal("A", "shoot", "b", "long_bow") == "range"
    assert table.do("A", "shoot", "b", "short_bow").carries("A") == ["long_bow"]
