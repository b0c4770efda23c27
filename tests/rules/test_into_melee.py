"""Shooting at a foe whom friends are fighting."""

import pytest

from tests.rules.table import OWN_SPELLS, Table, by_rule


def test_the_shot_is_at_minus_two():
    assert Table("A...bC", A="sling").modifiers("A", "shoot", "b") == {"range": 1, "into-melee": -2}


@pytest.mark.parametrize(("roll", "lost"), [(1, (0, 4)), (2, (0, 4)), (3, (0, 0)), (11, (4, 0))])
def test_a_natural_one_or_two_hits_the_friend_whatever_he_wears(roll, lost):
    table = Table("A...bC", A="sling", C="plate").do("A", "shoot", "b", hit=roll, damage=4)
    assert (table.lost("b"), table.lost("C")) == lost


def test_it_strays_even_from_a_marksman_who_could_not_miss():
    table = Table("A...bC", A="sling level=20").do("A", "shoot", "b", hit=2)
    assert (table.blow.chance, table.lost("b"), table.lost("C")) == (0.9, 0, 10)


@pytest.mark.parametrize(("roll", "lost"), [(1, (1, 0)), (2, (0, 1))])
def test_the_friend_is_picked_by_a_roll(roll, lost):
    table = Table("A..CbD", A="sling").do("A", "shoot", "b", hit=1, stray=roll)
    assert (table.lost("C"), table.lost("D")) == lost


def test_the_thrower_himself_and_friends_out_of_reach_do_not_count():
    assert Table("Ab.C", A="spear").modifiers("A", "throw", "b") == {"range": 1}


@pytest.mark.parametrize(
    ("friend", "foe", "melee"),
    [("halberd", "sword", True), ("sword", "glaive", True), ("long_bow", "sword", False)],
)
def test_a_fight_at_ten_feet_is_a_melee_if_either_has_the_reach(friend, foe, melee):
    table = Table("A....b.C", A="sling", C=friend, b=foe)
    assert ("into-melee" in table.modifiers("A", "shoot", "b")) == melee
    assert bool(table.do("A", "shoot", "b", hit=1).lost("C")) == melee


def test_it_applies_to_every_ranged_roll():
    table = Table("A.bC", A="spear +oil spells=darts", spell=OWN_SPELLS)
    for command in (("throw", "b"), ("throw", "b", "oil"), ("cast", "b", "darts")):
        assert table.odds("A", *command).strays_to == 2


def test_shooting_at_a_horse_endangers_those_who_fight_its_rider():
    assert (
        Table("A...bC", A="sling", b="mount=light_horse").odds("A", "shoot", "b's horse").strays_to
        == 2
    )


def test_the_friend_may_give_up_his_shield():
    table = Table("A...bC", A="sling", C="shield").do(
        "A", "shoot", "b", hit=1, stop="shield-sacrifice"
    )
    assert table.answer("sacrifice_shield").lost("C") == 0


def test_left_out_friends_are_safe():
    table = Table("A...bC", A="sling", off=["into-melee"]).do("A", "shoot", "b", hit=1)
    assert (by_rule(table.blow), table.lost("C")) == ({"range": 1}, 0)
