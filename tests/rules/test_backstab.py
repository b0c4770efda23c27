"""A thief's blow from nowhere."""

import pytest

from tests.rules.table import Table, by_rule


@pytest.mark.parametrize(
    ("levels", "times"), [((1, 4), 2), ((5, 8), 3), ((9, 12), 4), ((13, 16), 5), ((17, 20), 6)]
)
def test_it_is_at_four_to_hit_and_multiplies_the_whole_damage(levels, times):
    for level in levels:
        table = Table("Ab", A=f"thief hidden str=15 level={level}")
        table.do("A", "attack", "b", phase="surprise", hit=10, damage=3)
        assert (by_rule(table.blow), table.lost("b")) == ({"backstab": 4}, 4 * times)


@pytest.mark.parametrize("words", ["thief", "fighter hidden"])
def test_it_takes_a_thief_who_is_undetected(words):
    forecast = Table("Ab", A=words).odds("A", "attack", "b")
    assert (by_rule(forecast), forecast.times) == ({}, 1)


def test_a_missile_is_no_backstab():
    assert Table("A.b", A="thief hidden dagger").odds("A", "throw", "b").times == 1


def test_the_bonus_attack_that_it_earns_is_no_backstab():
    table = Table("Ab", A="thief hidden").do("A", "attack", "b", hit=16).answer("attack", "b")
    assert (by_rule(table.blow), table.blow.times) == ({}, 1)


def test_a_charge_is_a_backstab_only_for_the_invisible():
    assert Table("A...b", A="thief hidden").do("A", "charge", "b").answer().blow.times == 1
    table = Table("CA...b", A="thief", C="spells=invisibility").do("C", "cast", "A", "invisibility")
    assert by_rule(table.do("A", "charge", "b").blow) == {"backstab": 4, "charge": 1}


def test_left_out_it_is_a_plain_blow():
    assert Table("Ab", A="thief hidden", off=["backstab"]).modifiers("A", "attack", "b") == {}
